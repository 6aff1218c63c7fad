import { expect, test, vi } from 'vitest';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { World } from '../../src/engine/world.ts';
import { beforeFarRail } from '../../src/features/charts/counter-card.ts';
import { presets } from '../../src/presets/index.ts';
import { Rig } from './rig.ts';

/** 2 kg at 1 m/s: 1 J. */
const lone = { spheres: [{ x: 0, y: 0, vx: 1, mass: 2 }] };
const steps = (rows) => rows.map(({ time }) => Math.round(time * 60));
const energies = (rig) => rig.measurements.rows().map(({ kineticEnergy }) => kineticEnergy);
const setSpeed = (rig, vx) => rig.command(setPart('spheres', 0, { vx }));

function stepped(count, scene = lone) {
  const rig = new Rig(scene);
  rig.pause();
  rig.step(count);
  return rig;
}

test('a row shows the momentum that a rail has taken', () => {
  const rig = stepped(60, { spheres: [{ x: 8, y: 0, vx: 3, vy: 1, mass: 2 }] });
  expect(rig.measurements.rows(1)).toMatchObject([
    {
      kineticEnergy: 10,
      momentumX: -6,
      momentumY: 2,
      railMomentumX: 12,
      railMomentumY: 0,
      railImpulse: 12,
      railCollisions: 1,
      collisions: 0,
    },
  ]);
});

test.each([
  [2, 1],
  [144, 1],
  [60, 20],
])(
  'at %d frames a second and speed %d, there is a row for each tenth of a simulated second',
  (rate, speed) => {
    const rig = new Rig(lone);
    rig.notify({ type: 'playback', paused: false, speed });
    rig.draw(2, rate);
    rig.pause();
    const rows = steps(rig.measurements.rows().slice(0, -1));
    expect(rows.length).toBeGreaterThan(19 * speed);
    expect(rows).toEqual(rows.map((_, at) => 6 * at));
  },
);

test('a sample and a status of one moment share their pass over the spheres', () => {
  const measure = vi.spyOn(World.prototype, 'measure');
  stepped(30);
  expect(measure).toHaveBeenCalledTimes(31);
  measure.mockRestore();
});

test('an instant has one row, which holds all of its edits', () => {
  const rig = stepped(8);
  for (const vx of [2, 3]) setSpeed(rig, vx);
  rig.step(5);
  expect(steps(rig.measurements.rows())).toEqual([0, 6, 8, 12, 13]);
  expect(energies(rig)).toEqual([1, 1, 9, 9, 9]);
});

test('a rewind hides the later rows, and a replay or a seek brings back the same ones', () => {
  const rig = stepped(20);
  const whole = rig.measurements.rows();
  rig.seek(8 / 60);
  expect(steps(rig.measurements.rows())).toEqual([0, 6, 8]);
  rig.step(12);
  expect(rig.measurements.rows()).toEqual(whole);
  rig.seek(0);
  rig.seek(1);
  expect(rig.measurements.rows()).toEqual(whole);
});

test('run, rewind, edit, play, undo: the restored run has its own rows, and no spike', () => {
  const rig = stepped(30);
  const whole = rig.measurements.rows();
  rig.seek(12 / 60);
  setSpeed(rig, 5);
  rig.step(12);
  expect(energies(rig)).toEqual([1, 1, 25, 25, 25]);
  rig.restore('undo');
  expect(energies(rig)).toEqual([1, 1, 1]);
  rig.seek(1);
  expect(rig.measurements.rows()).toEqual(whole);
  rig.restore('redo');
  expect(energies(rig)).toEqual([1, 1, 25, 25, 25]);
});

test('averages start again at an edit, and reach back again after a rewind to before it', () => {
  const rig = stepped(15);
  setSpeed(rig, 2);
  rig.step(5);
  expect(steps(rig.measurements.undisturbedRows())).toEqual([15, 18, 20]);
  rig.seek(13 / 60);
  expect(steps(rig.measurements.undisturbedRows())).toEqual([0, 6, 12, 13]);
});

test('a run to a far collision is measured on its way, and the hit is drawn as a step', () => {
  const rig = new Rig({ spheres: [{ x: 0, y: 0, vx: 0.4 }] });
  rig.call({ type: 'runToCollision' });
  const { times, rows } = rig.measurements.trace();
  expect(Math.max(...times.slice(1).map((time, at) => time - times[at]))).toBeLessThan(1.001);
  expect(times.slice(-2)).toEqual([expect.closeTo(23.75, 9), expect.closeTo(23.75, 9)]);
  expect(rows.slice(-2).map(({ momentumX }) => momentumX)).toEqual([0.4, -0.4]);
});

test('under friction, the row before a hit is not carried up to it', () => {
  const rig = new Rig({ table: { friction: 1 }, spheres: [{ x: 8, y: 0, vx: 4 }] });
  rig.call({ type: 'runToCollision' });
  expect(rig.measurements.trace().rows).toEqual(rig.measurements.rows());
});

test.each([
  [100, 31],
  [1e4, 314],
  [1e6, 3141],
])(
  'with a mass ratio of %d, the counter holds %d after the far rail, and after undoing a reset',
  (maxMass, hits) => {
    const rig = new Rig(presets.pi({ maxMass }));
    rig.notify({ type: 'playback', paused: false, speed: 15 });
    rig.draw(1);
    expect(beforeFarRail(rig.measurements.rows())).toBeNull();
    rig.draw(3);
    rig.call({ type: 'reset' });
    expect(rig.measurements.rows()).toMatchObject([{ time: 0, collisions: 0 }]);
    rig.restore('undo');
    const { collisions, railCollisions } = beforeFarRail(rig.measurements.rows());
    expect(collisions + railCollisions).toBe(hits);
  },
);
