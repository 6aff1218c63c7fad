import { expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { standingText } from '../../src/features/pool/words.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink } from '../../src/formats/link.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

const HEAD_SPOT = { x: -0.635, y: 0 };
const UP = { x: 0, y: 1.5 };
const DOWN = { x: 0, y: -1.5 };

/** The cue ball and balls 3 and 11, with ids 0, 1 and 2, in line between the side pockets. */
function endgame(changes = {}, places = [{ y: 0 }, { y: 0.4 }, { y: -0.4 }]) {
  const scene = presets.pool();
  const spheres = [0, 3, 11].map((number, at) => ({ ...scene.spheres[number], x: 0, ...places[at] }));
  const rig = new Rig({ ...scene, spheres, ...changes });
  rig.pause();
  return rig;
}

function shoot(rig: Rig, id: number, velocity, steps = 120, tip = undefined) {
  rig.command({ type: 'shoot', id, velocity, tip });
  rig.step(steps);
}

const cuesOf = (rig: Rig) => rig.snapshot().spheres.filter(({ label }) => label === 'Cue');

/** Ball 3 is down, and so is the cue ball, which has yet to come back. */
function scratched() {
  const rig = endgame();
  shoot(rig, 1, UP);
  shoot(rig, 0, UP, 40);
  expect(rig.status.score).toMatchObject({ shots: 2, pocketed: [3], remaining: [11], scratched: true });
  return rig;
}

test('shots are counted, balls fill the tray as they drop, and the last one clears the table', () => {
  const rig = endgame();
  expect(standingText(rig.status.score)).toBe('2 balls to go');
  // A little low, so that the cue ball does not follow the 11 in.
  shoot(rig, 0, DOWN, 120, { side: 0, height: -0.25 });
  expect(rig.status.score).toMatchObject({ shots: 1, pocketed: [11], remaining: [3] });
  expect(standingText(rig.status.score)).toBe('1 ball to go');
  shoot(rig, 1, UP);
  expect(rig.status.score.pocketed).toEqual([11, 3]);
  expect(standingText(rig.status.score)).toBe('Table cleared in 2 shots!');
  rig.call({ type: 'reset' });
  expect(rig.status.score).toEqual({
    shots: 0,
    pocketed: [],
    remaining: [3, 11],
    scratched: false,
    resetRacks: true,
  });
});

test('the cue ball comes back to the head spot as it was, once the others have stopped', () => {
  const rig = endgame({}, [{ y: 0.5 }, { x: 0.3, y: 0.3, vx: 1 }, { y: -0.4 }]);
  rig.command(setPart('spheres', 0, { mass: 0.3 }));
  const [cue] = cuesOf(rig);
  shoot(rig, 0, UP, 100);
  expect(rig.status.measurement.kineticEnergy).toBeGreaterThan(0);
  expect(standingText(rig.status.score)).toMatch(/^Scratch/);
  expect(cuesOf(rig)).toEqual([]);
  rig.call({ type: 'skipToRest' });
  expect(cuesOf(rig)).toEqual([{ ...cue, ...HEAD_SPOT }]);
  expect(rig.status.score).toMatchObject({ shots: 1, pocketed: [], scratched: false });
  expect(rig.sent('frame').at(-1).packet.count).toBe(3);
});

test('it takes the nearest room to a spot that is taken, and keeps out of a pocket there', () => {
  const taken = endgame({}, [{ y: 0.5 }, HEAD_SPOT, { y: -0.4 }]);
  shoot(taken, 0, UP);
  const [cue] = cuesOf(taken);
  expect(Math.hypot(cue.x - HEAD_SPOT.x, cue.y)).toSatisfy((gap) => gap > 0.05715 - 1e-9 && gap < 0.06);
  const holed = endgame({}, [{ y: 0.5 }, { x: 1, y: 0 }, { y: -0.4 }]);
  holed.command(addPart('zones', { kind: 'pocket', ...HEAD_SPOT, radius: 0.1 }));
  shoot(holed, 0, UP);
  expect(cuesOf(holed)).toMatchObject([{ x: 0, y: 0 }]);
});

test('it comes back on a table that never stops', () => {
  const table = { ...presets.pool().table, friction: 0, restitution: 1 };
  const rig = endgame({ table }, [{ y: 0.5 }, { x: 0.3, y: 0.3, vx: 1 }, { y: -0.4 }]);
  shoot(rig, 0, UP, 16 * 60);
  expect(cuesOf(rig)).toMatchObject([HEAD_SPOT]);
});

test('Undo takes back a shot with its count, its balls and its scratch, and redo brings them back', () => {
  const rig = endgame();
  const moments = [];
  for (const id of [1, 0]) {
    moments.push([rig.snapshot(), rig.status.score]);
    shoot(rig, id, UP);
  }
  const last = [rig.snapshot(), rig.status.score];
  expect(cuesOf(rig)).toMatchObject([HEAD_SPOT]);
  for (const moment of moments.toReversed()) {
    rig.restore('undo');
    expect([rig.snapshot(), rig.status.score]).toEqual(moment);
  }
  expect(rig.status.canUndo).toBe(false);
  rig.restore('redo');
  rig.restore('redo');
  expect([rig.snapshot(), rig.status.score]).toEqual(last);
});

test('a rewind has the score of its moment, and the replay comes to the same end', () => {
  const rig = scratched();
  rig.step(80);
  shoot(rig, 3, { x: 1, y: 0.2 }, 30);
  const end = rig.snapshot();
  rig.seek(0.05);
  expect(rig.status.score).toMatchObject({ shots: 1, pocketed: [], remaining: [3, 11] });
  while (rig.status.past.rewound) rig.step(1);
  expect(rig.snapshot()).toEqual(end);
  expect(end.game).toEqual({ shots: 3, pocketed: [3] });
});

test.each([
  ['a file', async (rig) => ({ scene: parseScene(stringifyScene(rig.snapshot())) }), false],
  [
    'a link',
    async (rig) => {
      rig.call({ type: 'link' });
      const link = () => rig.sent('answer').find(({ value }) => typeof value === 'string')?.value;
      await expect.poll(link).toBeDefined();
      return decodeLink(link());
    },
    false,
  ],
  ['a draft', async (rig) => ({ draft: rig.call({ type: 'draft' }).value }), true],
])('a game goes on from %s, even with the cue ball down', async (_, sourceOf, resetRacks) => {
  const source = await sourceOf(scratched());
  const rig = new Rig({});
  rig.pause();
  rig.call({ type: 'load', source });
  expect(rig.status.score).toMatchObject({
    shots: 2,
    pocketed: [3],
    remaining: [11],
    scratched: true,
    resetRacks,
  });
  rig.step(60);
  expect(cuesOf(rig)).toMatchObject([HEAD_SPOT]);
});

test('Start from here begins the score again, and still owes the cue ball', () => {
  const rig = scratched();
  rig.call({ type: 'startFromHere' });
  rig.step(60);
  expect(rig.status.score).toEqual({
    shots: 0,
    pocketed: [],
    remaining: [11],
    scratched: false,
    resetRacks: true,
  });
  expect(cuesOf(rig)).toMatchObject([HEAD_SPOT]);
});

test('a throw by hand or by keys is one shot; a click, a ball put down and a refused shot are none', () => {
  const rig = endgame();
  rig.pause(false);
  const hold = (velocity) => {
    rig.gesture({ type: 'take', id: 0 });
    if (velocity) rig.gesture({ type: 'move', id: 0, to: { x: 0, y: 0 } });
    rig.gesture({ type: 'letGo', id: 0, velocity });
    rig.snapshot();
    return rig.status.score.shots;
  };
  expect([hold(undefined), hold({ x: 0, y: 0 }), hold({ x: 1, y: 0 }), hold(undefined)]).toEqual([
    0, 0, 1, 1,
  ]);
  for (let push = 0; push < 3; push++)
    rig.command({ type: 'throw', id: 1, changes: {}, by: { x: 0.2, y: 0 } });
  expect(rig.command({ type: 'shoot', id: 9, velocity: UP }).type).toBe('refusal');
  expect(rig.status.score.shots).toBe(2);
});

test.each([
  ['while time runs', false],
  ['during a pause', true],
])('a ball that is carried into a pocket %s is no score, and comes back to the foot spot', (_, paused) => {
  const rig = endgame();
  rig.pause(paused);
  rig.gesture({ type: 'take', id: 1 });
  rig.gesture({ type: 'move', id: 1, to: { x: 0, y: 0.655 } });
  if (!paused) rig.draw(0.6);
  rig.gesture({ type: 'letGo', id: 1, velocity: { x: 0, y: 0 } });
  rig.pause();
  rig.step(2);
  expect(rig.status.score).toMatchObject({ shots: 0, pocketed: [], remaining: [11], isSpotting: true });
  expect(standingText(rig.status.score)).toMatch(/no score/);
  const saved = new Rig(parseScene(stringifyScene(rig.snapshot())));
  saved.pause();
  saved.step(60);
  expect(saved.snapshot().spheres.at(-1)).toMatchObject({
    label: '3',
    x: 0.635,
    y: 0,
    contactFriction: 0.05,
  });
  shoot(saved, 1, DOWN);
  expect(saved.status.score).toMatchObject({ shots: 1, pocketed: [11], remaining: [3] });
});

test('a ball that a carried cue ball shoves in is no score either, but a script’s blow is a shot', () => {
  const rig = endgame();
  rig.pause(false);
  rig.gesture({ type: 'take', id: 0 });
  rig.gesture({ type: 'move', id: 0, to: { x: 0, y: 0.55 } });
  rig.draw(1);
  rig.gesture({ type: 'letGo', id: 0, velocity: { x: 0, y: 0 } });
  rig.pause();
  expect(rig.snapshot().zones.filter(({ count }) => count > 0)).toHaveLength(1);
  expect(rig.status.score.pocketed).toEqual([]);
  rig.call({ type: 'script', requests: [{ member: 'applyImpulse', args: [2, { x: 0, y: -0.25 }] }] });
  rig.step(60);
  expect(rig.status.score).toMatchObject({ shots: 1, pocketed: [11] });
});

test.each([1, 0.25])('skipping the wait at playback speed %f ends on the very bits of playing', (speed) => {
  const [played, skipped] = [endgame(), endgame()];
  for (const rig of [played, skipped]) {
    rig.notify({ type: 'playback', paused: true, speed });
    shoot(rig, 0, { x: 0.8, y: 0.3 }, 5, { side: 0.1, height: 0.2 });
  }
  skipped.call({ type: 'skipToRest' });
  expect(skipped.status.measurement.kineticEnergy).toBe(0);
  expect(skipped.sent('frame').at(-1).packet.continuous).toBe(false);
  while (played.status.time < skipped.status.time) played.step(1);
  expect(played.snapshot()).toEqual(skipped.snapshot());
  skipped.seek(0.5);
  expect(skipped.status.measurement.kineticEnergy).toBeGreaterThan(0);
});

test('a ball that is erased is not pocketed, and an erased cue ball stays away', () => {
  const rig = endgame();
  for (const id of [0, 1, 2]) rig.command(removePart('spheres', id));
  rig.step(120);
  expect([rig.status.count, rig.status.score.pocketed]).toEqual([0, []]);
  expect(standingText(rig.status.score)).not.toMatch(/cleared/);
});

test('without the switch there is no game', () => {
  const rig = endgame({ view: {} }, [{ y: 0.5 }, { x: 1, y: 0 }, { y: -0.4 }]);
  shoot(rig, 0, UP);
  expect([rig.status.score, rig.snapshot().game, cuesOf(rig)]).toEqual([null, undefined, []]);
});

test.each([
  [{ shots: -1, pocketed: [] }, 'game.shots must be 0 or more, got -1'],
  [{ shots: 1, pocketed: [16] }, 'game.pocketed.0 must be from 1 to 15, got 16'],
  [{ shots: 1, pocketed: [2, 2] }, 'game.pocketed must name each ball only once'],
  [
    { shots: 0, pocketed: [], eightBall: { turn: 2, isBreak: true, inHand: true } },
    'game.eightBall.turn must be from 0 to 1',
  ],
  [{ shots: 0, pocketed: [], shot: { time: 0 } }, 'game.shot.contacts is required'],
  [{ shots: 1, pocketed: [], scratch: { time: 0 } }, 'game.scratch.radius is required'],
])('the game %j is refused', (game, message) => {
  expect(() => parseScene(JSON.stringify({ version: 2, game }))).toThrow(message);
});
