import { Vector3 } from 'three';
import { DRAW_ORDER, type Resources, type Shapes } from '../gpu/resources.ts';
import type { SphereData } from '../spheres/sphere-data.ts';
import { COVERAGE, OVERLAID, STROKES } from './strokes.ts';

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

const CENTER_VERTEX = /* glsl */ `
  ${STROKES}
  uniform vec3 center;

  void main() { placeStroke(strokeBetween(center, center), vec2(11.0)); }
`;

const CENTER_FRAGMENT = /* glsl */ `
  ${COVERAGE}

  void main() {
    float away = length(local);
    float quarters = coverage(sign(local.x * local.y) * min(abs(local.x), abs(local.y)));
    float light = mix(1.0, quarters, coverage(away - 6.5)) * coverage(away - 8.0);
    gl_FragColor = vec4(mix(OUTLINE, vec3(1.0), light), coverage(away - 9.2));
  }
`;

/** The quartered disc that engineers draw for a centre of mass. It has a `center` uniform. */
export function createCenterMark(resources: Resources): Shapes {
  const uniforms = { center: { value: new Vector3() } };
  return resources.triangles(
    { ...OVERLAID, uniforms, vertexShader: CENTER_VERTEX, fragmentShader: CENTER_FRAGMENT },
    DRAW_ORDER.centerOfMass,
  );
}

const GUIDE_VERTEX = /* glsl */ `
  ${STROKES}
  uniform vec2 halfTable;

  void main() {
    vec3 end = vec3(halfTable.x, 0.0, 0.0);
    placeStroke(strokeBetween(-end, end), vec2(0.0, 1.5));
  }
`;

const GUIDE_FRAGMENT = /* glsl */ `
  ${COVERAGE}

  void main() {
    float dash = coverage(abs(mod(local.x, 14.0) - 7.0) - 4.0);
    gl_FragColor = vec4(0.8, 0.95, 0.88, 0.35 * dash * coverage(abs(local.y) - 0.6));
  }
`;

/** A dashed chalk line along y = 0. */
export function createGuideLine(resources: Resources): Shapes {
  return resources.triangles(
    { ...OVERLAID, vertexShader: GUIDE_VERTEX, fragmentShader: GUIDE_FRAGMENT },
    DRAW_ORDER.guide,
  );
}
