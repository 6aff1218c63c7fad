import { setPart } from '../../document/commands/part-commands.ts';
import type { Editor } from '../../editor/editor.ts';
import { constrainPlace, speedPerMetre } from '../../editor/input/snapping.ts';
import type { MarkBoard } from '../../editor/marks/mark-board.ts';
import { offsetIn } from '../../editor/marks/obstacles.ts';
import { newestOnly, newStroke } from '../../editor/scenes/strokes.ts';
import { select } from '../../editor/state/selection.ts';
import { mayThrow } from '../../editor/state/state.ts';
import type { Vector } from '../../scene/types.ts';
import { distance, minus, normalized, plus, times } from '../../scene/vector.ts';
import type { ToolName } from '../../scene/view.ts';
import type { Disc } from '../../view/table-view.ts';
import { createHandle, type HandleDrag } from '../widgets.ts';
import { measuredIndices, type SeenSphere, seenSpheres } from './tags.ts';

/** CSS pixels. A handle keeps this far outside its sphere, so that the sphere can still be picked up. */
const CLEARANCE = 13;
/** CSS pixels across the part of a handle that shows. */
const RING_SIZE = 18;
/** CSS pixels. A tip dropped this near the centre means rest. */
const REST_RADIUS = 5;
/** On screen: where the handle of a sphere at rest waits, clear of its label and of a row of neighbours. */
const RESTING_DIRECTION: Vector = { x: 0, y: -1 };

/** With these tools, a ring would take presses that are meant for the table. */
const TOOLS_WITHOUT_RINGS: ToolName[] = ['spray', 'wall', 'zone', 'select', 'erase', 'link'];

/** Where the handle waits when the tip is on or near the sphere; null when it is clear. */
function parkedAt(disc: Disc, tip: Vector): Vector | null {
  const length = distance(tip, disc);
  const reach = disc.radius + CLEARANCE;
  if (length >= reach) return null;
  return plus(disc, length < 1 ? RESTING_DIRECTION : normalized(minus(tip, disc)), reach);
}

/** The spheres that have a ring, each with the tip of its arrow in client pixels. */
function ringedSpheres(editor: Editor): (SeenSphere & { tip: Vector; perMetre: number })[] {
  const { velocityPerMetre, momentumPerMetre } = editor.view.instruments.key;
  const { paused, tool } = editor.state.current;
  if (!paused || TOOLS_WITHOUT_RINGS.includes(tool) || !(velocityPerMetre || momentumPerMetre)) return [];
  return seenSpheres(editor, measuredIndices(editor)).flatMap((sphere) => {
    const { vx, vy, mass, radius } = sphere;
    const perMetre = speedPerMetre(editor, mass) ?? 1;
    const tip = editor.view.screenPoint(plus(sphere, { x: vx, y: vy }, 1 / perMetre), radius);
    return tip && mayThrow(editor.state.current, sphere.id) ? { ...sphere, tip, perMetre } : [];
  });
}

/** While paused, puts a ring on the tip of each arrow, which is dragged to set the velocity. */
export function showTipHandles(editor: Editor, layer: HTMLElement, marks: MarkBoard): void {
  const { state, view } = editor;
  const handles = new Map<number, HTMLElement>();
  let held: { id: number; isDragged: boolean } | null = null;
  const send = newestOnly(editor);
  state.watch(['scene'], () => (held = null));

  const take = (id: number, { clientX, clientY }: PointerEvent): HandleDrag | null => {
    const find = () => ringedSpheres(editor).find((sphere) => sphere.id === id);
    const taken = find();
    if (!taken || held) return null;
    const hold = { id, isDragged: false };
    const stroke = newStroke();
    held = hold;
    return {
      from: parkedAt(taken.disc, taken.tip) ? { x: clientX, y: clientY } : taken.tip,
      move(to) {
        const sphere = find();
        if (!sphere || held !== hold) return;
        hold.isDragged = true;
        select(state, 'spheres', id);
        const tip =
          distance(to, sphere.disc) < REST_RADIUS ? sphere : view.tablePoint(to.x, to.y, sphere.radius);
        if (!tip) return;
        const { x: vx, y: vy } = times(constrainPlace(editor, minus(tip, sphere)), sphere.perMetre);
        send(() => editor.scenes.edit([setPart('spheres', id, { vx, vy })], stroke));
      },
      end({ type }) {
        if (held !== hold) return;
        held = null;
        // A ring is for dragging, so a tap is for the sphere under it. A finger's slack would find a neighbour.
        if (type === 'pointerup' && !hold.isDragged)
          select(state, 'spheres', view.pick('spheres', clientX, clientY)?.id ?? id);
        marks.update();
      },
    };
  };

  marks.add(({ stage }) => {
    const pins = ringedSpheres(editor).map(({ id, disc, tip }) => {
      const isDragged = held?.id === id && held.isDragged;
      return { id, from: disc, to: isDragged ? tip : (parkedAt(disc, tip) ?? tip), margin: 2 };
    });
    for (const [id, handle] of handles) {
      if (pins.some((pin) => pin.id === id)) continue;
      // A handle that has gone hears of no release.
      if (held?.id === id) held = null;
      handles.delete(id);
      handle.remove();
    }
    for (const { id, to } of pins) {
      const handle =
        handles.get(id) ?? createHandle('tip', 'Drag to set the velocity', (event) => take(id, event));
      if (!handles.has(id)) layer.appendChild(handle).dataset.sphere = String(id);
      handles.set(id, handle);
      handle.style.translate = offsetIn(stage, to);
    }
    return {
      obstacles: pins.map(({ to }) => ({ ...to, width: RING_SIZE, height: RING_SIZE })),
      shunned: pins,
    };
  });
}
