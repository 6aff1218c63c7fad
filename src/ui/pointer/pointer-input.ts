import type { App } from '../app.ts';
import { Grip } from './grip.ts';
import { guidedPlace } from './guides.ts';
import { Hover } from './hover.ts';
import { Press } from './press.ts';

const DOUBLE_TAP = { withinMs: 400, withinPixels: 30 };

/** The handle on an arrow's tip follows the pointer by itself. */
function isOnHandle({ target }: PointerEvent): boolean {
  return target instanceof Element && target.classList.contains('carom-tip');
}

/**
 * Mouse, pen and fingers. Each pointer is in one of three states: up, gripping a sphere, or pressed on
 * the cloth, where it belongs to the camera. Whichever of the last two begins first keeps the other out.
 */
export class PointerInput {
  private readonly grips = new Map<number, Grip>();
  private readonly clothPresses = new Map<number, Press>();
  private readonly hover: Hover;
  /** The last two presses, the newer first, or null for one that was not a tap on the cloth. */
  private clothTaps: (PointerEvent | null)[] = [];

  constructor(
    private readonly app: App,
    private readonly stage: HTMLElement,
  ) {
    this.hover = new Hover(app, stage);
    // On the way down, so that a press on a sphere never reaches the camera's controls.
    const options = { capture: true, signal: app.signal };
    stage.addEventListener('pointerdown', (event) => this.onDown(event), options);
    stage.addEventListener('pointermove', (event) => this.onMove(event), options);
    stage.addEventListener('pointerleave', () => this.hover.follow(null), options);
    stage.addEventListener('dblclick', () => this.onDoubleClick(), options);
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      window.addEventListener(type, (event) => this.onEnd(event), options);
    }
    window.addEventListener('blur', () => this.cancelAll(), { signal: app.signal });
    app.signal.addEventListener('abort', () => this.cancelAll());
    app.state.watch(['scene'], () => this.cancelAll());
  }

  private onDown(event: PointerEvent): void {
    const { app, grips, clothPresses } = this;
    this.stage.focus({ preventScroll: true });
    if (isOnHandle(event)) return;
    const mayGrab = event.button === 0 && clothPresses.size === 0;
    const sphere = mayGrab ? app.view.pick(event.clientX, event.clientY, event.pointerType) : null;
    if (!sphere && grips.size === 0) {
      clothPresses.set(event.pointerId, new Press(event));
      // Two fingers are a pinch, and neither is a tap.
      if (clothPresses.size > 1) for (const press of clothPresses.values()) press.dragging = true;
      return;
    }
    event.stopPropagation();
    if (!sphere || grips.has(event.pointerId) || this.heldIds().includes(sphere.id)) return;
    // An event made by a script has no live pointer to capture.
    if (event.isTrusted) app.view.canvas.setPointerCapture(event.pointerId);
    grips.set(event.pointerId, new Grip(app, sphere, event));
    this.clothTaps = [];
    this.showGrips();
  }

  private onMove(event: PointerEvent): void {
    this.grips.get(event.pointerId)?.move(event);
    this.clothPresses.get(event.pointerId)?.follow(event);
    this.hover.follow(this.grips.size + this.clothPresses.size === 0 && !isOnHandle(event) ? event : null);
  }

  private onEnd(event: PointerEvent): void {
    const grip = this.grips.get(event.pointerId);
    if (grip) {
      this.grips.delete(event.pointerId);
      if (event.type === 'pointerup') grip.release(event);
      else grip.cancel();
      this.showGrips();
    }
    const press = this.clothPresses.get(event.pointerId);
    if (press) {
      this.clothPresses.delete(event.pointerId);
      const isTap = event.button === 0 && press.isTap(event);
      this.clothTaps = [isTap ? event : null, this.clothTaps[0]];
      if (isTap) this.onClothTap(event);
    }
  }

  private onClothTap(tap: PointerEvent): void {
    this.app.state.update({ selectedId: null });
    const [, before] = this.clothTaps;
    // A mouse has `dblclick`, which follows the user's own setting; not every browser sends it for touch.
    if (tap.pointerType === 'mouse' || !before) return;
    const distance = Math.hypot(tap.clientX - before.clientX, tap.clientY - before.clientY);
    if (tap.timeStamp - before.timeStamp < DOUBLE_TAP.withinMs && distance < DOUBLE_TAP.withinPixels) {
      this.addSphere(tap);
    }
  }

  private onDoubleClick(): void {
    const [second, first] = this.clothTaps;
    if (first && second) this.addSphere(second);
  }

  private addSphere({ clientX, clientY }: PointerEvent): void {
    const { app } = this;
    const { status } = app.state.current;
    this.clothTaps = [];
    const onCloth = app.view.tablePoint(clientX, clientY);
    if (!status || !onCloth) return;
    const { width, height } = status.settings.table;
    if (Math.abs(onCloth.x) > width / 2 || Math.abs(onCloth.y) > height / 2) return;
    const point = app.view.tablePoint(clientX, clientY, status.census.typical.radius) ?? onCloth;
    app.report(app.addSphere(guidedPlace(app, point)));
  }

  private cancelAll(): void {
    for (const grip of this.grips.values()) grip.cancel();
    this.grips.clear();
    this.clothPresses.clear();
    this.showGrips();
  }

  private heldIds(): number[] {
    return Array.from(this.grips.values(), (grip) => grip.sphere.id);
  }

  private showGrips(): void {
    const ids = this.heldIds();
    this.app.view.setHeld(ids);
    this.app.view.setOrbitEnabled(ids.length === 0);
    this.stage.classList.toggle('carom-grabbing', ids.length > 0);
  }
}
