import type { MaterialSpec } from '../gpu/resources.ts';
import { WOOD } from '../stage/rails.ts';
import { BAR_LIST, BAR_OUTLINE } from './bar-list.ts';

// A bar is drawn as the far faces of a box, from which each pixel's ray is stepped to the true solid.
// So an arc is round, and a wall with no thickness keeps its width on screen, at any zoom.

export const BOX_VERTICES = 36;
/** In a bar's heights, how far its shade reaches. */
const SHADOW_REACH = 1.5;

/** In rail widths, how far a heated bar's light reaches. */
const GLOW_REACH = 2.6;

const BAR_VERTEX = /* glsl */ `
  ${BAR_LIST}

  void main() {
    readPiece(gl_VertexID / ${BOX_VERTICES});
    int face = quadIndex() % 6;
    // Wound to face inward.
    vec3 corner = face < 3 ? vec3(quadCorner(), -1.0) : vec3(quadCorner().yx, 1.0);
    corner = face % 3 == 0 ? corner : face % 3 == 1 ? corner.yzx : corner.zxy;
    // A glow's box is wide and flat, and only its floor faces the camera.
    if (int(barLook.z) == GLOW_BAR) placeCorner(corner.xy, 0.0, ${GLOW_REACH} * railWidth, 3.0);
    else placeCorner(corner.xy, corner.z < 0.0 ? barLook.x : barLook.y, 0.0, 3.0);
  }
`;

const MARCH = /* glsl */ `
  // Where the ray comes nearest: the point, the way to it from the middle line, and the miss in pixels.
  vec3 hitPoint;
  vec2 hitAway;
  float hitMiss;

  // From the solid that is left when the rounding of the upper edges is pared off: sideways, and up.
  vec2 pastCore(vec2 away, float height, vec2 rounding) {
    return vec2(length(away) - rounding.x, height - barLook.y) + rounding.y;
  }

  // In the bar's axes. 'rounding' is the half thickness and the radius of the upper edges.
  void march(vec3 point, vec3 sight, vec2 rounding, float pixel) {
    hitPoint = point;
    hitAway = vec2(0.0);
    hitMiss = 1e9;
    float left = (barLook.x - point.z) / sight.z;
    float level = max(length(sight.xy), 1e-4);
    for (int steps = 0; steps < 24; steps++) {
      vec2 away = fromLine(point.xy);
      vec2 past = pastCore(away, point.z, rounding);
      float gap = length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - rounding.y;
      if (gap < hitMiss * pixel) {
        hitPoint = point;
        hitAway = away;
        hitMiss = gap / pixel;
      }
      if (gap < 0.05 * pixel || left <= 0.0) break;
      // A steep ray can go much further than the gap before it is over the bar.
      float stride = min(max(max(gap, (past.x - rounding.y) / level), 0.3 * pixel), left);
      point += sight * stride;
      left -= stride;
    }
  }
`;

