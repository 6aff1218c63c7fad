import { selectionOf } from '../../document/parts/selection.ts';
import type { Kind } from '../../scene/kinds.ts';
import { byKind, KINDS, NOUNS } from '../../scene/kinds.ts';
import type { Vector } from '../../scene/types.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { PARTS, type PartHit, partAt } from '../parts/index.ts';
import { BrushStroke } from '../scenes/strokes.ts';
import { countsOf } from '../state/selection.ts';
import { capitalize, listOf } from '../text/format.ts';
import type { Tool, ToolInfo } from '../toolbox/tool.ts';

/** CSS pixels across. */
const SIZE = { usual: 28, min: 4, max: 200 };
const CHOICES: Record<string, Kind | 'all'> = {
  Everything: 'all',
  ...Object.fromEntries(KINDS.map((kind) => [capitalize(kind), kind])),
};

interface Rubbing {
  edits: BrushStroke;
  /** The picture shows erased parts for a moment longer, so their ids are kept. */
  erased: Record<Kind, Set<number>>;
  from: Vector;
  /** What was under the press. It may have moved on by the release. */
  pressed: PartHit | null;
}

/** A click removes one part, and a rub all that it touches. */
export class EraseTool implements Tool {
  private erases: Kind | 'all' = 'all';
  private size = SIZE.usual;
  private point: ToolPoint | null = null;
  private target: PartHit | null = null;
  private rubbing: Rubbing | null = null;

  constructor(private readonly editor: Editor) {}

  get height(): number {
    return this.editor.state.current.status?.census.typical.radius ?? 0;
  }

  /** The eraser has no use for the snapped point. */
  snapsTo(): boolean {
    return false;
  }

  hover(point: ToolPoint | null): void {
    this.point = point;
    this.target = point && partAt(point, this.kinds);
  }

  begin(point: ToolPoint): void {
    this.hover(point);
    this.rubbing = {
      edits: new BrushStroke(this.editor.scenes),
      erased: byKind(() => new Set()),
      from: point.raw,
      pressed: this.target,
    };
  }

  move(point: ToolPoint): void {
    const { rubbing } = this;
    this.point = point;
    if (!rubbing || !point.isDrag) return;
    this.target = null;
    const sweep = { from: rubbing.from, to: point.raw, radius: this.radiusAt(point) };
    rubbing.from = point.raw;
    for (const kind of this.kinds) erase(rubbing, kind, PARTS[kind].swept(this.editor.view, sweep));
  }

  async commit(point: ToolPoint): Promise<string | undefined> {
    const { rubbing } = this;
    if (!rubbing) return undefined;
    this.move(point);
    const { edits, erased, pressed } = rubbing;
    if (pressed && KINDS.every((kind) => erased[kind].size === 0)) erase(rubbing, pressed.kind, [pressed.id]);
    this.rubbing = null;
    await edits.finish();
    const amounts = countsOf(selectionOf(erased));
    return amounts.length > 0 ? `${listOf(amounts)} erased.` : 'There is nothing to erase there.';
  }

  cancel(): Promise<void> | undefined {
    const edits = this.rubbing?.edits;
    this.rubbing = null;
    return edits?.cancel();
  }

  draw(sketch: Sketch): void {
    const { point, target } = this;
    if (point) sketch.circle(point.raw, this.radiusAt(point), 'guide', this.height);
    if (target) PARTS[target.kind].outline(sketch, this.editor.view, target.id, { x: 0, y: 0 }, 'danger');
  }

  describe(): string | undefined {
    return this.target ? `Over ${NOUNS[this.target.kind]} ${this.target.id}.` : undefined;
  }

  addOptions(folder: Controls): void {
    folder.choice<Kind | 'all'>('Erases', CHOICES, {
      read: () => this.erases,
      write: (kind) => (this.erases = kind),
    });
    folder.number('Size (pixels)', {
      slider: [SIZE.min, SIZE.max],
      limits: SIZE,
      whole: true,
      read: () => this.size,
      write: (size: number) => (this.size = size),
    });
  }

  private get kinds(): readonly Kind[] {
    return this.erases === 'all' ? KINDS : [this.erases];
  }

  private radiusAt({ metresPerPixel }: ToolPoint): number {
    return (this.size * metresPerPixel) / 2;
  }
}

function erase({ edits, erased }: Rubbing, kind: Kind, ids: number[]): void {
  const fresh = ids.filter((id) => !erased[kind].has(id));
  for (const id of fresh) erased[kind].add(id);
  if (fresh.length > 0) edits.add([{ type: 'remove', selection: { [kind]: fresh } }]);
}

export const ERASE_TOOL: ToolInfo = {
  name: 'erase',
  label: 'Erase',
  key: '8',
  icon: 'M8 19.5L3.8 15.3L14 5l6.5 6.5l-8 8zM8.5 10.5L15 17M12.5 19.5H20',
  hint: `Click or rub to erase ${listOf([...KINDS])}`,
  selectsNothing: true,
  create: (editor) => new EraseTool(editor),
};
