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
