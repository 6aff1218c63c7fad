import { once } from 'node:events';
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { version } from '../../package.json';
import { World } from '../../src/engine/world.ts';
import { parseScene } from '../../src/formats/index.ts';
import { presets } from '../../src/presets/index.ts';
import { measurementsToCsv } from '../../src/runtime/client/measurements.ts';
import { LIMITS } from '../../src/scene/limits.ts';
import { standardPile } from '../engine/standard-scenes.ts';
import { addressOf, outcome, useCommand } from './command.ts';

const { folder, start, carom } = useCommand();

const PAIR = {
  spheres: [
    { x: -3, y: 0, vx: 2 },
    { x: 0, y: 0, mass: 3 },
  ],
};
/** Under tilt and in a heap, any other cut of the steps would show. */
const PILE = standardPile({ count: 40 });

beforeAll(() => {
  writeFileSync(join(folder, 'pair.json'), JSON.stringify(PAIR));
  writeFileSync(join(folder, 'bad.json'), '{ "spheres": [{ "x": 0, "y": 0, "mass": -1 }] }');
  writeFileSync(join(folder, 'huge.json'), '');
  truncateSync(join(folder, 'huge.json'), LIMITS.fileBytes + 1);
  mkdirSync(join(folder, 'app'));
  writeFileSync(join(folder, 'app/index.html'), '<head></head><body></body>');
  writeFileSync(join(folder, 'app/main.js'), 'start();');
});

function rowsOf(csv: string): number[][] {
  const [header, ...lines] = csv.trimEnd().split('\n');
  expect(header).toBe('time,id,x,y,vx,vy');
  return lines.map((line) => line.split(',').map(Number));
}

/** Rows by their headings, with numbers for numbers and null for empty cells. */
async function tableOf(line: string, input?: string | object) {
  const { status, stdout, stderr } = await carom(line, input);
  const { data, errors } = Papa.parse(stdout.trimEnd(), {
    header: true,
    dynamicTyping: true,
    delimiter: ',',
  });
  expect({ status, stderr, errors }).toEqual({ status: 0, stderr: '', errors: [] });
  return data;
}

const near = (value: number) => expect.closeTo(value, 9);

test('--help and --version answer on standard output', async () => {
  expect(await carom('--version')).toEqual({ status: 0, stdout: `${version}\n`, stderr: '' });
  const help = { status: 0, stdout: expect.stringContaining('carom run FILE --seconds S'), stderr: '' };
  expect(await carom('run -h')).toEqual(help);
  expect((await carom('--help')).stdout).toMatch(/carom \[FILE\].*carom run FILE.*carom preset NAME/s);
  expect((await carom('preset --help')).stdout).toMatch(/--min-radius R.*\n {2}galton +count seed\n/s);
});

