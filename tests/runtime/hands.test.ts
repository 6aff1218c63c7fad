import { expect, test } from 'vitest';
import { Hands } from '../../src/document/commands/hands.ts';
import { World } from '../../src/engine/world.ts';

function setUp() {
  const world = new World({
    spheres: [
      { x: 0, y: 0, vx: 12.105251 },
      { x: 3, y: 0, fixed: true },
    ],
  });
  return { world, hands: new Hands(world) };
}

test('a running sphere is grabbed, dragged within the rails and thrown', () => {
  const { hands } = setUp();
  const velocity = { x: 1, y: 2 };
  const gestures = [
    { type: 'take', id: 0 },
    { type: 'move', id: 0, to: { x: 50, y: -1 } },
    { type: 'letGo', id: 0, velocity },
  ];
  expect(gestures.flatMap((gesture) => hands.interpret(gesture, false))).toEqual([
    { type: 'grab', id: 0 },
    { type: 'drag', id: 0, x: 9.5, y: -1 },
    { type: 'release', id: 0, velocity },
  ]);
});

test('a click gives the sphere back its exact velocity', () => {
  const { world, hands } = setUp();
  hands.interpret({ type: 'take', id: 0 }, false);
  world.set(0, { vx: 0 });
  expect(hands.interpret({ type: 'letGo', id: 0 }, false)).toEqual([
    { type: 'release', id: 0, velocity: { x: 12.105251, y: 0 }, isClick: true },
  ]);
});

test.each([
  ['a paused sphere', 0, true, 5.5],
  ['a peg', 1, false, 6],
])('%s is placed, and its velocity left alone', (_, id, paused, highestY) => {
  const { hands } = setUp();
  const gestures = [
    { type: 'take', id },
    { type: 'move', id, to: { x: 1, y: 50 } },
    { type: 'letGo', id, velocity: { x: 9, y: 9 } },
  ];
  expect(gestures.flatMap((gesture) => hands.interpret(gesture, paused))).toEqual([
    { type: 'place', id, changes: { x: 1, y: highestY } },
  ]);
});

test('a hold lasts through a pause', () => {
  const { hands } = setUp();
  hands.interpret({ type: 'take', id: 0 }, false);
  expect(hands.setPaused(true)).toEqual([{ type: 'release', id: 0 }]);
  expect(hands.setPaused(false)).toEqual([{ type: 'grab', id: 0 }]);
});

test('gestures on a sphere that has gone, or was never taken, come to nothing', () => {
  const { world, hands } = setUp();
  hands.interpret({ type: 'take', id: 0 }, false);
  world.remove(0);
  expect(hands.setPaused(true)).toEqual([]);
  for (const id of [0, 1])
    expect(hands.interpret({ type: 'move', id, to: { x: 1, y: 1 } }, false)).toEqual([]);
});
