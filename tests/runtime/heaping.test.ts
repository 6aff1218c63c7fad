import { expect, test } from 'vitest';
import { makeRoom } from '../../src/document/commands/part-commands.ts';
import { piecesOf } from '../../src/document/placing/room.ts';
import { roomOn } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { worstOverlap } from '../engine/helpers.ts';
import { chain } from '../engine/scenes.ts';
import { isEnclosed } from '../engine/wall-geometry.ts';

test('spheres that were poured on one spot are heaped up on their own side of the walls', () => {
  const walls = chain([-5, 5], [0, -5], [5, 5], [-5, 5]).map((wall) => ({ ...wall, thickness: 0 }));
  const world = new World({ walls, spheres: Array(500).fill({ x: 0.2, y: -3, radius: 0.1 }) });
  const pieces = piecesOf(world, [...world.ids()]).map((piece) => ({ ...piece, isLoose: true }));
  makeRoom(world, pieces);
  const { spheres } = world.toScene();
  expect(spheres.filter((sphere) => isEnclosed(walls, sphere))).toHaveLength(500);
  expect(worstOverlap(new World({ walls, spheres }))).toBeLessThan(1e-8);
});

test('a place that is taken is never free, at any multiple of the spheres’ diameter', () => {
  for (let multiple = -28; multiple <= 28; multiple++) {
    for (const aside of [-0.01, 0.01]) {
      const x = Number((multiple * 0.32).toFixed(2));
      const room = roomOn(new World(), 0.16, []);
      room.take({ x: x + aside, y: 0, radius: 0.16 });
      expect(room.isFree({ x, y: 0, radius: 0.16 }), `at ${x}`).toBe(false);
    }
  }
});
