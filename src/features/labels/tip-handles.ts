import { setPart } from '../../document/commands/part-commands.ts';
import type { Editor } from '../../editor/editor.ts';
import { Press } from '../../editor/input/press.ts';
import { constrainPlace, speedPerMetre } from '../../editor/input/snapping.ts';
import type { MarkContext, Marks } from '../../editor/marks/mark-board.ts';
import { offsetIn } from '../../editor/marks/obstacles.ts';
import { newStroke } from '../../editor/scenes/strokes.ts';
import { select } from '../../editor/state/selection.ts';
import { element } from '../../editor/widgets/dom.ts';
import type { Vector } from '../../scene/types.ts';
import { plus } from '../../scene/vector.ts';
import type { ToolName } from '../../scene/view.ts';
import { measuredIndices, type SeenSphere, seenSpheres } from './tag-subjects.ts';

/** CSS pixels. A handle keeps this far outside its sphere, so that the sphere can still be picked up. */
const CLEARANCE = 13;
/** CSS pixels across the part of a handle that shows. */
const RING_SIZE = 18;
/** CSS pixels. A tip dropped this near the centre means rest. */
const REST_RADIUS = 5;
/** On screen: where the handle of a sphere at rest waits, clear of its label and of a row of neighbours. */
const RESTING_DIRECTION: Vector = { x: 0, y: -1 };

/** With these tools, a ring would take presses that are meant for the table. */
const TOOLS_WITHOUT_RINGS: ToolName[] = ['spray', 'wall', 'zone', 'select', 'erase'];

interface Drag {
  id: number;
  press: Press;
  stroke: number;
  /** From the pointer to the tip, in CSS pixels. */
  offset: Vector;
}

/** While paused, a ring on the tip of each arrow, which is dragged to set the velocity. */
export class TipHandles {
  private readonly handles = new Map<number, HTMLElement>();
  private drag: Drag | null = null;
  private sending = false;
  private unsent: { id: number; stroke: number; velocity: Vector } | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly layer: HTMLElement,
    private readonly redraw: () => void,
  ) {
    editor.state.watch(['scene'], () => {
      this.drag = this.unsent = null;
    });
  }

  /** Returns where the rings are, and the arrows that lead to them. */
  update({ stage }: MarkContext): Marks {
    const pins = this.spheres().flatMap((sphere) => {
      const tip = this.tipOf(sphere);
      if (!tip) return [];
      const held = this.drag?.id === sphere.id && this.drag.press.dragging;
      return { id: sphere.id, from: sphere.disc, at: held ? tip : (parkedAt(sphere, tip) ?? tip) };
    });
    // A handle that has gone hears of no release.
    if (!pins.some(({ id }) => id === this.drag?.id)) this.drag = null;
    for (const [id, handle] of this.handles) {
      if (pins.some((pin) => pin.id === id)) continue;
      handle.remove();
      this.handles.delete(id);
    }
    for (const { id, at } of pins) {
      const handle = this.handles.get(id) ?? this.layer.appendChild(this.createHandle(id));
      this.handles.set(id, handle);
      handle.style.translate = offsetIn(stage, at);
    }
    return {
      obstacles: pins.map(({ at }) => ({ ...at, width: RING_SIZE, height: RING_SIZE })),
      shunned: pins.map(({ from, at }) => ({ from, to: at, margin: 2 })),
    };
  }

  private spheres(): SeenSphere[] {
    const { velocityPerMetre, momentumPerMetre } = this.editor.view.instruments.key;
    const { paused, tool } = this.editor.state.current;
    return paused && !TOOLS_WITHOUT_RINGS.includes(tool) && (velocityPerMetre || momentumPerMetre)
      ? seenSpheres(this.editor, measuredIndices(this.editor))
      : [];
  }

  private tipOf(sphere: SeenSphere): Vector | null {
    const perMetre = speedPerMetre(this.editor, sphere.mass) ?? 1;
    return this.editor.view.screenPoint(
      plus(sphere, { x: sphere.vx, y: sphere.vy }, 1 / perMetre),
      sphere.radius,
    );
  }

  private createHandle(id: number): HTMLElement {
    const handle = element('div', 'tip');
    handle.title = 'Drag to set the velocity';
    handle.dataset.sphere = String(id);
    handle.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || this.drag) return;
      if (event.isTrusted) handle.setPointerCapture(event.pointerId);
      this.begin(id, event);
    });
    handle.addEventListener('pointermove', (event) => this.move(event));
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      handle.addEventListener(type, (event) => this.end(event));
    }
    return handle;
  }

  private begin(id: number, event: PointerEvent): void {
    const sphere = this.spheres().find((each) => each.id === id);
    const tip = sphere && this.tipOf(sphere);
    if (!sphere || !tip) return;
    const offset = parkedAt(sphere, tip)
      ? { x: 0, y: 0 }
      : { x: tip.x - event.clientX, y: tip.y - event.clientY };
    this.drag = { id, press: new Press(event), stroke: newStroke(), offset };
  }

  private move(event: PointerEvent): void {
    const { editor, drag } = this;
    if (drag?.press.start.pointerId !== event.pointerId) return;
    drag.press.follow(event);
    const sphere = this.spheres().find(({ id }) => id === drag.id);
    if (!sphere || !drag.press.dragging) return;
    select(editor.state, 'spheres', drag.id);
    const [x, y] = [event.clientX + drag.offset.x, event.clientY + drag.offset.y];
    const atRest = Math.hypot(x - sphere.disc.x, y - sphere.disc.y) < REST_RADIUS;
    const tip = atRest ? sphere : editor.view.tablePoint(x, y, sphere.radius);
    if (!tip) return;
    const arrow = constrainPlace(editor, { x: tip.x - sphere.x, y: tip.y - sphere.y });
    const perMetre = speedPerMetre(this.editor, sphere.mass) ?? 1;
    this.unsent = {
      id: sphere.id,
      stroke: drag.stroke,
      velocity: { x: arrow.x * perMetre, y: arrow.y * perMetre },
    };
    this.send();
  }

  private end(event: PointerEvent): void {
    const { editor, drag } = this;
    if (drag?.press.start.pointerId !== event.pointerId) return;
    this.drag = null;
    if (event.type === 'pointerup' && !drag.press.dragging) {
      // A ring is for dragging, so a tap is for the sphere under it. A finger's slack would find a neighbour.
      const { clientX, clientY } = drag.press.start;
      select(editor.state, 'spheres', editor.view.pick('spheres', clientX, clientY)?.id ?? drag.id);
    }
    this.redraw();
  }

  /** A pointer can outrun a large scene: while one change is under way, only the newest waits. */
  private async send(): Promise<void> {
    if (this.sending) return;
    this.sending = true;
    while (this.unsent) {
      const { id, stroke, velocity } = this.unsent;
      this.unsent = null;
      const changes = { vx: velocity.x, vy: velocity.y };
      await this.editor.report(this.editor.scenes.edit([setPart('spheres', id, changes)], stroke));
    }
    this.sending = false;
  }
}

/** Where the handle waits when the tip is on or near the sphere; null when it is clear. */
function parkedAt({ disc }: SeenSphere, tip: Vector): Vector | null {
  const [dx, dy] = [tip.x - disc.x, tip.y - disc.y];
  const length = Math.hypot(dx, dy);
  const reach = disc.radius + CLEARANCE;
  if (length >= reach) return null;
  const { x, y } = length < 1 ? RESTING_DIRECTION : { x: dx / length, y: dy / length };
  return { x: disc.x + x * reach, y: disc.y + y * reach };
}