test.each([
  ['run --seconds 1', 2, 'run needs a FILE'],
  ['run pair.json', 2, 'run needs --seconds'],
  ['run pair.json --seconds --csv', 2, '--seconds needs a value'],
  ['run pair.json --seconds -1', 2, /--seconds must be a number from 0 up.*got "-1"/],
  ['run pair.json --seconds=', 2, /--seconds must be a number.*got ""/],
  ['run pair.json --seconds 2,5', 2, /--seconds must be a number.*got "2,5"/],
  ['run pair.json --seconds 1/0', 2, /--seconds must be a number.*got "1\/0"/],
  ['run pair.json --seconds 1 --csv --every 0', 2, '--every must be a number greater than 0'],
  ['run pair.json --seconds 1 --csv --every 1e-300', 2, 'too many samples'],
  ['run pair.json --seconds 1 --every 1', 2, '--every goes with --csv'],
  ['run pair.json --seconds 1 --collisions --every 1', 2, '--every goes with --csv or --measurements'],
  ['run pair.json --seconds 1 --collisions --csv', 2, '--csv and --collisions do not go together'],
  ['preset', 2, /preset needs a NAME.*threeModes, pool.*\nSee "carom preset --help"/],
  ['preset constructor', 2, /there is no preset "constructor".* gas, /],
  ['preset gas --count many', 2, '--count must be a number, got "many"'],
  ['preset gas --count 2.5', 2, /--count must be a whole number from 1 to \d+, got 2.5/],
  ['preset gas --min-mass 3 --max-mass 2', 2, '--min-mass must be at most --max-mass (2), got 3'],
  ['preset gas --seconds 1', 2, '--seconds does not go with "carom preset"'],
  ['preset gas --list', 2, '--list goes with no NAME'],
  ['run pair.json --seconds 1 --csv=no', 2, '--csv takes no value'],
  ['run pair.json --seconds 1 --port 80', 2, '--port does not go with "carom run"'],
  ['pair.json --seconds 1', 2, '--seconds goes only with "carom run"'],
  ['pair.json bad.json', 2, 'expected one FILE'],
  ['--prot 80', 2, 'there is no option --prot'],
  ['--port 65536', 2, '--port must be a whole number from 0 to 65535'],
  ['run gone.json --seconds 1', 1, 'gone.json: there is no such file'],
  ['run gas --seconds 1', 1, '"carom preset gas" prints that scene'],
  ['help', 1, '"carom --help" lists the commands'],
  ['page', 2, 'page needs a FILE'],
  ['page app', 1, 'app: it is a folder'],
  ['run app --seconds 1', 1, 'app: it is a folder'],
  ['run huge.json --seconds 1', 1, 'huge.json: the file is too large'],
  ['run - --seconds 1', 1, 'standard input: the file is empty'],
  ['bad.json --no-open', 1, 'bad.json: spheres[0].mass must be greater than 0, got -1'],
])('carom %s ends with %i and says why', async (line, status, message) => {
  const result = await carom(line);
  expect(result).toEqual({ status, stdout: '', stderr: expect.stringMatching(/^carom: .*\n(See .*\n)?$/) });
  expect(result.stderr).toMatch(message);
});

