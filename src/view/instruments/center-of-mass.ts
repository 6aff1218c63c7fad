import { Vector3 } from 'three';
import type { SphereData } from '../spheres/sphere-data.ts';

/** Of the free spheres as drawn, with its height over the cloth; null if there are none. */
export function centerOfMass(spheres: SphereData): Vector3 | null {
  let [total, x, y, z] = [0, 0, 0, 0];
  for (let index = 0; index < spheres.count; index++) {
    if (spheres.fixed[index]) continue;
    const mass = spheres.mass[index];
    total += mass;
    x += mass * spheres.x(index);
    y += mass * spheres.y(index);
    z += mass * spheres.radius[index];
  }
  return total > 0 ? new Vector3(x / total, y / total, z / total) : null;
}

/** CSS pixels from the middle of the mark to the edge of its quad. */
export const CENTER_MARK_REACH = 11;

/** The quartered disc that engineers draw for a centre of mass. It needs COVERAGE. */
export const CENTER_MARK = /* glsl */ `
  vec4 centerMark() {
    float away = length(local);
    float quarters = coverage(sign(local.x * local.y) * min(abs(local.x), abs(local.y)));
    float light = mix(1.0, quarters, coverage(away - 6.5)) * coverage(away - 8.0);
    return vec4(mix(vec3(0.02, 0.05, 0.05), vec3(1.0), light), coverage(away - 9.2));
  }
`;
