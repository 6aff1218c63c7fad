import { expect, test } from 'vitest';
import { removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { MOST_ENTRIES } from '../../src/document/history/checkpoints.ts';
import { Recording } from '../../src/document/history/recording.ts';
import { MOST_SAMPLES } from '../../src/document/history/sample-log.ts';
import { snapshotOf } from '../../src/document/history/setup.ts';
import { UndoStack } from '../../src/document/history/undo-stack.ts';
import { memoryBytes } from '../../src/engine/readout.ts';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

const lone = { spheres: [{ x: 0, y: 0, vx: 1 }] };
const set = (rig, changes, stroke?) => rig.command(setPart('spheres', 0, changes), stroke);

/** A run with hits, sticking, a throw, an edit and a stop at a hit, and its states along the way. */
function eventfulRun() {
  const rig = new Rig(presets.threeModes());
  const states = [];
  const play = (seconds) => {
    states.push(rig.snapshot());
    rig.draw(seconds);
  };
  play(2);
  rig.gesture({ type: 'take', id: 3 });
  rig.gesture({ type: 'move', id: 3, to: { x: 2, y: 1 } });
  play(0.5);
  rig.gesture({ type: 'letGo', id: 3, velocity: { x: 9, y: -4 } });
  play(9);
  rig.command(removePart('spheres', 1));
  play(1);
  rig.call({ type: 'runToCollision' });
  play(2);
  rig.notify({ type: 'playback', paused: true, speed: 1 });
  states.push(rig.snapshot());
  return { rig, states };
}

test('seeking returns to each moment bit for bit, in any order', () => {
  const { rig, states } = eventfulRun();
  expect(states[5].spheres.some(({ cluster }) => cluster !== undefined)).toBe(true);
  for (const index of [3, 0, 5, 1, 2, 4, 3]) {
    rig.seek(states[index].time);
    expect(rig.snapshot()).toEqual(states[index]);
  }
});

test.each([0.3, 1, 4])('the past plays again bit for bit at speed %d, and at that speed', (speed) => {
  const { rig, states } = eventfulRun();
  rig.seek(1);
  rig.notify({ type: 'playback', paused: false, speed });
  rig.draw(3);
  expect(rig.snapshot().time).toBeCloseTo(1 + 3 * speed, 1);
  rig.notify({ type: 'playback', paused: true, speed });
  while (rig.status.past.rewound) rig.call({ type: 'step' });
  expect(rig.snapshot()).toEqual(states[5]);
});

test('a step back undoes a step, and the start is as far as it goes', () => {
  const rig = new Rig(lone);
  const start = rig.snapshot();
  rig.call({ type: 'step' });
  const first = rig.snapshot();
  rig.call({ type: 'step' });
  for (const expected of [first, start, start]) {
    rig.call({ type: 'stepBack' });
    expect(rig.snapshot()).toEqual(expected);
  }
  expect(rig.status.past).toEqual({ start: 0, end: 2 / 60, canGoBack: false, rewound: true });
});

test('acting in the past starts a new future; a refused command does not, and undo brings the old one back', () => {
  const rig = new Rig(lone);
  rig.draw(3);
  const { time: end } = rig.snapshot();
  rig.seek(1);
  expect(set(rig, { mass: -1 }).type).toBe('refusal');
  expect(rig.call({ type: 'seek', seconds: Number.NaN }).message).toMatch(/seconds/);
  expect(rig.status.past.end).toBe(end);
  set(rig, { vx: -2 });
  expect(rig.status.past.end).toBeCloseTo(1, 12);
  rig.draw(1);
  const { time, spheres } = rig.snapshot();
  expect(spheres[0].x).toBeCloseTo(1 - 2 * (time - 1), 9);
  rig.restore('undo');
  expect(rig.status.past.end).toBe(end);
});

test('a future that starts in the middle of a past drag has no hand in it', () => {
  const rig = new Rig(lone);
  rig.gesture({ type: 'take', id: 0 });
  rig.gesture({ type: 'move', id: 0, to: { x: 3, y: 0 } });
  rig.draw(2);
  rig.gesture({ type: 'letGo', id: 0, velocity: { x: 0, y: 0 } });
  rig.seek(1);
  set(rig, { vx: 0, vy: 2 });
  rig.draw(1);
  expect(rig.snapshot().spheres[0]).toMatchObject({ vx: 0, vy: 2 });
});

test('a stroke is one edit, and redo returns to where undo was asked for', () => {
  const rig = new Rig(lone);
  const start = rig.snapshot();
  for (const mass of [2, 3, 4]) {
    set(rig, { mass }, 1);
    rig.draw(0.2);
  }
  rig.draw(2);
  const between = rig.snapshot();
  set(rig, { mass: 5 });
  const heavy = rig.snapshot();
  set(rig, { radius: 1 });
  rig.draw(1);
  const last = rig.snapshot();
  for (const [way, states] of [
    ['undo', [heavy, between, start]],
    ['redo', [between, heavy, last]],
  ]) {
    for (const state of states) {
      rig.restore(way);
      expect(rig.snapshot()).toEqual(state);
    }
    expect(rig.restore(way)).toBeNull();
  }
  rig.restore('undo');
  set(rig, { vy: 1 });
  expect(rig.status.canRedo).toBe(false);
});

test('a throw is one edit, and a click is none', () => {
  const rig = new Rig(lone);
  rig.gesture({ type: 'take', id: 0 });
  rig.gesture({ type: 'letGo', id: 0 });
  const before = rig.snapshot();
  expect(rig.status.canUndo).toBe(false);
  rig.gesture({ type: 'take', id: 0 });
  for (const x of [1, 2]) {
    rig.gesture({ type: 'move', id: 0, to: { x, y: 0 } });
    rig.draw(1.5);
  }
  rig.gesture({ type: 'letGo', id: 0, velocity: { x: 5, y: 0 } });
  rig.restore('undo');
  expect(rig.snapshot()).toEqual(before);
  expect(rig.status.canUndo).toBe(false);
});

test('undo brings back a replaced scene with its past and its view; era and edits tell what changed', () => {
  const rig = new Rig(lone);
  const loaded = rig.status;
  const { id } = rig.sent('answer')[0].value;
  rig.command({ type: 'configure', changes: { rules: 'classic' } });
  rig.notify({ type: 'view', id, view: { trails: true } });
  rig.draw(1);
  const before = rig.snapshot();
  expect(rig.status.era).toBe(loaded.era);
  expect(rig.status.edits).not.toBe(loaded.edits);
  rig.call({ type: 'load', source: { scene: {} } });
  const { era } = rig.status;
  expect(era).not.toBe(loaded.era);
  expect(rig.restore('undo')).toMatchObject({ id, view: { trails: true } });
  expect(rig.status.era).not.toBe(era);
  expect(rig.snapshot()).toEqual(before);
  expect(rig.status.past).toMatchObject({ start: 0, end: before.time });
});

function record(world, steps, costMs, mostBytes?) {
  const past = Recording.begin({ start: snapshotOf(world), built: null }, undefined, mostBytes);
  let nowMs = 0;
  for (let step = 0; step < steps; step++) {
    past.record({ type: 'step', seconds: 1 / 60 }, world, () => (nowMs += costMs));
  }
  return past;
}

const checkpointsOf = (past) => past.snapshots.slice(1);

test('under the cap on memory a costly scene keeps a shorter past, which is still exact', () => {
  const starts = [1, 20].map((costMs) => {
    const world = new World(presets.threeModes());
    const cap = 8 * memoryBytes(new World(presets.threeModes()).clone());
    const past = record(world, 400, costMs, cap);
    expect(checkpointsOf(past).reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThanOrEqual(cap);
    const reference = new World(presets.threeModes());
    while (reference.time < past.span.start) reference.step(1 / 60);
    expect(past.seek(0, world).toScene()).toEqual(reference.toScene());
    return past.span.start;
  });
  expect(starts[0]).toBe(0);
  expect(starts[1]).toBeGreaterThan(4);
});

test('a world over the cap still has two checkpoints, and all of its measurements', () => {
  const world = new World(lone);
  const past = record(world, 95, 3, 100);
  expect(checkpointsOf(past)).toHaveLength(2);
  expect(past.samplesSoFar(world)[0].time).toBe(0);
  const { start } = past.span;
  expect(world.time - start).toBeGreaterThan(8 / 60);
  expect(past.seek(0, world).get(0).x).toBeCloseTo(start, 12);
});

test('no log grows for ever', () => {
  const world = new World(lone);
  const past = record(world, 2 * MOST_ENTRIES, 0);
  expect(past.span.end - past.span.start).toBeGreaterThan(599);
  expect(past.span.end - past.span.start).toBeLessThan(621);
  expect(past.samplesSoFar(world)).toHaveLength(MOST_SAMPLES + 1);
});

/** Each has a set-up and three later checkpoints of its own. */
const bookmark = (era) => ({
  era,
  original: null,
  run: record(new World(presets.gas({ count: 500 })), 3, 30),
});
const eras = (stack) => stack.all.map(({ era }) => era);

test('undo stays under its cap by giving up timelines first, and then the oldest edits', () => {
  const shrunk = bookmark(0).run;
  shrunk.shrink();
  const cap = 3.5 * shrunk.snapshots.reduce((sum, { bytes }) => sum + bytes, 0);
  const stack = new UndoStack(cap);
  for (let era = 0; era < 6; era++) {
    stack.noteEdit(bookmark(era));
    expect(stack.bytes).toBeLessThanOrEqual(cap);
  }
  expect(eras(stack)).toEqual([3, 4, 5]);
});

test('worlds over the cap have a step of undo and one of redo at once, and any number that share their copies', () => {
  const stack = new UndoStack(100);
  for (const era of [0, 1, 2]) stack.noteEdit(bookmark(era));
  expect(stack.exchange('undo', bookmark(3)).era).toBe(2);
  expect(eras(stack)).toEqual([1, 3]);

  const { run } = bookmark(4);
  for (const era of [4, 5, 6, 7]) stack.noteEdit({ era, original: null, run: run.fork() });
  expect(eras(stack).slice(-4)).toEqual([4, 5, 6, 7]);
});
