// Themes, materials and pool balls, read from the pixels of a view on its own.

import { afterEach, beforeAll, expect, test } from 'vitest';
import { DEFAULT_INSTRUMENTS } from '../../src/scene/view.ts';
import { openProbe } from './harness.ts';

let page: Awaited<ReturnType<typeof openProbe>>['page'];
let problems: string[];

beforeAll(async () => {
  ({ page, problems } = await openProbe());
  await page.evaluate((defaults) => {
    window.show = (instruments) => {
      probe.view.instruments.show({ ...defaults, ...instruments });
      probe.view.painter.setLook(instruments.pool ? probe.POOL_LOOK : null);
    };
  }, DEFAULT_INSTRUMENTS);
});
afterEach(async () => {
  await page.evaluate(() => {
    show({});
    probe.view.painter.setTheme('dark');
    probe.view.setQuality('high');
  });
  expect(problems).toEqual([]);
});

const spread = (color: number[]) => Math.max(...color) - Math.min(...color);

test('the cloth follows the theme, and is grey while colour carries data', async () => {
  const { dark, light, returned } = await page.evaluate(() => {
    const { view, frameOf, load, draw } = probe;
    load(frameOf([{ x: 8, y: 4, vx: 1 }]), 'top');
    const first = probe.pixels;
    const [light, dark] = ['light', 'dark'].map((theme) => {
      view.painter.setTheme(theme);
      const [data, dyed] = ['speed', 'mode'].map((colorBy) => {
        show({ colorBy });
        draw();
        return seen(0.5, 0.5);
      });
      return { data, dyed, floor: [...probe.pixels.subarray(0, 4)] };
    });
    return { dark, light, returned: probe.changedSince(first) };
  });
  expect(spread(dark.dyed)).toBeGreaterThan(50);
  expect(spread(light.dyed)).toBeGreaterThan(15);
  expect(Math.max(spread(dark.data), spread(light.data))).toBeLessThan(7);
  expect(Math.min(...light.dyed, ...light.data, ...light.floor)).toBeGreaterThan(180);
  expect([Math.max(...dark.floor.slice(0, 3)) < 40, dark.floor[3], returned]).toEqual([true, 255, 0]);
});

test('with no theme, only spheres, walls and shadows cover the page, on screen and in a PNG', async () => {
  const { alphas, overbright, soft, holesAfter } = await page.evaluate(async () => {
    const { view, frameOf, load, draw } = probe;
    const upright = (x, rest) => ({ x1: x, y1: -4, x2: x, y2: 4, thickness: 0.8, ...rest });
    const walls = [upright(-7), upright(-4, { open: true }), upright(7, { fixed: false })];
    const pistons = Float64Array.of(2, 7, 0, 0, 0);
    view.painter.setTheme('none');
    load(frameOf([{ x: 0, y: 0, radius: 1.5, color: 0xffffff }], { walls, pistons }), 'top');
    const count = (isCounted) =>
      probe.pixels.filter((alpha, at) => at % 4 === 3 && isCounted(alpha, at)).length;
    // Premultiplied, no channel can exceed its alpha.
    const overbright = count((alpha, at) => Math.max(...probe.pixels.subarray(at - 3, at)) > alpha + 1);
    const soft = count((alpha) => alpha > 0 && alpha < 255);
    const image = await createImageBitmap(await view.picture());
    const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
      willReadFrequently: true,
    });
    context.drawImage(image, 0, 0);
    const { left, top } = view.canvas.getBoundingClientRect();
    const places = {
      sphere: 0,
      wall: -7,
      piston: 7,
      shadow: 1.8,
      wallShadow: -6.52,
      pistonShadow: 7.48,
      ghost: -4,
      cloth: 5,
      rail: 10.4,
    };
    const alphas = Object.entries(places).map(([name, x]) => {
      const at = view.screenPoint({ x, y: 0 });
      return [name, context.getImageData(2 * (at.x - left), 2 * (at.y - top), 1, 1).data[3]];
    });
    view.painter.setTheme('light');
    draw();
    return { alphas, overbright, soft, holesAfter: count((alpha) => alpha < 255) };
  });
  const named = (isNamed) => alphas.filter(([, alpha]) => isNamed(alpha)).map(([name]) => name);
  expect(named((alpha) => alpha === 255)).toEqual(['sphere', 'wall', 'piston']);
  expect(named((alpha) => alpha === 0)).toEqual(['cloth', 'rail']);
  expect([overbright, soft > 500, holesAfter]).toEqual([0, true, 0]);
});

