import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { bareName, type Field, type Heading, readHeading } from './columns.ts';
import { type Row, SPACES, splitRow } from './csv-rows.ts';
import { isComment, type Line } from './lines.ts';
import { splitNumeral } from './numbers.ts';
import { findUnit, isSameUnit, type Unit, unitRule } from './units.ts';

export interface Header extends Row {
  separator: string;
  /** One for each cell. */
  headings: (Heading | undefined)[];
  /** The file's line that it begins on. */
  line: Line;
  /** Where in the file the next row begins. */
  end: number;
}

export interface Column extends Omit<Heading, 'unit'> {
  index: number;
  /** None when the header gives none. */
  unit?: Unit;
}

const SEPARATORS = [',', ';', '\t', '|', SPACES];
/** Lines that a header may take, when its cells have line breaks in them. */
const TALLEST_HEADER = 30;
/** The most columns that a spreadsheet has. */
const WIDEST_HEADER = 16_384;

/** A cell's place, for messages. */
export function placeOf(header: Header, row: number, index: number): string {
  const name = header.cells[index];
  return `row ${row}, column ${index + 1}${name ? ` (${describeValue(name).slice(1, -1)})` : ''}`;
}

function knownCount({ headings }: Header): number {
  return headings.filter(Boolean).length;
}

function has({ headings }: Header, field: Field): boolean {
  return headings.some((heading) => heading?.field === field);
}

function headerAt(line: Line, text: string, separator: string): Header | undefined {
  if (text.length >= LIMITS.rowLength) return undefined;
  const cells =
    separator === SPACES
      ? splitRow(text.replace(/^\s*(?:#|\/\/|%)/, '').replace(/(?<=\S)[ \t]+(?=[([])/g, ''), separator)
      : splitRow(text, separator);
  if (cells.length > WIDEST_HEADER) return undefined;
  const headings = cells.map(readHeading);
  const header = { cells, headings, separator, line, number: line.number, end: line.start + text.length + 1 };
  // A sentence has spaces too, and may well mention x and y.
  if (separator === SPACES && knownCount(header) * 2 < cells.length) return undefined;
  return knownCount(header) > 0 ? header : undefined;
}

/** A line, and with it the following ones if they close a quote that it leaves open. */
function spans(text: string, lines: Line[], first: number): string[] {
  const { text: own, start } = lines[first];
  let quotes = 0;
  for (const line of lines.slice(first, first + TALLEST_HEADER)) {
    quotes += line.text.split('"').length - 1;
    if (quotes % 2 === 1) continue;
    return line.start === start ? [own] : [own, text.slice(start, line.start + line.text.length)];
  }
  return [own];
}

function rank(header: Header): number {
  return (isComplete(header) ? WIDEST_HEADER : 0) + knownCount(header);
}

function isDataRow(header: Header, line: Line): boolean {
  const cells = splitRow(line.text, header.separator);
  const isFilled = (field: Field): boolean =>
    header.headings.some((heading, index) => heading?.field === field && splitNumeral(cells[index] ?? ''));
  return isFilled('x') && isFilled('y');
}

/** The row above the data that names the most fields. It may lack x or y. */
export function findHeader(text: string, lines: Line[]): Header | undefined {
  const declared = /^\s*"?sep=(.)"?[\s,;]*$/i.exec(lines[0]?.text ?? '')?.[1];
  const separators = declared && declared !== '"' ? [declared] : SEPARATORS;
  let best: Header | undefined;
  for (const [index, line] of lines.entries()) {
    if (best && isDataRow(best, line)) break;
    for (const span of spans(text, lines, index)) {
      for (const separator of separators) {
        const header = headerAt(line, span, separator);
        if (!header) continue;
        const lead = best ? rank(header) - rank(best) : 1;
        const replacesProse =
          best?.line !== line && (best?.separator === SPACES || isComment(best?.line.text ?? ''));
        if (lead > 0 || (lead === 0 && replacesProse)) best = header;
        if (isComplete(header)) break;
      }
    }
  }
  return best;
}

export function isComplete(header: Header): boolean {
  return has(header, 'x') && has(header, 'y');
}

/** Whether a row that lacks x or y was still meant as a header. */
export function isMeantAsHeader(header: Header): boolean {
  return knownCount(header) > 1 || has(header, 'x') || has(header, 'y');
}

function unitOf(header: Header, row: number, index: number, heading: Heading | Column, text: string): Unit {
  const unit = findUnit(text, heading.quantity);
  if (unit) return unit;
  throw new CaromError(`${placeOf(header, row, index)}: ${unitRule(heading.field, heading.quantity, text)}`);
}

/** The columns to read, one for each field. */
export function columnsOf(header: Header): Column[] {
  const { headings, number } = header;
  if (!isComplete(header)) {
    const missing = (['x', 'y'] as const).filter((field) => !has(header, field)).join(' and ');
    const names = header.cells.slice(0, 12).map(describeValue).join(', ');
    throw new CaromError(`row ${number}: the header must have a column for ${missing}, got ${names}`);
  }
  const names = header.cells.map(bareName);
  const named = new Set(headings.map((heading) => heading?.isOwnName && heading.field));
  const columns = new Map<Field, Column>();
  for (const [index, heading] of headings.entries()) {
    if (!heading || (!heading.isOwnName && named.has(heading.field))) continue;
    // Before g and b, r is no radius.
    if (names.slice(index, index + 3).join() === 'r,g,b') continue;
    const earlier = columns.get(heading.field);
    if (earlier) {
      const cause = `${heading.field} is given twice, here and in column ${earlier.index + 1}`;
      throw new CaromError(`${placeOf(header, number, index)}: ${cause}`);
    }
    const unit = heading.unit === '' ? undefined : unitOf(header, number, index, heading, heading.unit);
    columns.set(heading.field, { ...heading, index, unit });
  }
  return [...columns.values()];
}

/** Takes the units from the row under the header, if it is a row of units, and says whether it was. */
export function takeUnitRow(header: Header, columns: Column[], { cells, number }: Row): boolean {
  const textOf = ({ index }: Column): string =>
    (cells[index] ?? '').replace(/^[([](.*)[)\]]$/, '$1').replace(/^[-–—]$/, '');
  const measured = columns.filter((column) => column.quantity !== 'none' && textOf(column) !== '');
  const isUnit = (column: Column): boolean =>
    column.quantity !== 'share' && findUnit(textOf(column), column.quantity) !== undefined;
  const hasNumbers = measured.some((column) => column.quantity !== 'share' && /^\W?\d/.test(textOf(column)));
  const isAllDashes =
    measured.length === 0 && columns.some(({ index, quantity }) => quantity === 'length' && cells[index]);
  if (hasNumbers || !(isAllDashes || measured.some(isUnit))) return false;
  for (const column of measured) {
    const unit = unitOf(header, number, column.index, column, textOf(column));
    if (column.unit && !isSameUnit(unit, column.unit)) {
      throw new CaromError(`${placeOf(header, number, column.index)}: this unit is not the header's`);
    }
    column.unit = unit;
  }
  return true;
}
