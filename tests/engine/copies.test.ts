import { describe, expect, test } from 'vitest';
import type { Collision } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import type { Scene } from '../../src/scene/types.ts';
import { clusters, expectFields, run } from './helpers.ts';
import { standardPile } from './standard-scenes.ts';

const SCENES: [string, Scene][] = [
  ['three modes', presets.threeModes()],
  ['magnets', presets.magnets()],
  ['the classic rules', presets.classic()],
  ['friction', presets.billiards()],
  ['a pile', standardPile({ count: 150 })],
];

function state(world: World) {
  return { spheres: world.spheres(), time: world.time, measured: world.measure() };
}

describe.each(SCENES)('with %s', (_, scene) => {
  test('the same calls give the same bits, however often the world is read', () => {
    const watched = new World(scene);
    run(watched, 3, () => state(watched));
    expect(state(watched)).toEqual(state(run(new World(scene), 3)));
  });

  test('a clone carries on bit for bit, hands and ids included, and on its own', () => {
    const world = run(new World(scene), 2);
    world.remove(world.count - 1);
    world.grab(1);
    world.drag(1, 2, -1);
    const clone = run(world, 0.05).clone();
    const carryOn = (copy: World) => {
      run(copy, 1).release(1, { x: 3, y: 1 });
      copy.add({ x: 0, y: 4 });
      return state(run(copy, 1));
    };
    const before = state(clone);
    const after = carryOn(world);
    expect(state(clone)).toEqual(before);
    expect(carryOn(clone)).toEqual(after);
  });

  test('toScene gives plain JSON that loads as the same state', () => {
    const world = run(new World(scene), 4);
    const saved = world.toScene();
    const loaded = new World(JSON.parse(JSON.stringify(saved)));
    expect({ ...loaded.toScene(), spheres: [] }).toEqual({ ...saved, spheres: [] });
    expect(saved.name).toBe(scene.name);
    expect(clusters(loaded)).toEqual(clusters(world));
    for (const { id, x, y, vx, vy, radius, mass } of world.spheres())
      expectFields(loaded.get(id), { x, y, vx, vy, radius, mass });
  });
});

test('a clone does not call the listeners of its original', () => {
  const world = new World(presets.twoSpheres());
  const heard: Collision[] = [];
  world.onCollision((hit) => heard.push(hit));
  expect(run(world.clone(), 2).measure().collisions).toBe(1);
  expect(heard).toEqual([]);
});
