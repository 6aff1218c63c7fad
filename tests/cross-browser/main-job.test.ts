import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseScene, World } from '../../dist/lib/index.js';
import { mixedScene, PLAIN_SCENE, strongestChannels } from './scenes.ts';
import { Visitor } from './visitor.ts';

describe.each(['Firefox', 'WebKit'])('%s', (browser) => {
  let visitor: Visitor;

  beforeAll(async () => {
    visitor = await Visitor.start(browser);
    console.log(visitor.driver.version);
  });
  afterAll(() => visitor?.stop());

  async function open(scene) {
    await visitor.visit('/app/');
    await visitor.awaitTable();
    await visitor.load(scene);
  }

  /** Loads the plain scene. Returns a function from metres to the page. */
  async function loadPlainScene() {
    await open(PLAIN_SCENE);
    const [red, blue] = [await visitor.position(0), await visitor.position(1)];
    const metre = (blue.x - red.x) / (PLAIN_SCENE.spheres[1].x - PLAIN_SCENE.spheres[0].x);
    return (x, y) => ({ x: (red.x + blue.x) / 2 + x * metre, y: red.y - y * metre });
  }

  test('draws the spheres and the cloth', async () => {
    await loadPlainScene();
    await expect.poll(() => strongestChannels(visitor)).toEqual(['red', 'green', 'blue']);
    expect(await visitor.problems()).toEqual([]);
  });

  test('a flick throws a sphere along it', async () => {
    const at = await loadPlainScene();
    await visitor.run(() => carom.play());
    await visitor.stroke(...[0, 1, 2, 3, 4, 5, 6].map((step) => at(-6, step / 2)));
    const hasReturned = async () => (await visitor.snapshot()).spheres[0].vy < -1;
    // It comes back from the top rail, and goes on between the two.
    await expect.poll(hasReturned).toBe(true);
    const [thrown, other] = (await visitor.snapshot()).spheres;
    expect(Math.abs(thrown.vx)).toBeLessThan(Math.abs(thrown.vy) / 10);
    expect(other).toMatchObject({ x: 6, y: 0, vx: 0, vy: 0 });
    expect(await visitor.problems()).toEqual([]);
  });

  test('reaches the same bits as Node', async () => {
    const scene = mixedScene();
    await open(scene);
    await visitor.run(() => carom.play());
    await expect.poll(async () => (await visitor.snapshot()).time).toBeGreaterThan(2);
    await visitor.run(() => carom.pause());
    const { spheres, walls, zones, time, totals } = await visitor.snapshot();
    const world = new World(scene);
    for (let step = 0; step < Math.round(time * 60); step++) world.step(1 / 60);
    expect(world.measure().wallCollisions).toBeGreaterThan(0);
    expect(spheres.some(({ cluster }) => cluster !== undefined)).toBe(true);
    expect(JSON.parse(JSON.stringify(world.toScene()))).toMatchObject({
      spheres,
      walls,
      zones,
      time,
      totals,
    });

    // The worker cannot be asked whether it has the kernel, so the engine runs once more in the page.
    await visitor.visit('/blank');
    const inPage = await visitor.driver.evaluate(`import('/standalone/carom.js').then(({ World }) => {
      let kernels = 0;
      WebAssembly.Instance = class extends WebAssembly.Instance { counted = kernels++; };
      const world = new World(${JSON.stringify(scene)});
      for (let step = 0; step < ${Math.round(time * 60)}; step++) world.step(1 / 60);
      return JSON.stringify([kernels > 0, world.toScene()]);
    })`);
    expect(inPage).toBe(JSON.stringify([true, world.toScene()]));
  });

  test('the physics runs on while the page is busy', async () => {
    await loadPlainScene();
    await visitor.run(() => carom.play());
    await expect.poll(async () => (await visitor.snapshot()).time).toBeGreaterThan(0);
    const simulated = await visitor.run(async () => {
      const before = carom.snapshot();
      // Lets the call set out.
      await new Promise((resume) => setTimeout(resume));
      for (const end = performance.now() + 1500; performance.now() < end; );
      return (await carom.snapshot()).time - (await before).time;
    });
    // A worker that had waited would make up 0.2 s at most.
    expect(simulated).toBeGreaterThan(0.7);
  });

  test('builds, saves, reloads, and opens the exported page from disk', async () => {
    const at = await loadPlainScene();
    await visitor.press('Wall');
    await visitor.stroke(at(-4, 4), at(0, 4), at(4, 4));
    await visitor.press('Sphere');
    await visitor.stroke(at(0, -4));
    await expect.poll(async () => (await visitor.snapshot()).spheres.length).toBe(3);
    const { spheres, walls } = await visitor.snapshot();
    expect(spheres[2]).toMatchObject({ x: 0, y: -4 });
    expect(walls).toMatchObject([{ x1: -4, y1: 4, x2: 4, y2: 4 }]);

    const saved = await visitor.download('Save', '.json');
    expect(parseScene(saved.bytes)).toMatchObject({ spheres, walls });
    expect(await visitor.problems()).toEqual([]);

    await visitor.driver.reload();
    await visitor.awaitTable();
    expect(await visitor.snapshot()).toMatchObject({ spheres, walls });

    await visitor.press('More');
    await visitor.press('Export');
    const page = await visitor.download('Web page', '.html');
    expect(await visitor.problems()).toEqual([]);
    await visitor.driver.goto(pathToFileURL(page.path).href);
    await visitor.awaitTable();
    expect(await visitor.snapshot()).toMatchObject({ spheres, walls });
    await expect.poll(() => strongestChannels(visitor)).toEqual(['red', 'green', 'blue']);
    await visitor.run(() => carom.play());
    await expect.poll(async () => (await visitor.snapshot()).time).toBeGreaterThan(0);

    // The page on disk can save and open files too.
    await visitor.load(PLAIN_SCENE);
    expect(JSON.parse((await visitor.download('Save', '.json')).bytes).spheres).toHaveLength(2);
    await visitor.run((text) => {
      const [chosen, picker] = [new DataTransfer(), document.querySelector('input[type=file]')];
      chosen.items.add(new File([text], 'saved.json'));
      picker.files = chosen.files;
      picker.dispatchEvent(new Event('change'));
    }, String(saved.bytes));
    await expect.poll(() => visitor.snapshot()).toMatchObject({ spheres, walls });
  });
});
