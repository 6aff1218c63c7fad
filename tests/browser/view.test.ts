import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { openProbe } from './harness.ts';

let page: Awaited<ReturnType<typeof openProbe>>['page'];
let problems: string[];

beforeAll(async () => {
  ({ page, problems } = await openProbe(2));
});
afterEach(() => expect(problems).toEqual([]));

async function zoomIn(clicks) {
  await page.mouse.move(260, 160);
  for (let click = 0; click < clicks; click++) await page.mouse.wheel(0, -800);
  await page.evaluate(() => probe.draw());
}

describe('the picture', () => {
  test.each([
    ['perspective', 1],
    ['top', 1],
    ['perspective', 2e-4],
    ['top', 2e4],
  ])('shows each mode where it is picked, in the %s view at scale %d', async (projection, scale) => {
    const seen = await page.evaluate(
      ([projection, scale]) => {
        const { view, frameOf, load, colorAt } = probe;
        const spheres = ['elastic', 'inelastic', 'magnetic'].map((mode, index) => ({
          id: 10 + index,
          x: (index - 1) * 8 * scale,
          y: (index - 1) * 4 * scale,
          radius: 0.5 * scale,
          mode,
        }));
        load(frameOf(spheres, { width: 20 * scale, height: 12 * scale }), projection);
        return spheres.map(({ id, radius }) => {
          const { x, y } = view.screenPosition(id);
          // The median of a few points, since one may fall on a marking.
          const colors = [-4, -2, 0, 2, 4].flatMap((dx) =>
            [-3, 3].map((dy) => colorAt({ x: x + dx, y: y + dy })),
          );
          const color = [0, 1, 2].map(
            (channel) => colors.map((rgb) => rgb[channel]).sort((a, b) => a - b)[4],
          );
          const hue = [...'rgb'].sort((a, b) => color['rgb'.indexOf(b)] - color['rgb'.indexOf(a)]).join('');
          return {
            hue,
            id: view.pick('spheres', x, y).id,
            beside: view.pick('spheres', x + 30, y),
            at: view.tablePoint(x, y, radius),
          };
        });
      },
      [projection, scale],
    );
    expect(seen.map(({ hue }) => hue)).toEqual(['bgr', 'rgb', 'brg']);
    seen.forEach(({ id, beside, at }, index) => {
      expect([id, beside]).toEqual([10 + index, null]);
      expect(at.x / scale).toBeCloseTo((index - 1) * 8, 4);
      expect(at.y / scale).toBeCloseTo((index - 1) * 4, 4);
    });
  });

  test.each([
    ['a mesh', 1, 4, true],
    ['an impostor', 400, 0.3, false],
  ])('draws %s as a disc of the true radius', async (_kind, count, radius, instanced) => {
    const { instances, area, pixelsPerMetre, misses } = await page.evaluate(
      ([count, radius]) => {
        const { view, frameOf, load, colorAt } = probe;
        const red = { y: 0, radius, mode: 'inelastic', color: 0xff0000 };
        const others = Array.from({ length: count - 1 }, () => ({ ...red, x: 9 }));
        view.setQuality('low');
        const { instances } = load(frameOf([{ ...red, x: 0 }, ...others]), 'top');
        const center = view.screenPosition(0);
        const pixelsPerMetre = 10 / view.tablePoint(center.x + 10, center.y).x;
        const reach = Math.ceil(radius * pixelsPerMetre) + 4;
        let [area, misses] = [0, 0];
        for (let dx = 0.5 - reach; dx < reach; dx++) {
          for (let dy = 0.5 - reach; dy < reach; dy++) {
            const [r, g] = colorAt({ x: center.x + dx, y: center.y + dy });
            const outside = Math.hypot(dx, dy) - radius * pixelsPerMetre;
            if (r > g) area++;
            if (Math.abs(outside) > 0.6 && r > g !== outside < 0) misses++;
          }
        }
        view.setQuality('high');
        return { instances, area, pixelsPerMetre, misses };
      },
      [count, radius],
    );
    expect(instances > 0).toBe(instanced);
    expect(misses).toBe(0);
    expect(Math.sqrt(area / Math.PI)).toBeCloseTo(radius * pixelsPerMetre, 0);
  });

  test.each(['perspective', 'top'])('has green cloth at any zoom, in the %s view', async (projection) => {
    const colors = await page.evaluate((projection) => {
      const { view, frameOf, load, draw, colorAt } = probe;
      load(frameOf([{ x: 2e-5, y: 2e-5, radius: 1e-6 }]), projection);
      return [10, 1e3, 1e5, 3e5, 1e6].map((zoom) => {
        view.setCameraPose({ x: 0, y: 0, orbit: 0, tilt: 30, zoom });
        draw();
        return colorAt({ x: 100, y: 250 });
      });
    }, projection);
    for (const [red, green] of colors) expect(green - red).toBeGreaterThan(30);
  });

  test('a near impostor hides a far one, whichever is listed first', async () => {
    const colors = await page.evaluate(() => {
      const { view, frameOf, load, colorAt } = probe;
      const tall = { x: 0, y: 0, radius: 0.4, mode: 'inelastic', color: 0xff0000 };
      const short = { ...tall, radius: 0.2, color: 0x0000ff };
      const crowd = Array(400).fill({ ...tall, x: 9 });
      view.setQuality('low');
      const colors = [
        [tall, short],
        [short, tall],
      ].map((pair) => [
        load(frameOf([...pair, ...crowd]), 'top').instances,
        ...colorAt(view.screenPosition(0)),
      ]);
      view.setQuality('high');
      return colors;
    });
    for (const [instances, red, , blue] of colors) expect([instances, red > 2 * blue]).toEqual([0, true]);
  });

  test('a sphere rolls without slipping, and keeps its pose when another is removed', async () => {
    const changed = await page.evaluate(() => {
      const { view, frameOf, movedBy, load, draw, changedSince } = probe;
      const ball = { id: 901, x: -5, y: 0, radius: 1.5, mode: 'inelastic' };
      load(frameOf([{ ...ball, id: 900, x: 5 }, ball]), 'top');
      const withOther = probe.pixels;
      const start = frameOf([ball]);
      load(start, 'top');
      const alone = probe.pixels;
      // Rolls it, then puts it back to compare.
      const roll = (radians) => {
        view.show(movedBy(start, 1.5 * radians, 0));
        draw();
        load(start, 'top');
        return changedSince(alone);
      };
      const [wholeTurn, oneRadian] = [roll(2 * Math.PI), roll(1)];
      const leftHalf = (pixels) =>
        pixels.filter((_, at) => (at >> 2) % view.canvas.width < view.canvas.width / 2);
      const before = leftHalf(withOther);
      const removal = leftHalf(alone).filter((value, at) => Math.abs(value - before[at]) > 12).length;
      return { wholeTurn, oneRadian, removal };
    });
    expect(changed).toMatchObject({ wholeTurn: 0, removal: 0 });
    expect(changed.oneRadian).toBeGreaterThan(200);
  });

  test('bonds, pegs, tilt, hits and highlights all show', async () => {
    const changed = await page.evaluate(() => {
      const { view, frameOf, load, draw, changedSince } = probe;
      const pair = [-1, 1].map((x) => ({ x, y: 0, radius: 1, mode: 'magnetic' }));
      load(frameOf(pair));
      const plain = probe.pixels;
      const changes = {
        bond: () => view.show(frameOf(pair, { bonds: [0, 1] })),
        peg: () => view.show(frameOf([pair[0], { ...pair[1], fixed: true }])),
        tilt: () => view.show(frameOf(pair, { gravity: { x: 0.01, y: 0 } })),
        hit: () => view.show(frameOf(pair, { impacts: Float32Array.of(5, 0, 1, 1) })),
        hover: () => view.highlight('spheres', { hovered: 0 }),
        selection: () => view.setSelection({ spheres: [0], walls: [], zones: [], links: [] }),
        hold: () => view.highlight('spheres', { held: [1] }),
        nothing: () => {},
      };
      return Object.entries(changes).map(([name, change]) => {
        change();
        draw();
        const pixels = changedSince(plain);
        view.highlight('spheres', { hovered: null });
        view.setSelection({ spheres: [], walls: [], zones: [], links: [] });
        view.highlight('spheres', { held: [] });
        view.show(frameOf(pair));
        while (draw().drew);
        return [name, pixels];
      });
    });
    expect(changed.filter(([, pixels]) => pixels < 50)).toEqual([['nothing', 0]]);
  });
});

