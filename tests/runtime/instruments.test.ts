import { describe, expect, test } from 'vitest';
import { addPart } from '../../src/document/commands/part-commands.ts';
import {
  describeFileSigns,
  describeSigns,
  ENERGY_SHARES,
  linesOf,
  momentumShares,
  sharesThatMatter,
} from '../../src/features/charts/books-cards.ts';
import { countsOver } from '../../src/features/charts/count-card.ts';
import { meanState, measureGas } from '../../src/features/charts/gas.ts';
import { adiabat, anchorOf, isotherm, pointsOf } from '../../src/features/charts/pressure-card.ts';
import { rowsOf as rowsOfRun } from '../../src/features/runs/text.ts';
import { measurementsToCsv } from '../../src/runtime/client/measurements.ts';
import { standardGas } from '../engine/standard-scenes.ts';
import { refusal } from '../formats/helpers.ts';
import { Rig } from './rig.ts';

const offBy = (value, expected) => Math.abs(value / expected - 1);
const rowsOf = (rig) => rig.measurements.rows();

function play(rig, seconds, speed = 10) {
  rig.notify({ type: 'playback', paused: false, speed });
  rig.draw(seconds / speed, 20);
  rig.pause();
  return rig;
}

function reloaded(rig) {
  const other = new Rig({});
  other.call({ type: 'load', source: { draft: rig.call({ type: 'draft' }).value } });
  return other;
}

/** 400 spheres at packing 0.01 in a room of 20 by 10, whose right wall is a locked piston. kT is 200 J. */
const COUNT = 400;
const RADIUS = 0.04;
function cylinder(rest = {}) {
  const spheres = Array.from({ length: COUNT }, (_, at) => ({
    x: -10.6 + 0.8 * (at % 25),
    y: -4.5 + 0.6 * Math.floor(at / 25),
    vx: 20 * Math.cos(2.4 * at),
    vy: 20 * Math.sin(2.4 * at),
    radius: RADIUS,
  }));
  const piston = { x1: 9, y1: -5, x2: 9, y2: 5, thickness: 0, role: 'piston', mass: 1e4 };
  return { table: { width: 22, height: 10 }, walls: [piston], spheres, ...rest };
}
const areaAt = (width) => (width - 2 * RADIUS) * (10 - 2 * RADIUS);

/** Pushes the piston from x = 9 to −1 in 20 s, a twentieth of the spheres' speed at most, and lets go. */
function halve(rig) {
  rig.pause(false);
  rig.command({ type: 'grabWall', id: 0 });
  for (let push = 1; push <= 200; push++) {
    rig.command({ type: 'dragWall', id: 0, x: 9 - push / 20, y: 0 });
    rig.draw(0.1, 10);
  }
  rig.draw(0.5, 10);
  rig.command({ type: 'releaseWall', id: 0 });
  return rig;
}

function chartOf(rig) {
  const { index, chamber } = anchorOf(rowsOf(rig), 0);
  return { anchor: chamber, points: pointsOf(rowsOf(rig), 0, index) };
}

