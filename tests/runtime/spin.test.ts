import { expect, test } from 'vitest';
import { removePart, setPart } from '../../src/document/commands/part-commands.ts';
import { ENERGY_SHARES, linesOf } from '../../src/features/charts/books-cards.ts';
import { sectionsOf, summaryOf, verdictOf } from '../../src/features/inspector/text.ts';
import { rowsOf, runsToCsv } from '../../src/features/runs/text.ts';
import { measurementsToCsv } from '../../src/runtime/client/measurements.ts';
import { Rig } from './rig.ts';

/** It has 2 J in moving, and ½ · 0.4 · 1 · 0.5² · 10² = 5 J in turning. */
const SPINNER = { x: -4, y: 0, vx: 2, spin: 10 };
const lastFrame = (rig) => rig.sent('frame').at(-1).packet;

const ROUGH = {
  table: { width: 6, height: 4, contactFriction: 0.4, slidingFriction: 2, spinFriction: 0.3 },
  spheres: [
    { x: -2, y: 0.3, vx: 6, contactFriction: 0.5, spin: 3, spinX: 7 },
    { x: 0, y: 0, contactFriction: 0.2, inertia: 2 / 3, spinY: -1 / 3 },
  ],
};

test.each([
  ['a spin', { spheres: [SPINNER] }],
  ['a rough sphere', { spheres: [{ x: 0, y: 0, contactFriction: 1 }] }],
  ['rough rails', { table: { contactFriction: 1 } }],
  ['a cloth with hold', { table: { slidingFriction: 1 } }],
  ['a rough wall', { walls: [{ x1: 0, y1: 2, x2: 1, y2: 2, contactFriction: 1 }] }],
  [
    'a source of rough spheres',
    { zones: [{ kind: 'source', x: 0, y: 3, radius: 1, rate: 1, sphere: { contactFriction: 1 } }] },
  ],
])('a scene with %s uses spin', (_, scene) => {
  const rig = new Rig({ spheres: [{ x: 0, y: 0 }], ...scene });
  expect(rig.status.usesSpin).toBe(true);
  expect([...lastFrame(rig).spins]).toEqual([0, 0, scene.spheres?.[0].spin ?? 0]);
});

test('frames carry spin only for as long as the scene has a use for it', () => {
  const rig = new Rig({
    spheres: [
      { x: 0, y: 0, inertia: 1, spinX: 5 },
      { x: 3, y: 0 },
    ],
  });
  expect(lastFrame(rig).spins).toBeNull();
  rig.command(setPart('spheres', 1, { spin: 2 }));
  expect([...lastFrame(rig).spins]).toEqual([5, 0, 0, 0, 0, 2]);
  rig.command(removePart('spheres', 1));
  expect([lastFrame(rig).spins, rig.status.usesSpin]).toEqual([null, false]);
});

test('a sphere that spins on the spot keeps frames coming', () => {
  const rig = new Rig({ spheres: [{ x: 0, y: 0, spin: 2 }] });
  rig.step(30);
  expect(lastFrame(rig)).toMatchObject({ time: rig.status.time, continuous: true });
});

test('spin rewinds, undoes and resets bit for bit, with a script’s blow off centre', () => {
  const rig = new Rig(ROUGH);
  const start = rig.snapshot();
  rig.step(20);
  const before = rig.snapshot();
  const request = { member: 'applyImpulse', args: [1, { x: 2, y: 0 }, { side: 0.2, height: 0.4 }] };
  rig.call({ type: 'script', requests: [request] });
  // The torque is 0.2 · 0.5 · 2, on a moment of ⅔ · 0.5².
  expect(rig.snapshot().spheres[1].spin - before.spheres[1].spin).toBeCloseTo(1.2, 12);
  rig.step(40);
  const end = rig.snapshot();
  rig.seek(0);
  expect(rig.snapshot().spheres).toEqual(start.spheres);
  rig.step(60);
  expect(rig.snapshot()).toEqual(end);
  rig.command(setPart('spheres', 0, { spin: 99 }));
  rig.restore('undo');
  expect(rig.snapshot()).toEqual(end);
  rig.call({ type: 'reset' });
  expect(rig.snapshot().spheres).toEqual(start.spheres);
});

