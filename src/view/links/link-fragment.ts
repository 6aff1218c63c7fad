import { HALO_LIGHT } from '../kind/kind-view.ts';
import { PIVOT_GEAR } from './link-shape.ts';
import { LINK_VARYINGS } from './link-vertex.ts';

/** Each `meet…` function sets what the pixel's ray finds. Lengths are in gauges as drawn. */
const MEETING = /* glsl */ `
  const float TURN = 6.2831853;
  vec3 sight;
  // The width of a soft edge: a pixel, and more for a shadow.
  float soft;

  float coverage;
  vec3 normal;
  // How far along the ray from the quad the surface is, and how far outside the outline the ray passes.
  float depth, outside;
  // The share of the light that reaches the surface.
  float lit = 1.0;

  vec3 squareTo(vec3 vector, vec3 direction) { return vector - direction * dot(vector, direction); }

  // A wire that is thinner than the soft edge is faint, and never breaks up.
  float wireCoverage(float miss, float radius) { return within(miss - radius, soft) - within(miss + radius, soft); }

  // 'away' leads from the middle of a ball or a wire to the ray, and 'back' toward the viewer.
  vec3 roundNormal(vec3 away, float radius, vec3 back) {
    away /= max(radius + 0.5 * soft, length(away));
    return away + back * sqrt(max(1.0 - dot(away, away), 0.0));
  }

  // A ball if 'direction' is zero.
  void meetTube(vec3 direction, float radius) {
    vec3 back = -normalize(squareTo(sight, direction) + 1e-6);
    vec3 away = squareTo(squareTo(offset.xyz, direction), back);
    outside = length(away) - radius;
    coverage = wireCoverage(length(away), radius);
    normal = roundNormal(away, radius, back);
    depth = radius * dot(normal, back) / min(dot(sight, back), -0.2);
  }
`;

