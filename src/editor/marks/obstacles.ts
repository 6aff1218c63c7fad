import type { Vector } from '../../scene/types.ts';
import type { Disc } from '../../view/table-view.ts';

// All lengths are CSS pixels, with y down.

export interface Size {
  width: number;
  height: number;
}

/** `x` and `y` are the middle of the box. */
export interface Box extends Vector, Size {}

/** A straight stroke, such as the shaft of an arrow. It may have no length. */
export interface Line {
  from: Vector;
  to: Vector;
  /** The distance that labels keep from the line. */
  margin: number;
}

/** Something on the screen that labels keep off. */
export type Obstacle = Box | Line;

/** The least gap between a label and a box. */
export const SPACING = 1;

export function boxOfElement(node: Element): Box {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width, height };
}

export function boxOfDisc({ x, y, radius }: Disc): Box {
  return { x, y, width: 2 * radius, height: 2 * radius };
}

/** A point's place within a layer, as a CSS `translate`. */
export function offsetIn(layer: Box, { x, y }: Vector): string {
  return `${x - layer.x + layer.width / 2}px ${y - layer.y + layer.height / 2}px`;
}

/** The `viewBox` with which an SVG that fills this box is drawn in client pixels. */
export function viewBoxOf({ x, y, width, height }: Box): string {
  return `${x - width / 2} ${y - height / 2} ${width} ${height}`;
}

function crosses(box: Box, { from, to, margin }: Line): boolean {
  const [halfX, halfY] = [box.width / 2 + margin, box.height / 2 + margin];
  const [reachX, reachY] = [(to.x - from.x) / 2, (to.y - from.y) / 2];
  const [x, y] = [from.x + reachX - box.x, from.y + reachY - box.y];
  return (
    Math.abs(x) < halfX + Math.abs(reachX) &&
    Math.abs(y) < halfY + Math.abs(reachY) &&
    Math.abs(x * reachY - y * reachX) <= halfX * Math.abs(reachY) + halfY * Math.abs(reachX)
  );
}

export function overlaps(box: Box, other: Obstacle): boolean {
  if ('from' in other) return crosses(box, other);
  return (
    2 * Math.abs(box.x - other.x) < box.width + other.width + 2 * SPACING &&
    2 * Math.abs(box.y - other.y) < box.height + other.height + 2 * SPACING
  );
}

export function isClear(box: Box, obstacles: readonly Obstacle[]): boolean {
  return !obstacles.some((other) => overlaps(box, other));
}
