import type { Selection } from '../../document/parts/selection.ts';
import { keepOnTable, stepped } from '../../document/placing/points.ts';
import type { Vector } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import { guidedPlace } from '../input/snapping.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { drawPreview } from '../parts/previews.ts';
import { endOf, lineBetween } from '../parts/wall-shapes.ts';
import { selectedId } from '../state/selection.ts';
import { formatNumber } from '../text/format.ts';

/** Of more things of one kind than this, an even sample is outlined. */
const MOST_OUTLINED = 200;
/** The digits that a drawn position is good for. */
const DRAWN_DIGITS = 7;

function sampleOf(ids: readonly number[]): number[] {
  const every = Math.ceil(ids.length / MOST_OUTLINED);
  return Array.from({ length: Math.ceil(ids.length / every) || 0 }, (_, at) => ids[at * every]);
}

/** One drag of the selection. An outline follows the pointer, and the things move when it is let go. */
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
      await selected.place(keepOnTable(goal, { radius: 0, fixed: true }, status.settings.table));
    else if (by.x !== 0 || by.y !== 0) await selected.move(by);
    state.update({ hasDragged: true });
    return `Moved by ${said}.`;
  }

  describe(): string {
    const { x, y } = this.by();
    return `${formatNumber(x)}, ${formatNumber(y)} m`;
  }

  draw(sketch: Sketch, selection: Selection): void {
    const { view } = this.editor;
    const { spheres } = view;
    const by = this.by();
    const moved = ({ x, y }: Vector): Vector => ({ x: x + by.x, y: y + by.y });
    for (const id of sampleOf(selection.spheres)) {
      const index = spheres.indexOf(id);
      if (index >= 0)
        sketch.sphere(moved({ x: spheres.x(index), y: spheres.y(index) }), spheres.radius[index]);
    }
    const walls = sampleOf(selection.walls)
      .flatMap((id) => view.walls.wall(id) ?? [])
      .map((wall) => ({ ...wall, ...lineBetween(moved(endOf(wall, 1)), moved(endOf(wall, 2))) }));
    const at = this.point;
    drawPreview(sketch, { walls, text: this.describe(), at });
    const zoneIds = new Set(sampleOf(selection.zones));
    for (const zone of view.zones.list)
      if (zoneIds.has(zone.id)) drawPreview(sketch, { zone: { ...zone, ...moved(zone) }, text: '', at });
  }

  private heldAt(): Vector | null {
    const { spheres } = this.editor.view;
    const index = spheres.indexOf(this.heldId ?? -1);
    const tidy = (value: number): number => Number(value.toPrecision(DRAWN_DIGITS));
    return index < 0 ? null : { x: tidy(spheres.x(index)), y: tidy(spheres.y(index)) };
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