const COIL = /* glsl */ `
  const float WINDING_RADIUS = SPRING_RADIUS - WIRE_RADIUS;
  // The ray in the coil's own axes, of which x runs along it and z up.
  vec3 start, heading;
  mat3 coilAxes;
  // The length of the straight wire at each end, the rise in a radian, and the radians in all.
  float lead, rise, wound;

  // Lays the wire at a point over what has been met so far.
  void addWire(vec3 point, float light) {
    vec3 away = squareTo(start - point, heading);
    float covered = wireCoverage(length(away), WIRE_RADIUS);
    float along = dot(point - start, heading) - WIRE_RADIUS;
    float share = along < depth ? covered : covered * (1.0 - coverage);
    share /= max(coverage + covered * (1.0 - coverage), 1e-4);
    normal = mix(normal, coilAxes * roundNormal(away, WIRE_RADIUS, -heading), share);
    lit = mix(lit, light, share);
    if (share > 0.5) depth = along;
    coverage = max(coverage, covered);
  }

  void addStraight(vec3 first, vec3 second) {
    vec3 run = squareTo(second - first, heading);
    addWire(mix(first, second, clamp(dot(start - first, run) / max(dot(run, run), 1e-9), 0.0, 1.0)), 1.0);
  }

  vec3 helix(float angle) { return vec3(lead + rise * angle, WINDING_RADIUS * vec2(sin(angle), cos(angle))); }

  // Newton's method finds where the helix is nearest to the ray, from the turn that is nearest to 'guess'.
  void addTurn(vec3 guess) {
    float angle = atan(guess.y, guess.z);
    float nearest = floor(((guess.x - lead) / rise - angle) / TURN + 0.5);
    angle += TURN * clamp(nearest, angle < -0.4 ? 1.0 : 0.0, wound / TURN - (angle > 0.4 ? 1.0 : 0.0));
    for (int steps = 0; steps < 3; steps++) {
      vec3 point = helix(angle);
      vec3 away = squareTo(point - start, heading);
      vec3 tangent = squareTo(vec3(rise, point.z, -point.y), heading);
      float bend = dot(tangent, tangent) + max(-dot(away.yz, point.yz), 0.0) + 1e-4;
      angle = clamp(angle - clamp(dot(away, tangent) / bend, -1.0, 1.0), 0.0, wound);
    }
    vec3 point = helix(angle);
    addWire(point, 0.72 + 0.28 * clamp(-2.0 * dot(point.yz, heading.yz) / WINDING_RADIUS, -1.0, 1.0));
  }

  void meetCoil(vec3 direction, float span, float turns) {
    vec3 side = across(UP, direction);
    coilAxes = mat3(direction, side, cross(direction, side));
    start = offset.xyz * coilAxes;
    heading = sight * coilAxes;
    lead = min(0.6, 0.2 * span);
    wound = TURN * turns;
    rise = max(span - 2.0 * lead, 1e-3) / wound;
    float level = max(dot(heading.yz, heading.yz), 1e-4);
    vec3 middle = start - heading * dot(start.yz, heading.yz) / level;
    float inside = sqrt(max(WINDING_RADIUS * WINDING_RADIUS - dot(middle.yz, middle.yz), 0.015) / level);
    coverage = 0.0;
    depth = 1e4;
    addTurn(middle + heading * inside);
    addTurn(middle - heading * inside);
    // Turns that are too close to tell apart merge into a sleeve.
    float merged = 1.0 - smoothstep(1.0, 2.0, TURN * rise / soft);
    float sleeve = within(length(middle.yz) - SPRING_RADIUS, soft) * within(abs(middle.x - 0.5 * span) - 0.5 * span + lead, soft);
    coverage = mix(coverage, sleeve * min(3.0 * WIRE_RADIUS / (TURN * rise), 0.9), merged);
    normal = mix(normal, coilAxes * roundNormal(vec3(0.0, middle.yz), SPRING_RADIUS, -heading), merged);
    depth = min(depth, dot(middle - start, heading) + inside);
    bool isFar = middle.x > 0.5 * span;
    vec3 bend = vec3(isFar ? span - lead : lead, 0.0, 0.0);
    addStraight(vec3(isFar ? span : 0.0, 0.0, 0.0), bend);
    addStraight(bend, bend + UP * WINDING_RADIUS);
    // A halo goes round the whole coil.
    vec3 run = squareTo(vec3(span - 2.0 * lead, 0.0, 0.0), heading);
    vec3 fromFirst = squareTo(start - vec3(lead, 0.0, 0.0), heading);
    outside = length(fromFirst - run * clamp(dot(fromFirst, run) / max(dot(run, run), 1e-9), 0.0, 1.0)) - SPRING_RADIUS;
  }
`;