describe('run', () => {
  test.each([
    ['0', 0, 0],
    ['2.05', 123, 0],
    ['1.01', 60, 1.01 - 1],
  ])('for %s s gives the bits of %i steps of 1/60 s and the rest', async (seconds, steps, rest) => {
    const world = new World({ ...PILE, time: 5 });
    for (let step = 0; step < steps; step++) world.step(1 / 60);
    world.step(rest);
    const { status, stdout, stderr } = await carom(`run - --seconds ${seconds}`, { ...PILE, time: 5 });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(parseScene(stdout)).toEqual({ ...world.toScene(), time: 5 + Number(seconds) });
  });

  test('samples between steps lie on the true paths, and the last is at the end', async () => {
    const rows = rowsOf((await carom('run pair.json --seconds 1.5 --csv --every 0.07')).stdout);
    const times = [...Array.from({ length: 22 }, (_, sample) => (7 * sample) / 100), 1.5];
    expect(rows.map(([time, id]) => [time, id])).toEqual(times.flatMap((t) => [0, 1].map((id) => [t, id])));
    // They touch after 1 s, and part at 1 m/s each.
    for (const [time, id, x] of rows) {
      const expected = time < 1 ? [2 * time - 3, 0] : [-time, time - 1];
      expect(x).toBeCloseTo(expected[id], 9);
    }
  });

  test('sampling at any interval leaves the motion alone', async () => {
    const { spheres } = JSON.parse((await carom('run - --seconds 2.1', PILE)).stdout);
    const end = spheres.map(({ x, y, vx, vy }, id) => [2.1, id, x, y, vx, vy]);
    for (const every of ['0.007', '1/30', '0.1', '9']) {
      const rows = rowsOf((await carom(`run - --seconds 2.1 --csv --every ${every}`, PILE)).stdout);
      const last = rows.filter(([time]) => time > 2.099);
      expect(last, `every ${every} s`).toEqual(end);
    }
  });

  test('walls, zones, open sides, the thermostat, labels and totals go from one run into the next', async () => {
    const scene = {
      table: { open: ['left'] },
      thermostat: 2,
      walls: [{ x1: 3, y1: -2, x2: 3, y2: 2, label: 'Stop' }],
      zones: [{ kind: 'pocket', x: -5, y: 0, radius: 0.8, label: 'Home' }],
      spheres: [{ x: 0, y: 0, vx: 2, label: 'Cue' }],
    };
    // It turns at 1.2 s, at x = 2.4, and enters the pocket 3.3 s later.
    const { stdout } = await carom('run - --seconds 2', scene);
    expect(JSON.parse(stdout).spheres).toMatchObject([{ x: expect.closeTo(0.8, 9), label: 'Cue' }]);
    expect(JSON.parse((await carom('run - --seconds 3', stdout)).stdout)).toMatchObject({
      ...scene,
      totals: { wallCollisions: 1, pocketEnergy: expect.closeTo(2, 9) },
      walls: [{ label: 'Stop', impulse: expect.closeTo(4, 9) }],
      zones: [{ label: 'Home', count: 1 }],
      spheres: [],
    });
  });

  test('warnings stay out of the output', async () => {
    const { status, stdout, stderr } = await carom('run - --seconds 1', 'x,y,vx,owner\n0,0,2,Ada\n');
    expect(status).toBe(0);
    expect(stderr).toMatch(/^carom: standard input: warning: .*owner/);
    expect(JSON.parse(stdout).spheres[0].x).toBeCloseTo(2, 12);
  });

  test.each(['--csv', '--measurements', '--collisions'])(
    'an endless run streams %s, and ends quietly when its reader leaves',
    async (table) => {
      const child = start(['run', 'pair.json', '--seconds', '1e9', table]);
      onTestFinished(() => void child.kill());
      await once(child.stdout, 'data');
      child.stdout.destroy();
      const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    },
  );
});

describe('preset', () => {
  test('--list gives the names', async () => {
    expect((await carom('preset --list')).stdout).toBe(`${Object.keys(presets).join('\n')}\n`);
  });

  test('every option reaches the preset, and the scene goes into a run', async () => {
    const ranges = { minRadius: 0.1, maxRadius: 0.25, minMass: 2, maxMass: 5 };
    const scene = presets.gas({ count: 7, seed: -3, ...ranges, speed: 1.5, width: 9, height: 8 });
    const flags =
      '--min-radius 0.1 --maxRadius 1/4 --min-mass 2 --max-mass=5 --speed 1.5 --width 9 --height 8';
    const { stdout, stderr } = await carom(`preset gas --count 7 --seed -3 ${flags}`);
    expect(stderr).toBe('');
    expect(parseScene((await carom('run - --seconds 0', stdout)).stdout)).toEqual(new World(scene).toScene());
  });

  test('a table that had to grow, and an option that is ignored, get a warning', async () => {
    const { status, stdout, stderr } = await carom('preset newtonsCradle --count 30 --width 10 --seed 2');
    const { width, height } = JSON.parse(stdout).table;
    expect([status, width > 30]).toEqual([0, true]);
    expect(stderr.split('\n')).toEqual([
      'carom: warning: newtonsCradle ignores --seed; it takes --count, --speed, --width, --height',
      `carom: warning: the table grew from 10 × 6 m to ${width} × ${height} m to hold the spheres`,
      '',
    ]);
  });
});

