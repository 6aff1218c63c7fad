import { type Browser, type BrowserContextOptions, chromium, type Page } from 'playwright-core';
import { inject } from 'vitest';
import { lagScript } from './lag.ts';

/** Chromium's own remark on any screenshot of a software-drawn canvas. */
const DRIVER_NOISE = /GL Driver Message.*GPU stall due to ReadPixels/;

/** A page that does not paint gets every second frame of a 60 Hz display: more would only take time from others. */
const SKIP_FRAME_MS = 20;

export interface OpenOptions extends BrowserContextOptions {
  /** Relative to the app. `blank` is an empty page, and `source` the app unbuilt: both can import `/src/…`. */
  path?: string;
  /** Runs before the page loads: the place for `addInitScript` and `route`. */
  prepare?: (page: Page) => Promise<unknown>;
  /** For tests that look at the table's picture. Without it, WebGL checks every call but leaves the canvas blank. */
  paints?: boolean;
}

export interface OpenedPage {
  page: Page;
  /** Console errors and warnings, and uncaught exceptions, so far. */
  problems: string[];
  close: () => Promise<void>;
}

/** Each test file connects when it first needs to. */
let browser: Promise<Browser> | undefined;

/** Closes the pages that a test file has left open. */
export async function disconnect(): Promise<void> {
  await (await browser)?.close();
  browser = undefined;
}

/**
 * Runs in the page, and cuts each draw call down to its last vertex. WebGL checks that as it would the whole call,
 * up to the end of its buffers, but has no triangle to compile and paint in software, which is half of a page's cost.
 */
function drawNoTriangles(): void {
  const gl = WebGL2RenderingContext.prototype;
  const indexBytes = { [gl.UNSIGNED_BYTE]: 1, [gl.UNSIGNED_SHORT]: 2, [gl.UNSIGNED_INT]: 4 };
  for (const variant of ['', 'Instanced']) {
    const [drawArrays, drawElements] = [gl[`drawArrays${variant}`], gl[`drawElements${variant}`]];
    gl[`drawArrays${variant}`] = function (mode, first, count, ...instances) {
      const skipped = Math.max(count - 1, 0);
      drawArrays.call(this, mode, first + skipped, count - skipped, ...instances);
    };
    gl[`drawElements${variant}`] = function (mode, count, type, offset, ...instances) {
      const skipped = Math.max(count - 1, 0);
      drawElements.call(this, mode, count - skipped, type, offset + skipped * indexBytes[type], ...instances);
    };
  }
}

/**
 * Runs in the page, and turns all drawing from the canvas to a buffer of one pixel. A canvas that never changes is
 * not copied out and composed with the page on every frame, which is a third of the cost of a scene in motion.
 */
function drawOffScreen(): void {
  const buffers = new WeakMap<WebGL2RenderingContext, WebGLFramebuffer>();
  const makeBuffer = (gl: WebGL2RenderingContext): void => {
    const pixel = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, pixel);
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 1, 1);
    buffers.set(gl, gl.createFramebuffer());
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffers.get(gl));
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, pixel);
    gl.canvas.addEventListener('webglcontextlost', () => buffers.delete(gl), { once: true });
  };
  const { prototype } = WebGL2RenderingContext;
  for (const name of [
    'clear',
    'drawArrays',
    'drawElements',
    'drawArraysInstanced',
    'drawElementsInstanced',
  ]) {
    const draw = prototype[name];
    prototype[name] = function (...parameters) {
      if (this.getParameter(this.FRAMEBUFFER_BINDING)) return draw.apply(this, parameters);
      if (!buffers.has(this)) makeBuffer(this);
      this.bindFramebuffer(this.FRAMEBUFFER, buffers.get(this));
      draw.apply(this, parameters);
      this.bindFramebuffer(this.FRAMEBUFFER, null);
      // Calls are checked once they are sent, which showing the canvas would have done.
      queueMicrotask(() => this.flush());
    };
  }
}

/** Opens a page with storage of its own. It is drawn in software, so by default it is small and coarse. */
export async function openPage({
  path = '',
  prepare,
  paints,
  ...options
}: OpenOptions = {}): Promise<OpenedPage> {
  browser ??= chromium.connect(inject('browserEndpoints')[Number(process.env.VITEST_POOL_ID) - 1]);
  const baseURL = inject('appUrl');
  const context = await (await browser).newContext({
    viewport: { width: 720, height: 450 },
    deviceScaleFactor: 0.5,
    baseURL,
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const lag = lagScript(paints ? 0 : SKIP_FRAME_MS);
  if (lag) await context.addInitScript(lag);
  const page = await context.newPage();
  if (!paints) {
    await context.addInitScript(drawNoTriangles);
    await context.addInitScript(drawOffScreen);
    // Two pictures of a blank canvas would always be equal.
    page.screenshot = () => Promise.reject(new Error('A screenshot needs a page opened with `paints`.'));
  }
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(`uncaught: ${error.stack ?? error.message}`));
  page.on('console', (message) => {
    if (!['error', 'warning'].includes(message.type()) || DRIVER_NOISE.test(message.text())) return;
    problems.push(`${message.type()}: ${message.text()} (${message.location().url})`);
  });
  await prepare?.(page);
  await page.goto(baseURL + path.replace(/^\//, ''));
  return { page, problems, close: () => context.close() };
}

/** `window.carom` is there before the worker has sent the first scene, which `snapshot` waits for. */
export async function waitForScene(page: Page): Promise<void> {
  await page.waitForFunction('window.carom !== undefined', undefined, { polling: 50 });
  await page.evaluate(async () => void (await window.carom.snapshot()));
}

/** Opens the app, and waits until it shows its first scene. */
export async function openApp(options: OpenOptions = {}): Promise<OpenedPage> {
  const opened = await openPage(options);
  await waitForScene(opened.page).catch((cause) => {
    throw new Error(['The app did not start.', ...opened.problems].join('\n'), { cause });
  });
  return opened;
}

/** Opens a blank page with a bare view at `window.probe`, and `seen` for its colour at a point of the table. */
export async function openProbe(deviceScaleFactor = 1): Promise<OpenedPage> {
  const opened = await openPage({ path: 'blank', deviceScaleFactor, paints: true });
  await opened.page.evaluate(`import('/tests/browser/view-probe.ts').then((module) => {
    window.probe = module.createProbe();
    window.seen = (x, y, height = 0) => probe.colorAt(probe.view.screenPoint({ x, y }, height));
  })`);
  return opened;
}
