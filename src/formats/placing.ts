import { CaromError } from '../scene/error.ts';
import { checkCoverage, coveredArea } from '../scene/fit.ts';
import { LIMITS } from '../scene/limits.ts';
import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { CompleteScene, Scene, Sphere, Table } from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';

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

function areaOf(spheres: Sphere[]): number {
  return spheres.reduce((area, sphere) => area + coveredArea(sphere), 0);
}

/** The default table, grown by whole metres until it holds the spheres. Pegs may overlap the rails. */
export function tableToFit(spheres: Sphere[]): Pick<Table, 'width' | 'height'> {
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