describe('pressure against area', () => {
  test('the curves are P ∝ 1/A and P ∝ 1/A² for points, and follow the virial series for discs', () => {
    const thin = { area: 100, energy: 500, covered: 0 };
    expect([isotherm(thin, 50), adiabat(thin, 50), adiabat(thin, 100)]).toEqual([10, 20, 5]);
    // Z = 1 + 2η + 3.128η² + 4.258η³, and ln T rises by ln 2 + ∫(Z − 1)/η dη from η = 0.02 to 0.04.
    const discs = { ...thin, covered: 2 };
    expect(isotherm(discs, 50)).toBeCloseTo(10.853, 2);
    expect(adiabat(discs, 50) / isotherm(discs, 50)).toBeCloseTo(2.0856, 3);
  });

  // From packing 0.0102 to 0.0204, Z goes from 1.021 to 1.042, and with no heat kT rises 2.042 times.
  test.each([
    ['the isotherm, with a thermostat', { thermostat: 200 }, isotherm, 1],
    ['the adiabat, without one', {}, adiabat, 2.042],
  ])('a slow push leaves points along %s', (_, settings, curve, warming) => {
    const rig = play(halve(play(new Rig(cylinder(settings)), 10)), 10);
    const { anchor, points } = chartOf(rig);
    const [first, last] = [points[0], points.at(-1)];
    expect(anchor).toMatchObject({ area: expect.closeTo(areaAt(20), 6), count: COUNT });
    expect(offBy(last.area, areaAt(10))).toBeLessThan(0.01);
    expect(offBy(first.pressure, (1.021 * COUNT * 200) / areaAt(20))).toBeLessThan(0.02);
    expect(offBy(last.pressure, (1.042 * COUNT * 200 * warming) / areaAt(10))).toBeLessThan(0.04);
    expect(points.length).toBeGreaterThan(10);
    for (const { area, pressure, hits, isEarlier } of points) {
      expect(offBy(pressure, curve(anchor, area))).toBeLessThan(0.02 + 4 / Math.sqrt(hits));
      expect(isEarlier).toBe(false);
    }
  });

  test('the points rewind, undo, reload and reset, and heating moves the curves', () => {
    const rig = play(halve(play(new Rig(cylinder()), 2)), 2);
    const whole = chartOf(rig);
    rig.seek(1.5);
    expect(chartOf(rig).points).toMatchObject([{ area: expect.closeTo(areaAt(20), 6) }]);
    rig.seek(100);
    expect(chartOf(rig)).toEqual(whole);
    expect(chartOf(reloaded(rig))).toEqual(whole);

    const { energy } = rowsOf(rig).at(-1).gas.chambers[0];
    rig.command({ type: 'heat', factor: 2 });
    expect(chartOf(reloaded(rig)).anchor.energy).toBeCloseTo(2 * energy, 1);
    const { anchor, points } = chartOf(play(rig, 5));
    expect(anchor.energy).toBeCloseTo(2 * energy, 1);
    expect(points.map(({ isEarlier }) => isEarlier)).toEqual([...whole.points.map(() => true), false]);
    expect(offBy(points.at(-1).pressure, 2 * whole.points.at(-1).pressure)).toBeLessThan(0.06);
    rig.restore('undo');
    expect(chartOf(rig)).toEqual(whole);
    rig.call({ type: 'reset' });
    expect(chartOf(rig)).toEqual({ anchor: whole.anchor, points: [] });
  });

  test('each side of a piston has its own pressure', () => {
    const { walls, spheres, ...rest } = cylinder();
    // Twelve columns are left of x = −1.4, and thirteen at half their speed are right of it.
    const slowed = spheres.map((one) => (one.x > -1.4 ? { ...one, vx: one.vx / 2, vy: one.vy / 2 } : one));
    const piston = { ...walls[0], x1: -1.4, x2: -1.4, y1: 5, y2: -5 };
    const rows = rowsOf(play(new Rig({ ...rest, walls: [piston], spheres: slowed }), 20));
    expect(offBy(meanState(rows, 0).pressure, (1.02 * 192 * 200) / areaAt(9.6))).toBeLessThan(0.02);
    expect(offBy(meanState(rows, 1).pressure, (1.017 * 208 * 50) / areaAt(12.4))).toBeLessThan(0.02);
  });

  test.each([
    ['leaks', { walls: [{ x1: 9, y1: -5, x2: 9, y2: 4, fixed: false }] }],
    ['leaks', { table: { width: 22, height: 10, open: ['left'] } }],
    ['empty', { spheres: [] }],
    ['intricate', { walls: Array(201).fill(cylinder().walls[0]) }],
  ])('a piston that measures nothing says why: %s', (fault, changes) => {
    expect(rowsOf(new Rig(cylinder(changes)))[0].gas).toMatchObject({ fault });
  });
});

