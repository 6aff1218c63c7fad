import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import isUtf8 from 'isutf8';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { refuseBinary } from './foreign.ts';

export type SceneSource = string | Uint8Array | ArrayBuffer;

/** Refuses a file by its size in bytes, which can be known before it is read. */
export function checkFileSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new CaromError(
    `the file is too large: it must be at most ${LIMITS.fileBytes / 1e6} MB, got ${Math.ceil(bytes / 1e6)} MB`,
  );
}

function decode(bytes: Uint8Array): string {
  checkFileSize(bytes.length);
  refuseBinary(bytes);
  // A byte order mark overrules the encoding that is named here.
  return legacyHookDecode(bytes, isUtf8(bytes) ? 'utf-8' : 'windows-1252');
}

function rawText(source: SceneSource): string {
  if (typeof source === 'string') {
    checkFileSize(source.length);
    return source;
  }
  if (ArrayBuffer.isView(source)) {
    return decode(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
  }
  // `instanceof` would miss a buffer from another frame.
  if (Object.prototype.toString.call(source) === '[object ArrayBuffer]')
    return decode(new Uint8Array(source));
  throw new CaromError(`a scene to read must be text or bytes, got ${describeValue(source)}`);
}

/** Text copied from Markdown comes between two lines of ```. Its lines keep their numbers. */
function unfenced(text: string): string {
  const fence = /^```\w*(?=[\r\n])/.exec(text);
  return fence && text.trimEnd().endsWith('```') ? text.trimEnd().slice(fence[0].length, -3) : text;
}

/** A file's text, without a byte order mark. */
export function readText(source: SceneSource): string {
  const text = unfenced(rawText(source).replace(/^\ufeff+/, ''));
  if (!/\S/.test(text)) throw new CaromError('the file is empty');
  const zero = text.indexOf('\0');
  if (zero >= 0) {
    const before = describeValue(text.slice(Math.max(zero - 20, 0), zero));
    throw new CaromError(
      `the file is not text that Carom can read: it has a NUL character after ${before}. ` +
        'If it is UTF-16 with no byte order mark, save it as UTF-8; if it is padded with NULs, delete them',
    );
  }
  if (text.endsWith('\x1a'))
    throw new CaromError("the file ends with Ctrl+Z, DOS's end-of-file mark: delete that last character");
  return text;
}

export interface Line {
  text: string;
  /** From 1. */
  number: number;
  /** Where in the file the line begins. */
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
