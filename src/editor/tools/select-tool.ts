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
import type { Vector, WallState } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import { constrainPlace, ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { boxed, PARTS, partAt } from '../parts/index.ts';
import type { Handle } from '../parts/part-kind.ts';
import { drawnCentre } from '../parts/spheres.ts';
import { describeSelection, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';
import type { Tool, ToolInfo } from '../toolbox/tool.ts';

/** Of more parts of one kind than this, an even sample is outlined. */
const MOST_OUTLINED = 200;
/** The digits that a drawn position is good for. */
const DRAWN_DIGITS = 7;

function sampleOf(ids: readonly number[]): number[] {
  const every = Math.ceil(ids.length / MOST_OUTLINED);
  return Array.from({ length: Math.ceil(ids.length / every) || 0 }, (_, at) => ids[at * every]);
}

/** One drag of the selection. An outline follows the pointer, and the parts move when it is let go. */
class Carrying {
  private point: ToolPoint;
  private readonly pressedAt: Vector | null;

  /** `heldId` is the sphere that was pressed, if one was. That sphere lands at the pointer, wherever it has rolled meanwhile. */
  constructor(
    private readonly editor: Editor,
    private readonly start: ToolPoint,
    private readonly heldId: number | null,
  ) {
    this.point = start;
    this.pressedAt = this.heldAt();
  }

  follow(point: ToolPoint): void {
    this.point = point;
  }

  async drop(): Promise<string> {
    const { selected, state } = this.editor;
    const [goal, by, said] = [this.goal(), this.by(), this.describe()];
    const { status } = state.current;
    if (goal && status && selectedId(state.current, 'spheres') === this.heldId)
      await selected.place(ontoTable(goal, status.settings.table));
    else if (by.x !== 0 || by.y !== 0) await selected.move(by);
    state.update({ hasDragged: true });
    return `Moved by ${said}.`;
  }

  describe(): string {
    const { x, y } = this.by();
    return `${formatNumber(x)}, ${formatNumber(y)} m`;
  }

  draw(sketch: Sketch, selection: Selection): void {
    const by = this.by();
    for (const kind of KINDS)
      for (const id of sampleOf(selection[kind]))
        PARTS[kind].outline(sketch, this.editor.view, id, by, 'body');
    sketch.label(this.point, this.describe());
  }

  private heldAt(): Vector | null {
    const centre = drawnCentre(this.editor.view, this.heldId ?? -1);
    const round = (value: number): number => Number(value.toPrecision(DRAWN_DIGITS));
    return centre && { x: round(centre.x), y: round(centre.y) };
  }

  private get travel(): Vector {
    return stepped(this.point, this.start, -1);
  }

  /** Where the sphere that was pressed is to go. */
  private goal(): Vector | null {
    return this.pressedAt && constrainPlace(this.editor, stepped(this.pressedAt, this.travel, 1));
  }

  private by(): Vector {
    const [goal, now] = [this.goal(), this.heldAt()];
    return goal && now ? stepped(goal, now, -1) : this.travel;
  }
}

interface Selecting {
  start: ToolPoint;
  point: ToolPoint;
  /** The one part that was pressed, or nothing. */
  pressed: Selection;
  adds: boolean;
  /** Null if a drag makes a box. */
  carrying: Carrying | null;
}

function isWithin(part: Selection, selection: Selection): boolean {
  return sizeOf(part) > 0 && sizeOf(without(part, selection)) === 0;
}

/** Selects by click or box, and moves what is selected. */
export class SelectTool implements Tool {
  private stroke: Selecting | null = null;
  /** The walls that are on the move, whose ends nothing snaps to. */
  private carriedWalls: ReadonlySet<number> = new Set();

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

  begin(start: ToolPoint): void {
    const { editor } = this;
    const hit = partAt(start);
    const pressed = hit ? selectionOf({ [hit.kind]: [hit.id] }) : NOTHING_SELECTED;
    const adds = start.shift || editor.selected.isAdding;
    const isSelected = isWithin(pressed, editor.selected.selection);
    const carries = isSelected ? !start.shift : hit?.isEasyToDrag && !adds;
    const carrying = carries ? new Carrying(editor, start, pressed.spheres[0] ?? null) : null;
    this.stroke = { start, point: start, pressed, adds, carrying };
    this.carriedWalls = new Set(carries ? (isSelected ? editor.selected.selection : pressed).walls : []);
  }

  move(point: ToolPoint): void {
    const { editor, stroke } = this;
    if (!stroke) return;
    const begins = point.isDrag && !stroke.point.isDrag;
    stroke.point = point;
    stroke.carrying?.follow(point);
    if (!point.isDrag) return;
    if (!stroke.carrying) editor.view.setSelection(this.afterBox(stroke));
    else if (begins && !isWithin(stroke.pressed, editor.selected.selection))
      editor.state.update({ selection: stroke.pressed });
  }

  commit(point: ToolPoint): Promise<string> | undefined {
    this.move(point);
    const { editor, stroke } = this;
    this.cancel();
    if (!stroke) return undefined;
    if (point.isDrag && stroke.carrying) return stroke.carrying.drop();
    editor.state.update({ selection: point.isDrag ? this.afterBox(stroke) : this.afterClick(stroke) });
    return undefined;
  }

  cancel(): void {
    this.stroke = null;
    this.carriedWalls = new Set();
    this.editor.view.setSelection(this.editor.selected.selection);
  }

  draw(sketch: Sketch): void {
    const { stroke } = this;
    if (!stroke?.point.isDrag) return;
    if (stroke.carrying) stroke.carrying.draw(sketch, this.editor.selected.selection);
    else sketch.rectangle(stroke.start.raw, stroke.point.raw, 'guide');
  }

  snapsTo({ id }: WallState): boolean {
    return !this.carriedWalls.has(id);
  }

  hint({ selection }: EditorState): string | undefined {
    return sizeOf(selection) > 0 ? 'Drag to move; the panel copies, deletes and edits' : undefined;
  }

  describe(): string | undefined {
    const { stroke } = this;
    if (!stroke?.point.isDrag) return undefined;
    return stroke.carrying?.describe() ?? (describeSelection(this.afterBox(stroke)) || 'Nothing in the box');
  }

  private afterClick({ pressed, adds }: Selecting): Selection {
    const { selection } = this.editor.selected;
    if (!adds) return pressed;
    return isWithin(pressed, selection) ? without(selection, pressed) : joined(selection, pressed);
  }

  private afterBox({ start, point, adds }: Selecting): Selection {
    const { view, selected } = this.editor;
    const inBox = boxed(view, start.raw, point.raw);
    return adds ? joined(selected.selection, inBox) : inBox;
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
