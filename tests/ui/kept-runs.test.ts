import Papa from 'papaparse';
import { afterEach, describe, expect, test } from 'vitest';
import { KeptRuns, keptRunsOf } from '../../src/features/runs/kept-runs.ts';
import { cutNoteOf, noteOf, rowsOf, runsToCsv, warningOf } from '../../src/features/runs/text.ts';
import { refusal } from '../formats/helpers.ts';
import { Tab } from './tab.ts';

const ROOT_3 = Math.sqrt(3);
// The centres are half their distance apart across the path, so the normal is at −30°. They touch at 1 s.
const GLANCING = {
  spheres: [
    { x: -2 - ROOT_3 / 2, y: 0.5, vx: 2, mass: 0.25, label: '=cue' },
    { x: 0, y: 0, mass: 0.25 },
  ],
};

let tab: Tab;
const runs = () => new KeptRuns(tab);
const kept = () => keptRunsOf(tab.state.current);
const names = () => kept().map(({ name }) => name);
const close = (numbers) => numbers.map((number) => expect.closeTo(number, 6));

async function playAndKeep(steps, scene?) {
  if (scene) {
    tab = await Tab.open();
    await tab.scenes.open({ scene });
  }
  await tab.play(steps);
  await runs().keep();
  return kept().at(-1);
}

afterEach(() => tab.saved());

describe('what a kept run holds', () => {
  test('equal masses part at a right angle, along paths that bend exactly at the hit', async () => {
    const run = await playAndKeep(120, GLANCING);
    expect(rowsOf(run)).toEqual([
      ['=cue, 0.25 kg', '2 m/s at 0°', '1 m/s at 60°'],
      ['#1, 0.25 kg', '0 m/s', '1.732 m/s at -30°'],
      ['p (kg·m/s)', '0.5 at 0°', '0.5 at 0°'],
      ['Kinetic (J)', '0.5', '0.5'],
    ]);
    expect(noteOf(run)).toBe('0 to 2 s: 1 hit between spheres');
    expect(run.paths.map(({ points }) => points)).toEqual([
      close([-2 - ROOT_3 / 2, 0.5, -ROOT_3 / 2, 0.5, 0.5 - ROOT_3 / 2, 0.5 + ROOT_3 / 2]),
      close([0, 0, 1.5, -ROOT_3 / 2]),
    ]);
  });

  test.each([
    // The struck sphere leaves the middle at 1 s, and at 1.5 m/s along x.
    ['rail', { table: { width: 7, height: 20 } }],
    ['wall', { walls: [{ x1: 3.6, y1: -5, x2: 3.6, y2: 5, thickness: 0.2 }] }],
  ])('a hit that is left to run ends just before a %s', async (obstacle, scene) => {
    expect(cutNoteOf(await playAndKeep(120, { ...GLANCING, ...scene }))).toBe('');
    const run = await playAndKeep(120);
    expect(rowsOf(run).map(([, , after]) => after)).toEqual([
      '1 m/s at 60°',
      '1.732 m/s at -30°',
      '0.5 at 0°',
      '0.5',
    ]);
    expect([noteOf(run), warningOf(run)]).toEqual(['0 to 3 s: 1 hit between spheres', '']);
    expect(cutNoteOf(run)).toContain(`just before a ${obstacle} is hit. Play went on to 4 s and 2 hits.`);
    expect(run.paths[1].points).toEqual(close([0, 0, 3, -ROOT_3]));
  });

  test.each([
    ['rails', { spheres: [{ x: 0, y: 0, vy: 5 }] }],
    ['walls', { spheres: [{ x: 0, y: 0, vx: 1 }], walls: [{ x1: 2, y1: -1, x2: 2, y2: 1 }] }],
    [
      'pegs',
      {
        spheres: [
          { x: 0, y: 0, vx: 1 },
          { x: 2, y: 0, fixed: true },
        ],
      },
    ],
    [
      'friction',
      {
        spheres: [
          { x: 0, y: 0, vx: 1 },
          { x: 0, y: 3, fixed: true },
        ],
        table: { friction: 0.1 },
      },
    ],
    // These two are cut before a rail, which thus has no part.
    ['the tilt', { ...GLANCING, gravity: { x: 0, y: -1 }, table: { width: 20, height: 4 } }],
    [
      'the tilt and friction',
      { ...GLANCING, gravity: { x: 0, y: -1 }, table: { width: 20, height: 3, friction: 0.01 } },
    ],
  ])('it says when momentum was changed by %s', async (cause, scene) => {
    expect(warningOf(await playAndKeep(120, scene))).toBe(`Momentum was changed by ${cause}.`);
  });

  test('it runs from the last change to the present, and keeping it leaves the recorded future alone', async () => {
    tab = await Tab.open();
    await tab.scenes.open({ scene: { spheres: [{ x: 0, y: 0 }] } });
    await expect(runs().keep()).rejects.toThrow('There is no run to keep yet');
    await tab.play(30);
    await tab.set(0, { vy: 11 });
    await tab.play(6);
    await tab.set(0, { label: 'A name is no change' });
    await tab.play(54);
    await tab.set(0, { mass: 7 });
    await runs().keep();
    await tab.simulation.call({ type: 'seek', seconds: 0.7, relative: false });
    await tab.simulation.call({ type: 'runToCollision' });
    const { time, past } = tab.state.current.status;
    await runs().keep();
    expect(tab.state.current.status).toMatchObject({ time, past });
    expect(kept().map(noteOf)).toEqual(['0.5 to 1.5 s: 1 hit on rails', '0.5 to 1 s: 1 hit on rails']);
    expect(rowsOf(kept()[0])[0]).toEqual(['A name is no change, 1 kg', '11 m/s at 90°', '11 m/s at -90°']);
  });

  test('under a tilt a path is a parabola, and it ends in a pocket', async () => {
    const run = await playAndKeep(120, {
      gravity: { x: 0, y: -2 },
      spheres: [{ x: 0, y: 0, vx: 3 }],
      zones: [{ kind: 'pocket', x: 4, y: 0, width: 2, height: 10 }],
    });
    const { points } = run.paths[0];
    expect(points.length).toBeGreaterThan(20);
    for (let at = 0; at < points.length; at += 2)
      expect(points[at + 1]).toBeCloseTo(-((points[at] / 3) ** 2), 3);
    expect(points.at(-2)).toBeCloseTo(3, 6);
    expect(rowsOf(run)[0]).toEqual(['#0, 1 kg', '3 m/s at 0°', 'off the table']);
  });

  test('spheres that stick leave together, and those from a source are followed too', async () => {
    const magnet = { y: 0, mode: 'magnetic' };
    const run = await playAndKeep(90, {
      spheres: [
        { x: -2, vx: 2, ...magnet },
        { x: 0, mass: 3, ...magnet },
      ],
      zones: [{ kind: 'source', x: 0, y: 4, radius: 1, rate: 1, sphere: { radius: 0.1, vx: 1 } }],
    });
    expect(rowsOf(run).slice(0, 3)).toEqual([
      ['#0, 1 kg', '2 m/s at 0°', '0.5 m/s at 0°'],
      ['#1, 3 kg', '0 m/s', '0.5 m/s at 0°'],
      ['#2, 1 kg', 'off the table', '1 m/s at 0°'],
    ]);
    expect(run.paths[0].points).toEqual(close([-2, 0, -1, 0, -0.5, 0]));
    expect(run.paths[2]).toMatchObject({ radius: 0.1, points: { length: 4 } });
  });

  test('a crowd has totals, and paths for a sample or for the heaviest', async () => {
    const spheres = Array.from({ length: 100 }, (_, at) => ({
      x: (at % 10) - 4.5,
      y: Math.floor(at / 10) - 4.5,
      vx: at % 2 ? -2 : 2,
      radius: 0.1,
    }));
    const run = await playAndKeep(15, { spheres });
    expect(rowsOf(run)).toEqual([
      ['Spheres', '100', '100'],
      ['Mean speed', '2 m/s', '2 m/s'],
      ['p (kg·m/s)', '0', '0'],
      ['Kinetic (J)', '200', '200'],
    ]);
    expect([run.hits.spheres, run.paths.length]).toEqual([50, 34]);
    await tab.set(7, { mass: 9, radius: 0.2 });
    tab.state.update({ instruments: { trails: true, trailHeaviest: true } });
    expect((await playAndKeep(1)).paths.map(({ radius }) => radius)).toEqual([0.2]);
  });

  test('the CSV has a line for each run, the numbers of theory, and text that stays text', async () => {
    await playAndKeep(90, GLANCING);
    await tab.scenes.reset();
    await tab.set(1, { mass: 0.4 });
    await playAndKeep(90);
    runs().rename(2, '@heavy, "0.4"');
    expect(refusal(runsToCsv(kept()))).toContain("Carom's table of kept runs, not a scene");
    const { data } = Papa.parse(runsToCsv(kept()), { header: true, skipEmptyLines: true });
    expect(
      data.map((line) => [line.run, line['sphere #0 name'], line['sphere #1 angle before (deg)']]),
    ).toEqual([
      ['Run 1', "'=cue", ''],
      [`'@heavy, "0.4"`, "'=cue", ''],
    ]);
    expect(data[0]).toMatchObject({
      'sphere #0 angle after (deg)': '60',
      'sphere #0 speed after (m/s)': '1',
      'time after (s)': '1.5',
    });
    const struck = ((2 * 0.25) / 0.65) * ROOT_3;
    const headings = [
      'sphere #1 speed after (m/s)',
      'sphere #1 angle after (deg)',
      'sphere #0 speed after (m/s)',
      'momentum x after (kg*m/s)',
    ];
    expect(headings.map((heading) => Number(data[1][heading]))).toEqual(
      close([struck, -30, Math.sqrt(4 - (0.4 / 0.25) * struck ** 2), 0.5]),
    );
  });
});

