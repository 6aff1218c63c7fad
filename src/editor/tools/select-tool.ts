import {
  joined,
  NOTHING_SELECTED,
  type Selection,
  selectionOf,
  sizeOf,
  without,
} from '../../document/parts/selection.ts';
import { stepped } from '../../document/placing/points.ts';
import { KINDS } from '../../scene/kinds.ts';
import type { Vector } from '../../scene/types.ts';
import { minus } from '../../scene/vector.ts';
import type { Editor } from '../editor.ts';
import { constrainPlace, ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { boxed, PARTS, partAt } from '../parts/index.ts';
import { swingOf } from '../parts/links.ts';
import type { Handle } from '../parts/part-kind.ts';
import { drawnCentre } from '../parts/spheres.ts';
import { describeSelection, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber, formatPolar } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo } from '../toolbox/tool.ts';

/** Of more parts of one kind than this, an even sample is outlined. */
const MOST_OUTLINED = 200;
/** The digits that a drawn position is good for. */
const DRAWN_DIGITS = 7;

function sampleOf(ids: readonly number[]): number[] {
  const every = Math.ceil(ids.length / MOST_OUTLINED);
  return Array.from({ length: Math.ceil(ids.length / every) || 0 }, (_, at) => ids[at * every]);
}

function isWithin(part: Selection, selection: Selection): boolean {
  return sizeOf(part) > 0 && sizeOf(without(part, selection)) === 0;
}

/**
 * Drags the selection by the part that was `pressed`. An outline follows the pointer, and the parts move when it is
 * let go. A sphere that was pressed lands at the pointer, wherever it has rolled meanwhile.
 */
function carry(editor: Editor, start: ToolPoint, pressed: Selection): Stroke {
  const { view, state, selected } = editor;
  const [heldId = -1] = pressed.spheres;
  let needsSelecting = !isWithin(pressed, selected.selection);
  const walls = new Set((needsSelecting ? pressed : selected.selection).walls);
  const heldAt = (): Vector | null => {
    const centre = drawnCentre(view, heldId);
    const round = (value: number): number => Number(value.toPrecision(DRAWN_DIGITS));
    return centre && { x: round(centre.x), y: round(centre.y) };
  };
  const pressedAt = heldAt();
  /** Where the pressed sphere is to go, if there is any, and how far the selection moves. */
  const planFor = (
    point: ToolPoint,
  ): { goal: Vector | null; by: Vector; text: string; hasSwung: boolean } => {
    const travel = stepped(point, start, -1);
    const wanted = pressedAt && constrainPlace(editor, stepped(pressedAt, travel, 1));
    const isAlone = selectedId(state.current, 'spheres') === heldId;
    const swing = wanted && isAlone ? swingOf(view, heldId, wanted) : null;
    const goal = swing?.place ?? wanted;
    const now = heldAt();
    const by = goal && now ? stepped(goal, now, -1) : travel;
    const text = swing
      ? formatPolar(minus(swing.place, swing.end), 'm')
      : `${formatNumber(by.x)}, ${formatNumber(by.y)} m`;
    return { goal, by, text, hasSwung: swing !== null };
  };
  return {
    move() {
      if (needsSelecting) state.update({ selection: pressed });
      needsSelecting = false;
    },
    async commit(point) {
      const { goal, by, text, hasSwung } = planFor(point);
      const { status } = state.current;
      if (goal && status && selectedId(state.current, 'spheres') === heldId)
        await selected.place(ontoTable(goal, status.settings.table));
      else if (by.x !== 0 || by.y !== 0) await selected.move(by);
      state.update({ hasDragged: true });
      return `${hasSwung ? 'Swung to' : 'Moved by'} ${text}.`;
    },
    draw(sketch, point) {
      const { by, text } = planFor(point);
      for (const kind of KINDS)
        for (const id of sampleOf(selected.selection[kind]))
          PARTS[kind].outline(sketch, view, id, by, 'body');
      sketch.label(point, text);
    },
    snapsTo: ({ id }) => !walls.has(id),
    describe: (point) => planFor(point).text,
  };
}

/** Selects what is in a box, or `adds` that to the selection. */
function box({ view, state }: Editor, start: ToolPoint, adds: boolean): Stroke {
  const outcome = (point: ToolPoint): Selection => {
    const inBox = boxed(view, start.raw, point.raw);
    return adds ? joined(state.current.selection, inBox) : inBox;
  };
  return {
    move: (point) => view.setSelection(outcome(point)),
    commit: (point) => state.update({ selection: outcome(point) }),
    draw: (sketch, point) => sketch.rectangle(start.raw, point.raw, 'guide'),
    describe: (point) => describeSelection(outcome(point)) || 'Nothing in the box',
  };
}

/** Selects by click or box, and moves what is selected. */
class SelectTool implements Tool {
  constructor(private readonly editor: Editor) {}

  handles(): Handle[] {
    const { editor } = this;
    return KINDS.flatMap((kind) => {
      const id = selectedId(editor.state.current, kind);
      return id === null ? [] : PARTS[kind].handles(editor, id);
    });
  }

  hover(point: ToolPoint | null): void {
    const hit = point && partAt(point);
    for (const kind of KINDS)
      this.editor.view.highlight(kind, { hovered: hit?.kind === kind ? hit.id : null });
  }

  begin(start: ToolPoint): Stroke {
    const { view, state, selected } = this.editor;
    const hit = partAt(start);
    const pressed = hit ? selectionOf({ [hit.kind]: [hit.id] }) : NOTHING_SELECTED;
    const adds = start.shift || selected.isAdding;
    const carries = isWithin(pressed, selected.selection) ? !start.shift : hit?.isEasyToDrag && !adds;
    const drag = carries ? carry(this.editor, start, pressed) : box(this.editor, start, adds);
    const click = (): void => {
      const toggle = isWithin(pressed, selected.selection) ? without : joined;
      state.update({ selection: adds ? toggle(selected.selection, pressed) : pressed });
    };
    const endPreview = (): void => view.setSelection(selected.selection);
    return {
      move: (point) => point.isDrag && drag.move?.(point),
      commit(point) {
        if (point.isDrag) drag.move?.(point);
        endPreview();
        return point.isDrag ? drag.commit(point) : click();
      },
      cancel: endPreview,
      draw: (sketch, point) => point.isDrag && drag.draw(sketch, point),
      snapsTo: drag.snapsTo,
      describe: (point) => (point.isDrag ? drag.describe?.(point) : undefined),
    };
  }

  hint({ selection }: EditorState): string | undefined {
    return sizeOf(selection) > 0 ? 'Drag to move; the panel copies, deletes and edits' : undefined;
  }
}

export const SELECT_TOOL: ToolInfo = {
  name: 'select',
  label: 'Select',
  key: '7',
  icon: 'M4 7V4h3M10.5 4h3M17 4h3v3M4 10.5v3M4 17v3h3M11 11l10 3.8-4.4 1.8-1.8 4.4z',
  hint: 'Click, or drag a box; Shift adds',
  create: (editor) => new SelectTool(editor),
};