describe('the cost', () => {
  test.each([
    [10_000, 125, 80, 100],
    [100_000, 400, 250, 8],
  ])(
    '%d spheres keep to the budgets, and upload only what changed',
    async (count, columns, rows, triangles) => {
      const cost = await page.evaluate(
        ([columns, rows]) => {
          const { view, latticeFrame, movedBy, load, draw } = probe;
          const frame = latticeFrame(columns, rows);
          const loaded = { ...load(frame), stats: view.stats() };
          const next = movedBy(frame, 0.1, 0);
          view.show(next);
          const [stepped, blended, still] = [draw(0.5), draw(1), draw(1)];
          view.show({ ...next, traits: { ...next.traits, color: next.traits.color.with(5000, 0xffffff) } });
          const edited = draw();
          const { x, y } = view.screenPosition(7777);
          return { loaded, stepped, blended, still, edited, picked: view.pick('spheres', x, y).id };
        },
        [columns, rows],
      );
      expect(cost.loaded).toMatchObject(cost.loaded.stats);
      expect(cost.loaded.drawCalls).toBeLessThanOrEqual(25);
      expect(cost.loaded.triangles).toBeLessThanOrEqual(triangles * count);
      // Uploads come in rows of 1,024 spheres.
      expect(cost.stepped.uploadedRecords).toBe(1024 * Math.ceil(count / 1024));
      expect(cost.blended).toMatchObject({ drew: true, uploadedRecords: 0 });
      expect(cost.still).toMatchObject({ drew: false, drawCalls: 0 });
      expect(cost.edited.uploadedRecords).toBe(1024);
      expect(cost.picked).toBe(7777);
    },
  );

  test('zoomed into 100,000, only the spheres in view are meshes', async () => {
    await page.evaluate(() => probe.load(probe.latticeFrame(400, 250)));
    await zoomIn(11);
    const { instances, drawCalls } = await page.evaluate(() => {
      probe.view.setSelection({ spheres: [0], walls: [], zones: [], links: [] });
      const cost = probe.draw();
      probe.view.setSelection({ spheres: [], walls: [], zones: [], links: [] });
      return cost;
    });
    expect(instances).toBeGreaterThan(0);
    expect(instances).toBeLessThan(500);
    expect(drawCalls).toBeLessThanOrEqual(25);
  });
});

