import { CaromError } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';

export interface Line {
  text: string;
  /** From 1. */
  number: number;
  /** Where in the file it begins. */
  start: number;
}

/** The same text with every line ended by \n. */
export function withPlainLineEnds(text: string): string {
  const lineEnd = /\r\n?|[\n\x85\u2028\u2029]/g;
  for (let rows = 0; lineEnd.test(text); rows++) {
    if (rows === LIMITS.rows) throw new CaromError(`the file must have at most ${LIMITS.rows} rows`);
  }
  return text.replace(/\r\n?|[\x85\u2028\u2029]/g, '\n');
}

/** The lines that hold more than spaces and separators, from the one that begins at `start`. */
export function* filledLines(text: string, start = 0, number = 1): Generator<Line> {
  for (; start < text.length; number++) {
    const found = text.indexOf('\n', start);
    const end = found < 0 ? text.length : found;
    const line = text.slice(start, end);
    if (/[^\s,;|"]/.test(line)) yield { text: line, number, start };
    start = end + 1;
  }
}

/** The lines that may be a title, a header or a count, and the one after; long ones are cut. */
export function leadingLines(text: string): Line[] {
  const lines: Line[] = [];
  let length = 0;
  for (const line of filledLines(text)) {
    lines.push({ ...line, text: line.text.slice(0, LIMITS.rowLength) });
    length += line.text.length;
    if (lines.length > LIMITS.titleRows + 1 || length > LIMITS.rowLength) break;
  }
  return lines;
}

export function isComment(line: string): boolean {
  return /^\s*(?:#|\/\/|%)/.test(line);
}
