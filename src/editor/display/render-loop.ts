import type { Frame } from '../../runtime/protocol/frame.ts';
import type { CameraPose } from '../../scene/view.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Framing, Screen } from '../scenes/scene-viewing.ts';
import type { Core } from '../state/core.ts';

/** The frame rate is counted over this long: enough for a steady figure, and short enough to follow a change. */
const WINDOW_MS = 500;

/** Counts the frames that are drawn. */
export class FrameMeter {
  /** Frames a second, over the last whole window. */
  rate = 0;
  private startMs: number | null = null;
  private frames = 0;

  /** Call once for each display frame, drawn or not. */
  record(nowMs: number, drew: boolean): void {
    if (this.startMs !== null && drew) this.frames++;
    this.startMs ??= nowMs;
    if (nowMs - this.startMs < WINDOW_MS) return;
    this.rate = (1000 * this.frames) / (nowMs - this.startMs);
    this.startMs = nowMs;
    this.frames = 0;
  }
}

/** How often the worker hears that the page is still drawing. */
const HEARTBEAT_MS = 200;
/** A tiny share of the canvas. A canvas that only touches the window's edge counts as intersecting, though it is not in view. */
const SLIVER = 1e-4;

/** Hands the simulation's frames to the view, once per display frame. */
export class RenderLoop implements Screen {
  /** How long the last frame took: from the frame before it, or its own drawing time if that frame drew nothing. */
  frameMs = 0;
  /** Hears of each display frame that brings a new picture, with the simulation's frame that it shows. */
  onDisplay: ((frame: Frame) => void) | null = null;
  /** The frame on show. Its motion buffer is recycled once the next one takes its place. */
  shown: Frame | null = null;
  private request = 0;
  private hasNewPicture = false;
  /** Whether a script's edit has come since the last drawing. */
  private isBehind = false;
  private isInView = true;
  private lastMs = performance.now();
  private drewLastTime = false;
  private heartbeatDueMs = 0;
  private readonly meter = new FrameMeter();
  private readonly drawListeners: (() => void)[] = [];
  private readonly frameListeners: ((frame: Frame) => void)[] = [];

  constructor(
    private readonly core: Core,
    private readonly view: TableView,
  ) {
    const { signal } = core;
    const observer = new IntersectionObserver((entries) => this.noteView(entries[entries.length - 1]), {
      threshold: [0, SLIVER],
    });
    observer.observe(view.canvas);
    signal.addEventListener('abort', () => {
      cancelAnimationFrame(this.request);
      observer.disconnect();
    });
    core.simulation.onScriptEdit = (): void => {
      this.isBehind = true;
    };
    document.addEventListener('visibilitychange', () => this.beat(), { signal });
    core.state.watch(['pendingLoads'], () => {
      this.heartbeatDueMs = 0;
    });
    this.requestFrame();
  }

  onDraw(listener: () => void): void {
    this.drawListeners.push(listener);
  }

  /** Calls the listener with each of the simulation's frames, as it is shown. */
  onFrame(listener: (frame: Frame) => void): void {
    this.frameListeners.push(listener);
  }

  /** Draws without waiting for the display, which a hidden page would do for ever. */
  drawNow(framing: Framing = {}): void {
    this.drewLastTime = false;
    this.draw(performance.now(), framing);
  }

  /** Has the picture show the edits that a script has been answered for. */
  catchUp(): void {
    if (this.isBehind) this.drawNow();
  }

  setCameraPose(pose: CameraPose | null): void {
    this.catchUp();
    this.view.setCameraPose(pose);
  }

  cameraPose(): CameraPose | null {
    return this.view.rig.home.pose;
  }

  private requestFrame(): void {
    this.request = requestAnimationFrame((nowMs) => {
      this.requestFrame();
      this.draw(nowMs, {});
      this.meter.record(nowMs, this.drewLastTime);
      this.core.state.update({ frameRate: this.meter.rate, qualityInUse: this.view.quality });
      if (nowMs >= this.heartbeatDueMs && this.core.state.current.pendingLoads === 0) {
        this.heartbeatDueMs = nowMs + HEARTBEAT_MS;
        this.beat();
      }
      if (this.hasNewPicture && this.shown) {
        this.hasNewPicture = false;
        this.onDisplay?.(this.shown);
      }
    });
  }

  private noteView({ intersectionRatio }: IntersectionObserverEntry): void {
    this.isInView = intersectionRatio > 0;
    this.heartbeatDueMs = 0;
    if (!this.isInView) this.beat();
  }

  private beat(): void {
    this.core.simulation.notify({ type: 'watching', watching: this.isInView && !document.hidden });
  }

  private draw(nowMs: number, { reframe, camera }: Framing): void {
    const { view } = this;
    const { simulation, signal } = this.core;
    if (signal.aborted) return;
    const startMs = performance.now();
    this.isBehind = false;
    // A display frame's timestamp can be earlier than a `drawNow` that ran just before it.
    const elapsedMs = Math.max(0, nowMs - this.lastMs);
    this.lastMs += elapsedMs;
    const blend = simulation.frames.advance(elapsedMs / 1000, (frame) => {
      view.show(frame);
      this.shown = frame;
      for (const listener of this.frameListeners) listener(frame);
    });
    if (reframe) view.setCameraPose(camera ?? null);
    const drew = view.render(blend, this.lastMs);
    if (drew) {
      this.hasNewPicture = true;
      this.frameMs = Math.max(performance.now() - startMs, this.drewLastTime ? elapsedMs : 0);
      for (const listener of this.drawListeners) listener();
    }
    this.drewLastTime = drew;
  }
}