test('a sphere is darker beside a neighbour, and a glossy or metal one is green below', async () => {
  const { sides, undersides } = await page.evaluate(() => {
    const { view, frameOf, load, draw } = probe;
    const ball = { x: 0, y: 0, radius: 2, color: 0xcccccc, mode: 'inelastic' };
    const sides = [[], [{ ...ball, x: -4 }]].map((others) => {
      load(frameOf([ball, ...others]), 'top');
      return { near: seen(-1.7, 0)[0], far: seen(1.7, 0)[0] };
    });
    const undersides = ['inelastic', 'elastic', 'magnetic'].map((mode) => {
      load(frameOf([{ ...ball, mode, color: 0x555555 }]));
      view.setCameraPose({ x: 0, y: 0, orbit: 0, tilt: 70, zoom: 1 });
      draw();
      // The median of a few points, since one may fall on a marking.
      const greenness = [-1, -0.5, 0, 0.5, 1]
        .map((x) => seen(x, -Math.sqrt(3.91 - x * x), 1.7))
        .map(([r, g]) => g - r);
      return greenness.sort((a, b) => a - b)[2];
    });
    return { sides, undersides };
  });
  expect(sides[1].near).toBeLessThan(0.8 * sides[0].near);
  expect(sides[1].far).toBe(sides[0].far);
  const [clay, glossy, metal] = undersides;
  expect(Math.min(glossy, metal)).toBeGreaterThan(clay + 8);
});

test('a pool ball shows its number upright, rolls with it, and keeps it as it drops', async () => {
  const looks = await page.evaluate(() => {
    const { view, frameOf, movedBy, load, draw } = probe;
    const ball = (label) => ({
      id: 5,
      x: 0,
      y: 0,
      vx: 0,
      vy: 0,
      radius: 5,
      color: 0x0000ff,
      mode: 'inelastic',
      label,
    });
    const toneAt = (x, y) => {
      const [red, , blue] = seen(x, y);
      return blue > red + 50 ? 'blue' : red > 110 ? 'white' : 'black';
    };
    // A 7 has a bar along its top, and nothing at the right of its foot.
    const look = () => ({
      bar: toneAt(0.5, 1.2),
      besideFoot: toneAt(0.8, -1.1),
      cap: toneAt(0, 4),
      side: toneAt(3.5, 0),
    });
    const zones = [{ kind: 'pocket', x: 0, y: 0, radius: 5.8 }];
    const seven = frameOf([ball('7')], { zones });
    const after = (frame) => {
      view.show(frame);
      draw();
      return look();
    };
    load(seven, 'top');
    const off = look();
    show({ pool: true });
    const racked = after(seven);
    const rollAndReturn = (radians) => {
      after({ ...movedBy(seven, 5 * radians, 0), time: 1 });
      return after({ ...seven, time: 1 });
    };
    const otherSide = rollAndReturn(Math.PI);
    const quarter = rollAndReturn(Math.PI / 2);
    after({ ...movedBy(seven, 1, 0), time: 2 });
    const reset = after(seven);
    const pocketed = [{ time: 1, zone: 0, sphere: ball('7') }];
    const dropping = after({ ...frameOf([]), zones: seven.zones, time: 1, continuous: true, pocketed });
    return { off, racked, otherSide, quarter, reset, dropping, stripe: after(frameOf([ball('15')])) };
  });
  const seven = { bar: 'black', besideFoot: 'white', cap: 'blue', side: 'blue' };
  expect(looks).toMatchObject({ racked: seven, otherSide: seven, reset: seven, dropping: seven });
  expect([looks.off.besideFoot, looks.quarter.bar]).toEqual(['blue', 'blue']);
  expect(looks.stripe).toMatchObject({ cap: 'white', side: 'blue' });
});

