import type { Gesture } from '../../document/commands/hands.ts';
import { middleOf } from '../../scene/parts.ts';
import type { Vector } from '../../scene/types.ts';
import type { PickedWall } from '../../view/walls/pick-wall.ts';
import type { Editor } from '../editor.ts';
import { GRAB_AFTER_MS, Press } from '../input/press.ts';
import { clickWall } from '../parts/walls.ts';

/** The time that the engine's hand needs to bring a piston across half the table. */
const SETTLING_MS = 1500;
/** Tells the worker that the hold was no click. A free piston keeps the velocity that it has. */
const PUT_DOWN: Vector = { x: 0, y: 0 };

/** One pointer's hold on one piston, from press to release. */
export class PistonGrip {
  readonly on = 'wall';
  readonly id: number;
  readonly press: Press;
  /** From the pointer to the piston's middle, in metres. */
  private readonly offset: Vector;
  private readonly timer: ReturnType<typeof setTimeout> | undefined;
  private hasTaken = false;

  constructor(
    private readonly editor: Editor,
    private readonly picked: PickedWall,
    event: PointerEvent,
  ) {
    this.id = picked.id;
    this.press = new Press(event);
    const middle = middleOf(picked.wall);
    this.offset = { x: middle.x - picked.point.x, y: middle.y - picked.point.y };
    // A locked one needs no hand to keep it still.
    if (!picked.wall.fixed) this.timer = setTimeout(() => this.take(), GRAB_AFTER_MS);
  }

  move(event: PointerEvent): void {
    const { editor, press, offset } = this;
    press.follow(event);
    const point = editor.view.tablePoint(event.clientX, event.clientY, this.picked.height);
    if (!point || !press.dragging) return;
    this.take();
    this.send({ type: 'move', id: this.id, to: { x: point.x + offset.x, y: point.y + offset.y } });
    editor.state.update({ hasDragged: true });
  }

  release(event: PointerEvent): void {
    const { editor, press } = this;
    if (press.hasMovedTo(event)) this.move(event);
    if (press.dragging && !editor.state.current.paused)
      editor.simulation.holdBack(press.lostMs(event, SETTLING_MS));
    this.letGo(press.isTap(event, GRAB_AFTER_MS) ? undefined : PUT_DOWN);
    if (!press.dragging) editor.report(clickWall(editor, this.picked.wall));
  }

  cancel(): void {
    this.letGo(this.press.dragging ? PUT_DOWN : undefined);
  }

  private take(): void {
    if (!this.hasTaken) this.send({ type: 'take', id: this.id });
    this.hasTaken = true;
  }

  private letGo(velocity?: Vector): void {
    clearTimeout(this.timer);
    if (this.hasTaken) this.send({ type: 'letGo', id: this.id, velocity });
  }

  private send(gesture: Gesture): void {
    this.editor.simulation.notify({ type: 'gesture', gesture: { ...gesture, on: this.on } });
  }
}
