import { buffer } from 'node:stream/consumers';
import type { CDPSession, Locator, Page } from 'playwright-core';
import { expect } from 'vitest';
import type { Scene, Vector } from '../../src/scene/types.ts';
import { waitForScene } from './harness.ts';

export const shifted = (point: Vector, x: number, y = 0) => ({ x: point.x + x, y: point.y + y });
export const distance = (a: Vector, b: Vector) => Math.hypot(a.x - b.x, a.y - b.y);

/** `count` points from just after `from` up to `to`. */
export function line(from: Vector, to: Vector, count = 4) {
  return Array.from({ length: count }, (_, index) => {
    const share = (index + 1) / count;
    return shifted(from, share * (to.x - from.x), share * (to.y - from.y));
  });
}

export async function middleOf(locator: Locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Works the app with real input events, whose timestamps are set here so that frame rates do not matter. */
export class User {
  private eventTimeMs = 0;

  private constructor(
    readonly page: Page,
    private readonly cdp: CDPSession,
  ) {}

  static async at(page: Page) {
    return new User(page, await page.context().newCDPSession(page));
  }

  /** Loads a scene, seen from the top unless it says otherwise. */
  load(scene: Scene, { paused = false } = {}) {
    return this.page.evaluate(
      async ([scene, paused]) => {
        window.carom.pause();
        await window.carom.load({ view: { projection: 'top' }, ...scene });
        if (paused) return;
        window.carom.play();
        // Time waits for a new scene's first display frame.
        await new Promise(requestAnimationFrame);
      },
      [scene, paused],
    );
  }

  snapshot() {
    return this.page.evaluate(() => window.carom.snapshot());
  }

  async sphere(index: number) {
    return (await this.snapshot()).spheres[index];
  }

  position(id: number) {
    return this.page.evaluate((id) => window.carom.screenPosition(id), id);
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Presses a button that is in the bar, or in its More menu. */
  async pressInBar(name: string) {
    await this.button('More buttons').click();
    await this.button(name).click();
  }

  /** Resolves to the scene that the page comes back with. */
  async reload() {
    await this.page.reload();
    await waitForScene(this.page);
    return this.snapshot();
  }

  async download(label: string) {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.button(label).click()]);
    return { name: file.suggestedFilename(), bytes: await buffer(await file.createReadStream()) };
  }

  async openFile(name: string, content: string | Buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.button('Open').click()]);
    await chooser.setFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });
  }

  /** Waits until this many more seconds have been simulated. */
  async simulate(seconds: number) {
    const { time } = await this.snapshot();
    await expect.poll(async () => (await this.snapshot()).time).toBeGreaterThan(time + seconds);
  }

  /** Waits for some display frames. */
  frames(count = 3) {
    return this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  async press(point: Vector, pointerType = 'mouse') {
    this.eventTimeMs = Math.max(this.eventTimeMs, Date.now());
    await this.mouse('mousePressed', point, 0, pointerType);
  }

  /** Moves the pressed mouse through the points, `gapMs` apart. */
  async drag(points: Vector[], gapMs = 16, pointerType = 'mouse') {
    for (const point of points) await this.mouse('mouseMoved', point, gapMs, pointerType);
  }

  release(point: Vector, afterMs = 0, pointerType = 'mouse') {
    return this.mouse('mouseReleased', point, afterMs, pointerType);
  }

  async click(point: Vector) {
    await this.press(point);
    await this.release(point, 60);
  }

  /** `fingers` are those that are down; for `touchEnd`, those that lift, or none to lift all. */
  async touch(
    type: 'touchStart' | 'touchMove' | 'touchEnd' | 'touchCancel',
    fingers: Vector[],
    afterMs = 16,
  ) {
    this.eventTimeMs = (this.eventTimeMs || Date.now()) + afterMs;
    const touchPoints = fingers.map((finger, id) => ({ id, ...finger }));
    await this.cdp.send('Input.dispatchTouchEvent', {
      type,
      touchPoints,
      timestamp: this.eventTimeMs / 1000,
    });
  }

  /** `afterMs` is the time since the last event. The usual one is too long for a double tap. */
  async tap(point: Vector, afterMs = 600) {
    await this.touch('touchStart', [point], afterMs);
    await this.touch('touchEnd', [], 40);
  }

  /** Opens a folder of the panel, and More if it is under that. */
  async openFolder(folder: string | RegExp) {
    // A scene has its Temperature either in plain view or under More.
    const title = this.page.locator('.lil-gui:not([style*="none"]) > .lil-title', { hasText: folder });
    const more = this.page.locator('.carom-more-folders > .lil-title');
    const isUnderMore = await title.evaluate((node) => node.closest('.carom-more-folders') !== null);
    for (const each of isUnderMore ? [more, title] : [title]) {
      if ((await each.getAttribute('aria-expanded')) === 'false') await each.click();
    }
    return title.locator('..');
  }

  /** The panel's row with this label, with its folder opened. */
  async control(label: string, folder?: string) {
    const name = this.page.locator('.lil-name').getByText(label, { exact: true });
    if (!folder) return this.page.locator('.lil-root > .lil-children > .lil-controller', { has: name });
    return (await this.openFolder(folder)).locator('.lil-controller', { has: name });
  }

  /** The text of a field or a read-out. */
  async shown(label: string, folder?: string) {
    const widget = (await this.control(label, folder)).locator('.lil-widget');
    return widget.evaluate((node) => node.querySelector('input')?.value ?? node.textContent);
  }

  async type(label: string, text: string, folder?: string) {
    const input = (await this.control(label, folder)).locator('input');
    await input.fill(text);
    await input.press('Enter');
  }

  async choose(label: string, option: string, folder?: string) {
    await (await this.control(label, folder)).locator('select').selectOption({ label: option });
  }

  private async mouse(type: string, { x, y }: Vector, afterMs: number, pointerType: string) {
    this.eventTimeMs += afterMs;
    await this.cdp.send('Input.dispatchMouseEvent', {
      type,
      x,
      y,
      pointerType,
      button: 'left',
      buttons: type === 'mouseReleased' ? 0 : 1,
      clickCount: type === 'mouseMoved' ? 0 : 1,
      timestamp: this.eventTimeMs / 1000,
    });
  }
}
