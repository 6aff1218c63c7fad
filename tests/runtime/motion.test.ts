import { describe, expect, test } from 'vitest';
import { addPart, setPart } from '../../src/document/commands/part-commands.ts';
import { selectionOf } from '../../src/document/parts/selection.ts';
import { applySampleChanges } from '../../src/document/readings/samples.ts';
import { linesOf, motionToCsv, withHits } from '../../src/features/charts/motion/lines.ts';
import { Marks } from '../../src/features/charts/motion/marks.ts';
import { figuresOf, landmarksOf, tangentAt } from '../../src/features/charts/motion/reading.ts';
import { MotionSource } from '../../src/features/charts/motion/source.ts';
import { closeRange } from '../../src/features/charts/plot.ts';
import { Rig } from './rig.ts';

/** A paused table, and what the Motion chart gets of it. */
class Chart extends Rig {
  constructor(scene, kind = 'spheres') {
    super(scene);
    this.pause();
    this.follow(kind);
  }

  follow(kind) {
    this.notify({ type: 'traceMotion', kind });
  }

  /** With a status after every 50, as in play, which is quicker than one after each. */
  step(count) {
    for (let left = count; left > 0; left -= 50) {
      const requests = Array(Math.min(left, 50) - 1).fill({ member: 'step', args: [1 / 60] });
      this.call({ type: 'script', requests });
      super.step(1);
    }
  }

  select(ids) {
    this.notify({ type: 'select', selection: selectionOf(ids), serial: 1 });
  }

  get report() {
    this.idle(20_000);
    const reports = this.sent('motion');
    const moments = reports.reduce((known, { moments }) => applySampleChanges(known, moments), []);
    return { ...reports.at(-1), moments };
  }

  get ids() {
    return this.report.subjects.map(({ id }) => id);
  }

  lines(quantity) {
    return linesOf(withHits(this.report.moments), quantity);
  }
}

const TABLE = { width: 20, height: 12 };
const TILT = { table: TABLE, gravity: { x: 0, y: -9.81 } };
/** They meet at 0.505 s, in the middle of a step, and leave at −1 and 1 m/s. */
const PAIR = {
  table: TABLE,
  spheres: [
    { x: -2.01, y: 0, vx: 2, radius: 0.5, mass: 1 },
    { x: 0, y: 0, radius: 0.5, mass: 3 },
  ],
};
const BOUNCER = { ...TILT, spheres: [{ x: 0, y: -3.5, radius: 0.5 }] };
const PENDULUM = {
  ...TILT,
  spheres: [{ x: 2, y: 0, radius: 0.2, mass: 1 }],
  links: [{ kind: 'rod', a: 0, x: 0, y: 0 }],
};
const row = (count, traits = () => ({})) => ({
  table: TABLE,
  spheres: Array.from({ length: count }, (_, at) => ({
    x: at - 8,
    y: 0,
    radius: 0.2,
    mass: 1,
    ...traits(at),
  })),
});

function played(scene, steps, kind = 'spheres') {
  const chart = new Chart(scene, kind);
  chart.step(steps);
  return chart;
}

