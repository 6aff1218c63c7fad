import { describe, expect, test } from 'vitest';
import { addPart, removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { LIMITS } from '../../src/scene/limits.ts';
import { Rig } from './rig.ts';

// The ball's edge meets the face of a wall at x = 3 after (3 − 0.1 − 0.5) / 2 = 1.2 s.
const BALL = { x: 0, y: 0, vx: 2 };
const ACROSS = { x1: 3, y1: -2, x2: 3, y2: 2 };
const GATE = { ...ACROSS, role: 'gate' };
const STUCK_PAIR = [
  { x: -0.5, y: 0, mass: 1, mode: 'magnetic', cluster: 0 },
  { x: 0.5, y: 0, mass: 3, mode: 'magnetic', cluster: 0 },
];

function paused(scene) {
  const rig = new Rig(scene);
  rig.pause();
  return rig;
}

const edit = (rig, ...commands) => rig.call({ type: 'edit', commands });
const reset = (rig) => rig.call({ type: 'reset' });
const energyOf = (rig) => rig.status.measurement.kineticEnergy;

describe('building', () => {
  test('a batch of walls and zones is one step of undo, and gives their ids', () => {
    const rig = paused({ walls: [ACROSS], spheres: [BALL] });
    const before = rig.snapshot();
    const answer = edit(
      rig,
      addPart('walls', { x1: -5, y1: 1, x2: -4, y2: 2, bulge: 0.5 }),
      addPart('zones', { kind: 'counter', x: 0, y: 0, radius: 2 }),
      addPart('walls', { x1: -4, y1: 2, x2: -2, y2: 3 }),
    );
    expect(answer.value).toEqual([1, 0, 2]);
    const after = rig.snapshot();
    rig.restore('undo');
    expect(rig.snapshot()).toEqual(before);
    rig.restore('redo');
    expect(rig.snapshot()).toEqual(after);
  });

  test('Reset keeps walls, zones, open sides, the thermostat and labels, and zeroes their counts', () => {
    const rig = paused({ walls: [{ x1: -5, y1: -2, x2: -5, y2: 2 }], spheres: [BALL] });
    rig.step(30);
    edit(rig, addPart('walls', ACROSS), removePart('walls', 0));
    rig.command(setPart('walls', 1, { label: 'Bumper' }));
    edit(rig, ...[-8, 8].map((x) => addPart('zones', { kind: 'pocket', x, y: 4, radius: 1 })));
    edit(rig, removePart('zones', 1), setPart('zones', 0, { x: -1, y: 0, radius: 0.5 }));
    rig.command({ type: 'configure', changes: { table: { open: ['top'] }, thermostat: 2 } });
    rig.command(setPart('spheres', 0, { label: 'Cue' }));
    rig.step(180);
    expect(rig.snapshot()).toMatchObject({ spheres: [], walls: [{ impulse: 4 }], zones: [{ count: 1 }] });

    reset(rig);
    const scene = rig.snapshot();
    expect(scene).toMatchObject({
      time: 0,
      thermostat: 2,
      table: { open: ['top'] },
      walls: [{ ...ACROSS, label: 'Bumper' }],
      zones: [{ kind: 'pocket', x: -1, y: 0, radius: 0.5 }],
      spheres: [{ ...BALL, label: 'Cue' }],
    });
    expect([scene.walls[0].impulse, scene.zones[0].count]).toEqual([undefined, undefined]);
    // The ids outlast the reset.
    rig.command(removePart('walls', 1));
    expect(rig.snapshot().walls).toBeUndefined();
  });

  test('Start from here begins the counts again', () => {
    const zones = [{ kind: 'pocket', x: -2, y: 0, radius: 1 }];
    const rig = paused({ walls: [ACROSS], zones, spheres: [BALL] });
    rig.step(240);
    expect(rig.snapshot().zones[0].count).toBe(1);
    rig.call({ type: 'startFromHere' });
    const scene = rig.snapshot();
    expect([scene.walls[0].impulse, scene.zones[0].count]).toEqual([undefined, undefined]);
  });

  test('a preset that is laid out anew keeps its thermostat and open sides, and asks before dropping a wall', () => {
    const rig = paused({});
    rig.call({ type: 'load', source: { preset: 'gas', options: { count: 20 } } });
    rig.command({ type: 'configure', changes: { thermostat: 3 } });
    rig.command({ type: 'configure', changes: { table: { open: ['left'] } } });
    rig.call({ type: 'rebuild', option: 'count', value: 10 });
    expect(rig.status).toMatchObject({ count: 10, settings: { thermostat: 3, table: { open: ['left'] } } });
    rig.command(addPart('walls', { x1: 0, y1: 0, x2: 1, y2: 0 }));
    expect(rig.call({ type: 'rebuild', option: 'count', value: 5 }).value).toBeNull();
  });

  test('a piston that is locked, and a gate that is shut, stay a piston and a gate', () => {
    const rig = paused({
      walls: [
        { ...ACROSS, fixed: false },
        { x1: -3, y1: -2, x2: -3, y2: 2, open: true },
      ],
    });
    edit(rig, setPart('walls', 0, { fixed: true }), setPart('walls', 1, { open: false }));
    reset(rig);
    expect(rig.snapshot().walls).toMatchObject([
      { fixed: true, role: 'piston' },
      { open: false, role: 'gate' },
    ]);
  });
});

describe('refusals', () => {
  const COUNTER = { kind: 'counter', x: 0, y: 0, radius: 1 };

  test.each([
    [addPart('walls', { ...ACROSS, y2: -2 }), /x2, y2 must be another point/],
    [addPart('walls', { ...ACROSS, x2: 50 }), /x2 .*50/],
    [setPart('walls', 0, { thickness: -1 }), /thickness must be 0 or more, got -1/],
    [setPart('walls', 0, { fixed: false, bulge: 0.5 }), /a piston is straight/],
    [setPart('walls', 7, { open: true }), /a wall on the table, got 7/],
    [{ type: 'swingGate', id: 7 }, /a wall on the table, got 7/],
    [removePart('zones', 7), /a zone on the table, got 7/],
    [addPart('zones', { ...COUNTER, kind: 'source' }), /rate is required for a source/],
    [setPart('zones', 0, { radius: 0 }), /radius must be greater than 0/],
    [{ type: 'configure', changes: { thermostat: -1 } }, /thermostat .*got -1/],
    [{ type: 'configure', changes: { table: { open: ['north'] } } }, /open.*"north"/],
    [{ type: 'heat', factor: Number.NaN }, /factor must be a finite number/],
    [{ type: 'burst', id: 0, joules: 1 }, /cluster|stuck/],
    [setPart('spheres', 0, { label: 'x'.repeat(81) }), /at most 80 characters/],
  ])('%j names its cause, and takes the rest of its batch back', (command, reason) => {
    const rig = paused({ walls: [ACROSS], zones: [COUNTER], spheres: [BALL] });
    const before = rig.snapshot();
    const answer = edit(rig, addPart('walls', { x1: -5, y1: 0, x2: -4, y2: 0 }), command);
    expect(answer).toMatchObject({ type: 'refusal', badInput: true, message: expect.stringMatching(reason) });
    expect(rig.snapshot()).toEqual(before);
    expect(rig.status).toMatchObject({ canUndo: false, edited: false });
  });

  test.each([
    ['walls', addPart('walls', ACROSS), (at) => ({ x1: at / 1e3 - 5, y1: 4, x2: at / 1e3 - 5, y2: 5 })],
    ['zones', addPart('zones', COUNTER), () => COUNTER],
  ])('one too many %s is refused', (name, command, partAt) => {
    const rig = paused({ [name]: Array.from({ length: LIMITS[name] - 1 }, (_, at) => partAt(at)) });
    expect(edit(rig, command, command).message).toMatch(new RegExp(`${name} .*at most`));
    expect(rig.snapshot()[name]).toHaveLength(LIMITS[name] - 1);
    expect(edit(rig, command).value).toEqual([LIMITS[name] - 1]);
  });
});

describe('what belongs to the run', () => {
  test('an open gate lets the ball through; undo and Reset shut it, and a rewind plays it again', () => {
    const rig = paused({ walls: [GATE], spheres: [BALL] });
    rig.step(30);
    rig.command({ type: 'swingGate', id: 0 });
    rig.step(90);
    const opened = rig.snapshot();
    expect(opened.spheres[0].x).toBeCloseTo(4, 9);
    expect(rig.status.edited).toBe(true);

    rig.seek(0.25);
    expect(rig.snapshot().walls[0].open).toBe(false);
    rig.step(105);
    expect(rig.snapshot()).toEqual(opened);

    rig.restore('undo');
    rig.step(90);
    expect(rig.snapshot().spheres[0].x).toBeCloseTo(0.8, 9);
    rig.restore('redo');
    reset(rig);
    expect(rig.snapshot().walls[0].open).toBe(false);
    expect(rig.status.edited).toBe(false);
  });

  test('a gate that began open can be shut and opened again', () => {
    const rig = paused({ walls: [{ ...ACROSS, open: true }] });
    rig.command({ type: 'swingGate', id: 0 });
    expect(rig.snapshot().walls).toMatchObject([{ open: false, role: 'gate' }]);
    reset(rig);
    expect(rig.snapshot().walls[0].open).toBe(true);
  });

  test('a burst of 6 J sends 1 and 3 kg off at −3 and 1 m/s, until Reset', () => {
    const rig = paused({ spheres: STUCK_PAIR });
    const start = rig.snapshot();
    rig.notify({ type: 'select', selection: selectionOf({ spheres: [1] }), serial: 1 });
    expect(rig.status.selected.cluster).toEqual({ size: 2, mass: 4, isPinned: false });
    rig.step(6);
    rig.command({ type: 'burst', id: 1, joules: 6 });
    expect(rig.status.selected.cluster).toBeNull();
    rig.step(30);
    const after = rig.snapshot();
    expect(after.spheres.map(({ vx }) => vx)).toEqual([expect.closeTo(-3, 9), expect.closeTo(1, 9)]);
    rig.seek(0);
    rig.step(36);
    expect(rig.snapshot()).toEqual(after);
    reset(rig);
    expect(rig.snapshot()).toEqual(start);
  });

  test('heat scales the spheres’ energy, and leaves pegs, pistons and the set-up alone', () => {
    const rig = paused({
      walls: [{ ...ACROSS, fixed: false, mass: 10, vx: 1 }],
      spheres: [
        { ...BALL, y: 4 },
        { x: -4, y: 0, vy: 4 },
        { x: -8, y: 0, fixed: true },
      ],
    });
    // The spheres have 2 and 8 J, and the piston 5 J.
    expect(rig.status).toMatchObject({ meanKineticEnergy: 5, count: 3, freeCount: 2 });
    rig.command({ type: 'heat', factor: 4 });
    expect([rig.status.meanKineticEnergy, energyOf(rig)]).toEqual([20, 45]);
    reset(rig);
    expect(energyOf(rig)).toBe(15);
  });

  test('heat turns a thermostat up, until Reset', () => {
    const rig = paused({ thermostat: 2, spheres: [BALL] });
    rig.command({ type: 'heat', factor: 1.5 });
    rig.step(120);
    expect(energyOf(rig)).toBeCloseTo(3, 6);
    reset(rig);
    expect(rig.status.settings.thermostat).toBe(2);
  });
});
