export interface Vector {
  x: number;
  y: number;
}

export const ZERO: Readonly<Vector> = { x: 0, y: 0 };

/** `a` plus `b` times a factor. */
export const plus = (a: Vector, b: Vector, factor = 1): Vector => ({
  x: a.x + b.x * factor,
  y: a.y + b.y * factor,
});
export const minus = (a: Vector, b: Vector): Vector => plus(a, b, -1);
export const times = ({ x, y }: Vector, factor: number): Vector => ({ x: x * factor, y: y * factor });
export const dot = (a: Vector, b: Vector): number => a.x * b.x + a.y * b.y;
export const magnitude = ({ x, y }: Vector): number => Math.sqrt(x * x + y * y);
export const distance = (a: Vector, b: Vector): number => magnitude(minus(a, b));
/** The vector of size 1 that points the same way; zero for zero. */
export const normalized = (vector: Vector): Vector => times(vector, 1 / (magnitude(vector) || 1));
/** A quarter turn from +x toward +y. */
export const perpendicular = ({ x, y }: Vector): Vector => ({ x: -y, y: x });
/** `share` runs from 0 at `from` to 1 at `to`. */
export const lerp = (from: Vector, to: Vector, share: number): Vector => plus(from, minus(to, from), share);

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

export function sumOver<Item>(items: readonly Item[], read: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + read(item), 0);
}
