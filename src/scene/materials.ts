// Named sets of values for fields, for those who do not think in coefficients. A scene stores only the values.

import type { Table } from './settings.ts';
import type { Sphere } from './spheres.ts';

/** What a sphere, a wall or the rails are made of. Smooth leaves the bounce as it is. */
export const MATERIALS = {
  Smooth: { contactFriction: 0 },
  Rubber: { restitution: 0.8, contactFriction: 1 },
  Steel: { restitution: 0.95, contactFriction: 0.2 },
  Sand: { restitution: 0.2, contactFriction: 0.5 },
} as const satisfies Record<string, Partial<Table>>;

export type Material = keyof typeof MATERIALS;

/** The same for spheres, whose restitution counts only while they are inelastic. */
export const SPHERE_MATERIALS = {
  Smooth: MATERIALS.Smooth,
  Rubber: { mode: 'inelastic', ...MATERIALS.Rubber },
  Steel: { mode: 'inelastic', ...MATERIALS.Steel },
  Sand: { mode: 'inelastic', ...MATERIALS.Sand },
} as const satisfies Record<Material, Partial<Sphere>>;

/** Where a sphere has its mass: all through, in its skin, or round its rim. */
export const BODIES = {
  Solid: { inertia: 0.4 },
  Shell: { inertia: 2 / 3 },
  Ring: { inertia: 1 },
} as const satisfies Record<string, Partial<Sphere>>;

/** Felt holds a ball about as a pool table's cloth does. */
export const CLOTHS = {
  Slick: { slidingFriction: 0, spinFriction: 0 },
  Felt: { slidingFriction: 2, spinFriction: 0.3 },
} as const satisfies Record<string, Partial<Table>>;

/** The name of the set whose values a part has; undefined if it has those of none. */
export function nameAmong<Name extends string>(sets: Record<Name, object>, part: object): Name | undefined {
  return (Object.keys(sets) as Name[]).find((name) =>
    Object.entries(sets[name]).every(([field, value]) => Reflect.get(part, field) === value),
  );
}
