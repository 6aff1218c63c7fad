import { type Camera, type Matrix3, Matrix4 } from 'three';
import { BODY_IN_FINISH, SPHERE_DATA } from './sphere-data.ts';

// A sphere's shadow on a plane has a formula, so it needs no shadow map and is as fine at any scale.

/** In radii, how far a shadow reaches from its middle. */
export const SHADOW_REACH = 1.75;

/** Pixels. The shadow of a smaller sphere could not be seen, and it fades in from here. */
export const SHADOWED_RADIUS = 1.5;

/** Sets `pixelToCloth` for a drawing buffer of this size. */
export function mapPixelsToCloth(map: Matrix3, camera: Camera, width: number, height: number): void {
  const toPixels = new Matrix4().makeScale(width / 2, height / 2, 1).setPosition(width / 2, height / 2, 0);
  const { elements: at } = toPixels.multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
  // Without the column for height, which is 0, and the row for depth.
  map.set(at[0], at[4], at[12], at[1], at[5], at[13], at[3], at[7], at[15]).invert();
}

const SHARED = /* glsl */ `
  // Where the sphere touches the cloth, and its radius.
  varying vec3 caster;
  varying float strength;
  // In radii, from there to the middle of all the shade.
  vec2 drift() { return -0.82 * keyDirection.xy; }
  const float REACH = ${SHADOW_REACH};
`;

export const SHADOW_VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${BODY_IN_FINISH}
  ${SHARED}

  void main() {
    #ifdef IMPOSTOR
      int index = gl_VertexID;
    #else
      int index = int(record(records, quadIndex()).x);
    #endif
    caster = sphereCenter(index);
    float radius = caster.z;
    strength = clamp(radius / abs(pixelSize(toView(caster))) - ${SHADOWED_RADIUS}, 0.0, 1.0);
    // Light passes through a shell's holes, and more through a ring.
    strength *= 1.0 - 0.3 * float(bodyIn(record(sphereTraits, index).z));
    vec2 middle = caster.xy + drift() * radius;
    #ifdef IMPOSTOR
      placePoint(toView(vec3(middle, 0.0)), REACH * radius);
      if (strength == 0.0) gl_Position = OFF_SCREEN;
    #else
      gl_Position = projectionMatrix * vec4(toView(vec3(middle + quadCorner() * REACH * radius, 0.0)), 1.0);
    #endif
  }
`;

export const SHADOW_FRAGMENT = /* glsl */ `
  ${SHARED}
  // From a pixel to its point on the cloth, in homogeneous coordinates.
  uniform mat3 pixelToCloth;

  void main() {
    vec3 onCloth = pixelToCloth * vec3(gl_FragCoord.xy, 1.0);
    vec2 point = onCloth.xy / onCloth.z;
    // Lengths are in radii.
    vec2 local = (point - caster.xy) / caster.z;
    float edge = 1.0 - smoothstep(0.7 * REACH, REACH, length(local - drift()));
    if (edge <= 0.0 || onCloth.z <= 0.0 || !seeThrough && any(greaterThan(abs(point), halfTable))) discard;

    // The key light's penumbra widens with the distance from the sphere.
    vec3 toCenter = vec3(-local, 1.0);
    float along = dot(toCenter, keyDirection);
    float penumbra = 0.06 + 0.2 * max(along, 0.0);
    float key = smoothstep(-penumbra, penumbra, 1.0 - length(toCenter - along * keyDirection));
    // The sphere hides 1 / d³ of the fill light, where d is the distance to its centre.
    float nearness = inversesqrt(dot(toCenter, toCenter));
    float fill = nearness * nearness * nearness;
    // The contact shadow has the true radius, so it shows where spheres of unequal size touch.
    float contact = 1.0 - smoothstep(0.93, 1.05, length(local));
    float light = (1.0 - 0.42 * key) * (1.0 - 0.8 * fill) * (1.0 - 0.2 * contact);
    gl_FragColor = vec4(shadowColor.rgb, shadowColor.a * (1.0 - light) * edge * strength);
  }
`;
