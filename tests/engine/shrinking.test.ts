import { describe, expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { clusters, run, STEP, totals, worstOverlap } from './helpers.ts';

describe.each([1, 2, 3])('seed %i', (seed) => {
  test.each([
    ['a crystal', presets.crystal({ seed }), 15, 'width', 0.3],
    ['a crystal', presets.crystal({ seed }), 15, 'height', 0.2],
    ['magnets', presets.magnets({ count: 480, seed }), 10, 'width', 0.5],
  ] as const)(
    'a table that shrinks onto %s in small changes breaks what it must (%#)',
    (_, scene, wait, side, share) => {
      const world = run(new World(scene), wait);
      const before = totals(world).energy;
      for (let change = 1; change <= 30; change++) {
        world.configure({ table: { [side]: scene.table[side] * (1 - ((1 - share) * change) / 30) } });
        run(world, 2 * STEP);
      }
      expect(worstOverlap(run(world, 5))).toBeLessThan(0.05);
      expect(totals(world).energy).toBeLessThanOrEqual(before * (1 + 1e-9));
      expect(clusters(world).flat().length).toBeGreaterThan(world.count / 4);
    },
  );
});

test('an open side that closes in on two spheres leaves no centre beyond it', () => {
  const world = new World({
    table: { width: 12, open: ['left'] },
    gravity: { y: -2.5 },
    spheres: [
      { x: -2, y: -1, radius: 0.77 },
      { x: -4, y: -0.08, radius: 0.44 },
    ],
  });
  const places = new Float32Array(4);
  for (let width = 12 * 0.885; width > 5; width *= 0.885) {
    world.configure({ table: { width } });
    world.step(STEP);
    world.positions(places);
    for (let sphere = 0; sphere < world.count; sphere++)
      expect(places[2 * sphere]).toBeGreaterThanOrEqual(Math.fround(-width / 2));
  }
});

test.each([0.05, 0.2, 0.4])('a cluster %d m from an open side is not shoved beyond it', (room) => {
  const world = new World({
    table: { width: 10, open: ['right'] },
    spheres: [
      { x: 5 - room, y: 0, mode: 'magnetic', cluster: 0 },
      { x: 4 - room, y: 0, mode: 'magnetic', cluster: 0 },
      { x: 3.6 - room, y: 0.1, fixed: true },
    ],
  });
  const places = new Float32Array(6);
  run(world, 0.5, () => {
    world.positions(places);
    for (let sphere = 0; sphere < world.count; sphere++) expect(places[2 * sphere]).toBeLessThanOrEqual(5);
  });
});

test.each([
  ['removed', (world: World) => world.remove(0)],
  ['freed', (world: World) => world.set(0, { fixed: false })],
])('a magnet that stuck to a peg while it was in a rail comes out once the peg is %s', (_, edit) => {
  const world = new World({
    table: { height: 9 },
    spheres: [
      { x: 2.14, y: 2.16, mode: 'magnetic', fixed: true },
      { x: 2.04, y: 4, mode: 'magnetic' },
      { x: -0.19, y: 3.8, vx: 46.3, radius: 1.175, mode: 'magnetic' },
    ],
  });
  edit(run(world, 0.25));
  expect(worstOverlap(run(world, 0.5))).toBeLessThan(0.03);
});
