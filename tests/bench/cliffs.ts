import { World } from '../../src/engine/world.ts';
import type { Scene, SphereInput, WallInput } from '../../src/scene/types.ts';
import { lattice } from '../engine/scenes.ts';
import { standardGas, standardPile } from '../engine/standard-scenes.ts';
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

function compareWithGas(): void {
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

/** Times the two in turns. `step` is one step or one whole run. */
function printPair(name: string, pair: { step(): void }[], stepsPerRound: number): void {
  for (const simulation of pair) timeSteps(simulation, stepsPerRound);
  const [plain, varied] = timeInTurns(pair, stepsPerRound);
  printRow(name, withSpread(plain), withSpread(varied), figure(median(varied) / median(plain)));
}

function comparePilesWithSpeck(): void {
  const pile = standardPile({ count: 2000 });
  const speck = { x: 0, y: pile.table.height / 2 - 1, radius: 0.001, fixed: true };
  const pair = [pile, { ...pile, spheres: [...pile.spheres, speck] }].map((scene) => {
    const world = new World(scene);
    return { step: () => world.step(STEP) };
  });
  printPair('a step of a pile of 2,000; with a far peg of radius 0.001', pair, 30);
}

function compareLeavingClusters(): void {
  const discs = [magneticDisc(8), magneticDisc(25)];
  const pair = discs.map((disc) => {
    const right = Math.max(...disc.map(({ x }) => x));
    const start = new World({
      table: { width: 120, height: 120, open: ['right'] },
      spheres: disc.map((sphere) => ({ ...sphere, x: sphere.x + 59 - right, vx: 20 })),
    });
    const step = () => {
      for (const world = start.clone(); world.count > 0; ) world.step(STEP);
    };
    return { step };
  });
  const [few, many] = discs.map(({ length }) => length.toLocaleString('en'));
  printPair(`a cluster of ${few} leaves by an open side; one of ${many}`, pair, 1);
}

export function lookForCliffs(): void {
  compareWithGas();
  printHeader('Cliffs, in pairs', 'scenes', 'ms, the first', 'ms, the second', 'second ÷ first');
  comparePilesWithSpeck();
  compareLeavingClusters();
}
