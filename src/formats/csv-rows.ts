import Papa from 'papaparse';
import { CaromError } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';

export interface Row {
  cells: string[];
  /** The row's number, from 1 as in a spreadsheet. */
  number: number;
}

export interface DataRow extends Row {
  /** The cells before they were cleaned. */
  raw: string[];
}

/** The separator that stands for any run of white space. */
export const SPACES = ' ';
/** Characters parsed at a time. The parser searches ahead, so on a whole file its time would not be linear. */
const BLOCK = 4096;

/** A cell without spaces, invisible marks, or what spreadsheets put round a value to keep it text: ="1" and '1. */
function clean(cell: string): string {
  if (!/[^!#-&(-~]/.test(cell)) return cell;
  const text = cell
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    // Full-width forms only: normalising everything would turn 10² into 102.
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .trim();
  return (/^(?:=?"|['“„‘])(.*)["'”“’]$/.exec(text)?.[1] ?? text.replace(/^'/, '')).trim();
}

function parse(block: string, separator: string): Papa.ParseResult<string[]> {
  let text = block;
  if (separator === SPACES) text = text.replace(/[ \t]+/g, ' ').replace(/^ | $/gm, '');
  // To the parser, a quote opens a cell only as its very first character.
  else if (text.includes(' "')) {
    const start = `(^|\\u{${separator.charCodeAt(0).toString(16)}})`;
    // Each match takes in the whole cell, so that the spaces inside it stay.
    text = text.replace(new RegExp(`${start} *("[^"]*(?:""[^"]*)*"?)`, 'gmu'), '$1$2');
  }
  // Without a line end after it, a closing quote followed by a space would count as a stray one.
  const result = Papa.parse<string[]>(`${text}\n`, { delimiter: separator, newline: '\n' });
  if (result.errors.length === 0) result.data.pop();
  return result;
}

/** The cells of one row; none when its quotes are wrong. */
export function splitRow(text: string, separator: string): string[] {
  const { data, errors } = parse(text, separator);
  return errors.length === 0 && data.length === 1 ? data[0].map(clean) : [];
}

function tooLong(row: number): CaromError {
  return new CaromError(`row ${row}: a row must be at most ${LIMITS.rowLength} characters long`);
}

/** Whole rows from `start`, and where they end. The block grows while it ends inside quotes. */
function readBlock(text: string, start: number, separator: string, row: number): [string[][], number] {
  for (let size = BLOCK; ; size *= 2) {
    const found = text.indexOf('\n', start + size);
    let end = found < 0 ? text.length : found;
    const lastLine = Math.max(start, text.lastIndexOf('\n', end - 1) + 1);
    if (end - lastLine > LIMITS.rowLength) {
      if (lastLine === start) throw tooLong(row);
      end = lastLine - 1;
    }
    const { data, errors } = parse(text.slice(start, end), separator);
    if (errors.length === 0) return [data, end];
    const { code, row: index = 0 } = errors[0];
    if (code === 'MissingQuotes' && end < text.length && size < LIMITS.rowLength) continue;
    const cause =
      code === 'MissingQuotes' ? 'a quote is never closed' : 'a quoted cell has a stray quote in it';
    const column = data[index].findIndex((cell) => code !== 'MissingQuotes' && cell.includes('"'));
    throw new CaromError(
      `row ${row + index}, column ${column < 0 ? data[index].length : column + 1}: ${cause}`,
    );
  }
}

/** The rows that hold something, from the one numbered `number`, which begins at `start`. */
export function* readRows(
  text: string,
  start: number,
  number: number,
  separator: string,
): Generator<DataRow> {
  while (start < text.length) {
    const [rows, end] = readBlock(text, start, separator, number);
    for (const raw of rows) {
      const cells = raw.map(clean);
      if (cells.some((cell) => cell !== '')) yield { cells, raw, number };
      number++;
    }
    start = end + 1;
  }
}