const SURFACES = /* glsl */ `
  const vec3 OXBLOOD = vec3(0.13, 0.014, 0.008);
  const vec3 SIGNAL_RED = vec3(0.42, 0.035, 0.02);

  // The pixel's place on the bar, in metres. 'inside' is from the outline, and 'across' has a sign.
  float along, across, inside, halfThickness, toEnd, pixel;

  vec3 ownColor(vec3 otherwise) { return mix(otherwise, linearColor(barColor.rgb), barColor.a); }

  // The slanting bands of a barrier: 1 on the pale ones.
  float bands() {
    float period = min(max(3.2 * halfThickness, 0.6 * railWidth), 0.5 * barShape.y + barShape.z);
    float phase = abs(fract((along + across) / period) - 0.5) - 0.25;
    return clamp(0.5 + phase * period / (1.4 * pixel), 0.0, 1.0);
  }

  vec3 litMetal(vec3 color, vec3 normal, vec3 sight) {
    vec3 mirrored = reflect(sight, normal);
    float brushed = noise(vec2(0.8 * along, 70.0 * across) / railWidth) - 0.5;
    color *= 1.0 + 0.16 * brushed * (1.0 - smoothstep(0.007, 0.03, pixel / railWidth));
    vec3 image = withWarmth(mix(gathered(mirrored), reflected(mirrored), 0.5) * vec4(1.0, 1.0, 1.0, 1.8 - paleness));
    vec3 matte = KEY_COLOR * max(dot(normal, keyDirection), 0.0) + withWarmth(gathered(normal));
    vec3 glints = KEY_COLOR * (1.3 * keyGlint(mirrored, 0.3) + 0.35 * keyGlint(mirrored, 0.9));
    return color * (0.55 * image + 0.2 * matte + glints);
  }

  vec3 litWood(vec3 normal, vec2 outward, vec3 sight) {
    // A wall of a few pixels has no room for a cushion, and is paler so that it stands out from the cloth.
    float broad = smoothstep(1.5, 4.5, halfThickness / (pixel * pixelRatio));
    float cushion = min(0.25 * halfThickness, 0.16 * railWidth);
    float onWood = inside - cushion;
    float wood = seeThrough ? 1.0 : mix(1.0, clamp(0.5 + onWood / pixel, 0.0, 1.0), broad);
    float bevel = 1.0 - smoothstep(0.0, min(0.7 * halfThickness, 0.14 * railWidth), onWood);
    normal = normalize(normal + vec3(outward * 0.75 * bevel * bevel * wood * broad, 1.0 - broad));
    float acrossGrain = across / railWidth + 0.12 * noise(vec2(0.5 * along / railWidth, barAxes.x));
    vec3 grain = woodColor(along / railWidth, acrossGrain + 3.0 * noise(barAxes.xy / railWidth), pixel / railWidth);
    vec3 timber = mix(vec3(0.22, 0.1, 0.04), mix(1.5 * grain + vec3(0.05, 0.02, 0.006), 0.8 * grain, paleness), broad);
    timber = mix(timber, linearColor(barColor.rgb) * (0.5 + 0.18 * grain.r / lightWood.r), barColor.a);
    return litTimber(mix(0.8 * cushionColor(), timber, wood), wood * broad, normal, sight);
  }

  /*<wall>*/
  // For a wall that is neither gate nor piston.
  vec3 litWall(vec3 normal, vec2 outward, vec3 sight) { return litWood(normal, outward, sight); }

  // For any bar, in rail widths: the most that its upper edges are rounded, and how far it shows over a rail.
  float edgeRadius() { return 0.16; }
  float reachOverRail() { return 0.6; }
  /*</wall>*/

  // A gate has a brass cap on each end.
  bool isOnCap() { return toEnd < 1.3 * halfThickness; }

  vec3 litFitting(vec3 normal, vec3 sight) {
    int style = barStyle();
    if (style == BRASS_BAR || style == GATE_BAR && isOnCap()) {
      return litMetal(style == BRASS_BAR ? ownColor(BRASS) : BRASS, normal, sight);
    }
    vec3 banded = mix(0.7 * ownColor(SIGNAL_RED), 0.8 * INLAY, bands());
    return litTimber(style == GRIP_BAR ? OXBLOOD : banded, style == GRIP_BAR ? 2.5 : 1.0, normal, sight);
  }

  // Faint bands within a chalk outline, between two end caps that stay solid.
  vec4 ghostOf(float height, vec3 normal, vec3 sight) {
    if (isOnCap()) return vec4(toDisplay(litMetal(BRASS, normal, sight)), 0.75);
    float width = pixelRatio * pixel;
    float fromEdge = min(height - barLook.x, max(barLook.y - height, inside));
    float edge = max(1.0 - smoothstep(0.0, 1.6 * width, fromEdge), 3.0 * normal.z * (1.0 - normal.z));
    return vec4(mix(markColor, barColor.rgb, 0.6 * barColor.a),
      0.06 + 0.2 * bands() * normal.z + 0.3 * edge);
  }
`;

