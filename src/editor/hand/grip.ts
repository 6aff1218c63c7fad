import type { Gesture } from '../../document/commands/hands.ts';
import { mayEdit } from '../../scene/access.ts';
import type { Vector } from '../../scene/types.ts';
import { magnitude, minus, plus, times, ZERO } from '../../scene/vector.ts';
import type { Editor } from '../editor.ts';
import { GRAB_AFTER_MS, Press } from '../input/press.ts';
import { constrain, constrainPlace } from '../input/snapping.ts';
import { type Holdable, PUT_DOWN, sendGesture } from '../selection/hold.ts';
import { mayThrow } from '../state/state.ts';

/** A throw is measured over this long, and a pointer that has been still for this long has stopped. */
const THROW_WINDOW_MS = 80;
/** Over less than this, a pixel of jitter would pass for a flick. */
const SHORTEST_SPAN_MS = 20;

interface Sample extends Vector {
  timeMs: number;
}

/** A pointer's recent path on the table, timed by its events rather than by frames. */
export class PointerTrail {
  private readonly samples: Sample[] = [];

  add(timeMs: number, { x, y }: Vector): void {
    const { samples } = this;
    samples.push({ timeMs, x, y });
    // One sample from before the window stays, for pointers that report seldom.
    while (samples.length > 2 && samples[1].timeMs < timeMs - THROW_WINDOW_MS) samples.shift();
  }

  /** In metres per second, on letting go at this time. */
  velocityAt(timeMs: number): Vector {
    const { samples } = this;
    const last = samples.at(-1);
    if (!last || timeMs - last.timeMs > THROW_WINDOW_MS) return ZERO;
    const oldestInWindow = samples.find((sample) => last.timeMs - sample.timeMs <= THROW_WINDOW_MS) ?? last;
    const first = last.timeMs - oldestInWindow.timeMs >= SHORTEST_SPAN_MS ? oldestInWindow : samples[0];
    const seconds = Math.max(last.timeMs - first.timeMs, SHORTEST_SPAN_MS) / 1000;
    return { x: (last.x - first.x) / seconds, y: (last.y - first.y) / seconds };
  }
}

/** In table diagonals per second. Near the horizon, a pixel is a very long way. */
const FASTEST_THROW = 20;
/** The time that the engine's hand needs to bring a sphere to the pointer, and a piston across half the table. */
const SETTLING_MS = { spheres: 400, walls: 1500 };

/** A sphere or a piston as it was drawn when it was pressed. */
export interface Grabbed extends Holdable {
  centre: Vector;
  /** Metres above the cloth at which the pointer holds it, so that it stays under the pointer in perspective. */
  height: number;
  /** A locked piston needs no hand to keep it still, so only a drag takes hold of it. */
  isLocked?: boolean;
  /** What a press does if it does not become a drag. */
  click(): unknown;
}

/** One pointer's hold on a sphere or a piston, from press to release. */
export class Grip {
  readonly press: Press;
  private readonly trail = new PointerTrail();
  /** From the pointer to the part's centre, in metres. */
  private readonly offset: Vector;
  private readonly timer = setTimeout(() => this.part.isLocked || this.take(), GRAB_AFTER_MS);
  /** Where a sphere was on screen at the press. */
  private readonly pressedAt: Vector | null;
  private hasTaken = false;

  constructor(
    private readonly editor: Editor,
    readonly part: Grabbed,
    event: PointerEvent,
  ) {
    const { centre } = part;
    const point = this.pointOf(event) ?? centre;
    this.press = new Press(event);
    this.offset = minus(centre, point);
    this.trail.add(event.timeStamp, point);
    this.pressedAt = this.drawnAt;
  }

  move(event: PointerEvent): void {
    // A slow page gets one event a frame; the events merged into it hold the real path.
    const merged = event.getCoalescedEvents?.() ?? [];
    let point: Vector | null = null;
    for (const each of merged.length > 0 ? merged : [event]) {
      this.press.follow(each);
      const reached = this.pointOf(each);
      if (reached) this.trail.add(each.timeStamp, reached);
      point = reached ?? point;
    }
    if (!point || !this.press.dragging) return;
    const to = plus(point, this.offset);
    this.take();
    this.send({ type: 'move', id: this.part.id, to: this.isSphere ? constrainPlace(this.editor, to) : to });
    this.editor.state.update({ hasDragged: true });
  }

  /** Throws the part or puts it down, unless the press was a click. */
  release(event: PointerEvent): void {
    const { editor, part, press } = this;
    if (press.hasMovedTo(event)) this.move(event);
    if (press.isTap(event, GRAB_AFTER_MS)) {
      // On a busy page the timer can come before the release that beat it. The worker then takes the grab back.
      this.letGo();
    } else {
      if (!part.isLocked) this.take();
      const throws = press.dragging && this.isSphere && mayThrow(editor.state.current, part.id);
      const velocity = throws ? this.throwVelocity(event.timeStamp) : PUT_DOWN;
      if (press.dragging && velocity.x === 0 && velocity.y === 0 && !editor.state.current.paused)
        editor.simulation.holdBack(press.lostMs(event, SETTLING_MS[part.kind]));
      this.letGo(velocity);
    }
    if (!press.dragging) editor.report(part.click());
  }

  /** Puts the part down where it is. If it has not been dragged, the worker takes the grab back. */
  cancel(): void {
    this.letGo(this.press.dragging ? PUT_DOWN : undefined);
  }

  private get isSphere(): boolean {
    return this.part.kind === 'spheres';
  }

  private get drawnAt(): Vector | null {
    return this.isSphere ? this.editor.view.screenPosition(this.part.id) : null;
  }

  private take(): void {
    if (this.hasTaken) return;
    this.hasTaken = true;
    const { editor, part, drawnAt, pressedAt } = this;
    // To place a sphere during a pause is an edit, so a reader who may only throw starts time.
    if (this.isSphere && !mayEdit(editor.state.current.access)) editor.state.update({ paused: false });
    const hasRolledOn = drawnAt?.x !== pressedAt?.x || drawnAt?.y !== pressedAt?.y;
    this.send({ type: 'take', id: part.id, to: hasRolledOn ? part.centre : undefined });
  }

  private letGo(velocity?: Vector): void {
    clearTimeout(this.timer);
    if (this.hasTaken) this.send({ type: 'letGo', id: this.part.id, velocity });
  }

  private throwVelocity(timeMs: number): Vector {
    const { instruments } = this.editor.state.current;
    const velocity = constrain(this.trail.velocityAt(timeMs), null, instruments.lineLock);
    const { width, height } = this.editor.view.table;
    return times(velocity, Math.min(1, (FASTEST_THROW * Math.hypot(width, height)) / magnitude(velocity)));
  }

  private pointOf({ clientX, clientY }: PointerEvent): Vector | null {
    return this.editor.view.tablePoint(clientX, clientY, this.part.height);
  }

  private send(gesture: Gesture): void {
    sendGesture(this.editor, this.part.kind, gesture);
  }
}
