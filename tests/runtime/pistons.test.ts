import { expect, test } from 'vitest';
import { removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { Rig } from './rig.ts';

const LOCKED = { x1: 4, y1: -6, x2: 4, y2: 6, role: 'piston' };
const GAS = Array.from({ length: 24 }, (_, at) => ({
  x: -9 + 2 * (at % 6),
  y: -4.5 + 3 * Math.floor(at / 6),
  vx: 6 * Math.cos(at),
  vy: 6 * Math.sin(at),
  radius: 0.1,
  mass: 0.1,
}));

const take = (rig) => rig.gesture({ on: 'wall', type: 'take', id: 0 });
const move = (rig, x) => rig.gesture({ on: 'wall', type: 'move', id: 0, to: { x, y: 3 } });
const letGo = (rig) => rig.gesture({ on: 'wall', type: 'letGo', id: 0, velocity: { x: 0, y: 0 } });
const pistonOf = (rig) => rig.snapshot().walls[0];

/** Pushes the piston from x = 4 to 0, from 0.5 s until 3.5 s. */
function pushed(scene) {
  const rig = new Rig(scene);
  rig.step(30);
  take(rig);
  move(rig, 0);
  rig.step(180);
  letGo(rig);
  return rig;
}

test('a locked piston follows the hand along its normal, warms the gas, and stays where it is let go', () => {
  const rig = pushed({ walls: [LOCKED], spheres: GAS });
  const { x1 } = pistonOf(rig);
  expect(Math.abs(x1)).toBeLessThan(0.1);
  rig.step(60);
  expect(pistonOf(rig)).toMatchObject({ x1, x2: x1, y1: -6, y2: 6, fixed: true, vx: 0 });
  const { kineticEnergy, railEnergy, handEnergy } = rig.status.measurement;
  const atStart = (24 * 0.1 * 6 ** 2) / 2;
  // Slowly, the area's fall from 14 to 10 would raise the energy by 1.4; a faster push raises it more.
  expect(kineticEnergy / atStart).toBeGreaterThan(1.2);
  expect(kineticEnergy + railEnergy - handEnergy).toBeCloseTo(atStart, 6);
});

test('a push is one step of undo, is played again from the past, and goes with Reset', () => {
  const rig = pushed({ walls: [LOCKED], spheres: GAS });
  rig.step(30);
  const end = rig.snapshot();
  rig.seek(0.25);
  rig.step(225);
  expect(rig.snapshot()).toEqual(end);
  rig.restore('undo');
  expect(rig.snapshot()).toMatchObject({ time: expect.closeTo(0.5, 9), walls: [LOCKED] });
  expect(rig.status.canUndo).toBe(false);
  rig.restore('redo');
  rig.call({ type: 'reset' });
  expect(rig.snapshot()).toMatchObject({ walls: [LOCKED], spheres: GAS });
});

test('a new future from the middle of a push has no hand on the piston', () => {
  const rig = pushed({ walls: [LOCKED], spheres: GAS });
  rig.seek(0.8);
  const { x1 } = pistonOf(rig);
  expect(x1).toBeLessThan(3.9);
  expect(x1).toBeGreaterThan(1);
  rig.command({ type: 'heat', factor: 2 });
  rig.step(60);
  expect(pistonOf(rig).x1).toBe(x1);
});

test('a free piston is driven back by the gas once it is let go', () => {
  const rig = pushed({ walls: [{ ...LOCKED, fixed: false, mass: 10 }], spheres: GAS });
  const { x1 } = pistonOf(rig);
  expect(x1).toBeLessThan(1);
  rig.step(180);
  expect(pistonOf(rig).x1).toBeGreaterThan(x1 + 1);
});

test('the status has a free piston where it is now', () => {
  const rig = new Rig({ walls: [{ ...LOCKED, fixed: false, vx: 1 }] });
  rig.notify({ type: 'select', selection: selectionOf({ walls: [0] }), serial: 1 });
  rig.step(60);
  expect(rig.status.selected.first.walls.x1).toBeCloseTo(5, 9);
});

test('a hold that was only a click changes nothing', () => {
  const rig = new Rig({ walls: [{ ...LOCKED, fixed: false, vx: 1 }] });
  take(rig);
  rig.gesture({ on: 'wall', type: 'letGo', id: 0 });
  rig.step(60);
  expect(pistonOf(rig).x1).toBeCloseTo(5, 9);
  expect(rig.status).toMatchObject({ canUndo: false, edited: false });
});

test('during a pause a piston slides as far as the first sphere, or the edge', () => {
  const rig = new Rig({
    walls: [LOCKED],
    spheres: [
      { x: -2, y: 1 },
      { x: 1, y: 0, fixed: true },
    ],
  });
  rig.pause();
  take(rig);
  move(rig, -8);
  expect(pistonOf(rig).x1).toBeCloseTo(-2 + 0.5 + 0.1, 9);
  expect(rig.snapshot().spheres[0]).toMatchObject({ x: expect.closeTo(-2, 9), y: 1 });
  move(rig, 50);
  expect(pistonOf(rig).x1).toBeCloseTo(10 - 0.1, 6);
  letGo(rig);
  rig.restore('undo');
  expect(pistonOf(rig).x1).toBe(4);
});

test('a hold goes on through a pause', () => {
  const rig = new Rig({ walls: [LOCKED] });
  take(rig);
  move(rig, 0);
  rig.step(10);
  rig.pause();
  rig.pause(false);
  rig.step(180);
  expect(pistonOf(rig).x1).toBeCloseTo(0, 2);
});

test.each([
  ['removed', removePart('walls', 0)],
  ['made a plain wall', setPart('walls', 0, { role: null, bulge: 0.2 })],
])('a piston that is %s under the hand is no fault', (_, command) => {
  const rig = new Rig({ walls: [LOCKED] });
  take(rig);
  move(rig, 0);
  rig.step(5);
  expect(rig.command(command).type).toBe('answer');
  move(rig, -1);
  const { walls } = rig.snapshot();
  rig.step(30);
  letGo(rig);
  expect(rig.snapshot().walls).toEqual(walls);
  expect(rig.sent('fault')).toEqual([]);
});

test('a field that is set on a piston that has slid leaves its start where it was', () => {
  const rig = pushed({ walls: [LOCKED], spheres: GAS });
  rig.command(setPart('walls', 0, { mass: 7, fixed: false }));
  rig.call({ type: 'reset' });
  expect(pistonOf(rig)).toMatchObject({ ...LOCKED, mass: 7, fixed: false, vx: 0 });
});
