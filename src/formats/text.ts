import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';

export type SceneSource = string | Uint8Array | ArrayBuffer;

/** Bytes that are looked at to tell what kind of file this is. */
const SAMPLE = 4096;

const WORKBOOK = 'a spreadsheet workbook or an archive: save the sheet as CSV, or unpack it';
/** How other kinds of file begin. */
const SIGNATURES: [start: string, kind: string][] = [
  ['PK\x03\x04', WORKBOOK],
  ['\xd0\xcf\x11\xe0', WORKBOOK],
  ['\x1f\x8b', 'compressed: unpack it first'],
  ['%PDF-', 'a PDF document, not a scene'],
  ['\x89PNG', 'a picture, not a scene'],
  ['\xff\xd8\xff', 'a picture, not a scene'],
  ['{\\rtf', 'rich text: save it as plain text'],
  ['\xff\xfe\0\0', 'in UTF-32: save it as UTF-8'],
  ['\0\0\xfe\xff', 'in UTF-32: save it as UTF-8'],
];

/** Refuses a file by its size in bytes, which can be known before it is read. */
export function checkFileSize(bytes: number): void {
  if (bytes <= LIMITS.fileBytes) return;
  throw new CaromError(
    `the file is too large: it must be at most ${LIMITS.fileBytes / 1e6} MB, got ${Math.ceil(bytes / 1e6)} MB`,
  );
}

/** Without a byte order mark, UTF-16 shows in the zero half of every digit and separator. */
function utf16Order(sample: Uint8Array): string | undefined {
  if (sample[0] === 0xff && sample[1] === 0xfe) return 'utf-16le';
  if (sample[0] === 0xfe && sample[1] === 0xff) return 'utf-16be';
  const zeros = [0, 0];
  for (const [index, byte] of sample.entries()) if (byte === 0) zeros[index % 2]++;
  if (Math.abs(zeros[0] - zeros[1]) <= sample.length / 8) return undefined;
  return zeros[1] > zeros[0] ? 'utf-16le' : 'utf-16be';
}

function decode(bytes: Uint8Array): string {
  checkFileSize(bytes.length);
  const sample = bytes.subarray(0, SAMPLE);
  const head = String.fromCharCode(...sample.subarray(0, 8));
  const foreign = SIGNATURES.find(([start]) => head.startsWith(start));
  if (foreign) throw new CaromError(`the file is ${foreign[1]}`);
  const order = utf16Order(sample);
  if (order) return new TextDecoder(order).decode(bytes);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Streaming makes Node use the true code page; its shortcut for whole texts reads Latin-1.
    const unmarked = bytes.subarray(head.startsWith('\xef\xbb\xbf') ? 3 : 0);
    return new TextDecoder('windows-1252').decode(unmarked, { stream: true });
  }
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

/** A file's text, whatever its encoding, without byte order marks or the padding that old programs leave. */
export function readText(source: SceneSource): string {
  const raw = rawText(source);
  let [start, end] = [0, raw.length];
  while (raw[start] === '\ufeff') start++;
  while (end > start && (raw[end - 1] === '\x1a' || raw[end - 1] === '\0')) end--;
  const text = unfenced(raw.slice(start, end));
  if (!/\S/.test(text)) throw new CaromError('the file is empty');
  if (text.includes('\0'))
    throw new CaromError('the file is not text: Carom reads JSON, CSV and particle text');
  return text;
}