test('a copy, a draft and Start from here keep every digit', () => {
  const rig = new Rig(ROUGH);
  rig.step(25);
  const { spheres, table } = rig.snapshot();
  const { x, y, ...first } = spheres[0];
  const selection = { spheres: [0], walls: [], zones: [], links: [] };
  for (const source of [selection, rig.call({ type: 'copy', selection }).value.text]) {
    const copies = new Rig({});
    copies.command(rig.call({ type: 'planCopies', source }).value);
    expect(copies.snapshot().spheres).toMatchObject([first]);
  }
  const reopened = new Rig({});
  reopened.call({ type: 'load', source: { draft: rig.call({ type: 'draft' }).value } });
  expect(reopened.snapshot()).toMatchObject({ spheres, table });
  rig.call({ type: 'startFromHere' });
  rig.step(5);
  rig.call({ type: 'reset' });
  expect(rig.snapshot().spheres).toEqual(spheres);
});

test('the draft of a smooth scene holds nothing about spin', () => {
  const rig = new Rig({ spheres: [{ x: 0, y: 0, vx: 1 }] });
  rig.step(12);
  expect(JSON.stringify(rig.call({ type: 'draft' }).value.scenes)).not.toMatch(/spin|inertia|Friction/);
});

test('temperature goes by the motion of centres, and the energy chart parts that from turning', () => {
  const rig = new Rig({ spheres: [SPINNER] });
  expect(rig.status.meanKineticEnergy).toBeCloseTo(2, 12);
  const lines = linesOf(ENERGY_SHARES, rig.measurements.rows()).map(([value]) => value);
  expect([lines[0], lines[1], lines.at(-1)]).toEqual([2, 5, 7]);
  expect(ENERGY_SHARES[1].label).toBe('Turning');
});

test('measurements as CSV end with the spin energy, and are otherwise those of a smooth scene', () => {
  const zones = [{ kind: 'counter', x: 0, y: 0, radius: 1 }];
  const [smooth, spun] = [0, 10].map((spin) =>
    measurementsToCsv(new Rig({ zones, spheres: [{ ...SPINNER, spin }] }).measurements.rows()).split('\n'),
  );
  expect(spun[0]).toBe(`${smooth[0]},spinEnergy (J)`);
  expect(spun[1]).toMatch(/^0,7,.*,5$/);
});

test('a kept run tells how much of its energy is in turning', () => {
  const rig = new Rig({ spheres: [SPINNER] });
  rig.step(10);
  const { summary } = rig.call({ type: 'summarize', heaviestOnly: false }).value;
  expect(rowsOf(summary).slice(-2)).toEqual([
    ['Kinetic (J)', '7', '7'],
    ['Of it, turning', '5', '5'],
  ]);
  expect(runsToCsv([{ ...summary, name: 'A' }])).toMatch(/spin energy after \(J\)\n.*,5,5\n$/);
});

test('the inspector counts spin in a smooth hit, which leaves it alone', () => {
  const rig = new Rig({ spheres: [SPINNER, { x: 0, y: 0, spin: -2 }] });
  rig.call({ type: 'runToCollision' });
  const { hit } = rig.status.inspection;
  expect(
    sectionsOf(hit).map(({ rows }) =>
      rows.filter(([label]) => /^(Energy|Spin)/.test(label)).map((row) => row.slice(1)),
    ),
  ).toEqual([
    [
      ['7', '5'],
      ['10', '10'],
    ],
    [
      ['0.2', '2.2'],
      ['-2', '-2'],
    ],
    [['7.2', '7.2']],
  ]);
  expect(verdictOf(hit)).toBe('Momentum is conserved. Kinetic energy is conserved.');
});

