import { HOLES } from '../stage/holes.ts';
import { CROWDING } from './crowding.ts';
import { FINISHES, TAIL } from './finishes.ts';
import { POSES } from './rolling.ts';
import { BODY_IN_FINISH, PEG_FINISH, SOLID, SPHERE_DATA } from './sphere-data.ts';

// Meshes and impostors share one fragment shader, which meets each pixel's ray with the true sphere. So
// both are round and have smooth edges, and a sphere does not change its look as it passes between them.

export const SPHERE_VARYINGS = /* glsl */ `
  // The centre in view space, and the radius as drawn.
  varying vec4 ball;
  // Linear colour, and the finish.
  varying vec4 paint;
  #if !defined(SPECKS) && !defined(STUDS)
    #define TURNED
    varying vec4 turn;
    #ifdef SPUN
      // In rad/s.
      varying vec3 spin;
    #endif
  #endif
  #if defined(RICH) && !defined(FALLING)
    #define SHADED
    // The centre on the table.
    varying vec2 standing;
  #endif
  // In a peg's radii: the height of its middle, and the radius of the ball round it.
  const float STUD_MIDDLE = 0.5;
  const float STUD_BALL = 1.118;
  #ifdef FALLING
    // The pocket's outline, or zeros at an open side, and the share of the fall.
    varying vec4 hole;
    varying float fallen;
  #endif
`;

export const SPHERE_VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${POSES}
  ${SPHERE_VARYINGS}
  // The radius in pixels from which a free sphere is a mesh.
  uniform float meshRadius;
  // Pixels. Smaller spheres are drawn at this radius, so that they never vanish.
  uniform float leastRadius;

  void main() {
    // IMPOSTOR passes visit all spheres, and the others those that 'records' lists.
    #ifdef IMPOSTOR
      int index = gl_VertexID;
    #elif defined(STUDS)
      int index = int(record(records, quadIndex()).x);
    #else
      int index = int(record(records, gl_InstanceID).x);
    #endif
    vec4 traits = record(sphereTraits, index);
    vec2 place = spherePosition(index);
    #ifdef STUDS
      vec2 size = traits.x * vec2(STUD_MIDDLE, STUD_BALL);
      bool isOther = int(traits.z) != ${PEG_FINISH};
    #else
      vec2 size = traits.xx;
      bool isOther = int(traits.z) == ${PEG_FINISH};
    #endif
    vec3 center = toView(vec3(place, size.x));
    float pixel = pixelSize(center);
    ball = vec4(center, max(size.y, leastRadius * pixel));
    paint = vec4(linearColor(sphereColor(index, traits)), traits.z);
    #ifdef TURNED
      turn = poseTurn(index);
      #ifdef SPUN
        spin = sphereSpin(index);
      #endif
    #endif
    #ifdef SHADED
      standing = place;
    #endif
    #ifdef IMPOSTOR
      placePoint(center, ball.w);
      #ifndef STUDS
        isOther = isOther || traits.x >= meshRadius * pixel;
      #endif
    #elif defined(STUDS)
      gl_Position = aroundBall(center, ball.w + abs(pixel));
    #else
      // Half a pixel more leaves room for the soft edge.
      gl_Position = projectionMatrix * vec4(center + position * (ball.w + 0.5 * max(pixel, 0.0)), 1.0);
    #endif
    if (isOther) gl_Position = OFF_SCREEN;
  }