test('a gas inside a round wall has the pressure of its own area, though it never meets a rail', () => {
  const { spheres } = standardGas({ count: 200, packing: 0.05 });
  const { radius } = spheres[0];
  const walls = [1, -1].map((bulge) => ({ x1: -45, y1: 0, x2: 45, y2: 0, bulge, thickness: 0 }));
  const scene = { table: { width: 200, height: 100 }, walls, spheres };
  const rows = rowsOf(play(new Rig(scene), 240, 100));
  const gas = measureGas(rows, { count: 200, pegs: 0, area: 200 * Math.PI * radius ** 2 }, scene.table, true);
  const packing = (200 * radius ** 2) / 45 ** 2;
  expect(rows.at(-1).railImpulse).toBe(0);
  expect(offBy(gas.area, Math.PI * (45 - radius) ** 2)).toBeLessThan(0.003);
  expect(offBy(gas.compressibility, 1 + 2 * packing + 3.128 * packing ** 2)).toBeLessThan(0.025);
});

describe('the books', () => {
  const labelsShown = (rows) =>
    sharesThatMatter(ENERGY_SHARES, linesOf(ENERGY_SHARES, rows)).map(({ label }) => label);

  test('balance with a damped spring, a motor and a heated wall, through a reload', () => {
    const rig = new Rig({
      spheres: [
        { x: -4, y: 3, mass: 2 },
        { x: 6, y: 3, mass: 1 },
        { x: 0, y: -2, vy: -6, mass: 1 },
      ],
      links: [
        { kind: 'spring', a: 0, x: -7, y: 3, length: 1, stiffness: 8, damping: 0.5 },
        { kind: 'rod', a: 1, x: 4, y: 3, motor: 1.5 },
      ],
      walls: [{ x1: -2, y1: -4, x2: 2, y2: -4, temperature: 0.5 }],
    });
    rig.step(40);
    const rows = rowsOf(reloaded(rig));
    expect(labelsShown(rows)).toEqual(['Kinetic', 'Springs', 'Heated walls', 'Links', 'Motors']);
    // All begins as ½·8·2² in the spring and ½·1·6² in the free sphere.
    for (const total of linesOf(ENERGY_SHARES, rows).pop()) expect(total).toBeCloseTo(34, 6);
    const [headings, first] = measurementsToCsv(rows).split('\n');
    expect(headings).toMatch(/,springEnergy \(J\),motorEnergy \(J\),linkEnergy \(J\),heatEnergy \(J\)$/);
    expect(first).toMatch(/,16,0,0,0$/);
    const { summary } = rig.call({ type: 'summarize', heaviestOnly: false }).value;
    expect(rowsOfRun(summary).at(-1).slice(0, 2)).toEqual(['In springs (J)', '16']);
    expect(summary.outsiders).toEqual(['walls', 'fixed ends of links']);
  });

  test('the error of a pendulum’s steps is no share of its own', () => {
    const links = [{ kind: 'rod', a: 0, x: 0, y: 0 }];
    const rig = new Rig({ gravity: { x: 0, y: -9.81 }, spheres: [{ x: 2, y: 0 }], links });
    rig.step(120);
    expect(labelsShown(rowsOf(rig))).toEqual(['Kinetic', 'Potential']);
  });

  test('balance with every part in play, and each has a share', () => {
    const rig = new Rig({
      gravity: { x: 0.5, y: -2 },
      thermostat: 8,
      walls: [
        { x1: 6, y1: -6, x2: 6, y2: 6, role: 'piston', mass: 20 },
        { x1: -8, y1: 1, x2: -2, y2: -1, bulge: 0.3, restitution: 0.8 },
      ],
      zones: [
        { kind: 'source', x: -6, y: 4, radius: 1, rate: 8, sphere: { radius: 0.2, vx: 3, vy: 1, spin: 20 } },
        { kind: 'pocket', x: 0, y: -5, radius: 1.5 },
      ],
    });
    play(rig, 5).command({ type: 'grabWall', id: 0 });
    rig.command({ type: 'dragWall', id: 0, x: 3, y: 0 });
    rig.step(120);
    const rows = rowsOf(rig);
    for (const shares of [ENERGY_SHARES, momentumShares('x')]) {
      const lines = linesOf(shares, rows);
      const total = lines.pop();
      const idle = shares
        .filter((_, at) => Math.max(...lines[at].map(Math.abs)) <= 1)
        .map(({ party }) => party);
      expect(idle).toEqual(shares === ENERGY_SHARES ? ['spring', 'heat', 'link', 'motor'] : []);
      for (const value of total) expect(value).toBeCloseTo(total[0], 6);
    }
    // The file has the same totals. Nothing was on the table at the start but a locked piston.
    const [headings, ...lines] = measurementsToCsv(rows)
      .trimEnd()
      .split('\n')
      .map((line) => line.split(','));
    const column = (heading) => lines.map((line) => Number(line[headings.indexOf(heading)]));
    for (const heading of ['totalEnergy (J)', 'totalMomentumX (kg m/s)', 'totalMomentumY (kg m/s)'])
      expect(column(heading)).toEqual(rows.map(() => expect.closeTo(0, 6)));
    expect(column('handEnergy (J)').at(-1)).toBe(rig.status.measurement.handEnergy);
  });

  test('say which way their shares count, and which of those on show the file has the other way', () => {
    const shown = (shares, ...labels) => shares.filter(({ label }) => labels.includes(label));
    expect(describeSigns(shown(ENERGY_SHARES, 'Kinetic', 'Potential'), 'energy')).toBe('');
    for (const taker of ['Rails', 'Pockets']) {
      const shares = shown(ENERGY_SHARES, 'Kinetic', taker);
      expect(describeSigns(shares, 'energy')).toBe(
        'A share rises as it takes energy, and falls as it gives.',
      );
      expect(describeFileSigns(shares)).toBe('');
    }
    expect(describeFileSigns(shown(ENERGY_SHARES, 'Pockets', 'Thermostat', 'Hand'))).toMatch(
      /sign for Thermostat and Hand\.$/,
    );
    expect(describeFileSigns(shown(momentumShares('y'), 'Rails', 'Tilt'))).toMatch(/other sign for Tilt\.$/);
  });

  test('count as they say: a tilt gives momentum toward −y, so its share along y rises', () => {
    const rows = rowsOf(play(new Rig({ gravity: { y: -2 }, spheres: [{ x: 0, y: 5, mass: 3 }] }), 1));
    const shares = momentumShares('y');
    const tilt = linesOf(shares, rows)[shares.findIndex(({ party }) => party === 'tilt')];
    const { time, tiltMomentumY } = rows.at(-1);
    expect(tilt.at(-1)).toBeCloseTo(3 * 2 * time, 9);
    expect(tiltMomentumY).toBeCloseTo(-3 * 2 * time, 9);
  });

  test('an autosave from before the new totals opens with zeros for them', () => {
    const draft = play(new Rig({ spheres: [{ x: 0, y: 0, vx: 2 }] }), 1).call({ type: 'draft' }).value;
    const { fields } = draft.scenes.samples;
    for (const name in fields)
      if (/^(wall|pocket|source|thermostat|hand|tilt|spheres)/.test(name)) delete fields[name];
    const rig = new Rig({});
    rig.call({ type: 'load', source: { draft } });
    expect(new Set(linesOf(ENERGY_SHARES, rowsOf(rig)).at(-1))).toEqual(new Set([2]));
  });
});

