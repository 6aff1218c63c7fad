// Walls, zones and spheres that come and go, read from the pixels of a view on its own.

import { afterEach, beforeAll, expect, test } from 'vitest';
import { DEFAULT_INSTRUMENTS } from '../../src/scene/view.ts';
import { openProbe } from './harness.ts';

let page: Awaited<ReturnType<typeof openProbe>>['page'];
let problems: string[];

beforeAll(async () => {
  ({ page, problems } = await openProbe());
});
afterEach(() => expect(problems).toEqual([]));

/** The strongest channel, or "dark". */
function tone(color: number[]): string {
  return Math.max(...color) < 40 ? 'dark' : ['red', 'green', 'blue'][color.indexOf(Math.max(...color))];
}

test.each([1, 2e-4, 2e4])('each part is drawn where it stands, at scale %d', async (scale) => {
  const colors = await page.evaluate((scale) => {
    const lengths = ['x', 'y', 'x1', 'y1', 'x2', 'y2', 'thickness', 'radius'];
    const scaled = (part) =>
      Object.fromEntries(
        Object.entries(part).map(([name, value]) => [name, lengths.includes(name) ? value * scale : value]),
      );
    const upright = (x, rest) => ({ x1: x, y1: 1, x2: x, y2: 5, thickness: 0.6, ...rest });
    const walls = [
      upright(-8),
      upright(-6, { thickness: 0 }),
      upright(-4, { color: '#2040ff' }),
      upright(-2, { open: true }),
      upright(0, { role: 'gate' }),
      upright(2, { fixed: false }),
      { x1: -8, y1: -2, x2: -2, y2: -2, bulge: 1, thickness: 0.6 },
    ].map(scaled);
    const zones = [
      { kind: 'pocket', x: 4, y: -3, radius: 1 },
      { kind: 'pocket', x: 10, y: 0, radius: 1 },
    ].map(scaled);
    const pistons = Float64Array.of(5, 6 * scale, 3 * scale, 0, 0);
    probe.load(
      probe.frameOf([], { width: 20 * scale, height: 12 * scale, open: ['bottom'], walls, zones, pistons }),
      'top',
    );
    const points = {
      wall: [-8, 3],
      thin: [-6, 3],
      painted: [-4, 3],
      ghost: [-2, 3],
      besideWall: [-7, 3],
      piston: [6, 1.5],
      whereItWas: [2, 1.5],
      arc: [-5 + 1.8, -2 - 2.4],
      restOfCircle: [-5, 0.5],
      pocket: [4, -3],
      notch: [10.25, 0],
      rail: [10.45, 3],
      openSide: [1, -6.45],
    };
    const colors = Object.entries(points).map(([name, [x, y]]) => [name, seen(x * scale, y * scale)]);
    const bands = [2, 2.25, 2.5, 2.75, 3, 3.25].map((y) => seen(0, y * scale)[1]);
    return { ...Object.fromEntries(colors), bands };
  }, scale);
  const { bands, ...points } = colors;
  const toned = (wanted) => Object.keys(points).filter((name) => tone(points[name]) === wanted);
  expect(toned('red')).toEqual(['wall', 'thin', 'piston', 'arc', 'rail']);
  expect(toned('blue')).toEqual(['painted']);
  expect(toned('dark')).toEqual(['pocket', 'notch', 'openSide']);
  expect(points.ghost[0]).toBeGreaterThan(points.whereItWas[0] + 8);
  expect(Math.max(...bands) - Math.min(...bands)).toBeGreaterThan(100);
});

