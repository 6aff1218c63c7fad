import { selectionOf } from '../../document/parts/selection.ts';
import { byKind, KINDS, type Kind, NOUNS } from '../../scene/kinds.ts';
import { ZERO } from '../../scene/vector.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { PARTS, partAt } from '../parts/index.ts';
import { BrushStroke } from '../scenes/strokes.ts';
import { countsOf } from '../state/selection.ts';
import { capitalize, listOf } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo } from '../toolbox/tool.ts';

/** CSS pixels across. */
const SIZE = { usual: 28, min: 4, max: 200 };
const CHOICES: Record<string, Kind | 'all'> = {
  Everything: 'all',
  ...Object.fromEntries(KINDS.map((kind) => [capitalize(kind), kind])),
};

/** A click removes one part, and a rub all that it touches. */
class EraseTool implements Tool {
  private erases: Kind | 'all' = 'all';
  private size = SIZE.usual;

  constructor(private readonly editor: Editor) {}

  get height(): number {
    return this.editor.state.current.status?.census.typical.radius ?? 0;
  }

  begin(start: ToolPoint): Stroke {
    const edits = new BrushStroke(this.editor.scenes);
    // The picture shows erased parts for a moment longer, so their ids are kept.
    const erased = byKind(() => new Set<number>());
    // The part that was under the press may have moved on by the release.
    const pressed = partAt(start, this.kinds);
    let from = start.raw;
    const erase = (kind: Kind, ids: number[]): void => {
      const fresh = ids.filter((id) => !erased[kind].has(id));
      for (const id of fresh) erased[kind].add(id);
      if (fresh.length > 0) edits.add([{ type: 'remove', selection: { [kind]: fresh } }]);
    };
    const rub = (point: ToolPoint): void => {
      if (!point.isDrag) return;
      const sweep = { from, to: point.raw, radius: this.radiusAt(point) };
      from = point.raw;
      for (const kind of this.kinds) erase(kind, PARTS[kind].swept(this.editor.view, sweep));
    };
    return {
      height: this.height,
      move: rub,
      async commit(point) {
        rub(point);
        if (pressed && KINDS.every((kind) => erased[kind].size === 0)) erase(pressed.kind, [pressed.id]);
        await edits.finish();
        const amounts = countsOf(selectionOf(erased));
        return amounts.length > 0 ? `${listOf(amounts)} erased.` : 'There is nothing to erase there.';
      },
      cancel: () => edits.cancel(),
      draw: (sketch, point) => this.draw(sketch, point, point.isDrag ? null : pressed),
    };
  }

  draw(sketch: Sketch, point: ToolPoint | null, target = point && partAt(point, this.kinds)): void {
    if (point) sketch.circle(point.raw, this.radiusAt(point), 'guide', this.height);
    if (target) PARTS[target.kind].outline(sketch, this.editor.view, target.id, ZERO, 'danger');
  }

  describe(point: ToolPoint): string | undefined {
    const target = partAt(point, this.kinds);
    return target ? `Over ${NOUNS[target.kind]} ${target.id}.` : undefined;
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

export const ERASE_TOOL: ToolInfo = {
  name: 'erase',
  label: 'Erase',
  key: '8',
  icon: 'M8 19.5L3.8 15.3L14 5l6.5 6.5l-8 8zM8.5 10.5L15 17M12.5 19.5H20',
  hint: `Click or rub to erase ${listOf([...KINDS])}`,
  selectsNothing: true,
  create: (editor) => new EraseTool(editor),
};
