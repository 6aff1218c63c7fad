import { circleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import { plus } from '../../scene/vector.ts';

/** A stretch of a line of constant y, from its least x to its greatest. */
export type Stretch = [from: number, to: number];

/** Where a sphere's centre cannot be: within `reach` of the line from `a` to `b`. For a peg they are one. */
export interface Block {
  a: Vector;
  b: Vector;
  reach: number;
}

/** So many chords miss under a thousandth of a half circle's area. */
const CHORDS_PER_ARC = 48;

/** Points along a wall's middle line, from end 1 to end 2. */
export function pointsAlong(wall: Wall): Vector[] {
  const first = { x: wall.x1, y: wall.y1 };
  const circle = circleOf(wall);
  if (!circle) return [first, { x: wall.x2, y: wall.y2 }];
  const start = Math.atan2(first.y - circle.y, first.x - circle.x);
  const sweep = 4 * Math.atan(wall.bulge);
  return Array.from({ length: CHORDS_PER_ARC + 1 }, (_, index) => {
    const angle = start + (sweep * index) / CHORDS_PER_ARC;
    return { x: circle.x + circle.radius * Math.cos(angle), y: circle.y + circle.radius * Math.sin(angle) };
  });
}

/** Where the line at this y is inside a convex polygon. It runs backwards if the line misses it. */
export function cutPolygon(corners: Vector[], y: number): Stretch {
  const stretch: Stretch = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  corners.forEach((from, index) => {
    const to = corners[(index + 1) % corners.length];
    if (from.y < y === to.y < y) return;
    const x = from.x + ((to.x - from.x) * (y - from.y)) / (to.y - from.y);
    stretch[0] = Math.min(stretch[0], x);
    stretch[1] = Math.max(stretch[1], x);
  });
  return stretch;
}

/** Where the line at this y is inside a block; null if it misses. */
export function cutBlock({ a, b, reach }: Block, y: number): Stretch | null {
  if (y <= Math.min(a.y, b.y) - reach || y >= Math.max(a.y, b.y) + reach) return null;
  const normal = a === b ? { x: 0, y: 0 } : normalOf({ x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  const aside = (end: Vector, by: number): Vector => plus(end, normal, by);
  let [from, to] = cutPolygon([aside(a, reach), aside(b, reach), aside(b, -reach), aside(a, -reach)], y);
  for (const end of [a, b]) {
    const squared = reach ** 2 - (y - end.y) ** 2;
    if (squared <= 0) continue;
    from = Math.min(from, end.x - Math.sqrt(squared));
    to = Math.max(to, end.x + Math.sqrt(squared));
  }
  return from < to ? [from, to] : null;
}

/** What the blocks leave of a stretch of the line at this y, from left to right. */
export function freeStretches([from, to]: Stretch, blocks: Block[], y: number): Stretch[] {
  const cuts = blocks.map((block) => cutBlock(block, y)).filter((cut) => cut !== null);
  const free: Stretch[] = [];
  let x = from;
  for (const [start, end] of cuts.sort((one, other) => one[0] - other[0])) {
    if (x < Math.min(start, to)) free.push([x, Math.min(start, to)]);
    x = Math.max(x, end);
  }
  return x < to ? [...free, [x, to]] : free;
}