describe('--measurements', () => {
  test('a sticking pair keeps its momentum and the path of its centre of mass, and loses 3/4 of its energy', async () => {
    const spheres = PAIR.spheres.map((sphere) => ({ ...sphere, y: 1, mode: 'magnetic' }));
    const rows = await tableOf('run - --seconds 2 --measurements --every 0.33', { time: 10, spheres });
    expect(rows).toMatchObject(
      [10, 10.33, 10.66, 10.99, 11.32, 11.65, 11.98, 12].map((time) => ({
        'time (s)': time,
        'kineticEnergy (J)': near(time < 11 ? 2 : 0.5),
        'momentumX (kg m/s)': near(2),
        'angularMomentum (kg m^2/s)': near(-2),
        'centerOfMassX (m)': near(-0.75 + (time - 10) / 2),
        'centerOfMassY (m)': near(1),
        collisions: time < 11 ? 0 : 1,
        spheres: 2,
      })),
    );
  });

  test('the columns begin as the app’s, hold all of measure(), and leave the motion alone', async () => {
    const scene = {
      ...PILE,
      spheres: PILE.spheres.map((sphere) => ({ ...sphere, spin: 1 })),
      zones: [{ kind: 'counter', x: 0, y: 0, radius: 3 }],
    };
    const world = new World(scene);
    for (let step = 0; step < 60; step++) world.step(1 / 60);
    world.step(1.01 - 1);
    const last = (await tableOf('run - --seconds 1.01 --measurements --every 0.013', scene)).at(-1);
    expect(Object.keys(last).join()).toContain(measurementsToCsv([]).trim());
    const byName = Object.entries(last).map(([heading, value]) => [heading.replace(/ \(.*/, ''), value]);
    // A scene has columns for these only if it has links or heated walls.
    const { springEnergy, motorEnergy, linkEnergy, heatEnergy, ...always } = world.measure();
    const measured = Object.entries(always).flatMap(([name, value]) =>
      typeof value === 'number'
        ? [[name, value]]
        : [
            [`${name}X`, value.x],
            [`${name}Y`, value.y],
          ],
    );
    const { kineticEnergy, potentialEnergy, railEnergy, momentum, railMomentum, tiltMomentum } =
      world.measure();
    expect(Object.fromEntries(byName)).toEqual({
      ...Object.fromEntries(measured),
      time: 1.01,
      totalEnergy: near(kineticEnergy + potentialEnergy + railEnergy),
      totalMomentumX: near(momentum.x + railMomentum.x - tiltMomentum.x),
      totalMomentumY: near(momentum.y + railMomentum.y - tiltMomentum.y),
      spheres: world.count,
      'counter: Counter 1': world.zones()[0].count,
    });
  });

  test('each zone has a column, whatever its label', async () => {
    const formula = '=SUM(A1,"x");\n@y';
    const zones = [
      { kind: 'counter', x: -2, y: 0, width: 1, height: 1, label: 'Gate' },
      { kind: 'counter', x: 0, y: 0, width: 1, height: 1, label: 'Gate' },
      { kind: 'pocket', x: 2, y: 0, radius: 0.5, label: formula },
      {
        kind: 'source',
        x: 0,
        y: 4,
        width: 10,
        height: 1,
        rate: 10,
        limit: 3,
        sphere: { radius: 0.1 },
        label: 'Tap',
      },
    ];
    const rows = await tableOf('run - --seconds 3 --measurements --every 1', {
      zones,
      spheres: [{ x: -2, y: 0, vx: 2 }],
    });
    const headings = ['spheres', 'counter 0: Gate', 'counter 1: Gate', `pocket: ${formula}`, 'source: Tap'];
    expect(Object.keys(rows[0]).slice(-5)).toEqual(headings);
    // The source fills the table up to three, and again once the pocket has taken one.
    expect(rows.map((row) => headings.map((heading) => row[heading]))).toEqual([
      [1, 1, 0, 0, 0],
      [3, 0, 1, 0, 2],
      [3, 0, 0, 1, 3],
      [3, 0, 0, 1, 3],
    ]);
  });
});

describe('--collisions', () => {
  test('a sphere, a wall and a rail, the last of them within a last part of a step', async () => {
    const scene = {
      ...PAIR,
      time: 5,
      table: { width: 9.01, height: 4 },
      walls: [{ x1: 2, y1: -1, x2: 2, y2: 1 }],
    };
    // They part at 1 m/s each, from x = -1 and 0. The heavy one has 1.4 m to the wall, the light one 3.005 m to the rail.
    const hit = (time, a, b, wall, x, normal, impulse) => ({
      ...{ time: near(time), a, b, wall, pointX: near(x), pointY: near(0) },
      ...{ normalX: near(normal), normalY: near(0), impulse: near(impulse) },
    });
    const hits = [
      hit(6, 0, 1, null, -0.5, 1, 3),
      hit(7.4, 1, null, 0, 1.9, 1, 6),
      hit(9.005, 0, null, null, -4.505, -1, 2),
    ];
    expect(await tableOf('run - --seconds 4.006 --collisions', scene)).toEqual(hits);
    expect(await tableOf('run - --seconds 4.004 --collisions', scene)).toEqual(hits.slice(0, 2));
  });

  test('314,159 hits, most of them in one step, wait for a late reader, and need little memory', async () => {
    writeFileSync(join(folder, 'pi.json'), JSON.stringify(presets.pi({ maxMass: 1e10 })));
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=32' };
    const child = start('run pi.json --seconds 15 --collisions'.split(' '), env);
    onTestFinished(() => void child.kill());
    await expect
      .poll(() => child.stdout.readableLength >= child.stdout.readableHighWaterMark, { timeout: 60_000 })
      .toBe(true);
    const { status, stdout, stderr } = await outcome(child);
    expect({ status, stderr, rows: stdout.match(/^\d(.*?,){8}.+$/gm).length }).toEqual({
      status: 0,
      stderr: '',
      rows: 314_159,
    });
  });

  test('in a heap, the rows are the hits that the totals count', async () => {
    const { totals } = JSON.parse((await carom('run - --seconds 1.01', PILE)).stdout);
    const rows = await tableOf('run - --seconds 1.01 --collisions', PILE);
    expect(totals.collisions).toBeGreaterThan(10);
    expect(rows.filter(({ b }) => b !== null)).toHaveLength(totals.collisions);
    expect(rows.filter(({ b }) => b === null)).toHaveLength(totals.railCollisions);
    expect(rows).toEqual(rows.toSorted((one, other) => one.time - other.time));
  });
});

describe('serving', () => {
  const read = async (url: string) => (await fetch(url)).text();

  test('the page points at the scene, which is served as JSON', async () => {
    writeFileSync(join(folder, 'one.csv'), 'x;y\n1,5;2\n');
    const address = await addressOf(start(['one.csv', '--port', '0', '--no-open']));
    expect(address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
    expect(await read(`${address}?from=mail`)).toContain('<meta name="carom-scene" content="scene.json">');
    expect(JSON.parse(await read(`${address}scene.json`)).spheres).toMatchObject([{ x: 1.5, y: 2 }]);
    expect(await read(`${address}main.js`)).toBe('start();');
    expect((await fetch(`${address}pair.json`)).status).toBe(404);

    const [response] = await once(get(`${address}scene.json`, { headers: { host: 'a.test' } }), 'response');
    expect(response.resume().statusCode).toBe(403);
  });

  test('a file that is called like a command still opens', async () => {
    writeFileSync(join(folder, 'preset'), JSON.stringify(PAIR));
    onTestFinished(() => rmSync(join(folder, 'preset')));
    const address = await addressOf(start(['preset', '--port', '0', '--no-open']));
    expect(JSON.parse(await read(`${address}scene.json`)).spheres).toMatchObject(PAIR.spheres);
  });

  test('bad requests and a rebuild get error statuses, and the server lives on', async () => {
    const [page, old, fresh] = ['index.html', 'old.js', 'new.js'].map((name) => join(folder, 'app', name));
    const html = readFileSync(page);
    onTestFinished(() => writeFileSync(page, html));
    writeFileSync(old, '0123456789');
    const address = await addressOf(start(['--port', '0', '--no-open']));
    const statusOf = async (path, headers = {}) => {
      const [response] = await once(get(address, { path, headers }), 'response');
      return response.resume().statusCode;
    };
    const ranges = { 'bytes=5-2': 416, 'bytes=99-': 416, 'bytes=2-5': 206, 'bytes=-3': 206 };
    for (const [range, status] of Object.entries(ranges))
      expect(await statusOf('/old.js', { range }), range).toBe(status);
    const paths = {
      '/%': 400,
      '/old.js%00': 400,
      '/../pair.json': 403,
      '/old.js/x': 404,
      [`/${'x'.repeat(300)}`]: 404,
    };
    for (const [path, status] of Object.entries(paths)) expect(await statusOf(path), path).toBe(status);

    for (const file of [page, old]) rmSync(file);
    expect([await statusOf('/old.js'), await statusOf('/')]).toEqual([404, 503]);
    writeFileSync(page, 'new page');
    writeFileSync(fresh, 'new code');
    expect([await read(address), await read(`${address}new.js`)]).toEqual(['new page', 'new code']);
  });

  test('two servers find a port each, even with no browser to open', async () => {
    const noPrograms = { PATH: folder };
    const addresses = [await addressOf(start([], noPrograms)), await addressOf(start([], noPrograms))];
    expect(addresses[0]).not.toBe(addresses[1]);
    for (const address of addresses) {
      expect(await read(address)).toBe('<head></head><body></body>');
      expect((await fetch(`${address}scene.json`)).status).toBe(404);
    }
  });

  test.skipIf(process.platform === 'win32')('the browser is sent to the address', async () => {
    const [programs, log] = [join(folder, 'programs'), join(folder, 'opened')];
    mkdirSync(programs);
    for (const name of ['open', 'xdg-open']) {
      writeFileSync(join(programs, name), `#!/bin/sh\necho "$1" >> "${log}"\n`);
      chmodSync(join(programs, name), 0o755);
    }
    await addressOf(start(['--port', '0', '--no-open'], { PATH: programs }));
    const address = await addressOf(start(['--port', '0'], { PATH: programs }));
    const opened = () => existsSync(log) && readFileSync(log, 'utf8');
    await expect.poll(opened, { timeout: 30_000 }).toBe(`${address}\n`);
  });

  test('a port in use is refused by number', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const { port } = other.address();
    const stderr = expect.stringContaining(`port ${port}: it is in use`);
    expect(await carom(`--port ${port} --no-open`)).toEqual({ status: 1, stdout: '', stderr });
  });
});

test.each([
  ['--csv', ',spin,spinX,spinY', ',4,0,0'],
  ['--measurements', ',spinEnergy (J)', ',0.8'],
  ['--collisions', ',frictionImpulse', ',0'],
])('with spin, %s has more columns at its end', async (table, headings, cells) => {
  const spun = { spheres: [{ ...PAIR.spheres[0], spin: 4 }, PAIR.spheres[1]] };
  const [plain, lines] = await Promise.all(
    [PAIR, spun].map(async (scene) => (await carom(`run - --seconds 2 ${table}`, scene)).stdout.split('\n')),
  );
  expect(lines[0]).toBe(plain[0] + headings);
  expect(lines[1].slice(-cells.length)).toBe(cells);
});

test.each([
  [{ links: [{ kind: 'rod', a: 0, b: 1 }] }, ',springEnergy (J),motorEnergy (J),linkEnergy (J)'],
  [{ walls: [{ x1: -2, y1: 5, x2: 2, y2: 5, temperature: 1 }] }, ',heatEnergy (J)'],
])('with %j, the measurements end with %s', async (parts, headings) => {
  const { stdout } = await carom('run - --seconds 0 --measurements', { ...PAIR, ...parts });
  const [head, row] = stdout.split('\n');
  expect(head.slice(head.indexOf(',spheres'))).toBe(`,spheres${headings}`);
  expect(row.split(',')).toHaveLength(head.split(',').length);
});
