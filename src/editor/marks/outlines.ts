import type { Vector } from '../../scene/types.ts';
import { sumOver } from '../../scene/vector.ts';

/** The corners of a convex shape, in order either way round. */
export type Outline = readonly Vector[];

/** Twice the signed area of the triangle that each edge makes with the point. */
function turnsTo(outline: Outline, { x, y }: Vector): number[] {
  return outline.map((from, at) => {
    const to = outline[(at + 1) % outline.length];
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  });
}

/** Twice the area, with the sign of the way round. */
function signedArea(outline: Outline): number {
  return turnsTo(outline, outline[0]).reduce((sum, turn) => sum + turn, 0);
}

export function areaOf(outline: Outline): number {
  return Math.abs(signedArea(outline)) / 2;
}

export function centreOf(outline: Outline): Vector {
  const mean = (axis: 'x' | 'y'): number => sumOver(outline, (point) => point[axis]) / outline.length;
  return { x: mean('x'), y: mean('y') };
}

/** For each point, whether it is on the inner side of each edge. */
function innerSides(outline: Outline, points: Outline): boolean[][] {
  const way = signedArea(outline);
  return points.map((point) => turnsTo(outline, point).map((turn) => turn * way > 0));
}

export function holds(outline: Outline, points: Outline): boolean {
  return innerSides(outline, points).flat().every(Boolean);
}

/** Two convex shapes meet unless one lies wholly beyond an edge of the other. */
export function meet(first: Outline, second: Outline): boolean {
  const isBeyond = (outline: Outline, points: Outline): boolean => {
    const sides = innerSides(outline, points);
    return outline.some((_, edge) => sides.every((inner) => !inner[edge]));
  };
  return !isBeyond(first, second) && !isBeyond(second, first);
}
