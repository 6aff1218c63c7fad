import { MODES } from '../../scene/types.ts';
import { LOOK_FINISH, RING, SHELL, SOLID } from './sphere-data.ts';

/** A spot's tail covers the way that it has come in so many simulated seconds, up to so many radians. */
export const TAIL = { seconds: 0.2, longest: 1.4 };

/** The surface of each mode. They differ in finish and in marking, so that they read in greyscale. */
export const FINISHES = /* glsl */ `
  const int ELASTIC = ${MODES.indexOf('elastic')};
  const int INELASTIC = ${MODES.indexOf('inelastic')};
  const int MAGNETIC = ${MODES.indexOf('magnetic')};
  const vec3 IVORY = vec3(0.76, 0.74, 0.68);

  // The surface at this pixel, which the functions below set and 'shade' reads.
  vec3 albedo;
  float varnish;
  float metal;
  // What a dimple or a groove adds to the normal, in the sphere's own axes.
  vec3 relief = vec3(0.0);

  void setSurface(vec3 color, float isVarnished, float isMetal) {
    albedo = color;
    varnish = isVarnished;
    metal = isMetal;
  }

  // Elastic spheres and those that a look marks are glossy, inelastic ones are clay, and magnetic ones polished metal.
  void setFinish(int finish, vec3 color) {
    if (finish == INELASTIC) setSurface((color + 0.025) * 0.76, 0.0, 0.0);
    else if (finish == MAGNETIC) setSurface(color, 1.0, 1.0);
    else setSurface(color * (0.52 + 0.3 * color), 1.0, 0.0);
  }

  // A marble, with a pale vein and a hairline that twist from pole to pole and taper away at both.
  void addVeins(vec3 color, vec3 spot, float pixel, float marked) {
    float square = spot.z * spot.z;
    vec2 twist = normalize(vec2(1.0 - 1.25 * square, spot.z * (1.7 - 0.75 * square)));
    float taper = 1.0 - square;
    float side = dot(spot.xy, twist) * (spot.y * twist.x > spot.x * twist.y ? 0.62 : -0.62);
    vec2 halfWidths = vec2(0.066, 0.012) * taper;
    vec2 veins = clamp(0.5 - (abs(side - vec2(0.0, 0.13 * taper)) - halfWidths) / pixel, vec2(0.0), min(2.0 * halfWidths / pixel, 1.0));
    // The glass is milky on one side of the vein, and deep on the other.
    float wash = taper * max(1.0 - 2.6 * abs(side), 0.0) * marked;
    albedo = mix(albedo, side > 0.0 ? color * 0.85 + 0.05 : 0.5 * albedo, wash);
    vec3 inlay = color.g > 0.6 && color.b > 0.3 ? 0.3 * color * color : mix(IVORY, color, 0.15);
    albedo = mix(albedo, inlay, max(veins.x, veins.y) * marked);
  }

  // Fourteen dark dimples: toward the faces and the corners of a cube.
  void addDimples(vec3 spot, float pixel, float marked) {
    vec3 folded = abs(spot);
    float toFace = max(folded.x, max(folded.y, folded.z));
    float nearest = max(toFace, dot(folded, vec3(0.57735)));
    float dimple = within(sqrt(max(1.0 - nearest * nearest, 0.0)) - 0.12, pixel + 0.02) * marked;
    albedo *= mix(vec3(1.0), vec3(0.54, 0.4, 0.32), dimple);
    #ifdef RICH
      vec3 middle = sign(spot) * (nearest > toFace ? vec3(0.57735) : step(toFace, folded));
      relief = 8.0 * dimple * (middle - spot);
      float grit = noise(55.0 * (spot.xy + 0.7 * spot.z)) + noise(55.0 * (spot.zx - 0.7 * spot.y)) - 1.0;
      albedo *= 1.0 + 0.13 * grit * (1.0 - smoothstep(0.01, 0.035, pixel));
    #endif
  }

  // Two dark grooves round the equator.
  void addGrooves(vec3 spot, float pixel, float marked) {
    float across = abs(spot.z) - 0.13;
    float groove = within(abs(across) - 0.045, pixel) * marked;
    albedo *= 1.0 - 0.85 * groove;
    varnish -= 0.8 * groove;
    #ifdef RICH
      relief.z = -sign(spot.z) * 6.0 * across * within(abs(across) - 0.055, pixel + 0.03) * marked;
    #endif
  }

  #ifdef SPUN
    // In the sphere's own axes: its axis of spin, and the radians through which a spot's tail runs back.
    vec3 spinAxis;
    float tail;

    const float SPOT_RADIUS = 0.21;

    // The opacity of the streaks behind the spots at both ends of a diameter. They show the spin in a still picture.
    float streak(vec3 end, vec3 spot, float pixel) {
      vec3 along = spinAxis * dot(end, spinAxis);
      vec3 outward = end - along;
      vec3 backward = cross(outward, spinAxis);
      vec3 middle = along + outward * cos(0.5 * tail) + backward * sin(0.5 * tail);
      if (dot(spot, middle) < 0.0) spot = -spot;
      float behind = clamp(atan(dot(spot, backward), dot(spot, outward) + 1e-9), 0.0, tail);
      float away = distance(spot, along + outward * cos(behind) + backward * sin(behind));
      return within(away - SPOT_RADIUS, pixel) * 0.75 * (1.0 - behind / max(tail, 1e-3));
    }

    void addStreaks(vec3 color, float opacity) {
      albedo = mix(albedo, color, opacity);
      metal *= 1.0 - opacity;
    }

    // Paints where 'away' is negative, inside a dark line that sets the paint off from any colour.
    void addPaint(vec3 color, float away, float pixel, float marked) {
      float lined = within(away - 0.025, pixel) * marked;
      albedo = mix(albedo * (1.0 - 0.65 * lined), color, within(away, pixel) * marked);
      metal *= 1.0 - lined;
      relief *= 1.0 - lined;
    }

    // Six spots, as on a cue ball for practice: some are in view whichever way up it is.
    void addSpots(vec3 color, vec3 spot, float pixel, float marked) {
      const vec2 AXIS = vec2(1.0, 0.0);
      float streaks = max(streak(AXIS.xyy, spot, pixel), max(streak(AXIS.yxy, spot, pixel), streak(AXIS.yyx, spot, pixel)));
      addStreaks(color, streaks * marked);
      float nearest = max(abs(spot.x), max(abs(spot.y), abs(spot.z)));
      addPaint(color, sqrt(max(2.0 - 2.0 * nearest, 0.0)) - SPOT_RADIUS, pixel, marked);
    }

    // From above, spots on a ring's rim would be out of sight, so it has two bands across it.
    void addBands(vec3 spot, float pixel, float marked) {
      addStreaks(IVORY, streak(vec3(1.0, 0.0, 0.0), normalize(vec3(spot.xy, 0.0)), pixel) * marked);
      addPaint(IVORY, abs(spot.y) - 0.2, pixel, marked);
    }
  #endif

  // The distance to a hollow body's openings: a shell has eight holes, and a ring is open at both poles.
  float toOpening(int body, vec3 spot) {
    if (body == ${RING}) return 0.74 - abs(spot.z);
    return body == ${SHELL} ? distance(abs(spot), vec3(0.57735)) - 0.33 : 1.0;
  }

  /*<sphere>*/ void addMarking(int marking, vec3 spot, float pixel) {} /*</sphere>*/

  // Adds the marking that shows a sphere roll. 'spot' is on the unit sphere, in its own axes; 'pixel' is in radii.
  void mark(int finish, int body, vec3 color, vec3 spot, float pixel) {
    // On a sphere of a few pixels, a marking would only sparkle.
    float marked = 1.0 - smoothstep(0.18, 0.34, pixel);
    // Veins and dimples give way to holes, and are faint beside spots.
    float patterned = body == ${SOLID} ? marked : 0.0;
    #ifdef SPUN
      patterned *= finish == ELASTIC ? 0.2 : 0.45;
    #endif
    if (finish == ELASTIC) addVeins(color, spot, pixel, patterned);
    else if (finish == INELASTIC) addDimples(spot, pixel, patterned);
    else if (finish == MAGNETIC) addGrooves(spot, pixel, marked);
    else addMarking(finish - ${LOOK_FINISH}, spot, pixel);
    #ifdef SPUN
      if (body == ${RING}) addBands(spot, pixel, marked);
      else if (finish < ${LOOK_FINISH}) addSpots(IVORY, spot, pixel, marked);
    #endif
  }

  // 'hidden' is the share of the light that neighbours take.
  vec3 shade(vec3 normal, vec3 sight, float pixel, float hidden) {
    vec3 mirrored = reflect(sight, normal);
    // The underside sees mostly the sphere's own shadow.
    float open = 0.4 + 0.6 * smoothstep(-1.0, 0.35, normal.z);
    float sunlit = max(dot(normal, keyDirection) + 0.08, 0.0) / 1.08;
    vec3 fill = withCloth(gathered(normal)) * open;
    vec3 matte = albedo * (KEY_COLOR * sunlit * (1.0 - 0.75 * hidden) + fill * (1.0 - hidden));

    #ifdef BLURRED
      vec4 room = gathered(mirrored);
    #else
      vec4 room = reflected(mirrored);
    #endif
    // From below it mirrors the cloth, which fades toward the horizon and is dark in the sphere's own shadow.
    vec3 cloth = clothGlow * smoothstep(-0.25, 0.65, -mirrored.z) * (0.2 + 0.8 * smoothstep(-0.75, 0.05, normal.z));
    // The lamp's image is never sharper than a pixel, and dims as it spreads.
    float blur = 0.035 + 1.2 * pixel;
    float fromLamp = length(mirrored - keyDirection);
    float lamp = smoothstep(-blur, blur, 0.17 - fromLamp) / (1.0 + 14.0 * blur * blur);
    float glow = keyGlint(mirrored, 0.7);

    // A metal's own colour would all but cancel the cloth's, so it tints that less.
    vec3 polish = albedo * (room.rgb * 1.1 + KEY_COLOR * (2.5 * lamp + 0.7 * glow)) + (0.4 * albedo + 0.06) * cloth;
    float glancing = fresnel(-dot(sight, normal));
    vec3 gloss = room.rgb * 1.7 * glancing + cloth * (0.32 + 0.9 * glancing) * (1.0 - 0.7 * paleness);
    gloss += KEY_COLOR * (2.6 * lamp + 0.1 * glow);
    // A speck is too small to show reflections, and keeps its colour instead.
    float resolved = 1.0 - smoothstep(0.2, 0.7, pixel);
    vec3 body = mix(matte, polish * (1.0 - hidden) + 0.24 * matte, metal * resolved);
    body = mix(albedo * (1.2 - 0.4 * paleness), body, 0.4 + 0.6 * resolved);
    return body + gloss * (varnish * resolved * (1.0 - hidden));
  }
`;