const POST = /* glsl */ `
  // 1 on a motor's iron case.
  float iron = 0.0;
  int flags;

  // To an upright cylinder with round edges, from a point's distance to its axis and its height.
  float toDrum(vec2 point, float radius, float bottom, float top, float rounding) {
    vec2 past = vec2(point.x - radius, max(bottom - point.y, point.y - top)) + rounding;
    return length(max(past, 0.0)) + min(max(past.x, past.y), 0.0) - rounding;
  }

  float filleted(float first, float second, float reach) {
    float near = max(reach - abs(first - second), 0.0);
    return min(first, second) - 0.25 * near * near / reach;
  }

  // A gear has twelve teeth and three holes, so that it seems to turn neither slower nor backward.
  float toGear(vec3 point, float height) {
    float size = (flags & PIVOT) > 0 ? ${PIVOT_GEAR} : 1.0;
    vec2 turned = vec2(dot(point.xy, axis.xy), dot(point.xy, vec2(-axis.y, axis.x))) / size;
    float angle = atan(turned.y, turned.x + 1e-9);
    float radius = length(turned);
    float toRim = 0.7 * (radius - GEAR_RADIUS + 0.08 - 0.08 * clamp(1.6 * cos(12.0 * angle), -1.0, 1.0));
    float third = mod(angle, TURN / 3.0) - TURN / 6.0;
    float toHole = distance(radius * vec2(cos(third), sin(third)), vec2(0.47, 0.0)) - 0.14;
    return toDrum(vec2(size * max(toRim, -toHole), point.z), 0.0, height - 0.33, height - 0.17, 0.035);
  }

  // A post has a foot and a ball for a head. A pivot's pin has no foot, and a washer on its sphere.
  float toPost(vec3 point) {
    float height = piece.z;
    vec2 profile = vec2(length(point.xy), point.z);
    float gap = toDrum(profile, 0.13, 0.0, height, 0.0);
    if ((flags & PIVOT) == 0) gap = filleted(gap, toDrum(profile, 0.48, -0.1, 0.11, 0.06), 0.3);
    else gap = min(gap, toDrum(profile, 0.4, height - 0.24, height - 0.06, 0.05));
    gap = min(gap, distance(profile, vec2(0.0, height)) - HEAD_RADIUS);
    #ifdef MOTORS
      if ((flags & MOTOR) > 0) {
        float toCase = toDrum(profile, (flags & PIVOT) > 0 ? 0.48 : 0.64, (flags & PIVOT) > 0 ? height - 0.6 : 0.0, height - 0.36, 0.07);
        if ((flags & PIVOT) > 0) gap = distance(profile, vec2(0.0, height - 0.1)) - 0.8 * HEAD_RADIUS;
        gap = min(gap, toGear(point, height));
        iron = step(toCase, gap);
        gap = min(gap, toCase);
      }
    #endif
    return gap;
  }

  // The ray is stepped to the solid. Its limit of steps is 0 for other pieces, which then pay nothing.
  void meetPost(int mostSteps) {
    float reach = 0.5 * piece.z + 1.2;
    float along = -reach;
    float least = 1e4, nearest = 0.0;
    for (int steps = 0; steps < mostSteps; steps++) {
      float gap = toPost(offset.xyz + sight * along);
      if (gap < least) {
        least = gap;
        nearest = along;
      }
      along += max(gap, 0.3 * soft);
      if (gap < 0.05 * soft || along > reach) break;
    }
    if (mostSteps == 0) return;
    outside = least;
    depth = nearest;
    coverage = clamp(1.05 - least / soft, 0.0, 1.0);
    if (shading.z > 0.0) coverage *= coverage * coverage;
    vec3 point = offset.xyz + sight * depth;
    vec2 nudge = vec2(max(0.5 * soft, 0.004), 0.0);
    normal = vec3(toPost(point + nudge.xyy), toPost(point + nudge.yxy), toPost(point + nudge.yyx)) - toPost(point);
    // Flat tops are shaded as if domed, which gives them something to mirror from straight above.
    normal = normalize(normal + 1e-9) + vec3(0.45 * point.xy, 0.0);
    // The head of a pin is brought forward, over the bonds of its cluster.
    if ((flags & PIVOT) > 0 && point.z > piece.z - 0.4) depth -= 1.0;
    lit = mix(0.7, 1.0, smoothstep(0.0, piece.z - 0.3, point.z));
  }
`;