describe('the counts', () => {
  const counter = (x, label?) => ({ kind: 'counter', x, y: 0, width: 2, height: 2, label });
  const namesOf = (rig) =>
    rowsOf(rig)
      .at(-1)
      .counts.lines.map(({ name }) => name);
  /** The sphere is in the counter from 0.25 to 0.75 s, and is pocketed at 1.05 s. */
  const passage = {
    zones: [counter(2, '=SUM(A1), "in"'), { kind: 'pocket', x: 5, y: 0, radius: 0.8 }],
    spheres: [{ x: 0, y: 0, vx: 4 }],
  };
  const linesOver = (rig) =>
    countsOver(rowsOf(rig), rowsOf(rig).at(-1).counts.lines).map((line) => line.join(''));

  test('follow a sphere through a counter into a pocket, and rewind and reload', () => {
    const rig = new Rig(passage);
    rig.step(72);
    expect(namesOf(rig)).toEqual(['=SUM(A1), "in"', 'Pocket 1']);
    expect(linesOver(rig)).toEqual(['0001111100000', '0000000000011']);
    expect(linesOver(reloaded(rig))).toEqual(linesOver(rig));
    rig.seek(0.5);
    expect(linesOver(rig)).toEqual(['000111', '000000']);
  });

  test('are exported under their labels, which no spreadsheet runs, beside each share', () => {
    const rig = new Rig(passage);
    rig.step(72);
    expect(refusal(measurementsToCsv(rowsOf(rig)))).toContain("Carom's table of measurements, not a scene");
    const lines = measurementsToCsv(rowsOf(rig)).trimEnd().split('\n');
    expect(lines[0]).toMatch(/^time \(s\),.*,"counter: =SUM\(A1\), ""in""",pocket: Pocket 1$/);
    const last = lines.at(-1).split(',');
    expect(last[lines[0].split(',').indexOf('pocketEnergy (J)')]).toBe('8');
    expect(last.slice(-2)).toEqual(['0', '1']);
  });

  test('a zone that is added late has no past', () => {
    const rig = new Rig(passage);
    rig.step(12);
    rig.command(addPart('zones', counter(0, 'Late')));
    expect(countsOver(rowsOf(rig), rowsOf(rig).at(-1).counts.lines)[2]).toEqual([null, null, 1]);
  });

  test('zones of one label share a line, and a thousand zones make two dozen at most', () => {
    const zones = [...Array(998).fill(counter(0)), counter(0, 'Twin'), counter(0.5, 'Twin')];
    const rig = new Rig({ zones, spheres: [{ x: 0, y: 0 }] });
    const { values } = rowsOf(rig)[0].counts;
    expect(values.length).toBeLessThanOrEqual(24);
    expect([namesOf(rig)[0], values[0]]).toEqual(['Twin', 2]);
    expect([namesOf(rig).at(-1), values.at(-1)]).toEqual(['977 other counters', 977]);
  });

  test('a long run keeps so many samples and no more, and one list of names for them all', () => {
    const zones = [
      { kind: 'source', x: -5, y: 0, radius: 0.6, rate: 1, sphere: { vx: 4 } },
      passage.zones[1],
    ];
    const rig = play(new Rig({ zones }), 700, 100);
    expect(rowsOf(rig)).toHaveLength(6001);
    expect(new Set(rowsOf(rig).map(({ counts }) => counts.lines)).size).toBe(1);
    const spread = rig.measurements.spreadRows(600);
    expect(spread.length).toBeLessThanOrEqual(602);
    expect([spread[0], spread.at(-1)]).toEqual([rowsOf(rig)[0], rowsOf(rig).at(-1)]);
    // Steps of undo share those samples, so the cap on its memory does not count them over and over.
    for (let edit = 1; edit <= 30; edit++)
      rig.command({ type: 'configure', changes: { table: { width: 20 + edit } } });
    for (let edit = 1; edit <= 30; edit++) rig.restore('undo');
    expect(rig.status.settings.table.width).toBe(20);
  });
});