describe('how long kept runs last', () => {
  test('through Reset, edits, undo and reload, and never into another scene', async () => {
    await playAndKeep(10, GLANCING);
    await tab.scenes.reset();
    await tab.set(1, { mass: 2 });
    await playAndKeep(10);
    runs().rename(1, ' light ');
    for (const _ of ['the mass', 'Reset']) await tab.scenes.restore('undo');
    expect(names()).toEqual(['light', 'Run 2']);
    await tab.scenes.openPreset('twoSpheres');
    expect(names()).toEqual([]);
    await tab.scenes.restore('undo');
    await tab.scenes.restoreOriginal();
    expect(names()).toEqual([]);
    await tab.scenes.restore('undo');
    const before = kept();
    expect(before).toHaveLength(2);
    await tab.saved();
    tab = await tab.reload();
    expect(kept()).toEqual(before);
    // With no time to save.
    runs().remove(1);
    tab = await tab.reload();
    expect(names()).toEqual(['Run 2']);
  });

  test('a preset with a kept run is one of My scenes, and a removed run can be put back', async () => {
    tab = await Tab.open();
    await tab.scenes.openPreset('twoSpheres');
    await playAndKeep(5);
    await tab.saved();
    expect(await tab.names()).toEqual(['Two spheres']);
    await tab.scenes.setOption({ option: 'maxMass', value: 5 }, 'Max mass');
    await playAndKeep(5);
    runs().remove(1);
    tab.state.current.message.action.press();
    expect(kept().map(({ spheres }) => spheres[1].mass)).toEqual([3, 5]);
  });
});
