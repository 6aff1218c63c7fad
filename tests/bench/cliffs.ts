import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput, WallInput } from '../../src/scene/types.ts';
import { lattice } from '../engine/scenes.ts';
import { standardGas } from '../engine/standard-scenes.ts';
import { STEP } from './contenders.ts';
import { figure, median, printHeader, printRow, timeInTurns, timeSteps, withSpread } from './timing.ts';

const gas = standardGas({ count: 10_000 });

/** The gas with these spheres in a hole at its centre. */
function gasAround(holeRadius: number, guests: SphereInput[]): Scene {
  return {
    ...gas,
    spheres: [...gas.spheres.filter(({ x, y }) => Math.hypot(x, y) > holeRadius + 0.5), ...guests],
  };
}

/** A disc of touching magnets on a square lattice. */
function magneticDisc(radius: number): SphereInput[] {
  const side = 2 * radius + 1;
  return Array.from({ length: side * side }, (_, index) => ({
    x: (index % side) - radius,
    y: Math.floor(index / side) - radius,
  }))
    .filter(({ x, y }) => Math.hypot(x, y) <= radius)
    .map((place) => ({ ...place, mode: 'magnetic', cluster: 1 }));
}

/** Two diameters long, in every direction, and spread evenly. The spheres that one would lie across move aside. */
function shortWalls(count: number): WallInput[] {
  const side = Math.ceil(Math.sqrt(count));
  const spacing = gas.table.width / side;
  return lattice(side, side, spacing, spacing)
    .slice(0, count)
    .map(({ x, y }, index) => {
      const [dx, dy] = [Math.cos(index), Math.sin(index)];
      return { x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy };
    });
}

const { width, height } = gas.table;

const VARIANTS: { name: string; scene: Scene; before?: (world: World) => void }[] = [
  { name: 'the gas of 10,000', scene: gas },
  { name: 'one sphere 40 times larger', scene: gasAround(20, [{ x: 0, y: 0, radius: 20 }]) },
  {
    name: 'one of mass 10⁻⁶ at speed 2,000',
    scene: gasAround(0.5, [{ x: 0, y: 0, vx: 1600, vy: 1200, mass: 1e-6 }]),
  },
  {
    name: 'a table 100 times wider',
    scene: { ...gas, table: { width: 100 * gas.table.width, height: 100 * gas.table.height } },
  },
  { name: 'a `set` before every step', scene: gas, before: (world) => world.set(5000, { vx: 1, vy: 2 }) },
  {
    name: `a cluster of ${magneticDisc(25).length.toLocaleString('en')} magnets`,
    scene: gasAround(25.5, magneticDisc(25)),
  },
  // The walls add a quarter to the number of hits, and looking for them takes a fifth of the step.
  { name: '1,000 short walls', scene: { ...gas, walls: shortWalls(1000) } },
  {
    name: 'a piston across it',
    scene: { ...gas, walls: [{ x1: 0, y1: -height / 2, x2: 0, y2: height / 2, fixed: false }] },
  },
  {
    name: 'a source of 60 a second, and a pocket',
    scene: {
      ...gas,
      zones: [
        { kind: 'source', x: -width / 4, y: 0, radius: 20, rate: 60, limit: 20_000, sphere: { vx: 4 } },
        { kind: 'pocket', x: width / 4, y: 0, radius: 20 },
      ],
    },
  },
];

export function lookForCliffs(): void {
  printHeader('Cliffs', 'scene', 'ms a step', 'time ÷ the plain gas’s');
  const simulations = VARIANTS.map(({ scene, before }) => {
    const world = new World(scene);
    const step = () => {
      before?.(world);
      world.step(STEP);
    };
    timeSteps({ step }, 60);
    return { step };
  });
  const times = timeInTurns(simulations, 40);
  for (const [index, { name }] of VARIANTS.entries()) {
    printRow(name, withSpread(times[index]), figure(median(times[index]) / median(times[0])));
  }
}