export const LINK_FRAGMENT = /* glsl */ `
  ${LINK_VARYINGS}
  ${HALO_LIGHT}
  ${MEETING}
  ${COIL}
  ${POST}

  vec3 litMatte(vec3 color) {
    return color * (KEY_COLOR * max(dot(normal, keyDirection), 0.0) + withWarmth(gathered(normal)));
  }

  // The room's image blurs as a pixel spans more of the curve, where a sharp one would sparkle.
  vec3 litPolished(vec3 color, float curve) {
    vec3 mirrored = reflect(sight, normal);
    float blurred = smoothstep(0.08, 0.35, curve);
    vec3 room = mix(reflected(mirrored).rgb, 1.2 * gathered(mirrored).rgb, blurred);
    vec3 cloth = withWarmth(vec4(0.06, 0.06, 0.06, 0.7)) * smoothstep(-0.2, 0.6, -mirrored.z);
    vec3 glint = KEY_COLOR * keyGlint(mirrored, 0.28 + 1.5 * curve) / (1.0 + 3.0 * curve);
    return color * (0.8 * room + cloth + 0.14 * litMatte(vec3(1.0)) + 1.7 * glint) + 0.5 * glint;
  }

  vec3 litPiece(int role, float pixel) {
    vec3 steel = mix(vec3(0.5, 0.58, 0.7), vec3(0.27, 0.31, 0.38), seeThrough ? 0.6 : paleness);
    vec3 cord = mix(vec3(0.8, 0.74, 0.6), vec3(0.1, 0.065, 0.04), seeThrough ? 0.7 : paleness);
    // A post stays brass, but a pin is all that there is of its link to colour.
    float painted = role == POST && (flags & PIVOT) == 0 ? 0.0 : paint.a;
    vec3 color = mix(role == POST ? BRASS : role == STRING ? cord : steel, paint.rgb, painted);
    color = mix(color, vec3(0.2, 0.24, 0.32), iron);
    // What is too thin to show reflections keeps its colour instead.
    vec3 plain = (0.9 - 0.3 * paleness) * color;
    #ifndef DETAILED
      return plain;
    #endif
    float curve = pixel / (role == SPRING ? WIRE_RADIUS : role == POST ? 0.15 : radiusOf(role));
    vec3 light = mix(litPolished(color, curve), litMatte(color), role == STRING ? 1.0 : 0.08 + 0.5 * painted);
    #ifdef STRINGS
      // A string's twisted strands.
      float strands = sin(30.0 * axis.w + 2.5 * dot(normal, across(axis.xyz, sight)));
      if (role == STRING) light *= 1.0 + 0.25 * strands * (1.0 - smoothstep(0.02, 0.05, pixel));
    #endif
    return lit * mix(light, plain, 0.8 * smoothstep(0.35, 1.3, curve));
  }

  void main() {
    int role = int(piece.x + 0.5);
    flags = int(piece.y + 0.5);
    bool isShadow = shading.z > 0.0;
    vec3 inView = viewSight(gl_FragCoord.xy);
    float pixel = offset.w;
    sight = isShadow ? -keyDirection : toTable(inView);
    soft = pixel + 2.0 * shading.z;
    vec3 direction = normalize(axis.xyz);
    if (role >= JOINT) meetTube(vec3(0.0), radiusOf(role));
    // Far off, a string keeps more of its width than the others.
    else meetTube(direction, role == STRING ? max(STRING_RADIUS, min(0.6 * pixelRatio * pixel, 0.08)) : radiusOf(role));
    #ifdef COILS
      if (role == SPRING) meetCoil(direction, piece.z, floor(piece.w + 0.5));
    #endif
    #ifdef POSTS
      meetPost(role == POST ? 40 : 0);
    #endif
    normal = normalize(normal + 1e-6);

    vec4 color = vec4(mix(toDisplay(litPiece(role, pixel)), haloColor, shading.y), coverage);
    if (shading.x > 0.0) {
      // A ring would make a rod of a string, which glows instead.
      vec3 style = shading.x * (role == STRING ? vec3(0.0, 0.55, 0.0) : vec3(1.0, 0.0, 0.0));
      vec4 halo = haloLight(style, outside / pixel, vec3(HALO_GAP, 0.85, HALO_GAP + 2.5));
      color = mix(color, vec4(halo.rgb, 1.0), halo.a);
      color.rgb = mix(halo.rgb, color.rgb, coverage);
    }
    gl_FragDepth = depthAt(seen.z + inView.z * depth * seen.w);
    if (isShadow) {
      bool isOnCloth = seeThrough || all(lessThan(abs(cameraPosition.xy + toTable(seen.xyz).xy), halfTable));
      // A tube's shadow fades into those of its ends.
      if (role == ROD || role == STRING) coverage *= smoothstep(0.0, 0.4, min(axis.w, piece.z - axis.w));
      color = vec4(shadowColor.rgb, isOnCloth ? 0.36 * shadowColor.a * coverage * (2.0 - coverage) : 0.0);
      gl_FragDepth = ON_CLOTH;
    }
    if (color.a < (isShadow ? 0.004 : 0.03)) discard;
    gl_FragColor = color;
  }
`;