describe('what is read off', () => {
  test('a hit is a jump at its own instant, with level lines on both sides', () => {
    const chart = played(PAIR, 60);
    const [light, heavy] = chart.lines('px');
    expect(landmarksOf(heavy)).toEqual([expect.closeTo(0.505, 12)]);
    expect(tangentAt(light, 0.504)).toEqual({ value: 2, slope: 0 });
    expect(tangentAt(light, 0.506)).toEqual({ value: -1, slope: 0 });
    expect(figuresOf(heavy, [0.25, 0.75])).toEqual([3, 6]);
    expect(tangentAt(chart.lines('x')[0], 0.505).value).toBeCloseTo(-1, 9);
  });

  test('a falling ball gives g, and a bounce its speed', () => {
    const chart = played(BOUNCER, 90);
    const [[height], [velocity]] = [chart.lines('y'), chart.lines('vy')];
    const [seconds, speed] = [Math.sqrt(4 / 9.81), Math.sqrt(4 * 9.81)];
    expect(figuresOf(velocity, [0.1, 0.5])[1]).toBeCloseTo(-9.81, 6);
    expect(tangentAt(height, 0.333).slope).toBeCloseTo(-9.81 * 0.333, 3);
    const [bounce, top] = landmarksOf(velocity);
    expect([bounce, top]).toEqual([expect.closeTo(seconds, 3), expect.closeTo(2 * seconds, 3)]);
    expect(tangentAt(velocity, bounce - 1e-6).value).toBeCloseTo(-speed, 2);
    expect(tangentAt(velocity, bounce)).toEqual({
      value: expect.closeTo(speed, 2),
      slope: expect.closeTo(-9.81, 3),
    });
    expect(tangentAt(height, bounce).value).toBeCloseTo(-5.5, 3);
  });

  test('a rough drag from peak to peak gives a pendulum’s period, and so do the keys', () => {
    const marks = new Marks();
    marks.lines = played(PENDULUM, 420).lines('x');
    marks.follow(0, 7, 1);
    const spot = (time) => ({ time, value: 2, reach: { time: 0.2, value: 0.2 } });
    marks.press(spot(3.2))(spot(6.8));
    const period = () => marks.instants[1] - marks.instants[0];
    expect(period() / 3.3486).toBeCloseTo(1, 3);
    expect(figuresOf(marks.lines[0], marks.instants)).toEqual([0, 0]);
    marks.times = [];
    marks.move(-1, 'landmark', false);
    for (let quarter = 0; quarter < 4; quarter++) marks.move(-1, 'landmark', true);
    expect(period() / 3.3486).toBeCloseTo(1, 2);
  });

  test('a rod’s tension peaks at three times the weight', () => {
    const [{ values }] = played(PENDULUM, 60, 'links').lines('tension');
    expect(Math.max(...values) / (3 * 9.81)).toBeCloseTo(1, 2);
  });

  test('a tension starts at its true value, and follows an edit at once', () => {
    const chart = new Chart({ ...PENDULUM, spheres: [{ x: 1.2, y: -1.6, radius: 0.2 }] }, 'links');
    const last = () => chart.lines('tension')[0].values.at(-1);
    // At rest it is m·g·cos θ.
    expect(last()).toBeCloseTo(0.8 * 9.81, 3);
    chart.command(setPart('spheres', 0, { mass: 5 }));
    expect(last()).toBeCloseTo(5 * 0.8 * 9.81, 2);
  });

  test('edits before the first step leave no trace of the old start', () => {
    const chart = new Chart(PENDULUM);
    chart.command(setPart('links', 0, { length: 1 }));
    chart.step(5);
    expect(Math.max(...chart.lines('x')[0].values)).toBeCloseTo(1, 6);
  });

  test('marks hold the view still, and go when time is rewound past them', () => {
    const marks = new Marks();
    marks.follow(0, 30, 1);
    marks.press({ time: 25, value: 0, reach: { time: 0.1, value: 1 } });
    marks.follow(0, 40, 1);
    expect(marks.span).toEqual([20, 30]);
    marks.widen(0.5);
    expect(marks.span).toEqual([22.5, 27.5]);
    marks.follow(0, 24, 4);
    expect([marks.times, marks.span]).toEqual([[], [4, 24]]);
  });

  test('the CSV has a column for each sphere and quantity, and its names stay text', () => {
    const csv = motionToCsv(withHits(played(PAIR, 31).report.moments), ['=A', 'b, c'], ['vx', 'px']).split(
      '\n',
    );
    expect(csv[0]).toMatch(/^time \(s\),"?'=A vx \(m\/s\)"?,"b, c vx \(m\/s\)",.*px \(kg m\/s\)",event$/);
    expect(csv.slice(-4, -1)).toEqual([
      '0.505,2,0,2,0,before hit',
      '0.505,-1,1,-1,3,after hit',
      '0.516667,-1,1,-1,3,',
    ]);
  });

  test('the CSV begins with its sphere, and names the cause of each time that comes twice', () => {
    const chart = played(PAIR, 6);
    chart.command(addPart('spheres', { x: 9.47, y: 3, radius: 0.5 }));
    chart.select({ spheres: [2] });
    chart.step(1);
    chart.command(setPart('spheres', 2, { vx: 3 }));
    chart.call({ type: 'runToCollision' });
    const csv = motionToCsv(withHits(chart.report.moments), ['a'], ['vx']).trim().split('\n');
    expect(csv.slice(1)).toEqual([
      '0.1,0,',
      '0.116667,0,',
      '0.116667,3,after edit',
      '0.126667,3,before hit',
      '0.126667,-3,after hit',
    ]);
  });

  test('a tremor does not fill the plot, and a swing does', () => {
    for (const [least, most] of [
      [0, 2e-7],
      [-1e-4, 1e-4],
      [0.001, 0.0011],
    ]) {
      const [from, to] = closeRange(least, most);
      expect(to - from).toBeGreaterThan(0.00099);
    }
    expect(closeRange(10, 20)).toEqual([9, 21]);
  });
});

describe('the past', () => {
  function eventful(kind) {
    const chart = played(BOUNCER, 650, kind);
    chart.command(setPart('spheres', 0, { vx: 3 }));
    chart.step(30);
    chart.call({ type: 'runToCollision' });
    chart.step(30);
    return chart;
  }

  test('a chart that is opened late has the very moments of one that was always open', () => {
    const late = eventful(null);
    expect(late.sent('motion')).toEqual([]);
    late.follow('spheres');
    expect(late.report.past).toBe('whole');
    expect(late.report.moments).toEqual(eventful('spheres').report.moments);
  });

  test('it rewinds, branches, undoes and resets with the run', () => {
    const chart = played(PAIR, 60);
    const whole = chart.report.moments;
    chart.seek(0.25);
    expect(chart.report.moments).toEqual(whole.slice(0, 16));
    chart.command(setPart('spheres', 0, { vx: -4 }));
    chart.step(1);
    expect(chart.lines('vx')[0].values.slice(14)).toEqual([2, 2, -4, -4]);
    chart.restore('undo');
    chart.seek(1);
    expect(chart.report.moments).toEqual(whole);
    chart.call({ type: 'reset' });
    expect(chart.report.moments).toEqual(whole.slice(0, 1));
  });

  test('a past that took long to compute is cut short, and the report says so', () => {
    const chart = new Chart(PAIR, null);
    chart.msPerReading = 100;
    chart.step(100);
    chart.msPerReading = 0;
    chart.follow('spheres');
    const { past, moments } = chart.report;
    // Each step took 100 ms, so four seconds of replay are forty of them.
    expect([past, moments.length]).toEqual(['cut', 41]);
  });
});

describe('what is followed', () => {
  test.each([
    ['all of a few, without pegs', row(3, (at) => ({ fixed: at === 1 })), [0, 2]],
    ['those with a label', row(9, (at) => (at % 4 === 3 ? { label: 'Bob' } : {})), [3, 7]],
    ['the heaviest of many', row(9, (at) => ({ mass: at === 5 ? 2 : 1 })), [5]],
    ['nothing on an empty table', {}, []],
  ])('with no selection, %s', (_, scene, ids) => expect(new Chart(scene).ids).toEqual(ids));

  test('the first six that are selected', () => {
    const chart = new Chart(row(9));
    chart.select({ spheres: [1, 2, 3, 4, 5, 6, 7] });
    expect([chart.ids, chart.report.selected]).toEqual([[1, 2, 3, 4, 5, 6], 7]);
  });

  test('a selected link stands for its spheres, and a selected sphere for its links', () => {
    const chart = new Chart({ ...row(4), links: [0, 2].map((a) => ({ kind: 'rod', a, b: a + 1 })) });
    chart.select({ links: [1] });
    expect(chart.ids).toEqual([2, 3]);
    chart.select({ spheres: [1] });
    chart.follow('links');
    expect(chart.ids).toEqual([0]);
  });

  test('a selected link leaves the quantity as it is, and its peg out', () => {
    const chart = new Chart({
      ...row(2, (at) => ({ fixed: at === 0 })),
      links: [{ kind: 'rod', a: 0, b: 1 }],
    });
    const current = { selection: selectionOf({ links: [0] }), instruments: { motionQuantity: 'x' } };
    const simulation = { on: () => undefined, notify: (notice) => chart.notify(notice) };
    const source = new MotionSource(
      { state: { current }, simulation },
      new AbortController().signal,
      () => undefined,
    );
    chart.select({ links: [0] });
    expect([source.quantityToPlot(), chart.report.kind, chart.ids]).toEqual(['x', 'spheres', [1]]);
    current.instruments.motionQuantity = 'tension';
    expect([source.quantityToPlot(), chart.report.kind, chart.ids]).toEqual(['tension', 'links', [0]]);
  });

  test('a pocketed sphere keeps its line, until another scene opens', () => {
    const chart = new Chart({ ...PAIR, zones: [{ kind: 'pocket', x: -1.5, y: 0, radius: 0.1 }] });
    chart.select({ spheres: [0] });
    chart.step(30);
    chart.select({});
    const [line] = chart.lines('vx');
    expect([chart.ids, tangentAt(line, 0.1)?.value, tangentAt(line, 0.4)]).toEqual([[0], 2, null]);
    chart.call({ type: 'load', source: { scene: PAIR } });
    expect(chart.ids).toEqual([0, 1]);
  });

  test('a stream’s next sphere is taken up, ten seconds after the last has left', () => {
    const zones = [
      { kind: 'source', x: -5, y: 0, radius: 0.3, rate: 1, sphere: { radius: 0.2, vx: 5 } },
      { kind: 'pocket', x: 2, y: 0, radius: 1 },
    ];
    const chart = played({ table: TABLE, zones }, 600);
    expect(chart.ids).toEqual([0]);
    chart.step(200);
    expect(chart.ids[0]).toBeGreaterThan(9);
  });

  test('the line of an added sphere begins with it, and Undo takes it away', () => {
    const chart = played(PAIR, 6);
    chart.command(addPart('spheres', { x: 5, y: 3, vx: 1 }));
    chart.select({ spheres: [2] });
    chart.step(2);
    expect(chart.lines('vx')[0].values).toEqual([...Array(7).fill(null), 1, 1, 1]);
    chart.restore('undo');
    expect(chart.ids).toEqual([0, 1]);
  });

  test('spheres that stick go on at their common velocity', () => {
    const spheres = PAIR.spheres.map((sphere) => ({ ...sphere, mode: 'magnetic' }));
    const lines = played({ ...PAIR, spheres }, 40).lines('vx');
    expect(lines.map((line) => tangentAt(line, 0.506).value)).toEqual([0.5, 0.5]);
  });
});