test('a wall shades the cloth, hides the foot of a sphere behind it, and can be highlighted', async () => {
  const { shade, foot, highlighted } = await page.evaluate(() => {
    const { view, frameOf, load, draw, changedSince } = probe;
    const spheres = [{ x: 0, y: 0.4, radius: 0.4, mode: 'inelastic', color: 0x0000ff }];
    const walls = [
      { x1: -2, y1: 0, x2: 2, y2: 0, thickness: 0 },
      { x1: -1, y1: 0.5, x2: -1, y2: 2 },
    ];
    const looks = [[], walls].map((walls) => {
      load(frameOf(spheres, { walls }));
      view.setCameraPose({ x: 0, y: 0, orbit: 0, tilt: 75, zoom: 6 });
      draw();
      return { shade: seen(-0.82, 1.5)[1], foot: seen(0, 0, 0.16) };
    });
    const plain = probe.pixels;
    view.highlight('walls', { hovered: 0 });
    draw();
    view.highlight('walls', { hovered: null });
    return {
      shade: looks.map(({ shade }) => shade),
      foot: looks.map(({ foot }) => foot),
      highlighted: changedSince(plain),
    };
  });
  expect(shade[1]).toBeLessThan(0.8 * shade[0]);
  expect(foot.map(tone)).toEqual(['blue', 'red']);
  expect(highlighted).toBeGreaterThan(200);
});

test.each([1, 2e-4])('links take one draw call, and heated walls glow, at scale %d', async (scale) => {
  const { calls, colors, pulled } = await page.evaluate(
    ([scale, defaults]) => {
      const { view, frameOf, load, draw } = probe;
      const at = (x, y) => ({ x: x * scale, y: y * scale });
      const spheres = [-8, -4, 4].map((x) => ({ ...at(x, 0), radius: scale }));
      const links = [
        { kind: 'rod', a: 0, ...at(-8, 5), length: 5 * scale, color: '#0000ff' },
        { kind: 'rod', a: 2, ...at(4, 0), length: 0 },
        { kind: 'spring', a: 1, ...at(-4, 5), length: 5 * scale },
      ];
      const walls = [9e-21, 3e-21].map((temperature, place) => {
        const { x, y } = at(12 * place - 6, -4);
        return { x1: x, y1: y, x2: x + 2 * scale, y2: y, thickness: 0.5 * scale, temperature };
      });
      const table = { width: 20 * scale, height: 12 * scale, walls };
      const calls = [[], links].map((links) => {
        const tensions = Float32Array.of(5, 0, -5);
        return load(frameOf(spheres, { ...table, links, tensions }), 'top').drawCalls;
      });
      const points = {
        rod: [-8, 3],
        post: [-7.7, 5],
        pin: [4, 0],
        hot: [-5, -4],
        spill: [-5, -4.35],
        cool: [7, -4],
      };
      const colors = Object.values(points).map(([x, y]) => seen(x * scale, y * scale));
      view.instruments.show({ ...defaults, tensionColors: true });
      draw();
      view.instruments.show(defaults);
      return { calls, colors, pulled: seen(-8 * scale, 3 * scale) };
    },
    [scale, DEFAULT_INSTRUMENTS],
  );
  expect(calls[1]).toBe(calls[0] + 1);
  expect([...colors, pulled].map(tone)).toEqual(['blue', 'red', 'red', 'red', 'red', 'blue', 'red']);
});

test('a pocketed sphere sinks out of sight, and then nothing more is drawn', async () => {
  const { first, blues } = await page.evaluate(() => {
    const { view, frameOf, load, draw, changedSince } = probe;
    const sphere = { id: 40, x: -2, y: 0, vx: 0, vy: 0, radius: 1.5, mode: 'inelastic' };
    const start = frameOf([{ ...sphere, color: 0x0000ff }], {
      zones: [{ kind: 'pocket', x: 0, y: 0, radius: 2 }],
    });
    load(start, 'top');
    const before = probe.pixels;
    view.show({
      ...frameOf([]),
      zones: start.zones,
      time: 1,
      continuous: true,
      pocketed: [{ time: 1, zone: 0, sphere }],
    });
    draw();
    // Only what was blue counts, since its shadow goes at once.
    probe.pixels = probe.pixels.map((value, at) => (before[at - (at % 4) + 2] > 150 ? value : before[at]));
    const first = changedSince(before);
    const blues = [];
    while (draw().drew && blues.length < 20) blues.push(seen(-0.8, 0)[2]);
    return { first, blues };
  });
  // It sets off in the pose and the colour that it had.
  expect(first).toBe(0);
  expect(blues[0]).toBeGreaterThan(150);
  expect(blues.at(-1)).toBeLessThan(30);
  expect(blues.length).toBeLessThan(8);
});

