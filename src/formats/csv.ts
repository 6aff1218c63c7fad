import type { Values } from '../scene/check-fields.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { DEFAULT_SPHERE, validateSphere } from '../scene/spheres.ts';
import type { CompleteScene, Sphere } from '../scene/types.ts';
import { clusterWarning, listed, warningsAbout } from '../scene/warnings.ts';
import { isLabelHeading, isTimeHeading } from './columns.ts';
import { readCell, textOfCell } from './csv-cells.ts';
import { type Column, columnsOf, type Header, placeOf, takeNameRow, takeUnitRow } from './csv-header.ts';
import { Instants } from './csv-instants.ts';
import { withoutNotes } from './csv-notes.ts';
import { PolarRows } from './csv-polar.ts';
import { type DataRow, type Row, readRows, SPACES, splitRow } from './csv-rows.ts';
import { isNumber, NumberReader, splitNumeral, type Warn } from './numbers.ts';
import { closeUpOf, hasOverlap, inRow, LARGEST_TABLE, sceneOf, tableToFit } from './placing.ts';
import type { Line } from './text.ts';

function checkWidth(header: Header, { cells, number }: Row): void {
  const width = header.cells.length;
  if (cells.length < width && header.separator === SPACES) {
    throw new CaromError(`row ${number}: a row must have the header's ${width} values, got ${cells.length}`);
  }
  if (cells.length <= width) return;
  const index = cells.findIndex((cell, at) => at >= width && cell !== '');
  if (index < 0) return;
  const hint = header.separator === ',' ? '; a number with a comma in it needs quotes' : '';
  const cause = `${describeValue(cells[index])} lies past the header's ${width} columns${hint}`;
  throw new CaromError(`${placeOf(header, number, index)}: ${cause}`);
}

/** The values of a row's filled cells, by field. */
function readValues(header: Header, columns: Column[], row: Row, numbers: NumberReader): Values {
  const values: Values = {};
  for (const column of columns) {
    const cell = row.cells[column.index];
    const place = (): string => placeOf(header, row.number, column.index);
    if (cell) values[column.field] = readCell(cell, column, numbers, place);
  }
  return values;
}

/** The spheres of a table whose header has been found. `lines` are the file's first. */
export function readCsv(text: string, header: Header, lines: Line[], warn: Warn): CompleteScene {
  const { separator } = header;
  const columns = columnsOf(header);
  const rows = (): Iterable<DataRow> => readRows(text, header.end, header.number + 1, separator);
  function* numberCells(): Generator<string> {
    // Where commas separate, no number has a decimal comma unless it is quoted.
    if (separator === ',' && !text.includes('"')) return;
    const numeric = columns.filter(({ spec }) => spec.type === 'number');
    for (const { cells } of rows()) for (const { index } of numeric) yield cells[index] ?? '';
  }
  // Spreadsheets separate by semicolons where the comma is the decimal mark.
  const numbers = new NumberReader(numberCells, separator === ';' ? ',' : '.', warn);

  const spheres: Sphere[] = [];
  const isRead = new Set(columns.map(({ index }) => index));
  const lastRead = Math.max(...isRead);
  const isFilled = header.cells.map((name) => name !== '');
  const labelIndex = header.cells.findIndex(isLabelHeading);
  const shortRows: number[] = [];
  const cutRows: number[] = [];
  const unstuckRows: number[] = [];
  let polar = new PolarRows(columns);
  const across = columns.find(({ field }) => field === 'x') as Column;
  let hasUnit = false;
  const skippedRows = lines
    .filter(
      (line) => line.start < header.line.start && splitRow(line.text, separator).filter(isNumber).length > 1,
    )
    .map((line) => line.number);
  let firstNote: Row | undefined;
  const instants = new Instants(header.cells, numbers);
  for (const row of withoutNotes(rows(), header.cells[0] === '', ({ number }) => skippedRows.push(number))) {
    const { cells, number } = row;
    if (columns.every(({ index }) => cells[index] === header.cells[index])) continue;
    if (spheres.length === 0 && (takeNameRow(header, columns, row) || takeUnitRow(header, columns, row)))
      continue;
    checkWidth(header, row);
    if (columns.every(({ index }) => !cells[index])) {
      firstNote ??= row;
      skippedRows.push(number);
      continue;
    }
    const order = instants.compare(cells);
    if (order > 0) continue;
    if (order < 0) {
      spheres.length = shortRows.length = cutRows.length = unstuckRows.length = 0;
      polar = new PolarRows(columns);
    }
    if (spheres.length === LIMITS.spheres) {
      throw new CaromError(`row ${number}: spheres must number at most ${LIMITS.spheres}`);
    }
    const values = readValues(header, polar.columnsFor(row), row, numbers);
    const sphere = inRow(
      () => validateSphere(polar.resolve(values, row), LARGEST_TABLE, ''),
      (field) => placeOf(header, number, columns.find((column) => column.field === field)?.index ?? 0),
    );
    if (values.cluster !== sphere.cluster) unstuckRows.push(number);
    if (spheres.length === 0) hasUnit = Boolean(across.unit ?? splitNumeral(cells[across.index])?.unit);
    const label = labelIndex < 0 ? '' : textOfCell(row.raw[labelIndex] ?? '');
    if (label !== '') {
      // A column of this name may hold anything, and is never a reason to refuse the file.
      sphere.label = [...label].slice(0, LIMITS.label).join('');
      if (sphere.label !== label) cutRows.push(number);
    }
    spheres.push(sphere);
    if (cells.length <= lastRead) shortRows.push(number);
    for (let index = 0; index < cells.length; index++) if (cells[index] !== '') isFilled[index] = true;
  }

  // Where every row is a note, the rows do not match the header.
  if (firstNote && spheres.length === 0) {
    throw new CaromError(
      `row ${firstNote.number}: x and y are required, and no row has them under the header's x and y`,
    );
  }
  const ignored = header.cells.flatMap((name, index) => {
    const isUsed = isRead.has(index) || index === labelIndex || (instants.warning && isTimeHeading(name));
    return isFilled[index] && !isUsed ? [name ? describeValue(name) : `${index + 1} (no name)`] : [];
  });
  if (instants.warning) warn(instants.warning);
  if (ignored.length > 0) warn(`Ignored the ${listed('column', ignored)}.`);
  if (skippedRows.length > 0) warn(`Ignored ${listed('row', skippedRows)}.`);
  if (shortRows.length > 0)
    warn(`Used the defaults for the cells missing from the end of ${listed('row', shortRows)}.`);
  if (cutRows.length > 0) warn(`Cut the label to ${LIMITS.label} characters in ${listed('row', cutRows)}.`);
  for (const warning of [...polar.warnings, ...warningsAbout({ spheres })]) warn(warning);
  if (unstuckRows.length > 0) warn(clusterWarning(listed('row', unstuckRows)));
  if (spheres.length === 0) warn('The file has a header but no spheres.');
  else if (across.isFromPicture && !hasUnit) {
    const example = describeValue(`${header.cells[across.index]} (mm)`);
    warn(
      `Read the lengths as metres, though trackers often count pixels. A heading can give a unit: ${example}.`,
    );
  }
  if (!columns.some(({ field }) => field === 'radius') && hasOverlap(spheres)) {
    const { radius } = DEFAULT_SPHERE;
    warn(`The file gives no radius, and at the usual ${radius} m its spheres overlap. Add a radius column.`);
  }
  const table = tableToFit(spheres);
  const camera = closeUpOf(spheres, table);
  return sceneOf({ table, view: camera && { camera } }, spheres);
}
