import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { openPage } from './harness.ts';
import { line, User } from './user.ts';

const GUIDE = readFileSync(new URL('../../docs/embedding.md', import.meta.url), 'utf8');
const FILES = {
  'pair.json': '{ "name": "Pair", "spheres": [{ "x": 0, "y": 0 }] }',
  'lesson.json': '{ "name": "Lesson", "view": { "controls": ["caption"] } }',
  'row.csv': 'x,y\n1,0\n3,0\n',
};

let opened: Awaited<ReturnType<typeof openPage>>;
let page: typeof opened.page;

/** Keeps count of timers and frame requests, and a weak hold on every WebGL context. */
function watchResources() {
  window.timers = new Set();
  for (const [start, stop] of [
    ['setTimeout', 'clearTimeout'],
    ['setInterval', 'clearInterval'],
    ['requestAnimationFrame', 'cancelAnimationFrame'],
  ]) {
    const [begin, end] = [window[start], window[stop]];
    window[start] = (work, delay) => {
      const id = begin((time) => {
        if (start !== 'setInterval') window.timers.delete(start + id);
        work(time);
      }, delay);
      window.timers.add(start + id);
      return id;
    };
    window[stop] = (id) => {
      window.timers.delete(start + id);
      end(id);
    };
  }
  window.contexts = [];
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
    const context = getContext.call(this, type, ...rest);
    if (type === 'webgl2') window.contexts.push(new WeakRef(context));
    return context;
  };
}

beforeAll(async () => {
  opened = await openPage({
    path: 'blank',
    viewport: { width: 400, height: 400 },
    hasTouch: true,
    reducedMotion: 'reduce',
    prepare: async (page) => {
      await page.addInitScript(watchResources);
      await page.route('**/scenes/*', (route) => {
        const body = FILES[route.request().url().split('/').at(-1)];
        return route.fulfill({ body: body ?? '', status: body ? 200 : 404 });
      });
    },
  });
  page = opened.page;
  await page.evaluate(async () => {
    window.library = await new Function('return import("/carom.js")')();
  });
});
afterAll(() => opened.close());

/** Replaces the page's content, and runs its scripts with `carom/viewer` resolved as a bundler would. */
function show(html) {
  return page.evaluate(
    (html) => {
      scrollTo(0, 0);
      document.body.replaceChildren(document.createRange().createContextualFragment(html));
    },
    html.replaceAll('carom/viewer', '/carom.js'),
  );
}

const table = () => page.locator('carom-table').first();
const count = () => table().evaluate(async ({ viewer }) => (await viewer.snapshot()).spheres.length);
const scrolled = () => page.evaluate(() => scrollY);

test('a table leaves the page its wheel, fingers, keys, styles, drops, address and storage', async () => {
  await page.evaluate(() => location.assign('#preset=gas'));
  await show(`<carom-table src="scenes/pair.json"></carom-table><div id="host" style="height: 250px"></div>
    <p class="lil-gui" style="height: 3000px">Text</p>`);
  await page.evaluate(() => {
    window.viewer = window.library.mount(document.querySelector('#host'), { scene: {} });
  });
  expect(await count()).toBe(1);
  expect(await table().boundingBox()).toMatchObject({ width: 400, height: 250 });
  const text = await page.locator('body > p').evaluate((node) => getComputedStyle(node).fontSize);
  expect([text, await page.locator('head style').count()]).toEqual(['16px', 0]);

  await page.mouse.move(200, 120);
  await page.mouse.wheel(0, 40);
  await expect.poll(scrolled).toBe(40);
  const user = await User.at(page);
  const [from, to] = [
    { x: 200, y: 110 },
    { x: 200, y: 60 },
  ];
  await user.touch('touchStart', [from]);
  for (const point of line(from, to)) {
    await user.touch('touchMove', [point]);
    // A busy browser scrolls for only some of the moves that come in one frame.
    await user.frames();
  }
  await user.touch('touchEnd', [], 500);
  await expect.poll(scrolled).toBeGreaterThan(60);
  expect(await page.evaluate(() => document.activeElement.tagName)).toBe('BODY');

  await page.evaluate(() => scrollTo(0, 0));
  await user.frames();
  await page.touchscreen.tap(120, 100);
  await page.mouse.wheel(0, 100);
  const zoom = () => table().evaluate(async ({ viewer }) => (await viewer.snapshot()).view?.camera?.zoom);
  await expect.poll(zoom).toBeLessThan(1);
  expect(await scrolled()).toBe(0);

  const lone = await table().evaluate(({ viewer }) => viewer.screenPosition(0));
  await page.mouse.dblclick(lone.x - 35, lone.y);
  await expect.poll(count).toBe(2);
  await page.locator('body > p').click({ position: { x: 5, y: 5 } });
  const before = await scrolled();
  await page.keyboard.press('Space');
  await expect.poll(scrolled).toBeGreaterThan(before + 100);

  const left = await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{}'], 'a.json'));
    const drop = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
    window.viewer.dispose();
    window.viewer = null;
    return [document.querySelector('body > p').dispatchEvent(drop), location.hash, localStorage.length];
  });
  expect(await page.evaluate(async () => [history.state, await indexedDB.databases()])).toEqual([null, []]);
  expect(left).toEqual([true, '#preset=gas', 0]);
});

