import { createHash } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import type { SearchOptions } from '../../src/engine/search/span.ts';
import { stepperOf, World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import type { Scene, SphereInput } from '../../src/scene/types.ts';
import { run, STEP } from './helpers.ts';
import { pegBoard } from './peg-board.ts';
import { lattice, mixed } from './scenes.ts';
import { standardGas, standardPile } from './standard-scenes.ts';
import { gapToWall, isFarFrom } from './wall-geometry.ts';

// However pairs are found, the result has the same bits.

function withOptions(scene: Scene, options: Partial<SearchOptions>): World {
  const world = new World(scene);
  Object.assign(stepperOf(world).state.searchOptions, options);
  return world;
}

/** Every digit of the state and of each hit on the way. */
function outcome(world: World, seconds: number, afterStep?: () => void): string {
  const hits: number[] = [];
  world.onCollision(({ time, a, b, wall, point, normal, impulse }) => {
    hits.push(time, a, b ?? -1, wall ?? -1, point.x, point.y, normal.x, normal.y, impulse);
  });
  run(world, seconds, afterStep);
  expect(hits.length).toBeGreaterThan(20 * 9);
  const digest = createHash('sha256').update(Float64Array.from(hits)).digest('hex');
  return JSON.stringify([world.toScene(), world.measure(), digest]);
}

function expectSame(one: string, other: string): void {
  // A diff of megabytes would say nothing.
  expect(one === other, 'the bits differ').toBe(true);
}

/** A gas, less the spheres that lie where the guests go. */
function gasWith(guests: SphereInput[], options: Parameters<typeof standardGas>[0]): Scene {
  const { table, spheres } = standardGas(options);
  const isClear = ({ x, y }: SphereInput) =>
    guests.every((guest) => Math.hypot(guest.x - x, guest.y - y) > 0.5 + (guest.radius ?? 0.5));
  return { table, spheres: [...spheres.filter(isClear), ...guests] };
}

const SPECK = { x: 0, y: 0, vx: 1600, vy: 1200, mass: 1e-6 };
const VAST = { width: 1e7, height: 1e7 };
const farClumps = [-4e6, 4e6].flatMap((shift) =>
  standardGas({ count: 150 }).spheres.map((sphere) => ({ ...sphere, x: sphere.x + shift })),
);

/** A gas among short walls and arcs. */
function amongWalls(count: number): Scene {
  const gas = standardGas({ count });
  const side = Math.floor(gas.table.width / 8);
  const walls = lattice(side, side, 8, 8).map(({ x, y }, index) => ({
    x1: x - 1,
    y1: y - 0.5,
    x2: x + 1,
    y2: y + 0.5,
    bulge: (index % 3) - 1,
  }));
  const isClear = (sphere: SphereInput) =>
    walls.every((wall) => isFarFrom(wall, sphere, 0.5) || gapToWall(wall, sphere) > 0.5);
  return { ...gas, walls, spheres: gas.spheres.filter(isClear) };
}

const EVERY_PART: Scene = {
  table: { ...standardGas({ count: 600 }).table, open: ['left'] },
  spheres: mixed(amongWalls(600)).spheres,
  walls: [
    ...(amongWalls(600).walls ?? []),
    { x1: -15, y1: -12, x2: 15, y2: 12, fixed: false, mass: 20, vx: 3 },
  ],
  zones: [
    { kind: 'pocket', x: 8, y: 8, radius: 2 },
    { kind: 'source', x: 0, y: -16, width: 30, height: 4, rate: 40, sphere: { radius: 0.2, vy: 90 } },
  ],
};

const SCENES: [string, Scene, number][] = [
  ['an inelastic gas', standardGas({ count: 600, packing: 0.5, mode: 'inelastic', restitution: 0.2 }), 3],
  ['a dense gas', standardGas({ count: 400, packing: 0.7 }), 0.5],
  ['a fast gas', standardGas({ count: 300, packing: 0.1, deviation: 300 }), 0.2],
  ['a giant and a speck', gasWith([{ x: 15, y: 0, radius: 8 }, SPECK], { count: 900 }), 1],
  ['two clumps on a vast table', { table: VAST, spheres: farClumps }, 1],
  ['clusters', mixed(standardGas({ count: 400 })), 3],
  ['a mixed pile', mixed(standardPile({ count: 600 })), 2.5],
  ['beads among pegs', pegBoard(), 2],
  ['a break with friction', presets.billiards({ count: 56 }), 2],
  ['walls, a piston, a pocket, an open side and a source', EVERY_PART, 2],
  ['classic rules', presets.classic({ count: 200 }), 2],
];

describe.each(SCENES)('with %s', (_, scene, seconds) => {
  let usual: string;
  test.each<Partial<SearchOptions>>([
    { cellScale: 2 },
    { cellScale: 1000 },
    { useKernel: false },
    { longestWindow: 1 },
  ])('%j changes no bit', (options) => {
    usual ??= outcome(new World(scene), seconds);
    expectSame(outcome(withOptions(scene, options), seconds), usual);
  });
});

test('worlds that take turns, clones among them, do not disturb each other', () => {
  const scene = standardGas({ count: 500, deviation: 0.5 });
  const alone = outcome(new World(scene), 2);
  const [world, other] = [new World(scene), new World(standardGas({ count: 900, seed: 2 }))];
  let steps = 0;
  const meddle = () => {
    if (++steps % 5 === 0) other.step(STEP);
    if (steps % 7 === 0) run(world.clone(), 0.1);
  };
  expectSame(outcome(world, 2, meddle), alone);
});

test('the order in which spheres are stored does not show in an elastic gas', () => {
  // The store is sorted after so many sub-steps, so with shorter steps that happens at other times.
  const scene = standardGas({ count: 2500, packing: 0.1 });
  const [coarse, fine] = [run(new World(scene), 2), new World(scene)];
  for (let step = 0; step < 1024; step++) fine.step(2 / 1024);
  const slotsOf = (world: World) => stepperOf(world).state.store.byId.join();
  expect(slotsOf(fine)).not.toBe(slotsOf(coarse));
  expect(fine.velocities()).toEqual(coarse.velocities());
});

test('the kernel is used where it can be had, and a page that forbids it gets the same bits', async () => {
  const scene = standardGas({ count: 300 });
  const outcomes: string[] = [];
  // The next file must not get the engine that has no kernel.
  onTestFinished(() => void vi.resetModules());
  for (const isForbidden of [false, true]) {
    vi.resetModules();
    const { Module } = WebAssembly;
    const compile = vi.spyOn(WebAssembly, 'Module').mockImplementation(
      class {
        constructor(bytes: BufferSource) {
          if (isForbidden) throw new WebAssembly.CompileError('refused by the page');
          // biome-ignore lint/correctness/noConstructorReturn: it stands in for another constructor
          return new Module(bytes);
        }
      } as typeof Module,
    );
    const fresh = await import('../../src/engine/world.ts');
    const world = new fresh.World(scene);
    outcomes.push(outcome(world, 1));
    expect(compile.mock.results.map(({ type }) => type)).toEqual([isForbidden ? 'throw' : 'return']);
    compile.mockRestore();
  }
  expectSame(outcomes[0], outcomes[1]);
});
