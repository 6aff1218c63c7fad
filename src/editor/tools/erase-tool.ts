import { distanceToPath, pointsAlong, type Sweep } from '../../document/placing/brush.ts';
import type { Kind } from '../../scene/kinds.ts';
import { KINDS } from '../../scene/kinds.ts';
import { reachOf } from '../../scene/parts.ts';
import { between, check } from '../../scene/schema.ts';
import type { Vector, ZoneState } from '../../scene/types.ts';
import { distanceToBar } from '../../view/walls/bars.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { formatAmount, listOf } from '../text/format.ts';
import type { Tool, ToolInfo } from '../toolbox/tool.ts';
import { BrushStroke } from './brush-stroke.ts';

/** CSS pixels across. */
const SIZE = { usual: 28, min: 4, max: 200 };
const MOST_SAMPLES = 500;
const CHOICES = { Everything: 'all', Spheres: 'spheres', Walls: 'walls', Zones: 'zones' } as const;

interface Thing {
  kind: Kind;
  id: number;
}

interface Rubbing {
  edits: BrushStroke;
  /** The picture shows them for a moment longer. */
  erased: Record<Kind, Set<number>>;
  from: Vector;
  /** What was under the press. It may have moved on by the release. */
  pressed: Thing | null;
}

function distanceToOutline(zone: ZoneState, { x, y }: Vector): number {
  if (zone.radius !== undefined) return Math.abs(Math.hypot(x - zone.x, y - zone.y) - zone.radius);
  const reach = reachOf(zone);
  const [outX, outY] = [Math.abs(x - zone.x) - reach.x, Math.abs(y - zone.y) - reach.y];
  return outX > 0 && outY > 0 ? Math.hypot(outX, outY) : Math.abs(Math.max(outX, outY));
}

/** A click removes one thing. A rub removes all that it touches, but a zone only at its edge, so that it can be emptied. */
export class EraseTool implements Tool {
  private erases: Kind | 'all' = 'all';
  private size = SIZE.usual;
  private point: ToolPoint | null = null;
  private target: Thing | null = null;
  private rubbing: Rubbing | null = null;

  constructor(private readonly editor: Editor) {}

  get height(): number {
    return this.editor.state.current.status?.census.typical.radius ?? 0;
  }

  /** Nothing here uses the snapped point. */
  snapsTo(): boolean {
    return false;
  }

  hover(point: ToolPoint | null): void {
    this.point = point;
    this.aimAt(point && this.thingAt(point));
  }

  begin(point: ToolPoint): void {
    this.hover(point);
    const erased = { spheres: new Set<number>(), walls: new Set<number>(), zones: new Set<number>() };
    this.rubbing = {
      edits: new BrushStroke(this.editor.scenes),
      erased,
      from: point.raw,
      pressed: this.target,
    };
  }

  move(point: ToolPoint): void {
    const { rubbing } = this;
    this.point = point;
    if (!rubbing || !point.isDrag) return;
    this.aimAt(null);
    const sweep = { from: rubbing.from, to: point.raw, radius: this.radiusAt(point) };
    rubbing.from = point.raw;
    for (const kind of KINDS) if (this.mayErase(kind)) this.erase(kind, this.touched(kind, sweep));
  }

  async commit(point: ToolPoint): Promise<string | undefined> {
    const { rubbing } = this;
    if (!rubbing) return undefined;
    this.move(point);
    const { edits, erased, pressed } = rubbing;
    if (pressed && KINDS.every((kind) => erased[kind].size === 0)) this.erase(pressed.kind, [pressed.id]);
    this.rubbing = null;
    await edits.finish();
    const amounts = KINDS.filter((kind) => erased[kind].size > 0).map((kind) =>
      formatAmount(erased[kind].size, kind.slice(0, -1)),
    );
    return amounts.length > 0 ? `${listOf(amounts)} erased.` : 'There is nothing to erase there.';
  }

  cancel(): Promise<void> | undefined {
    const edits = this.rubbing?.edits;
    this.rubbing = null;
    return edits?.cancel();
  }

