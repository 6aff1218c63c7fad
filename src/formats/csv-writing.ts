import { isOmitted } from '../scene/field.ts';
import { LISTED_KINDS } from '../scene/kinds.ts';
import { SPHERE_FIELDS } from '../scene/spheres.ts';
import type { Scene, Sphere } from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';
import { cellOfText } from './csv-cells.ts';
import { writeNumber } from './numbers.ts';

export type Cell = string | number | boolean | null | undefined;

const COLUMNS = Object.keys(SPHERE_FIELDS) as (keyof Sphere)[];

function csvCell(cell: Cell): string {
  if (typeof cell === 'number') return writeNumber(cell);
  return typeof cell === 'string' ? cellOfText(cell) : String(cell ?? '');
}

/** One row of CSV, without its line end. Text that a spreadsheet would run gets an apostrophe before it. */
export function csvLine(cells: Cell[]): string {
  return cells.map(csvCell).join(',');
}

/** A scene's spheres as CSV that reads back to the same spheres. */
export function spheresToCsv(scene: Scene): string {
  const { spheres } = validateScene(scene);
  const columns = COLUMNS.filter(
    (name) =>
      !SPHERE_FIELDS[name].sparse || spheres.some((sphere) => !isOmitted(SPHERE_FIELDS[name], sphere[name])),
  );
  const rows = spheres.map((sphere) => csvLine(columns.map((name) => sphere[name])));
  return `${[csvLine(columns), ...rows].join('\n')}\n`;
}

/** A sentence for whoever saves as CSV a scene that has more on its table than spheres, or else null. */
export function csvWarning(scene: Scene): string | null {
  const parts = LISTED_KINDS.filter((kind) => scene[kind]?.length);
  if (parts.length === 0) return null;
  return `CSV holds only the spheres: the ${new Intl.ListFormat('en-GB').format(parts)} are left out. Save keeps the whole scene.`;
}