/** A heated bar is an iron channel, whose core runs from ice through blue and red to yellow and white heat. */
const HEAT = /* glsl */ `
  bool isHeated() { return barLook.w > -0.5; }

  // In sRGB.
  vec3 heatColor() {
    float heat = barLook.w;
    vec3 cold = mix(vec3(0.5, 0.88, 1.0), vec3(0.16, 0.46, 1.0), smoothstep(0.0, 0.3, heat));
    vec3 hot = mix(vec3(0.95, 0.14, 0.12), vec3(1.0, 0.42, 0.06), smoothstep(0.6, 1.0, heat));
    hot = mix(hot, vec3(1.0, 0.95, 0.72), smoothstep(1.0, 1.9, heat));
    return mix(cold, hot, smoothstep(0.36, 0.62, heat));
  }

  // 'plain' is the bar's colour without heat, in sRGB.
  vec3 heated(vec3 plain, vec3 normal, vec3 sight) {
    float heat = barLook.w;
    float broad = smoothstep(2.0, 5.0, halfThickness / (pixel * pixelRatio));
    float icy = 1.0 - smoothstep(0.0, 0.15, heat);
    float inward = clamp(inside / halfThickness, 0.0, 1.0);
    // Embers in a hot core, and frost on a cold one.
    vec2 place = vec2(along, across) / min(halfThickness, 0.5 * railWidth);
    float mottle = mix(noise(1.3 * place), abs(2.0 * noise(3.0 * place + noise(5.0 * place)) - 1.0), icy) - 0.5;
    vec3 heart = mix(vec3(0.86, 0.97, 1.0), vec3(1.0, 0.93, 0.55), smoothstep(0.36, 0.62, heat));
    heart = mix(heart, vec3(1.0), smoothstep(1.0, 1.6, heat));
    float fierce = 0.4 + 0.6 * max(icy, smoothstep(0.6, 1.0, heat));
    vec3 core = mix(heatColor(), heart, fierce * smoothstep(0.25, 1.15, inward + 0.4 * mottle * broad) * (0.5 + 0.5 * max(broad, 1.0 - paleness)));
    bool isPlain = barStyle() == WOOD_BAR;
    vec3 iron = toDisplay(litMetal(ownColor(mix(vec3(0.05), vec3(0.4, 0.62, 0.8), icy)), normal, sight));
    vec3 casing = mix(isPlain ? iron : plain, heatColor(), 0.25);
    return mix(core, casing, broad * within(inside - (isPlain ? 0.26 : 0.45) * halfThickness, pixel));
  }

  vec4 glow() {
    vec2 point = planePoint(gl_FragCoord.xy, 0.0);
    vec2 local = inBar(point);
    float near = clamp(1.0 - (length(fromLine(local)) - barShape.w) / (${GLOW_REACH} * railWidth), 0.0, 1.0);
    float light = near * near * near * (0.42 + 0.36 * pow(near, 9.0));
    bool isShown = isInPiece(alongBar(local)) && (seeThrough || all(lessThan(abs(point), halfTable)));
    return vec4(heatColor(), isShown ? light * (0.7 + 0.3 * smoothstep(0.4, 1.0, barLook.w)) : 0.0);
  }
`;

const BAR_FRAGMENT = /* glsl */ `
  ${WOOD}
  ${BAR_OUTLINE}
  ${MARCH}
  ${SURFACES}
  ${HEAT}

  void main() {
    #ifdef GLOW
      if (barStyle() == GLOW_BAR) {
        gl_FragColor = glow();
        gl_FragDepth = ON_CLOTH;
        return;
      }
    #endif
    vec3 origin = tableOrigin(gl_FragCoord.xy);
    vec3 sight = tableSight(gl_FragCoord.xy);
    sight.z = min(sight.z, -1e-4);
    float toTop = (barLook.y - origin.z) / sight.z;
    vec3 start = origin + sight * (isOrthographic ? toTop : max(toTop, 0.0));
    pixel = pixelSize(toView(vec3(planePoint(gl_FragCoord.xy, barLook.x), barLook.x)));
    float height = barLook.y - barLook.x;
    halfThickness = drawnHalfThickness(pixel);
    // Half a pixel thinner, since the soft edge lies outside the solid.
    vec2 rounding = vec2(halfThickness - 0.5 * pixel, 0.0);
    float roundest = barStyle() == GRIP_BAR ? height : min(0.45 * height, edgeRadius() * railWidth);
    rounding.y = min(roundest, (barStyle() == GRIP_BAR ? 1.0 : barStyle() == BRASS_BAR ? 0.8 : 0.4) * rounding.x);

    march(vec3(inBar(start.xy), start.z), vec3(toBar(sight.xy), sight.z), rounding, pixel);
    float coverage = clamp(1.05 - hitMiss, 0.0, 1.0);
    along = alongBar(hitPoint.xy);
    vec3 point = vec3(barAxes.xy + fromBar(hitPoint.xy), hitPoint.z);
    bool isOffTable = any(greaterThan(abs(point.xy), halfTable + reachOverRail() * railWidth));
    if (coverage < 0.04 || !isInPiece(along) || isOffTable) discard;

    float aside = length(hitAway);
    vec2 outward = fromBar(hitAway) / max(aside, 1e-4 * pixel);
    vec2 past = max(pastCore(hitAway, hitPoint.z, rounding), 0.0) + vec2(0.0, 1e-4 * pixel);
    vec3 normal = normalize(vec3(outward * past.x, past.y));
    across = dot(hitAway, normalize(barShape.x * hitPoint.xy + vec2(0.0, 1.0)));
    toEnd = length(fromEnd(hitPoint.xy));
    inside = halfThickness - aside;

    // Where bars meet, the one whose outline is further off shows, which mitres the joint.
    float lift = 0.1 * height * max(inside, 0.0) / (max(inside, 0.0) + height);
    vec3 nearest = point - sight * lift;
    float open = mix(0.5, 1.0, smoothstep(0.0, 0.8 * barLook.y, point.z));
    // Only the finishes that the draw call holds are compiled in.
    vec4 color = vec4(0.0);
    #ifdef FITTING
      // Shaded as if its top were domed, which gives metal something to mirror from straight above.
      vec3 domed = normalize(normal + vec3(outward * 0.6 * aside / halfThickness, 0.0));
      color = vec4(toDisplay(litFitting(domed, sight) * open), 1.0);
    #endif
    #ifdef WOOD
      if (barStyle() == WOOD_BAR) color = vec4(toDisplay(litWall(normal, outward, sight) * open), 1.0);
    #endif
    #ifdef HEATED
      if (isHeated()) color.rgb = heated(color.rgb, normal, sight);
    #endif
    #ifdef GHOST
      if (barStyle() == GHOST_BAR) color = ghostOf(point.z, normal, sight);
      // Among solids it must write a depth, and that of the cloth hides no sphere.
      #if defined(WOOD) || defined(FITTING)
        if (barStyle() == GHOST_BAR) nearest -= sight * point.z / sight.z;
      #endif
    #endif
    gl_FragDepth = depthAt(toView(nearest).z);
    gl_FragColor = vec4(color.rgb, color.a * coverage);
  }
`;

