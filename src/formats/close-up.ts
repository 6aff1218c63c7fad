import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { Sphere, Table } from '../scene/types.ts';
import type { CameraPose } from '../scene/view.ts';

/** Shares of the table's width and height: what the spheres fill in a close-up. A phone's screen shows little more. */
const FILL = { x: 0.7, y: 0.75 };
/** A close-up is at least this many of the largest radius high, so that the spheres have room to move. */
const LEAST_HEIGHT = 12;
/** Width over height. A screen shows more than the height of a table that is longer still. */
const WIDEST_SCREEN = 3;
/** Spheres are specks when their radii are below this share of the table's width. */
const SPECK = 1 / 160;
/** Spheres are off centre when their middle lies beyond this share of a side. */
const OFF_CENTRE = 1 / 12;
/** A smaller zoom is not worth losing sight of the rails. */
const LEAST_ZOOM = 1.1;
/** The camera's tilt in degrees, as in the view of the whole table. */
const TILT = 36;

/** A camera on spheres that are specks on their table, or keep to one part of it; undefined for others. */
export function closeUpOf(
  spheres: Sphere[],
  { width, height }: Pick<Table, 'width' | 'height'>,
): CameraPose | undefined {
  let [left, right, bottom, top, largest] = [Infinity, -Infinity, Infinity, -Infinity, 0];
  for (const { x, y, radius } of spheres) {
    left = Math.min(left, x - radius);
    right = Math.max(right, x + radius);
    bottom = Math.min(bottom, y - radius);
    top = Math.max(top, y + radius);
    largest = Math.max(largest, radius);
  }
  const [x, y] = [(left + right) / 2, (bottom + top) / 2];
  const zoom = Math.min(
    (FILL.x * width) / (right - left),
    (FILL.y * Math.max(height, width / WIDEST_SCREEN)) / Math.max(top - bottom, LEAST_HEIGHT * largest),
  );
  const offsets = [Math.abs(x) / width, Math.abs(y) / height];
  // A table that has grown for spheres on one side has a half that nobody asked for.
  const hasGrown = width > DEFAULT_TABLE.width || height > DEFAULT_TABLE.height;
  const isLost =
    largest < SPECK * width || (hasGrown ? Math.max(...offsets) : Math.min(...offsets)) >= OFF_CENTRE;
  return isLost && zoom >= LEAST_ZOOM ? { x, y, orbit: 0, tilt: TILT, zoom } : undefined;
}
