import { addPart } from '../../document/commands/part-commands.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { readColor } from '../../scene/colors.ts';
import { FIELDS } from '../../scene/kinds.ts';
import type { SourceSphere, Vector, Zone, ZoneChanges } from '../../scene/types.ts';
import { validateZone } from '../../scene/zones.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import { onePart, PartFields } from '../fields/part-fields.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { addEditButton } from '../panel/parts-folder.ts';
import { addZoneTraits, ZONE_KINDS } from '../panel/zones.ts';
import type { Handle } from '../parts/part-kind.ts';
import { usualRadius, usualSource } from '../parts/zone-defaults.ts';
import { EDGES, type Outline, outlineBetween, type Shape, shapeOf, sizeOf } from '../parts/zone-shapes.ts';
import { drawnZoneHandles, drawZone, isTooThin, measureZone } from '../parts/zones.ts';
import { tell } from '../state/core.ts';
import { select, selectedId } from '../state/selection.ts';
import { capitalize } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo, Variants } from '../toolbox/tool.ts';

const TOO_THIN = 'A zone needs a width and a height on the table: drag from one corner to the opposite one.';

/** Draws a zone by a drag, or places one of a usual size by a click. The last zone is selected. */
export class ZoneTool implements Tool {
  readonly variants: Variants = {
    names: Object.keys(ZONE_KINDS),
    read: () => capitalize(this.kind),
    choose: (name) => (this.kind = ZONE_KINDS[name as keyof typeof ZONE_KINDS]),
  };
  private kind: Zone['kind'] = 'source';
  /** The shape that is drawn for each kind of zone. */
  private readonly shapes: Record<Zone['kind'], Shape> = {
    pocket: 'circle',
    counter: 'rectangle',
    source: 'rectangle',
  };
  /** What the user has chosen for sources. */
  private source: Pick<ZoneChanges, 'rate' | 'limit' | 'sphere'> = {};

  constructor(private readonly editor: Editor) {}

  /** The corners have no handles, since that is where the next zone of a row begins. */
  handles(): Handle[] {
    const { state, view } = this.editor;
    return drawnZoneHandles(view, selectedId(state.current, 'zones'), EDGES);
  }

  begin(start: ToolPoint): Stroke {
    return {
      commit: (point) => this.finish(point, start),
      draw: (sketch, point) => this.draw(sketch, point, start),
      describe: (point) => {
        const zone = point.isDrag ? this.drawn(point, start) : null;
        return zone ? measureZone(zone) : undefined;
      },
    };
  }

  draw(sketch: Sketch, point: ToolPoint | null, start?: Vector): void {
    const zone = point && this.drawn(point, start);
    if (zone) drawZone(sketch, zone);
    if (zone && point.isDrag) sketch.label(point, measureZone(zone));
  }

  hint(): string {
    const drag = this.shapes[this.kind] === 'circle' ? 'from its middle' : 'corner to corner';
    const how = `Click to place a ${this.kind}, or drag ${drag}`;
    return this.kind === 'counter' ? `${how}. It counts what is inside now` : how;
  }

  addOptions(folder: Controls): void {
    addEditButton(folder, 'zones');
    const next = onePart<Zone, ZoneChanges>(
      this.editor.state,
      (status) => this.model(status),
      (changes, status) => this.choose(changes, status),
    );
    addZoneTraits(new PartFields(folder, FIELDS.zones, next));
  }

  private async finish(point: ToolPoint, start: Vector): Promise<unknown> {
    const { state, scenes } = this.editor;
    const { status } = state.current;
    const clicked = this.clicked(point);
    if (clicked !== undefined) return select(state, 'zones', clicked);
    const outline = this.drawn(point, start);
    if (!status || !outline) return point.isDrag && tell(state, TOO_THIN);
    const { kind, rate, limit, sphere } = this.model(status);
    const [id] = await scenes.edit([addPart('zones', { kind, ...outline, rate, limit, sphere })]);
    select(state, 'zones', id);
    return `${capitalize(kind)} added: ${measureZone(outline)}.`;
  }

  /** Throws, and changes nothing, if the choice would make no valid zone. */
  private choose({ kind, radius, width, ...changes }: ZoneChanges, status: Status): void {
    if (kind) this.kind = kind;
    else if ((radius ?? width) !== undefined) this.shapes[this.kind] = shapeOf({ radius });
    else {
      const source = { ...this.source, ...changes, sphere: { ...this.source.sphere, ...changes.sphere } };
      this.model(status, source);
      this.source = source;
    }
  }

  /** What a click would place at the origin. */
  private model(status: Status, source = this.source): Zone {
    const { kind } = this;
    const { table } = status.settings;
    const zone = { kind, x: 0, y: 0, ...sizeOf(this.shapes[kind], usualRadius(table)) };
    if (kind !== 'source') return zone;
    const usual = usualSource(status);
    const { color, label, ...traits } = { ...usual.sphere, ...source.sphere };
    const sphere: SourceSphere = {
      ...traits,
      ...(color && { color: readColor(color) }),
      ...(label && { label }),
    };
    // A sphere that was chosen on a larger table is refused when the source is added, and not before.
    if (source !== this.source) validateZone({ ...zone, ...usual, ...source, sphere }, table, 'zone');
    return { ...zone, ...usual, ...source, sphere };
  }

  /** A click selects a zone of the kind in hand. On another kind it places a zone, such as a source in a counter. */
  private clicked(point: ToolPoint): number | undefined {
    const zone = point.isDrag ? null : point.pick('zones');
    return zone?.kind === this.kind ? zone.id : undefined;
  }

  private drawn(point: ToolPoint, start?: Vector): Outline | null {
    const shape = this.shapes[this.kind];
    if (start && point.isDrag) {
      const outline = outlineBetween(shape, start, point);
      return isTooThin(outline, point) ? null : outline;
    }
    if (!point.isOnTable || this.clicked(point) !== undefined) return null;
    return { x: point.x, y: point.y, ...sizeOf(shape, usualRadius(this.editor.view.table)) };
  }
}

export const ZONE_TOOL: ToolInfo = {
  name: 'zone',
  label: 'Zone',
  key: '6',
  icon: 'M4 8V6a2 2 0 0 1 2-2h2M16 4h2a2 2 0 0 1 2 2v2M20 16v2a2 2 0 0 1-2 2h-2M8 20H6a2 2 0 0 1-2-2v-2M8 12a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  hint: 'Click or drag to place a source, a pocket or a counter',
  create: (editor) => new ZoneTool(editor),
};
