import type { Selection } from '../../document/parts/selection.ts';
import { stepped } from '../../document/placing/points.ts';
import { KINDS } from '../../scene/kinds.ts';
import type { Vector } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import { guidedPlace, ontoTable } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { PARTS } from '../parts/index.ts';
import { drawnCentre } from '../parts/spheres.ts';
import { selectedId } from '../state/selection.ts';
import { formatNumber } from '../text/format.ts';

/** Of more parts of one kind than this, an even sample is outlined. */
const MOST_OUTLINED = 200;
/** The digits that a drawn position is good for. */
const DRAWN_DIGITS = 7;

function sampleOf(ids: readonly number[]): number[] {
  const every = Math.ceil(ids.length / MOST_OUTLINED);
  return Array.from({ length: Math.ceil(ids.length / every) || 0 }, (_, at) => ids[at * every]);
}

/** One drag of the selection. An outline follows the pointer, and the parts move when it is let go. */
export class Carrying {
  private point: ToolPoint;
  private readonly pressedAt: Vector | null;

  /** `heldId` is the sphere that was pressed, if one was. It lands at the pointer, wherever it has rolled meanwhile. */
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
    return this.pressedAt && guidedPlace(this.editor, stepped(this.pressedAt, this.travel, 1));
  }

  private by(): Vector {
    const [goal, now] = [this.goal(), this.heldAt()];
    return goal && now ? stepped(goal, now, -1) : this.travel;
  }
}
