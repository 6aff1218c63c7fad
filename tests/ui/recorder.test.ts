import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { presets } from '../../src/presets/index.ts';
import { beforeFarRail } from '../../src/ui/charts/counter-card.ts';
import { Recorder } from '../../src/ui/charts/recorder.ts';

const still = new World().measure();
const at = (time, { era = 0, edits = 0, kineticEnergy = 0, end = time, hit = null, friction = 0 } = {}) => ({
  time,
  past: { end, rewound: time < end },
  inspection: hit && { hit },
  settings: { table: { friction }, gravity: { x: 0, y: 0 } },
  era,
  edits,
  measurement: { ...still, kineticEnergy },
});
const times = (rows) => rows.map(({ time }) => time);

function recorded(readings, capacity?) {
  const recorder = new Recorder(capacity);
  for (const reading of readings) recorder.record(reading);
  return recorder;
}

test('a row shows the momentum that a rail has taken', () => {
  const world = new World({ spheres: [{ x: 8, y: 0, vx: 3, vy: 1, mass: 2 }] });
  world.step(1);
  const [row] = recorded([{ ...at(1), measurement: world.measure() }]).rows();
  expect(row).toMatchObject({
    time: 1,
    kineticEnergy: 10,
    momentumX: -6,
    momentumY: 2,
    railMomentumX: 12,
    railMomentumY: 0,
    railImpulse: 12,
    railCollisions: 1,
    collisions: 0,
  });
});

test('only the latest rows are kept', () => {
  const recorder = recorded(
    [0, 1, 2, 3, 4].map((time) => at(time)),
    3,
  );
  expect(times(recorder.rows())).toEqual([2, 3, 4]);
  expect(times(recorder.rows(2))).toEqual([3, 4]);
});

test('a time has one row, the newest', () => {
  const rows = recorded([at(0), at(1), at(1, { kineticEnergy: 7 })]).rows();
  expect(rows).toMatchObject([{ time: 0 }, { time: 1, kineticEnergy: 7 }]);
});

test('a rewind cuts the rows there, and a new scene clears them', () => {
  const recorder = recorded([at(0), at(1), at(2), at(3), at(1.5)]);
  expect(times(recorder.rows())).toEqual([0, 1, 1.5]);
  recorder.record(at(9, { era: 1 }));
  expect(times(recorder.rows())).toEqual([9]);
});

test('averages start again at an edit, and at a rewind to before it', () => {
  const recorder = recorded([at(0), at(1), at(2, { edits: 1 }), at(3, { edits: 1 })]);
  expect(times(recorder.undisturbedRows())).toEqual([2, 3]);
  expect(recorder.rows()).toHaveLength(4);
  recorder.record(at(0.5, { edits: 1 }));
  expect(times(recorder.undisturbedRows())).toEqual([0.5]);
});

const PAUSED = { paused: true, speed: 1 };
const energies = (recorder) => recorder.trace().rows.map((row) => row?.kineticEnergy ?? null);
const played = () => recorded([0, 1, 2, 3].map((time) => at(time, { kineticEnergy: time })));

test('seeking forward brings back the rows that a rewind hid, and a replay does not double them', () => {
  const recorder = played();
  recorder.record(at(0.25, { end: 3 }), PAUSED);
  expect(times(recorder.rows())).toEqual([0, 0.25]);
  recorder.record(at(3, { kineticEnergy: 3 }), PAUSED);
  expect(energies(recorder)).toEqual([0, 1, 2, 3]);
  recorder.record(at(0, { end: 3 }), PAUSED);
  for (const time of [1.1, 2.1, 3]) recorder.record(at(time, { end: 3 }));
  expect(recorder.trace().times).toEqual([0, 1.1, 2.1, 3]);
});

test('playing on from between two rows leaves the line whole', () => {
  const recorder = played();
  recorder.record(at(1.75, { end: 3, kineticEnergy: 1.75 }), PAUSED);
  recorder.record(at(2.5, { end: 3, kineticEnergy: 2.5 }));
  expect(energies(recorder)).toEqual([0, 1, 1.75, 2.5]);
});

test('a new future drops the old one, and a jump over unmeasured time breaks the line', () => {
  const recorder = played();
  recorder.record(at(1, { end: 3 }), PAUSED);
  recorder.record(at(1, { edits: 1, kineticEnergy: 8 }), PAUSED);
  recorder.record(at(5, { edits: 1, kineticEnergy: 9 }), PAUSED);
  expect(energies(recorder)).toEqual([0, 8, null, 9]);
});

test.each([
  [0, 3],
  [1, null],
])('with a friction of %d, the value just before an inspected hit is %s', (friction, value) => {
  const recorder = played();
  recorder.record(at(7, { hit: {}, kineticEnergy: 1, friction }), PAUSED);
  expect(energies(recorder).slice(-3)).toEqual([3, value, 1]);
  expect(recorder.trace().times.slice(-3)).toEqual([3, 7, 7]);
});

test.each([
  [100, 31],
  [1e4, 314],
  [1e6, 3141],
])('with a mass ratio of %d, the counter holds %d after the far rail', (maxMass, hits) => {
  const world = new World(presets.pi({ maxMass }));
  const recorder = new Recorder();
  for (let second = 1; second <= 60; second++) {
    world.step(1);
    recorder.record({ ...at(second), measurement: world.measure() });
    if (second === 15) expect(beforeFarRail(recorder.rows())).toBeNull();
  }
  const { collisions, railCollisions } = beforeFarRail(recorder.rows());
  expect(collisions + railCollisions).toBe(hits);
});
