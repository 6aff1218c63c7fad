import { LENS, LIGHTING, PRIMITIVES } from '../gpu/glsl.ts';
import { FINISHES } from './finishes.ts';
import { POSES } from './rolling.ts';
import { SPHERE_COLOR, SPHERE_DATA } from './sphere-data.ts';

// Meshes and impostors share one fragment shader, which meets each pixel's ray with the true sphere. So
// both are round and have smooth edges, and a sphere does not change its look as it passes between them.

/** For vertex shaders: which spheres a pass draws. IMPOSTOR passes visit all, and the others a list. */
export const SPHERE_SELECTION = /* glsl */ `
  ${LENS}
  ${PRIMITIVES}
  ${SPHERE_DATA}
  uniform sampler2D meshList;
  // The radius in pixels from which a sphere is in that list.
  uniform float meshRadius;

  int listedSphere(int place) { return int(record(meshList, place).x); }
  bool isImpostor(float radius, vec3 center) { return radius < meshRadius * pixelSize(center); }
`;

const VARYINGS = /* glsl */ `
  // The centre in view space, and the radius as drawn.
  flat varying vec4 ball;
  // Linear colour, and the finish.
  flat varying vec4 paint;
  flat varying vec4 turn;
`;

export const SPHERE_VERTEX = /* glsl */ `
  ${SPHERE_SELECTION}
  ${SPHERE_COLOR}
  ${POSES}
  ${VARYINGS}
  uniform int firstListed;
  // Pixels. Smaller spheres are drawn at this radius, so that they never vanish.
  uniform float leastRadius;

  vec3 linearColor(vec3 encoded) {
    // A cubic within 0.002 of the sRGB curve.
    return encoded * (encoded * (encoded * 0.3053 + 0.6822) + 0.0125);
  }

  void main() {
    #ifdef IMPOSTOR
      int index = gl_VertexID;
    #else
      int index = listedSphere(firstListed + gl_InstanceID);
    #endif
    vec4 traits = record(sphereTraits, index);
    vec3 center = toView(vec3(spherePosition(index), traits.x));
    float pixel = pixelSize(center);
    ball = vec4(center, max(traits.x, leastRadius * pixel));
    paint = vec4(linearColor(sphereColor(index, traits)), traits.z);
    turn = poseTurn(index);
    #ifdef IMPOSTOR
      placePoint(center, ball.w);
      if (!isImpostor(traits.x, center)) gl_Position = OFF_SCREEN;
    #else
      // Half a pixel more leaves room for the soft edge.
      gl_Position = projectionMatrix * vec4(center + position * (ball.w + 0.5 * max(pixel, 0.0)), 1.0);
    #endif
  }
`;

export const SPHERE_FRAGMENT = /* glsl */ `
  ${LENS}
  ${LIGHTING}
  ${FINISHES}
  ${VARYINGS}
  uniform mat4 projectionMatrix;

  void main() {
    // Lengths are in radii.
    Ray ray = viewRay(gl_FragCoord.xy);
    vec3 offset = offsetToRay(ray, ball.xyz) / ball.w;
    float pixel = max(pixelSize(ball.xyz) / ball.w, 1e-5);
    float miss = length(offset);
    float coverage = within(miss - 1.0, pixel);
    if (coverage < 0.04) discard;

    // An edge pixel takes its shade from the middle of the part that the sphere covers.
    offset *= min(1.0, (1.0 - 0.5 * pixel * coverage) / max(miss, 1e-6));
    float facing = sqrt(max(1.0 - dot(offset, offset), 0.0));
    vec3 viewNormal = offset - ray.direction * facing;
    vec4 clip = projectionMatrix * vec4(ball.xyz + viewNormal * ball.w, 1.0);
    gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;

    vec3 normal = toTable(viewNormal);
    vec3 spot = normal + 2.0 * cross(turn.xyz, cross(turn.xyz, normal) - turn.w * normal);
    Surface surface = surfaceOf(int(paint.w), paint.rgb, spot, normal, pixel / (0.4 + 0.6 * facing));
    gl_FragColor = vec4(toDisplay(shade(surface, normal, toTable(ray.direction), pixel)), coverage);
  }
`;
