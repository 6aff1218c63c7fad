import { addPart } from '../../document/commands/part-commands.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { LIMITS } from '../../scene/limits.ts';
import { chordOf } from '../../scene/parts.ts';
import type { Vector, Wall, WallChanges } from '../../scene/types.ts';
import { ZERO } from '../../scene/vector.ts';
import { DEFAULT_WALL, validateWallChanges, WALL_FIELDS } from '../../scene/walls.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import { onePart, PartFields } from '../fields/part-fields.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { addEditButton } from '../panel/parts-folder.ts';
import { addWallTraits, WALL_KINDS } from '../panel/walls.ts';
import { type Handle, SMALLEST_DRAWN } from '../parts/part-kind.ts';
import { ENDS, endOf, lineBetween } from '../parts/wall-shapes.ts';
import {
  bendHandles,
  bodyHandle,
  drawWall,
  measureWall,
  placeEnd,
  surroundingsIn,
  wallNoun,
} from '../parts/walls.ts';
import { select, selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { roundUp } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo, Variants } from '../toolbox/tool.ts';

/** About this many new walls, side by side, would span the table. */
const THICKNESSES_ACROSS = 100;
/** A new piston weighs about as much as this many spheres. */
const SPHERES_IN_PISTON = 100;

/** Draws a wall by a drag, or a chain of them by clicks. The last wall is selected, so that it can be bent. */
export class WallTool implements Tool {
  readonly variants: Variants = {
    names: Object.keys(WALL_KINDS),
    read: () => wallNoun({ ...DEFAULT_WALL, ...this.chosen } as Wall),
    choose: (name) => Object.assign(this.chosen, WALL_KINDS[name]),
  };
  private chosen: WallChanges = {};
  /** Where a click has left a chain open. */
  private anchor: Vector | null = null;

  constructor(private readonly editor: Editor) {}

  /** A drag from an end of the selected wall begins the next wall, and does not move that end. */
  handles(): Handle[] {
    const { state, view } = this.editor;
    const wall = this.anchor ? null : view.walls.wall(selectedId(state.current, 'walls') ?? -1);
    if (!wall) return [];
    const ends = ENDS.map((end) => ({ at: endOf(wall, end), hint: 'Drag to chain on the next wall' }));
    return [...ends, ...bendHandles(wall), bodyHandle(wall, view.table)];
  }

  begin(point: ToolPoint): Stroke {
    const start = placeEnd(point, surroundingsIn(this.editor));
    const fromFor = ({ isDrag }: ToolPoint): Vector => (isDrag ? start : (this.anchor ?? start));
    return {
      commit: (to) => this.finish(to, fromFor(to)),
      cancel: () => this.dismiss(),
      draw: (sketch, to) => this.draw(sketch, to, fromFor(to)),
      describe: (to) => this.describe(to, fromFor(to)),
    };
  }

  dismiss(): boolean {
    const wasOpen = this.anchor !== null;
    this.anchor = null;
    return wasOpen;
  }

  /** `from` is end 1 of the wall that is being drawn. */
  draw(sketch: Sketch, point: ToolPoint | null, from = this.anchor): void {
    const wall = point && this.drawn(from, point);
    if (from) sketch.handle(from, true);
    if (wall) {
      drawWall(sketch, wall);
      sketch.label(endOf(wall, 2), measureWall(wall));
      sketch.cross(endOf(wall, 2));
    } else if (point && point.input !== 'keys') sketch.cross(placeEnd(point, surroundingsIn(this.editor)));
  }

  hint(state: EditorState): string | undefined {
    if (this.anchor) return 'Click for the next corner, or on this one to finish';
    return selectedId(state, 'walls') === null
      ? undefined
      : 'Drag on from an end, or pull the middle to bend it';
  }

  describe(point: ToolPoint, from = this.anchor): string | undefined {
    const wall = this.drawn(from, point);
    return wall ? measureWall(wall) : undefined;
  }

  addOptions(folder: Controls): void {
    addEditButton(folder, 'walls');
    const next = onePart<Wall, WallChanges>(
      this.editor.state,
      (status) => this.model(status),
      (changes, status) => {
        const chosen = { ...this.chosen, ...changes };
        this.model(status, chosen);
        this.chosen = chosen;
      },
    );
    addWallTraits(new PartFields(folder, WALL_FIELDS, next));
  }

  private async finish(point: ToolPoint, from: Vector): Promise<string | undefined> {
    const wall = this.drawn(from, point);
    const wasChain = this.dismiss();
    if (!wall) return point.isDrag || wasChain ? 'No wall is begun.' : this.click(point, from);
    // A chain of clicks goes on until it meets a wall's end.
    if (!point.isDrag && !point.isOnWallEnd) this.anchor = endOf(wall, 2);
    const [id] = await this.editor.scenes.edit([addPart('walls', wall)]);
    select(this.editor.state, 'walls', id);
    return `${wallNoun(wall)} added: ${measureWall(wall)}.`;
  }

  /** A wall with what the user has chosen, and otherwise what suits the table. Throws if that is no valid wall. */
  private model({ settings: { table }, census }: Status, chosen = this.chosen): Wall {
    const usual = {
      ...DEFAULT_WALL,
      ...lineBetween(ZERO, { x: table.width / 2, y: 0 }),
      thickness: roundUp(Math.max(table.width, table.height) / THICKNESSES_ACROSS),
      mass: Math.min(roundUp(SPHERES_IN_PISTON * census.typical.mass), LIMITS.mass.max),
    };
    return validateWallChanges(usual, chosen, table, 'wall');
  }

  private drawn(from: Vector | null, point: ToolPoint): Wall | null {
    const { editor } = this;
    const { status } = editor.state.current;
    if (!from || !status || !(point.isDrag || this.anchor)) return null;
    const line = lineBetween(from, placeEnd(point, surroundingsIn(editor), from));
    // A second click on a corner lands near it, and not on it.
    const shortest = (point.isDrag ? SMALLEST_DRAWN : 4 * SMALLEST_DRAWN) * point.metresPerPixel;
    return chordOf(line) < shortest ? null : { ...this.model(status), ...line };
  }

  /** Selects the wall that is there, or else begins a chain. */
  private click(point: ToolPoint, start: Vector): string | undefined {
    const wall = point.isOnWallEnd ? null : point.pick('walls');
    select(this.editor.state, 'walls', wall?.id ?? null);
    if (wall) return undefined;
    this.anchor = start;
    return 'A chain of walls begins here.';
  }
}

export const WALL_TOOL: ToolInfo = {
  name: 'wall',
  label: 'Wall',
  key: '5',
  icon: 'M3 19a2 2 0 1 0 4 0a2 2 0 1 0-4 0M17 5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M5.6 17.1L8.5 8.5L17.1 5.6',
  hint: 'Drag to draw a wall, or click from corner to corner',
  create: (editor) => new WallTool(editor),
};
