import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { presets } from '../../src/presets/index.ts';
import type { SphereInput } from '../../src/scene/types.ts';
import { clusters, expectFields, expectNear, OPEN_TABLE, overlapDuring, run } from './helpers.ts';

const magnetic = { mode: 'magnetic' } as const;
const inelastic = (restitution: number, mass = 1) => ({ mode: 'inelastic', restitution, mass }) as const;

function meet(a: Partial<SphereInput>, b: Partial<SphereInput>): World {
  return run(
    new World({
      rules: 'classic',
      table: OPEN_TABLE,
      spheres: [
        { x: -2, y: 0, ...a },
        { x: 0, y: 0, ...b },
      ],
    }),
    2,
  );
}

test.each([
  [inelastic(0), inelastic(0), 1, 1],
  [inelastic(0.8), inelastic(0.2, 3), -0.7, 0.6],
  [inelastic(0.2, 3), inelastic(0.8), 1.4, 2.7],
  [magnetic, magnetic, 2, 2],
  [magnetic, { ...magnetic, mass: 40 }, 2, 2],
  [{}, inelastic(0), 0, 2],
  [inelastic(0.5), magnetic, 0.5, 1.5],
])('%j at speed 2 into %j leaves them at %f and %f', (a, b, afterA, afterB) => {
  const world = meet({ ...a, vx: 2 }, b);
  expectNear(world.get(0).vx, afterA);
  expectNear(world.get(1).vx, afterB);
  expect(clusters(world)).toEqual([]);
});

test.each([
  ['the whole velocity is copied', { vx: 2, vy: 0.5 }, {}, { vx: 2, vy: 0.5 }],
  ['the faster one strikes', { vx: 1 }, { vx: -3 }, { vx: -3, vy: 0 }],
  ['in a tie the lower id strikes', { vx: 2 }, { vx: -2 }, { vx: 2, vy: 0 }],
  ['a peg stops its striker', { vx: 2, vy: 0.5 }, { fixed: true }, { vx: 0, vy: 0 }],
])('of two magnets, %s', (_, a, b, velocity) => {
  for (const sphere of meet({ ...magnetic, ...a }, { ...magnetic, ...b }).spheres())
    expectFields(sphere, velocity);
});

test.each([
  [2, 0],
  [30, 0],
  [5, 0.4],
])('two magnets that meet at speed %f, %f off centre, get past a rail', (vx, y) => {
  const world = new World({
    rules: 'classic',
    spheres: [
      { ...magnetic, x: 4, y, vx },
      { ...magnetic, x: 6, y: 0 },
    ],
  });
  expect(overlapDuring(world, 10)).toBeLessThan(0.05);
  expect(world.measure().railCollisions).toBeGreaterThan(0);
});

test.each([1, 2, 3, 4])('24 spheres of all modes run for a minute (seed %i)', (seed) => {
  const world = new World(presets.classic({ seed }));
  expect(overlapDuring(world, 60)).toBeLessThan(0.05);
  expect(world.measure().collisions).toBeGreaterThan(50);
});

test.each([1, 2, 3, 4])(
  'magnets that have met do not meet again when the scene is reopened (seed %i)',
  async (seed) => {
    const scene = presets.classic({ seed });
    const world = run(
      new World({ ...scene, spheres: scene.spheres.map((sphere) => ({ ...sphere, ...magnetic })) }),
      4,
    );
    world.remove(0);
    const saved = world.toScene();
    const { kineticEnergy } = run(world, 0.25).measure();
    for (const reopened of [
      parseScene(stringifyScene(saved)),
      (await decodeLink(await encodeLink({ scene: saved }))).scene,
    ]) {
      expectNear(run(new World(reopened), 0.25).measure().kineticEnergy / kineticEnergy, 1);
    }
  },
);

test('meetings that no longer fit the spheres are ignored, and malformed ones refused', () => {
  const spheres = [
    { x: -2, y: 0, vx: 2, ...magnetic },
    { x: 0, y: 0, ...magnetic },
  ];
  const world = new World({
    rules: 'classic',
    meetings: [
      [0, 1],
      [1, 5],
      [1, 1],
    ],
    spheres,
  });
  expect(world.toScene().meetings).toBeUndefined();
  expect(run(world, 1).get(1).vx).toBe(2);
  expect(() => new World({ meetings: [[0]] as never })).toThrow(/meetings\.0/);
});
