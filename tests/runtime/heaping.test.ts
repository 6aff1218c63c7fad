import { expect, test } from 'vitest';
import { heapedUp } from '../../src/document/history/heaping.ts';
import { World } from '../../src/engine/world.ts';
import { worstOverlap } from '../engine/helpers.ts';
import { chain } from '../engine/scenes.ts';
import { isEnclosed } from '../engine/wall-geometry.ts';

test('spheres that were poured on one spot are heaped up on their own side of the walls', () => {
  const walls = chain([-5, 5], [0, -5], [5, 5], [-5, 5]).map((wall) => ({ ...wall, thickness: 0 }));
  const spheres = heapedUp(new World({ walls }), Array(500).fill({ x: 0.2, y: -3, radius: 0.1 }));
  expect(spheres.filter((sphere) => isEnclosed(walls, sphere))).toHaveLength(500);
  expect(worstOverlap(new World({ walls, spheres }))).toBeLessThan(1e-8);
});
