import { CaromError } from '../scene/error.ts';
import { areaOf, checkCoverage } from '../scene/fit.ts';
import { LIMITS } from '../scene/limits.ts';
import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { CompleteScene, Scene, Sphere, Table } from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';
import type { CameraPose } from '../scene/view.ts';

type Size = Pick<Table, 'width' | 'height'>;

export const LARGEST_TABLE: Readonly<Table> = {
  ...DEFAULT_TABLE,
  width: LIMITS.tableSize.max,
  height: LIMITS.tableSize.max,
};

/** The share of a table that spheres cover after it has had to grow for their area. */
const ROOMY_COVERAGE = 0.6;

/** Centres nearer than this share of the touching distance are no matter of rounding. */
const OVERLAP = { sample: 500, share: 0.9 };

/** Runs the checks of a row's sphere. An error begins with the place of the field that it is about. */
export function inRow(validate: () => Sphere, placeOf: (field: string) => string): Sphere {
  try {
    return validate();
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    throw new CaromError(`${placeOf(error.message.split(' ', 1)[0])}: ${error.message}`);
  }
}

/** The default table, grown by whole metres until it holds the spheres. Pegs may overlap the rails. */
export function tableToFit(spheres: Sphere[]): Size {
  let { width, height } = DEFAULT_TABLE;
  for (const { x, y, radius, fixed } of spheres) {
    const reach = fixed ? 0 : radius;
    width = Math.max(width, Math.ceil(2 * (Math.abs(x) + reach)));
    height = Math.max(height, Math.ceil(2 * (Math.abs(y) + reach)));
  }
  const coverage = areaOf(spheres) / (width * height);
  const growth = coverage > LIMITS.coverage ? Math.sqrt(coverage / ROOMY_COVERAGE) : 1;
  const grown = (size: number): number => Math.min(Math.ceil(size * growth), LIMITS.tableSize.max);
  return { width: grown(width), height: grown(height) };
}

/** Whether any of the first few hundred spheres lie deep in each other, as all do where the radius is far too large. */
export function hasOverlap(spheres: Sphere[]): boolean {
  const some = spheres.slice(0, OVERLAP.sample).filter(({ fixed }) => !fixed);
  const isDeepIn = (a: Sphere, b: Sphere): boolean =>
    (a.x - b.x) ** 2 + (a.y - b.y) ** 2 < (OVERLAP.share * (a.radius + b.radius)) ** 2;
  return some.some((a, index) => some.slice(0, index).some((b) => isDeepIn(a, b)));
}

/** A scene of spheres that were validated row by row. */
export function sceneOf(settings: Scene, spheres: Sphere[]): CompleteScene {
  const scene = validateScene(settings);
  checkCoverage(areaOf(spheres), scene.table);
  return { ...scene, spheres };
}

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
export function closeUpOf(spheres: Sphere[], { width, height }: Size): CameraPose | undefined {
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
