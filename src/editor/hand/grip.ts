import type { Gesture } from '../../document/commands/hands.ts';
import { mayEdit } from '../../scene/access.ts';
import type { Vector } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { GRAB_AFTER_MS, Press } from '../input/press.ts';
import { guidedPlace, guidedThrow } from '../input/snapping.ts';
import { select } from '../state/selection.ts';
import { PointerTrail } from './trail.ts';

/** In table diagonals per second. Near the horizon, a pixel is a very long way. */
const FASTEST_THROW = 20;
/** The time that the engine's hand needs to bring a sphere to the pointer. */
const SETTLING_MS = 400;

interface PickedSphere extends Vector {
  id: number;
  radius: number;
}

/** One pointer's hold on one sphere, from press to release. */
export class Grip {
  readonly on = 'sphere';
  readonly id: number;
  readonly press: Press;
  private readonly trail = new PointerTrail();
  /** From the pointer to the sphere's centre, in metres. */
  private readonly offset: Vector;
  private readonly timer = setTimeout(() => this.take(), GRAB_AFTER_MS);
  /** Where the sphere was drawn at the press. */
  private readonly pressedAt: Vector | null;
  private hasTaken = false;

  constructor(
    private readonly editor: Editor,
    private readonly sphere: PickedSphere,
    event: PointerEvent,
  ) {
    this.id = sphere.id;
    this.press = new Press(event);
    const point = this.pointOf(event) ?? sphere;
    this.offset = { x: sphere.x - point.x, y: sphere.y - point.y };
    this.trail.add(event.timeStamp, point);
    this.pressedAt = editor.view.screenPosition(sphere.id);
  }

  move(event: PointerEvent): void {
    // A slow page gets one event a frame; the ones merged into it hold the real path.
    const merged = event.getCoalescedEvents?.() ?? [];
    let point: Vector | null = null;
    for (const each of merged.length > 0 ? merged : [event]) {
      this.press.follow(each);
      const reached = this.pointOf(each);
      if (reached) this.trail.add(each.timeStamp, reached);
      point = reached ?? point;
    }
    if (!point || !this.press.dragging) return;
    const to = guidedPlace(this.editor, { x: point.x + this.offset.x, y: point.y + this.offset.y });
    this.take();
    this.send({ type: 'move', id: this.id, to });
    this.editor.state.update({ hasDragged: true });
  }

  /** Throws the sphere or puts it down. A click only selects it. */
  release(event: PointerEvent): void {
    const { editor, id } = this;
    if (this.press.hasMovedTo(event)) this.move(event);
    if (!this.press.dragging) select(editor.state, 'spheres', id);
    if (this.press.isTap(event, GRAB_AFTER_MS)) {
      // On a busy page the timer can come before the release that beat it. The worker then takes the grab back.
      this.letGo();
      return;
    }
    this.take();
    const velocity = this.press.dragging ? this.throwVelocity(event.timeStamp) : { x: 0, y: 0 };
    if (this.press.dragging && velocity.x === 0 && velocity.y === 0 && !editor.state.current.paused) {
      editor.simulation.holdBack(this.press.lostMs(event, SETTLING_MS));
    }
    this.letGo(velocity);
  }

  /** Puts the sphere down where it is. If it has not been dragged, the worker takes the grab back. */
  cancel(): void {
    this.letGo(this.press.dragging ? { x: 0, y: 0 } : undefined);
  }

  private take(): void {
    if (this.hasTaken) return;
    this.hasTaken = true;
    // To place a sphere during a pause is an edit, so a hand that may only throw starts time.
    if (!mayEdit(this.editor.state.current.access)) this.editor.state.update({ paused: false });
    const { id, x, y } = this.sphere;
    const drawnAt = this.editor.view.screenPosition(id);
    const hasLeft = drawnAt?.x !== this.pressedAt?.x || drawnAt?.y !== this.pressedAt?.y;
    this.send({ type: 'take', id, to: hasLeft ? { x, y } : undefined });
  }

  private letGo(velocity?: Vector): void {
    clearTimeout(this.timer);
    if (this.hasTaken) this.send({ type: 'letGo', id: this.id, velocity });
  }

  private throwVelocity(timeMs: number): Vector {
    const { x, y } = guidedThrow(this.editor, this.trail.velocityAt(timeMs));
    const { width = 0, height = 0 } = this.editor.state.current.status?.settings.table ?? {};
    const fastest = FASTEST_THROW * Math.hypot(width, height);
    const speed = Math.hypot(x, y);
    return speed > fastest ? { x: (x * fastest) / speed, y: (y * fastest) / speed } : { x, y };
  }

  /** At the height of the sphere's centre, so that it stays under the pointer in perspective. */
  private pointOf({ clientX, clientY }: PointerEvent): Vector | null {
    return this.editor.view.tablePoint(clientX, clientY, this.sphere.radius);
  }

  private send(gesture: Gesture): void {
    this.editor.simulation.notify({ type: 'gesture', gesture });
  }
}