test('a repaint with every kind of part, mark and instrument takes at most 25 draw calls', async () => {
  const calls = await page.evaluate(() => {
    const { view, frameOf, movedBy, load, draw } = probe;
    const upright = (x, rest) => ({ x1: x, y1: -5, x2: x, y2: -3, ...rest });
    const kinds = [{}, { role: 'gate' }, { open: true }, { fixed: false }, { fixed: false, open: true }, {}];
    const walls = kinds.map((kind, at) => upright(at - 8, { ...kind, temperature: at }));
    // The last is a wall that a hand slides.
    const pistons = Float64Array.from([3, 4, 5].flatMap((id) => [id, id - 8, -4, 0, 0]));
    const zones = ['pocket', 'counter', 'source'].map((kind, at) => ({
      kind,
      x: 10 - 3 * at,
      y: -4,
      radius: 1,
    }));
    show({
      velocityArrows: true,
      momentumArrows: true,
      trails: true,
      centerOfMass: true,
      lineLock: true,
      colorBy: 'speed',
    });
    view.instruments.showGhosts([
      { number: 1, showsGhosts: true, paths: [{ radius: 1, points: [0, 0, 3, 3] }] },
    ]);
    view.setSelection({ spheres: [0], walls: [0], zones: [0], links: [0] });
    const links = ['rod', 'string', 'spring'].map((kind, a) => ({ kind, a, x: 0, y: 5, length: 4 }));
    // Specks, and spheres of each level of mesh, with and without one that is too large for a point.
    return [
      [0.03, 0.5, 3],
      [0.03, 0.5, 3, 14],
    ].map((radii) => {
      const spheres = [false, true].flatMap((fixed) =>
        radii.map((radius, at) => ({ x: 2 * at, y: 2, vx: 1, radius, fixed })),
      );
      const frame = frameOf(spheres, { walls, zones, links, pistons, bonds: [1, 2] });
      load(frame, 'top');
      const pocketed = [
        { time: 1, zone: 0, sphere: { id: 99, x: 9.5, y: -4, vx: 0, vy: 0, radius: 0.4, mode: 'elastic' } },
      ];
      view.show({ ...movedBy(frame, 0.5, 0), time: 1, pocketed, impacts: Float32Array.of(5, 0, 1, 1) });
      view.rig.move({ zoom: 1.01 });
      return draw().drawCalls;
    });
  });
  // At least 20, so that it is known to have drawn them.
  for (const count of calls) expect(count).toSatisfy((count: number) => count >= 20 && count <= 25);
});

test('with spin, a sphere is drawn turning by its spin alone, forward and back, in no more draw calls', async () => {
  const { turns, calls } = await page.evaluate(() => {
    const { view, frameOf, load, draw, colorAt } = probe;
    const clay = { radius: 2.5, mode: 'inelastic', color: 0x800000 };
    const spheresAt = (time) => [
      { ...clay, x: -5, y: 0 },
      { ...clay, x: 3 + 4 * time, y: 0 },
    ];
    const frameAt = (time, continuous) =>
      frameOf(spheresAt(time), { time, continuous, spins: Float32Array.of(0, 0, 2, 0, 0, 0) });
    /** The direction from each centre to the white spot that is nearest to the top. */
    const spots = (time) =>
      spheresAt(time).map(({ x, y, radius }) => {
        const white = Array.from({ length: 120 }, (_, at) => [
          Math.cos((at * Math.PI) / 60),
          Math.sin((at * Math.PI) / 60),
        ]).filter(
          ([dx, dy]) =>
            colorAt(view.screenPoint({ x: x + 0.55 * radius * dx, y: y + 0.55 * radius * dy }))[2] > 150,
        );
        return Math.atan2(...[1, 0].map((axis) => white.reduce((sum, way) => sum + way[axis], 0)));
      });
    load(frameOf(spheresAt(0)), 'top');
    const plain = load(frameOf(spheresAt(0)), 'top');
    const spun = load(frameAt(0, false), 'top');
    const first = spots(0);
    const turns = [
      [0.25, true],
      [0.5, true],
      [0.25, false],
    ].map(([time, continuous]) => {
      view.show(frameAt(time, continuous));
      draw();
      return spots(time).map((angle, at) =>
        Math.atan2(Math.sin(angle - first[at]), Math.cos(angle - first[at])),
      );
    });
    return { turns, calls: [plain.drawCalls, spun.drawCalls] };
  });
  for (const [at, wanted] of [0.5, 1, 0.5].entries()) {
    expect(Math.abs(turns[at][0] - wanted)).toBeLessThan(0.1);
    expect(Math.abs(turns[at][1])).toBeLessThan(0.1);
  }
  expect(calls[1]).toBe(calls[0]);
});

test('the cloth shows through a ring, and a spin’s arrow takes no draw call of its own', async () => {
  const { middles, changed, calls } = await page.evaluate(() => {
    const { view, frameOf, load, draw, colorAt } = probe;
    const spheres = [0.4, 1].map((inertia, id) => ({
      id: 50 + id,
      x: 8 * id - 4,
      y: 0,
      vx: 1,
      radius: 2,
      inertia,
      color: 0xff0000,
    }));
    load(frameOf(spheres, { spins: Float32Array.of(0, 0, 2, 0, 0, 2) }), 'top');
    const middles = spheres.map((sphere) => colorAt(view.screenPoint(sphere)));
    const pictures = [false, true].map((spinArrows) => {
      show({ velocityArrows: true, spinArrows });
      return { calls: draw().drawCalls, pixels: probe.pixels };
    });
    return {
      middles,
      changed: probe.changedSince(pictures[0].pixels),
      calls: pictures.map(({ calls }) => calls),
    };
  });
  expect(middles.map(([red, green]) => red > green)).toEqual([true, false]);
  expect(changed).toBeGreaterThan(200);
  expect(calls[1]).toBe(calls[0]);
});