describe('the canvas', () => {
  test('the camera stays above the table, comes to rest, and can be reset', async () => {
    const start = await page.evaluate(() => {
      probe.view.setQuality('low');
      probe.load(probe.frameOf([{ x: 9, y: 5 }]));
      return probe.view.screenPosition(0);
    });
    await page.mouse.move(260, 300);
    await page.mouse.down();
    await page.mouse.move(260, 20, { steps: 4 });
    await page.mouse.up();
    const { frames, moved, below, reset } = await page.evaluate(() => {
      const { view, draw } = probe;
      let frames = 0;
      while (draw().drew && frames < 100) frames++;
      const [moved, below] = [view.screenPosition(0), view.tablePoint(260, 300)];
      view.setCameraPose(null);
      view.setQuality('high');
      draw();
      return { frames, moved, below, reset: view.screenPosition(0) };
    });
    expect(frames).toBeLessThan(20);
    expect(moved.y).toBeGreaterThan(start.y + 20);
    expect(below).not.toBeNull();
    expect(reset.x).toBeCloseTo(start.x, 6);
    expect(reset.y).toBeCloseTo(start.y, 6);
  });

  test('comes back from a lost context with what it was shown meanwhile', async () => {
    const { whileLost, changed } = await page.evaluate(async () => {
      const { view, gl, frameOf, load, draw, changedSince } = probe;
      const pegs = (color) => frameOf([-4, 4].map((x) => ({ x, y: 0, radius: 2, fixed: true, color })));
      const event = (name) =>
        new Promise((done) => view.canvas.addEventListener(name, () => setTimeout(done)));
      load(pegs(0xff0000));
      const expected = probe.pixels;
      load(pegs(0x0000ff));
      const extension = gl.getExtension('WEBGL_lose_context');
      extension.loseContext();
      await event('webglcontextlost');
      view.show(pegs(0xff0000));
      const whileLost = draw().drew;
      extension.restoreContext();
      await event('webglcontextrestored');
      draw();
      return { whileLost, changed: changedSince(expected) };
    });
    expect([whileLost, changed]).toEqual([false, 0]);
  });

  test('follows its container, at the screen’s pixel ratio unless the quality is low', async () => {
    await page.evaluate(() => probe.container.style.setProperty('width', '333px'));
    const bufferSize = (quality) =>
      page.evaluate((quality) => {
        probe.view.setQuality(quality);
        probe.draw();
        return [probe.view.canvas.width, probe.view.canvas.height];
      }, quality);
    await expect.poll(() => bufferSize('high')).toEqual([666, 600]);
    expect(await bufferSize('low')).toEqual([333, 300]);
  });

  test('gives up its context and its place in the page when disposed of', async () => {
    const left = await page.evaluate(() => {
      const { view, gl, container, draw } = probe;
      view.dispose();
      view.setCameraPose(null);
      return [gl.isContextLost(), container.childElementCount, draw().drew];
    });
    expect(left).toEqual([true, 0, false]);
  });
});