const BAR_SHADOW_VERTEX = /* glsl */ `
  ${BAR_LIST}

  void main() {
    readPiece(quadIndex());
    placeCorner(quadCorner(), 0.0, ${SHADOW_REACH} * barLook.y, 2.0);
    #ifdef SCENERY
      gl_Position = onCloth(gl_Position, 1.0);
    #endif
  }
`;

/** In the stage's picture, a shadow's alpha is the share of the light that is left. */
const BAR_SHADOW_FRAGMENT = /* glsl */ `
  ${BAR_OUTLINE}
  /*<wallShadow>*/ float shadowShareAt(vec2 point) { return 1.0; } /*</wallShadow>*/

  void main() {
    vec2 point = planePoint(gl_FragCoord.xy, 0.0);
    vec2 local = inBar(point);
    if (!isInPiece(alongBar(local)) || !seeThrough && any(greaterThan(abs(point), halfTable))) discard;
    float halfThickness = drawnHalfThickness(pixelSize(toView(vec3(point, 0.0))));
    vec2 toLight = toBar(keyDirection.xy / keyDirection.z);
    // The ray to the key light passes from one of these to the other while it is level with the bar.
    vec2 low = fromLine(local + toLight * barLook.x);
    vec2 span = fromLine(local + toLight * barLook.y) - low;
    float share = clamp(-dot(low, span) / max(dot(span, span), 1e-30), 0.0, 1.0);
    float penumbra = 0.22 * barLook.y;
    float key = 1.0 - smoothstep(-penumbra, penumbra, length(low + span * share) - halfThickness);
    float near = clamp(1.0 - (length(fromLine(local)) - halfThickness) / (${SHADOW_REACH} * barLook.y), 0.0, 1.0);
    float fill = barLook.x > 0.0 ? 0.0 : near * near * near;
    float shade = shadowColor.a * (1.0 - (1.0 - 0.36 * key) * (1.0 - 0.4 * fill));
    // A bar that gives light casts no shade.
    if (barLook.w > -0.5) shade = 0.0;
    #ifdef SCENERY
      shade = 1.0 - shade * shadowShareAt(point);
    #endif
    gl_FragColor = vec4(0.0, 0.0, 0.0, shade);
  }
`;

export const SOLID: MaterialSpec = { shaders: [BAR_VERTEX, BAR_FRAGMENT], transparent: true };
export const SHADOW: MaterialSpec = {
  ...SOLID,
  shaders: [BAR_SHADOW_VERTEX, BAR_SHADOW_FRAGMENT],
  depthWrite: false,
};
