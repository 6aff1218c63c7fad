import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { type Field, type Heading, isPolar, RANKS, readHeadings } from './columns.ts';
import { type Row, SPACES, splitRow } from './csv-rows.ts';
import { splitNumeral } from './numbers.ts';
import { isComment, type Line } from './text.ts';
import { findUnit, isInPixels, isSameUnit, type Unit, unitRule } from './units.ts';

export interface Header extends Row {
  separator: string;
  /** The heading in each cell. */
  headings: (Heading | undefined)[];
  /** The line of the file on which the header begins. */
  line: Line;
  /** Where in the file the next row begins. */
  end: number;
}

export interface Column extends Omit<Heading, 'unit'> {
  index: number;
  /** Undefined if the header gives no unit. */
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
  // The words for a speed, an angle, friction and spin are common in titles.
  return headings.filter((heading) => heading && !isPolar(heading) && !heading.spec.sparse).length;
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
  const headings = readHeadings(cells);
  const header = { cells, headings, separator, line, number: line.number, end: line.start + text.length + 1 };
  // A sentence has spaces too, and may well mention x and y.
  if (separator === SPACES && headings.filter(Boolean).length * 2 < cells.length) return undefined;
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

/** Whether the header names x only as a tracking program would. */
export function isTrackers({ headings }: Header): boolean {
  return headings.every((heading) => heading?.field !== 'x' || heading.isFromPicture);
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

/** Whether a column of speeds or angles tells of velocities. Words like `v` and `angle` have other uses. */
function isVelocity(header: Header, heading: Heading): boolean {
  const isOwnName = heading.rank === RANKS.own;
  const fits = findUnit(heading.unit, heading.quantity) !== undefined;
  const hasPartner = has(header, heading.field === 'speed' ? 'angle' : 'speed');
  if (has(header, 'vx') || has(header, 'vy')) return isOwnName && fits && hasPartner;
  return hasPartner ? isOwnName || fits : isOwnName && heading.field === 'speed';
}

/** Below 0 if the first is the better column for their field. */
function compare(a: Heading, b: Heading): number {
  return Number(isInPixels(a.unit)) - Number(isInPixels(b.unit)) || a.rank - b.rank;
}

/** The columns to read, one for each field. */
export function columnsOf(header: Header): Column[] {
  const { headings, number } = header;
  if (!isComplete(header)) {
    const missing = (['x', 'y'] as const).filter((field) => !has(header, field)).join(' and ');
    const names = header.cells.slice(0, 12).map(describeValue).join(', ');
    throw new CaromError(`row ${number}: the header must have a column for ${missing}, got ${names}`);
  }
  const candidates = headings.flatMap((heading, index) =>
    heading && (!isPolar(heading) || isVelocity(header, heading)) ? [{ ...heading, index }] : [],
  );
  const chosen = new Map<Field, Heading & { index: number }>();
  for (const heading of candidates.sort(compare)) {
    const { field, index } = heading;
    const better = chosen.get(field);
    if (!better) chosen.set(field, heading);
    else if (compare(better, heading) === 0) {
      const hint = field === 'x' ? '; each sphere needs a row of its own' : '';
      const cause = `${field} is given twice, here and in column ${better.index + 1}${hint}`;
      throw new CaromError(`${placeOf(header, number, index)}: ${cause}`);
    }
  }
  if (!chosen.has('speed')) chosen.delete('angle');
  return [...chosen.values()]
    .sort((a, b) => a.index - b.index)
    .map((heading) => ({
      ...heading,
      unit: heading.unit === '' ? undefined : unitOf(header, number, heading.index, heading, heading.unit),
    }));
}

function takeUnit(header: Header, row: number, column: Column, text: string): void {
  const unit = unitOf(header, row, column.index, column, text);
  if (column.unit && !isSameUnit(unit, column.unit)) {
    throw new CaromError(`${placeOf(header, row, column.index)}: this unit is not the header's`);
  }
  column.unit = unit;
}

/** Takes any units from a row under the header that names its columns in other words, and says whether it does. */
export function takeNameRow(header: Header, columns: Column[], { cells, number }: Row): boolean {
  if (columns.some(({ field, index }) => field === 'x' && !cells[index])) return false;
  const headings = readHeadings(cells);
  const named = columns.flatMap((column) => {
    const heading = headings[column.index];
    return heading && column.quantity !== 'none' ? [{ column, heading }] : [];
  });
  const agrees = named.every(
    ({ column, heading }) => heading.field === column.field && heading.isDiameter === column.isDiameter,
  );
  if (!agrees || named.filter(({ column }) => ['x', 'y'].includes(column.field)).length < 2) return false;
  for (const { column, heading } of named) if (heading.unit) takeUnit(header, number, column, heading.unit);
  return true;
}

/** Takes the units from the row under the header, if it is a row of units, and says whether it was. */
export function takeUnitRow(header: Header, columns: Column[], { cells, number }: Row): boolean {
  const textOf = ({ index }: Column): string =>
    (cells[index] ?? '').replace(/^[([](.*)[)\]]$/, '$1').replace(/^[-–—]$/, '');
  const measured = columns.filter((column) => column.quantity !== 'none' && textOf(column) !== '');
  const isUnit = (column: Column): boolean =>
    column.quantity !== 'share' &&
    (findUnit(textOf(column), column.quantity) !== undefined ||
      isInPixels(textOf(column)) ||
      /^[([]\p{L}/u.test(cells[column.index]));
  const hasNumbers = measured.some((column) => column.quantity !== 'share' && /^\W?\d/.test(textOf(column)));
  const isAllDashes =
    measured.length === 0 && columns.some(({ index, quantity }) => quantity === 'length' && cells[index]);
  if (hasNumbers || !(isAllDashes || measured.some(isUnit))) return false;
  for (const column of measured) takeUnit(header, number, column, textOf(column));
  return true;
}
