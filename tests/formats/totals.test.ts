import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { presets } from '../../src/presets/index.ts';
import { totalsOf } from '../../src/scene/totals.ts';
import { NO_TOTALS } from './helpers.ts';

const CARRIERS = {
  file: async (scene) => parseScene(stringifyScene(scene)),
  link: async (scene) => (await decodeLink(await encodeLink({ scene }))).scene,
};

test.each(Object.keys(CARRIERS))('the rails’ books run on through a %s', async (carrier) => {
  // 2 kg meets the right rail at 4 m/s and leaves at 2; then the left rail, and leaves at 1.
  const world = new World({ table: { restitution: 0.5 }, spheres: [{ x: 9, y: 0, vx: 4, mass: 2 }] });
  world.step(1);
  const reopened = new World(await CARRIERS[carrier](world.toScene()));
  reopened.step(10);
  expect(reopened.toScene().totals).toEqual({
    ...NO_TOTALS,
    railCollisions: 2,
    railImpulse: 12 + 6,
    railMomentum: { x: 12 - 6, y: 0 },
    railEnergy: 12 + 3,
  });
});

test.each([1, 10, 200])('Pi, saved after %d hits and opened, counts 314', (hits) => {
  const world = new World(presets.pi());
  for (let hit = 0; hit < hits; hit++) world.stepToCollision(10);
  const reopened = new World(parseScene(stringifyScene(world.toScene())));
  reopened.step(12 - reopened.time);
  const { collisions, railCollisions } = reopened.measure();
  expect(collisions + railCollisions).toBe(314);
});

test('a total that is left out is zero', () => {
  const totals = { approximations: 5, railMomentum: { y: -2 } };
  expect(new World({ totals }).measure()).toMatchObject({
    ...NO_TOTALS,
    approximations: 5,
    railMomentum: { x: 0, y: -2 },
  });
});

test('totals that have overflowed are still written so that they open', () => {
  const totals = totalsOf({ railEnergy: Number.NaN, railImpulse: Infinity, railMomentum: { x: -Infinity } });
  expect(parseScene(stringifyScene({ totals })).totals).toEqual(totals);
});

test.each([
  [[], 'totals must be an object, got a list'],
  [{ collisions: 1.5 }, 'totals.collisions must be a whole number, got 1.5'],
  [{ railCollisions: -1 }, 'totals.railCollisions must be 0 or more, got -1'],
  [{ railImpulse: -1 }, 'totals.railImpulse must be 0 or more, got -1'],
  [{ railMomentum: { x: '1' } }, 'totals.railMomentum.x must be a finite number, got "1"'],
  [{ kineticEnergy: 1 }, 'totals.kineticEnergy is not a known field'],
])('totals of %j are refused', (totals, message) => {
  expect(() => new World({ totals })).toThrow(message);
});