test('a src that hangs, stalls or is cut short fires `error`, and the table names the file and the cause', async () => {
  const server = createServer(({ url }, response) => {
    if (url === '/hangs.json') return;
    response.writeHead(200, { 'content-length': 99, 'access-control-allow-origin': '*' });
    response.write('{ "spheres"', () => url === '/cut.json' && response.socket.end());
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  await show('<carom-table src="scenes/pair.json"></carom-table>');
  await table().getByText('Pair', { exact: true }).waitFor();
  // Keeps the timers of the download's patience, so that the test can run them out at once.
  await page.evaluate(() => {
    const { setTimeout } = window;
    window.patience = [];
    window.setTimeout = (work, delay) => {
      if (delay === 15_000) window.patience.push(work);
      return setTimeout(work, delay);
    };
  });
  for (const [name, waits, cause] of [
    ['hangs.json', 1, 'its server did not answer within 15 s'],
    ['stalls.json', 3, 'the download stalled after 11 bytes'],
    ['cut.json', 0, 'the download was cut short'],
  ]) {
    const src = `http://127.0.0.1:${server.address().port}/${name}`;
    await table().evaluate((node, src) => {
      window.patience = [];
      window.failure = new Promise((resolve) =>
        node.addEventListener('error', ({ message }) => resolve(message)),
      );
      node.src = src;
    }, src);
    if (waits > 0) {
      await page.waitForFunction((waits) => window.patience.length === waits, waits, { polling: 20 });
      await page.evaluate(() => window.patience.at(-1)());
    }
    expect(await page.evaluate('failure')).toContain(`${src}: ${cause}`);
    expect(await table().getByRole('alert').textContent()).toContain(`${src}: ${cause}`);
  }
  expect(await count()).toBe(1);
  expect(opened.problems.splice(0)).toEqual([expect.stringContaining('LENGTH_MISMATCH')]);
});

test('a slip of a developer’s is named, and a reader cannot close a chart that nothing would reopen', async () => {
  await show('<div style="height: 400px"></div>');
  const errors = await page.evaluate(async () => {
    const view = { controls: ['caption'], energyChart: true };
    window.viewer = window.library.mount(document.querySelector('div'), { scene: {}, view, toolbar: false });
    const { world } = viewer;
    viewer.setView({ trail: true });
    const slips = [async () => viewer.screenPosition(0), () => world.remove(world.add({ x: 0, y: 0 }))];
    return Promise.all(slips.map((slip) => slip().catch(({ message }) => message)));
  });
  expect(errors).toEqual([expect.stringMatching(/no scene is drawn yet/), expect.stringMatching(/await it/)]);
  await page.getByRole('img', { name: 'Chart of energy' }).waitFor();
  expect(await page.getByRole('button', { name: /^Close/ }).count()).toBe(0);
  expect(await page.locator('.carom-heading').isVisible()).toBe(false);
  await page.evaluate(() => viewer.dispose());
  expect(opened.problems.splice(0)).toEqual([
    expect.stringContaining('mount does nothing with "toolbar"'),
    expect.stringContaining('setView does nothing with "trail"'),
  ]);
});

test('the element follows its attributes, survives a move and goes when removed', async () => {
  await show('<carom-table src="scenes/pair.json"></carom-table><div></div>');
  await table().getByText('Pair', { exact: true }).waitFor();
  const change = (src) =>
    table().evaluate(
      (node, src) =>
        new Promise((resolve) => {
          node.onload = node.onerror = ({ type }) => resolve(type);
          node.src = src;
        }),
      src,
    );
  expect([await change('scenes/row.csv'), await count()]).toEqual(['load', 2]);
  expect(opened.problems).toEqual([]);
  expect([await change('scenes/none.json'), await count()]).toEqual(['error', 2]);
  expect(await table().getByRole('alert').textContent()).toMatch(/none\.json.*404/);
  expect(opened.problems.splice(0)).toEqual([expect.stringContaining('404')]);

  const isSame = await table().evaluate(async (node) => {
    const { viewer } = node;
    node.nextElementSibling.append(node);
    await viewer.snapshot();
    return node.viewer === viewer;
  });
  expect([isSame, await count()]).toEqual([true, 2]);

  await change('scenes/pair.json');
  expect(await table().getByRole('button', { name: 'Controls' }).count()).toBe(0);
  await table().evaluate((node) => node.toggleAttribute('panel'));
  await table().getByRole('button', { name: 'Controls' }).click();
  // The panel opens in the next display frame.
  const fileButtons = table().getByRole('button', { name: /^(Save|Share|My scenes)$/ });
  await expect.poll(() => fileButtons.allTextContents()).toEqual(['Save']);

  await show('');
  await expect.poll(() => page.workers().length).toBe(0);
});

test('the examples of the guide run', async () => {
  // The standalone module's example is run on the packed package.
  const [byElement, byMount, ...others] = [...GUIDE.matchAll(/```html\n([^`]+)```/g)]
    .map(([, html]) => html)
    .filter((html) => !html.includes('carom.js'));
  expect(others).toEqual([]);
  await show(byElement);
  expect(await count()).toBe(1);
  await show(byMount);
  await expect.poll(() => page.locator('body > output').textContent()).toBe('2 spheres');
  await page.getByRole('button', { name: 'Remove the table' }).click();
  await expect.poll(() => page.workers().length).toBe(0);
});

test('the element shows what its scene asks for, and mount’s view overrides that', async () => {
  await show('<carom-table panel src="scenes/lesson.json"></carom-table><div style="height: 120px"></div>');
  await table().getByText('Lesson', { exact: true }).waitFor();
  expect(await page.getByRole('button').count()).toBe(0);
  const refusal = await page.evaluate(async () => {
    const host = document.querySelector('body > div');
    const scene = { name: 'Mounted', view: { controls: ['caption'] } };
    window.mounted = window.library.mount(host, { scene, view: { controls: ['toolbar'], input: 'none' } });
    await window.mounted.snapshot();
    try {
      window.library.mount(host, { view: { input: 'some' } });
    } catch ({ message }) {
      return message;
    }
  });
  expect(refusal).toMatch(/^view.input must be one of/);
  expect(await page.getByRole('button', { name: 'Single step', exact: true }).count()).toBe(1);
  expect(await page.getByText('Mounted', { exact: true }).isVisible()).toBe(false);
  await page.evaluate(() => window.mounted.dispose());
  await show('');
  await expect.poll(() => page.workers().length).toBe(0);
});

test('a script drives the element from before it is in the page, through Aim and a restart', async () => {
  await show('');
  const early = await page.evaluate(async () => {
    const node = Object.assign(document.createElement('carom-table'), { src: 'scenes/pair.json' });
    window.heard = [];
    for (const name of ['collision', 'pocket', 'rest', 'select']) node.on(name, () => heard.push(name));
    node.on('frame', ({ count }) => {
      window.drawnCount = count;
    });
    node.setView({ controls: [], input: 'throw', tool: 'aim', projection: 'top', playbackSpeed: 10 });
    node.world.configure({ table: { friction: 2 } });
    node.world.addZone({ kind: 'pocket', x: 6, y: 0, radius: 1 });
    const [id, before] = [node.world.add({ x: 3, y: 0 }), [node.pick(200, 125), node.tablePoint(200, 125)]];
    document.body.append(node);
    const { x, y } = node.viewer.screenPosition(await id);
    return [before, node.pick(x, y), node.tablePoint(x, y), node.pick(x, y + 50), node.tablePoint(1, 1)];
  });
  const place = { x: expect.closeTo(3, 5), y: expect.closeTo(0, 5) };
  expect(early).toEqual([[null, null], 1, place, null, null]);
  await page.waitForFunction('window.drawnCount === 2');

  const user = await User.at(page);
  const ball = await table().evaluate(({ viewer }) => viewer.screenPosition(0));
  const back = { x: ball.x - 110, y: ball.y };
  await user.press(ball);
  await user.drag([back]);
  await table().locator('.carom-aim-pocket').waitFor({ state: 'attached' });
  expect(await page.evaluate('heard')).toEqual([]);
  await user.release(back);
  await expect.poll(() => page.evaluate('heard')).toEqual(['collision', 'pocket', 'rest']);

  const late = await table().evaluate(async (node) => {
    const old = node.viewer;
    const reasonOf = (promise) => promise.catch(({ name, message }) => `${name}: ${message}`);
    const pending = reasonOf(old.world.spheres());
    heard.length = 0;
    node.toggleAttribute('panel');
    node.world.applyImpulse(0, { x: 10, y: 0 });
    await node.world.step(1);
    node.remove();
    await null;
    return [heard, await pending, await reasonOf(node.world.count)];
  });
  expect(late).toEqual([
    ['collision'],
    'CaromError: this viewer has been disposed of',
    'CaromError: this carom-table has been taken out of its page',
  ]);
});

test('without WebGL a viewer has the same members, and its world says why it cannot answer', async () => {
  await show('<div style="height: 100px"></div>');
  const [members, usual, answers] = await page.evaluate(async () => {
    const membersOf = (viewer) =>
      [viewer, viewer.world].map((part) => Object.getOwnPropertyNames(part).sort());
    const mount = () => window.library.mount(document.querySelector('div'), { scene: {} });
    const working = mount();
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = () => null;
    const viewer = mount();
    HTMLCanvasElement.prototype.getContext = getContext;
    working.dispose();
    viewer.on('rest', () => {})();
    viewer.setView({ trails: true });
    const reason = await viewer.world.spheres().catch(({ message }) => message);
    return [membersOf(viewer), membersOf(working), [reason, viewer.pick(5, 5), viewer.tablePoint(5, 5)]];
  });
  expect(members).toEqual(usual);
  expect(answers).toEqual([expect.stringContaining('WebGL'), null, null]);
  expect(opened.problems.splice(0).filter((problem) => !problem.includes('WebGL'))).toEqual([]);
});

test('many mounts leave no worker, context, listener or timer behind', async () => {
  await show('<div style="height: 160px; width: 240px"></div>');
  const cdp = await page.context().newCDPSession(page);
  const cycle = (times) =>
    page.evaluate(async (times) => {
      const scene = { spheres: [{ x: 0, y: 0, vx: 1 }], view: { energyChart: true, trails: true } };
      for (let time = 0; time < times; time++) {
        const viewer = window.library.mount(document.querySelector('div'), { scene });
        viewer.play();
        // Most go before they have drawn anything.
        if (time % 6 === 0) {
          while ((await viewer.snapshot()).time < 0.1) await new Promise(requestAnimationFrame);
        }
        viewer.dispose();
      }
    }, times);
  const listeners = async () => {
    const types = [];
    for (const expression of ['window', 'document', 'document.body', 'document.querySelector("div")']) {
      const { objectId } = (await cdp.send('Runtime.evaluate', { expression })).result;
      const found = await cdp.send('DOMDebugger.getEventListeners', { objectId });
      types.push(...found.listeners.map(({ type }) => `${expression}: ${type}`));
    }
    return types;
  };
  await cycle(1);
  const before = await listeners();
  await page.evaluate(() => window.contexts.splice(0));
  // More than the sixteen contexts that a browser allows at once.
  await cycle(18);
  expect(await page.evaluate(() => [...window.timers])).toEqual([]);
  expect(await listeners()).toEqual(before);
  await expect.poll(() => page.workers().length).toBe(0);
  const held = async () => {
    await cdp.send('HeapProfiler.collectGarbage');
    return page.evaluate(() => window.contexts.map((context) => context.deref() !== undefined));
  };
  await expect.poll(held, { timeout: 10_000 }).toEqual(Array(18).fill(false));
  expect(await page.locator('body > div > *').count()).toBe(0);
  expect(opened.problems).toEqual([]);
});