`;

export const SPHERE_FRAGMENT = /* glsl */ `
  ${FINISHES}
  ${BODY_IN_FINISH}
  ${SPHERE_VARYINGS}
  #ifdef SHADED
    ${CROWDING}
  #endif
  #ifdef FALLING
    ${HOLES}

    // The share of a point below the cloth that shows, through the pocket or past the table's edge.
    float shownBelow(vec3 viewPoint) {
      if (cameraPosition.z + toTable(viewPoint).z > 0.0) return 1.0;
      vec2 crossing = planePoint(gl_FragCoord.xy, 0.0);
      float away = hole.z > 0.0 ? toHole(crossing, hole) : -toBox(crossing, halfTable);
      return within(away, pixelSize(viewPoint));
    }
  #endif

  // Where the pixel's ray meets the solid. The point is in view space, in radii of the ball from its centre.
  vec3 metPoint;
  vec3 metNormal;
  float coverage;

  vec3 turned(vec3 point, vec4 by) { return point + 2.0 * cross(by.xyz, cross(by.xyz, point) + by.w * point); }

  // 'offset' is to the nearest point on the ray. Gives the cosine of the angle at which they meet.
  float meetSphere(vec3 offset, vec3 direction, float pixel) {
    float miss = length(offset);
    coverage = within(miss - 1.0, pixel);
    // An edge pixel takes its shade from the middle of the part that the sphere covers.
    offset *= min(1.0, (1.0 - 0.5 * pixel * coverage) / max(miss, 1e-6));
    float facing = sqrt(max(1.0 - dot(offset, offset), 0.0));
    metPoint = offset - direction * facing;
    metNormal = toTable(metPoint);
    return facing;
  }

  // A peg is an upright cylinder of satin metal with a bevelled rim, which just fits in its ball.
  void meetStud(vec3 offset, vec3 direction, float pixel) {
    const float RADIUS = 1.0 / STUD_BALL;
    const float TOP = STUD_MIDDLE / STUD_BALL;
    vec3 near = toTable(offset);
    vec3 sight = toTable(direction);
    float steep = max(-sight.z, 0.01);
    float level = max(dot(sight.xy, sight.xy), 1e-8);
    float toTop = (near.z - TOP) / steep;
    float toAxis = -dot(near.xy, sight.xy) / level;
    float toNearest = clamp(toAxis, toTop, toTop + 2.0 * TOP / steep);
    coverage = within(length(near.xy + sight.xy * toNearest) - RADIUS, pixel);
    vec2 beside = near.xy + sight.xy * toAxis;
    float toSide = toAxis - sqrt(max(RADIUS * RADIUS - dot(beside, beside), 0.0) / level);
    float along = clamp(toSide, toTop, toNearest);
    vec3 point = near + sight * along;
    float bevel = 0.2 + pixel;
    vec2 edge = max(1.0 - vec2(RADIUS - length(point.xy), TOP - point.z) / bevel, 0.0);
    metNormal = normalize(vec3(point.xy * (edge.x + 0.22), edge.y));
    metPoint = offset + direction * along;
  }

  void main() {
    vec3 sight = viewSight(gl_FragCoord.xy);
    vec3 offset = offsetToRay(viewOrigin(gl_FragCoord.xy), sight, ball.xyz) / ball.w;
    float pixel = max(pixelSize(ball.xyz) / ball.w, 1e-5);
    #ifdef STUDS
      meetStud(offset, sight, pixel);
      setSurface((0.55 - 0.3 * paleness) * paint.rgb, 0.05, 0.45);
    #else
      float facing = meetSphere(offset, sight, pixel);
      setFinish(int(paint.w + 0.5), paint.rgb);
    #endif
    #ifdef TURNED
      vec4 toOwnAxes = vec4(turn.xyz, -turn.w);
      vec3 spot = turned(metNormal, toOwnAxes);
      float slantedPixel = pixel / (0.22 + 0.78 * facing);
      #ifdef SPUN
        spinAxis = turned(normalize(spin + vec3(0.0, 0.0, 1e-9)), toOwnAxes);
        tail = min(length(spin) * ${TAIL.seconds}, ${TAIL.longest});
      #endif
      #ifdef HOLLOW
        int body = bodyIn(paint.w);
      #else
        const int body = ${SOLID};
      #endif
      vec3 bare = albedo;
      mark(int(paint.w + 0.5), body, paint.rgb, spot, slantedPixel);
      #ifdef HOLLOW
        // Through an opening the inside of the far wall shows, unless that is open too.
        vec3 farNormal = toTable(metPoint + 2.0 * facing * sight);
        float nearOpen = within(toOpening(body, spot), slantedPixel);
        float farOpen = within(toOpening(body, turned(farNormal, toOwnAxes)), slantedPixel);
        float solidShare = 1.0 - nearOpen * farOpen;
        coverage *= solidShare;
        // A pale lip shows the wall's thickness.
        albedo = mix(albedo, 0.6 * bare + 0.3, within(toOpening(body, spot) - 0.04, slantedPixel));
      #endif
    #endif
    if (coverage < 0.04) discard;

    vec3 surfacePoint = ball.xyz + metPoint * ball.w;
    gl_FragDepth = depthAt(surfacePoint.z);

    #ifndef STUDS
      // On a pale cloth, a darker rim sets a pale sphere off.
      albedo *= 1.0 - paleness * (0.7 - 0.7 * facing) * (1.0 - 0.6 * facing);
    #endif
    #ifdef SHADED
      float hidden = hiddenByCrowd(standing, ball.w, metNormal, pixel);
    #else
      float hidden = 0.0;
    #endif
    #ifdef RICH
      metNormal = normalize(metNormal + turned(relief, turn));
    #endif
    vec3 light = shade(metNormal, toTable(sight), pixel, hidden);
    #if defined(HOLLOW) && defined(TURNED)
      vec3 inside = bare * (0.07 + 0.3 * max(dot(-farNormal, keyDirection), 0.0));
      light = mix(light, inside, nearOpen * (1.0 - farOpen) / solidShare);
    #endif
    #ifdef FALLING
      float sunk = max(-cameraPosition.z - toTable(surfacePoint).z, 0.0) / ball.w;
      light *= exp2((hole.z > 0.0 ? -1.5 : -0.6) * sunk);
      coverage *= shownBelow(surfacePoint) * (1.0 - smoothstep(0.7, 1.0, fallen));
      if (coverage < 0.04) discard;
    #endif
    gl_FragColor = vec4(toDisplay(light), coverage);
  }
`;