  draw(sketch: Sketch): void {
    const { point, target } = this;
    const { view } = this.editor;
    if (point) sketch.circle(point.raw, this.radiusAt(point), 'guide', this.height);
    const { spheres } = view;
    const index = target?.kind === 'spheres' ? spheres.indexOf(target.id) : -1;
    if (index >= 0)
      sketch.sphere({ x: spheres.x(index), y: spheres.y(index) }, spheres.radius[index], 'danger');
    const zone = target?.kind === 'zones' && view.zones.list.find(({ id }) => id === target.id);
    if (!zone) return;
    const { x, y } = reachOf(zone);
    if (zone.radius !== undefined) sketch.circle(zone, zone.radius, 'danger');
    else sketch.rectangle({ x: zone.x - x, y: zone.y - y }, { x: zone.x + x, y: zone.y + y }, 'danger');
  }

  describe(): string | undefined {
    return this.target ? `Over ${this.target.kind.slice(0, -1)} ${this.target.id}.` : undefined;
  }

  addOptions(folder: Controls): void {
    folder.choice<Kind | 'all'>('Erases', CHOICES, {
      read: () => this.erases,
      write: (kind) => (this.erases = kind),
    });
    folder.number('Size (pixels)', {
      slider: [SIZE.min, SIZE.max],
      whole: true,
      read: () => this.size,
      write: async (size) => (this.size = check(between(SIZE.min, SIZE.max), size, 'Size (pixels)')),
    });
  }

  private mayErase(kind: Kind): boolean {
    return this.erases === 'all' || this.erases === kind;
  }

  private radiusAt({ metresPerPixel }: ToolPoint): number {
    return (this.size * metresPerPixel) / 2;
  }

  private thingAt(point: ToolPoint): Thing | null {
    const lookUp = { spheres: point.sphere, walls: point.wall, zones: point.zone };
    for (const kind of KINDS) {
      const found = this.mayErase(kind) && lookUp[kind]();
      if (found) return { kind, id: found.id };
    }
    return null;
  }

  private aimAt(target: Thing | null): void {
    this.target = target;
    this.editor.view.highlight('walls', { hovered: target?.kind === 'walls' ? target.id : null });
  }

  private touched(kind: Kind, sweep: Sweep): number[] {
    const { view } = this.editor;
    const { spheres } = view;
    if (kind === 'spheres') {
      const isTouched = (_: number, at: number): boolean =>
        distanceToPath(sweep, spheres.x(at), spheres.y(at)) < sweep.radius + spheres.radius[at];
      return [...spheres.ids.subarray(0, spheres.count).filter(isTouched)];
    }
    const points = pointsAlong(sweep, MOST_SAMPLES);
    const meets = (distanceTo: (point: Vector) => number): boolean =>
      points.some((point) => distanceTo(point) < sweep.radius);
    if (kind === 'zones')
      return view.zones.list
        .filter((zone) => meets((point) => distanceToOutline(zone, point)))
        .map(({ id }) => id);
    return [...view.walls.still, ...view.walls.sliding]
      .filter(({ bars }) => bars.some((bar) => meets((point) => distanceToBar(bar, point))))
      .map(({ wall }) => wall.id);
  }

  private erase(kind: Kind, ids: number[]): void {
    if (!this.rubbing) return;
    const { edits, erased } = this.rubbing;
    const fresh = ids.filter((id) => !erased[kind].has(id));
    for (const id of fresh) erased[kind].add(id);
    if (fresh.length > 0) edits.add([{ type: 'remove', selection: { [kind]: fresh } }]);
  }
}

export const ERASE_TOOL: ToolInfo = {
  name: 'erase',
  label: 'Erase',
  key: '8',
  icon: 'M8 19.5L3.8 15.3L14 5l6.5 6.5l-8 8zM8.5 10.5L15 17M12.5 19.5H20',
  hint: 'Click or rub to erase spheres, walls and zones',
  selectsNothing: true,
  create: (editor) => new EraseTool(editor),
};