test('the inspector sums the angular momentum of two rough spheres', () => {
  const spheres = [SPINNER, { x: 0, y: 0, spin: -2 }].map((sphere) => ({ ...sphere, contactFriction: 1 }));
  const rig = new Rig({ spheres });
  rig.call({ type: 'runToCollision' });
  // The hit is head on, so only the spins count: 0.1 kg·m² times 10 − 2 rad/s.
  expect(sectionsOf(rig.status.inspection.hit)[2].rows.at(-1)).toEqual([
    'L at contact (kg·m²/s)',
    '0.8',
    '0.8',
  ]);
});

test('the inspector gives friction’s impulse, and the spin that a rough rail makes', () => {
  const rig = new Rig({ table: { contactFriction: 1 }, spheres: [{ x: 0, y: -4, vx: 3, vy: -4 }] });
  rig.call({ type: 'runToCollision' });
  const { inspection } = rig.status;
  // It leaves rolling, at 5/7 of its speed along the rail, and 2/7 of those 4.5 J are lost.
  expect(summaryOf(inspection)).toContain('8 N·s along the normal, and 0.8571 N·s of friction');
  expect(sectionsOf(inspection.hit)[0].rows.slice(-2)).toEqual([
    ['Spin (rad/s)', '0', '-4.286'],
    ['L at contact (kg·m²/s)', '-1.5', '-1.5'],
  ]);
  expect(verdictOf(inspection.hit)).toContain(
    '1.286 J of kinetic energy is lost. The part in turning goes from 0 to 0.9184 J. Angular momentum about the point of contact is conserved.',
  );
});

test('on a cloth with hold, the inspector has the spins of the very instant of the hit', () => {
  const rig = new Rig({
    table: { slidingFriction: 2 },
    spheres: [
      { x: -1.75, y: 0, vx: 4 },
      { x: 0, y: 0 },
    ],
  });
  rig.call({ type: 'runToCollision' });
  const { hit } = rig.status.inspection;
  // It is still skidding, and its rim gains 2.5 times the 2 m/s² that its centre loses.
  const spinY = (2.5 * 2 * hit.time) / 0.5;
  for (const when of ['before', 'after']) expect(hit.parties[0][when].spin[1]).toBeCloseTo(spinY, 6);
  expect(verdictOf(hit)).toBe('Momentum is conserved. Kinetic energy is conserved.');
});

test('the energy chart’s books balance while rough rails turn moving into turning', () => {
  const rig = new Rig({
    table: { width: 4, height: 3, contactFriction: 0.3 },
    spheres: [{ x: 0, y: 0, vx: 6, vy: 8 }],
  });
  rig.step(180);
  const lines = linesOf(ENERGY_SHARES, rig.measurements.rows());
  expect(Math.max(...lines[1])).toBeGreaterThan(1);
  for (const total of lines.at(-1)) expect(total).toBeCloseTo(50, 9);
});

test('Aim shows a spinning ball curve on a cloth with hold', () => {
  const rig = new Rig({
    table: { slidingFriction: 2, friction: 0.5 },
    spheres: [{ x: -8, y: 0, spinX: -8 }],
  });
  rig.pause();
  const shot = { type: 'shoot', id: 0, velocity: { x: 3, y: 0 } };
  rig.notify({ type: 'aim', aiming: { shot, hits: 1, serial: 1 } });
  rig.idle(1);
  const { points } = rig.sent('forecast').at(-1).forecast.tracks[0];
  const slopeAt = (at) => (points.at(at).y - points.at(at - 1).y) / (points.at(at).x - points.at(at - 1).x);
  // It comes to roll with 5/7 of its velocity, and 2/7 of the 4 m/s that its spin would roll it at along y.
  expect(points.length).toBeGreaterThan(10);
  expect(slopeAt(1)).toBeLessThan(0.03);
  expect(slopeAt(-1)).toBeCloseTo(8 / 15, 1);
});
