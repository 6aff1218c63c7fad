// The two scenes by which the tests and the benchmark measure the engine. Their spheres have diameter 1.

import { JITTER, type Size } from '../../src/presets/layout.ts';
import { Random } from '../../src/presets/random.ts';
import { CaromError } from '../../src/scene/error.ts';
import type { Mode, Scene, SphereInput, Vector } from '../../src/scene/types.ts';

const RADIUS = 0.5;
const PILE_PITCH = 1.25;

export type StandardScene = Scene & { table: Size; spheres: SphereInput[] };

export interface GasOptions {
  count?: number;
  seed?: number;
  /** The share of the table that the spheres cover. */
  packing?: number;
  /** The standard deviation of each component of velocity, in m/s. */
  deviation?: number;
  minMass?: number;
  maxMass?: number;
  mode?: Mode;
  restitution?: number;
}

export interface PileOptions {
  count?: number;
  seed?: number;
  /** 80 for 5,000 spheres; by default, other counts keep that shape. */
  columns?: number;
  /** The restitution of the spheres and the rails. */
  restitution?: number;
}

/** A jittered square lattice, filled row by row from the bottom left corner. */
function lattice(table: Size, columns: number, count: number, random: Random): Vector[] {
  const pitch = table.width / columns;
  const reach = JITTER * (pitch - 2 * RADIUS);
  return Array.from({ length: count }, (_, index) => ({
    x: ((index % columns) + 0.5) * pitch - table.width / 2 + random.within(reach),
    y: (Math.floor(index / columns) + 0.5) * pitch - table.height / 2 + random.within(reach),
  }));
}

/** Spheres on a square table, with Gaussian velocities. */
export function standardGas(options: GasOptions = {}): StandardScene {
  const { count = 1000, seed = 1, packing = 0.3, deviation = 3 } = options;
  const { minMass = 1, maxMass = minMass, mode = 'elastic', restitution = 0.5 } = options;
  const side = Math.sqrt((count * Math.PI * RADIUS * RADIUS) / packing);
  const columns = Math.ceil(Math.sqrt(count));
  if (!(side / columns >= 2 * RADIUS)) {
    throw new CaromError(`packing must leave room for a square lattice of ${count} spheres, got ${packing}`);
  }
  const random = new Random(seed);
  const table = { width: side, height: side };
  const spheres = lattice(table, columns, count, random).map(({ x, y }) => {
    const { x: vx, y: vy } = random.gaussian(deviation);
    return { x, y, vx, vy, radius: RADIUS, mass: random.between(minMass, maxMass), mode, restitution };
  });
  return { name: 'Standard gas', table, spheres };
}

/** Inelastic spheres at rest in loose columns, about to fall onto the bottom rail. */
export function standardPile(options: PileOptions = {}): StandardScene {
  const { count = 5000, seed = 1, restitution = 0.3 } = options;
  const { columns = Math.ceil(80 * Math.sqrt(count / 5000)) } = options;
  const rows = Math.ceil(count / columns);
  const table = { width: columns * PILE_PITCH, height: Math.max(columns, rows) * PILE_PITCH, restitution };
  const spheres = lattice(table, columns, count, new Random(seed)).map(
    ({ x, y }): SphereInput => ({ x, y, radius: RADIUS, mass: 1, mode: 'inelastic', restitution }),
  );
  return { name: 'Standard pile', table, gravity: { x: 0, y: -9.81 }, spheres };
}
