import type { Scene } from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';
import { SPHERE_FIELDS } from './columns.ts';
import { writeNumber } from './numbers.ts';

type Cell = string | number | boolean | null | undefined;

/** Spreadsheets run a cell that starts like this, full-width signs included. */
const FORMULA = /^(?:\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** Semicolons and tabs too, since a spreadsheet may split at those. */
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

function csvCell(cell: Cell): string {
  if (typeof cell === 'number') return writeNumber(cell);
  if (typeof cell !== 'string') return String(cell ?? '');
  const text = FORMULA.test(cell) ? `'${cell}` : cell;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row of CSV, without its line end. Text that a spreadsheet would run gets an apostrophe before it. */
export function csvLine(cells: Cell[]): string {
  return cells.map(csvCell).join(',');
}

/** A scene's spheres as CSV that reads back to the same spheres. */
export function spheresToCsv(scene: Scene): string {
  const rows = validateScene(scene).spheres.map((sphere) =>
    csvLine(SPHERE_FIELDS.map((field) => sphere[field])),
  );
  return `${[csvLine([...SPHERE_FIELDS]), ...rows].join('\n')}\n`;
}