test('a sphere rolls, blends and trails the same while others come and go', async () => {
  const changed = await page.evaluate((defaults) => {
    const { view, frameOf, load, draw } = probe;
    const run = (streams) => {
      const at = (step) => {
        const others = [{ id: streams && step > 1 ? 1000 + step : 0, x: 8, y: -5, radius: 0.4 }];
        const spheres = [...others, { id: 1, x: -8 + 2 * step, y: 3, vx: 8, radius: 1.5, mode: 'inelastic' }];
        return frameOf(
          spheres.sort((a, b) => a.id - b.id),
          { time: step / 4, continuous: step > 0 },
        );
      };
      // So that each run starts from the same poses.
      load(frameOf([]), 'top');
      view.instruments.show({ ...defaults, trails: true });
      load(at(0), 'top');
      for (let step = 1; step <= 5; step++) {
        view.show(at(step));
        draw(0.5);
      }
      const trail = seen(-2, 3)[0] - seen(-2, 2.5)[0];
      view.instruments.show(defaults);
      return { trail, upperHalf: probe.pixels.slice(probe.pixels.length / 2) };
    };
    const [steady, streamed] = [run(false), run(true)];
    probe.pixels = streamed.upperHalf;
    return { pixels: probe.changedSince(steady.upperHalf), trail: streamed.trail };
  }, DEFAULT_INSTRUMENTS);
  expect(changed.pixels).toBe(0);
  expect(changed.trail).toBeGreaterThan(20);
});

test('10,000 walls and 1,000 zones keep to the budget, and cost a frame no triangles', async () => {
  const { loaded, stepped, bare } = await page.evaluate(() => {
    const { view, frameOf, latticeFrame, movedBy, load, draw } = probe;
    const crowd = latticeFrame(100, 100);
    const { width, height } = crowd.settings.table;
    const kinds = [{}, { bulge: 0.3 }, { role: 'gate' }, { open: true }];
    const walls = Array.from({ length: 10_000 }, (_, at) => {
      const [x, y] = [((at % 100) / 100 - 0.5) * width, (Math.floor(at / 100) / 100 - 0.5) * height];
      return { x1: x, y1: y, x2: x + width / 200, y2: y, ...kinds[at % 4], fixed: at > 0 };
    });
    const zones = walls.slice(-1000).map(({ x1, y1 }, at) => ({
      kind: ['pocket', 'counter', 'source'][at % 3],
      x: x1,
      y: y1,
      radius: 0.4,
    }));
    const parts = frameOf([], { walls, zones });
    const frame = {
      ...crowd,
      walls: parts.walls,
      zones: parts.zones,
      zoneCounts: parts.zoneCounts,
      pistons: Float64Array.of(0, 0, 0, 0, 0),
    };
    const step = (from) => {
      view.show({
        ...movedBy(from, 0.1, 0),
        zoneCounts: from.zoneCounts.map(() => 1),
        pistons: from.pistons.map((_, at) => (at === 2 ? 1 : 0)),
      });
      return draw();
    };
    const [loaded, stepped] = [load(frame), step(frame)];
    load(crowd);
    return { loaded, stepped, bare: step(crowd) };
  });
  expect(loaded.drawCalls).toBeLessThanOrEqual(25);
  expect(loaded.triangles).toBeGreaterThan(10_000);
  // The piston's are the only ones.
  expect(stepped.triangles).toBeLessThanOrEqual(bare.triangles + 60);
  expect(stepped.drawCalls).toBeLessThanOrEqual(bare.drawCalls + 2);
});
