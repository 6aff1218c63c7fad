import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { Recorder } from '../../src/ui/charts/recorder.ts';

const still = new World().measure();
const at = (time, { era = 0, edits = 0, kineticEnergy = 0 } = {}) => ({
  time,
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
