import type { Command } from '../../document/commands/commands.ts';
import { pointsAlong, type Sweep } from '../../document/placing/brush.ts';
import type { Kind, PartState } from '../../scene/kinds.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Look, Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { ToolPoint } from '../input/tool-point.ts';

/** How plainly a point means a part. Of several parts under a pointer, the one with the strongest claim is taken. */
export const CLAIM = {
  /** Inside a region that may cover much of the table. */
  area: 0,
  /** Beside a body, or on a body that is too small to aim at. */
  nearby: 1,
  /** On or beside something thin. */
  line: 2,
  /** On a body. */
  body: 3,
  /** On something that stands over the bodies, such as a piston's handle. */
  overhead: 4,
} as const;

/** A part under a pointer. */
export interface Hit {
  id: number;
  claim: (typeof CLAIM)[keyof typeof CLAIM];
  /** Whether a drag from here moves the part even if it is not yet selected. Otherwise the drag makes a box. */
  isEasyToDrag: boolean;
}

/** What pulling a handle would do. */
export interface Reshaping {
  commands: Command[];
  /** Draws the outcome. */
  draw(sketch: Sketch): void;
  /** The new measures, and the point that they stand over. */
  text: string;
  at: Vector;
}

/** A place at which a selected part can be reshaped. */
export interface Handle {
  at: Vector;
  /** Metres above the cloth. */
  height?: number;
  /** What a drag does there. */
  hint: string;
  /** If the handle is the tip of an arrow: where that arrow begins. */
  tail?: Vector;
  /** For a handle that is a whole body, and has no dot: whether a point is on it. */
  covers?(point: ToolPoint): boolean;
  /** The walls that a pull moves, whose ends nothing snaps to. */
  moves?: readonly WallState[];
  /** Null where nothing would be left of the part. Without `pull`, a drag from the handle is the tool's own. */
  pull?(to: ToolPoint, from: ToolPoint): Reshaping | null;
}

/** What the editor needs to know of one kind of part. All shapes are taken from the view, as they are drawn. */
export interface PartKind<K extends Kind> {
  /** The part that a point means, if there were no parts of other kinds. */
  hit(point: ToolPoint): Hit | null;
  /** The ids of the parts that a box takes. `holds` says whether a point is in the box. */
  boxed(view: TableView, holds: (point: Vector) => boolean): number[];
  /** The ids of the parts that the eraser takes on its way. */
  swept(view: TableView, sweep: Sweep): number[];
  /** Draws a part's outline, moved by `by`. It draws nothing for a part that has gone. */
  outline(sketch: Sketch, view: TableView, id: number, by: Vector, look: Look): void;
  /** The handles that the Select tool shows while this part is selected alone. */
  handles(editor: Editor, id: number): Handle[];
  /** What screen readers say when this part has been selected. */
  announce(part: PartState<K>): string;
}

/** CSS pixels. Anything drawn shorter or narrower is a slip of the hand. */
export const SMALLEST_DRAWN = 3;
/** With Shift, angles go in steps of this many degrees. */
export const ANGLE_STEP = 15;
/** However long a sweep is, it is tried against a shape at no more points than this. */
const MOST_SAMPLES = 500;

/** A test of whether the sweep touches a shape, given the distance from any point to that shape. */
export function touchTest(sweep: Sweep): (distanceTo: (point: Vector) => number) => boolean {
  const points = pointsAlong(sweep, MOST_SAMPLES);
  return (distanceTo) => points.some((point) => distanceTo(point) < sweep.radius);
}

/** The start of an announcement, such as "Gate 2, door, selected: open." */
export function saySelected(
  noun: string,
  { id, label }: { id: number; label?: string },
  facts: string[],
): string {
  const name = label ? `${noun} ${id}, ${label},` : `${noun} ${id}`;
  return `${name} selected${facts.length > 0 ? ': ' : ''}${facts.join(', ')}.`;
}
