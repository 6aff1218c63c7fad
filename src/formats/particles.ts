import { packChannels } from '../scene/colors.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { DEFAULT_TABLE } from '../scene/settings.ts';
import { validateSphere } from '../scene/spheres.ts';
import type { CompleteScene, Sphere } from '../scene/types.ts';
import { clamp, sumOver } from '../scene/vector.ts';
import { PLAYBACK_SPEED } from '../scene/view.ts';
import { isNumber, NumberReader, splitNumeral, type Warn } from './numbers.ts';
import { inRow, sceneOf } from './placing.ts';
import { filledLines, isComment, type Line } from './text.ts';

// The particle text of Sedgewick and Wayne's Algorithms: a count, then these for each sphere.
const COLUMNS = ['x', 'y', 'vx', 'vy', 'radius', 'mass', 'r', 'g', 'b'];
const RULE = `${COLUMNS.length} numbers (${COLUMNS.join(' ')})`;
const BOX = { ...DEFAULT_TABLE, width: 1, height: 1 };
/** Real seconds that a typical sphere should take to cross the box. */
const CROSSING_TIME = 5;

const GAP = /[\s;"\u200b]+/;
const GAP_WITH_COMMAS = /[\s;",\u200b]+/;
const COUNT = /^\+?(\d+|[1-9]\d{0,2}(?:[,.'’]\d{3})+)(?:\.0{1,2})?,*$/;
/** Reading this many words is enough to tell that a line holds too many. */
const MOST_WORDS = (LIMITS.spheres + 1) * COLUMNS.length;

/** Where the count stands, and what it is. */
export interface Start {
  line: Line;
  count: number;
  /** The file's numbers may have commas in them, or between them. */
  gap: RegExp;
}

type Row = [number: number, words: string[]];
type Word = { text: string; row: number; column: number };

function wordsOf(line: string, gap = GAP): string[] {
  return line
    .replace(/(?:#|\/\/).*/, '')
    .split(gap, MOST_WORDS)
    .filter(Boolean);
}

/** The count that particle text begins with, under any title; undefined for other text. */
export function findStart(lines: Line[]): Start | undefined {
  const filled = lines.filter(({ text }) => !isComment(text));
  for (const [index, line] of filled.entries()) {
    const [first = '', second] = wordsOf(line.text);
    if (!isNumber(first.replace(/,+$/, '')) || (second !== undefined && !isNumber(second))) continue;
    const count = COUNT.exec(first)?.[1];
    if (count === undefined) return undefined;
    const cells = (filled[index + 1]?.text ?? '').split(',').filter((cell) => cell.trim() !== '');
    const hasCommas = cells.length > 2 && cells.every((cell) => wordsOf(cell).length === 1);
    return { line, count: Number(count.replace(/\D/g, '')), gap: hasCommas ? GAP_WITH_COMMAS : GAP };
  }
  return undefined;
}

/** The words after the count. `onNote` hears of the rows of text under the last sphere. */
function* readRows(
  text: string,
  { line: first, count, gap }: Start,
  onNote?: (row: number) => void,
): Generator<Row> {
  let total = 0;
  for (const { text: line, number } of filledLines(text, first.start, first.number)) {
    const words = number === first.number ? wordsOf(line).slice(1) : wordsOf(line, gap);
    if (words.length === 0 || isComment(line)) continue;
    if (total >= count * COLUMNS.length && !isNumber(words[0])) onNote?.(number);
    else {
      total += words.length;
      yield [number, words];
    }
  }
}

/** Checks that there are nine numbers for each sphere. */
function checkTotal(rows: Iterable<Row>, { count, line }: Start): void {
  let total = 0;
  let uneven: string | undefined;
  for (const [row, { length }] of rows) {
    if (length % COLUMNS.length !== 0) uneven ??= `row ${row}: a sphere takes ${RULE}, got ${length}`;
    total += length;
    if (total > MOST_WORDS) break;
  }
  if (total === count * COLUMNS.length) return;
  if (uneven && wordsOf(line.text).length % COLUMNS.length !== 1) {
    const rule = 'CSV must begin with a header that names x and y, and particle text with a count';
    throw new CaromError(`row ${line.number}: ${rule}, got ${describeValue(line.text)}`);
  }
  const found = Math.floor(total / COLUMNS.length);
  const mismatch = `the count in row ${line.number} is ${count}, but ${found} ${found === 1 ? 'sphere follows' : 'spheres follow'}`;
  throw new CaromError(uneven ? `${uneven}${found === count ? '' : `; ${mismatch}`}` : mismatch);
}

function readSphere(words: Word[], numbers: NumberReader): Sphere {
  const placeOf = (index: number): string =>
    `row ${words[index].row}, column ${words[index].column} (${COLUMNS[index]})`;
  const refuse = (index: number, rule: string): never => {
    const cause = `${COLUMNS[index]} must be ${rule}, got ${describeValue(words[index].text)}`;
    throw new CaromError(`${placeOf(index)}: ${cause}`);
  };
  const values = words.map(({ text }, index) => {
    const numeral = splitNumeral(text);
    return numeral?.unit === '' ? numbers.value(numeral, 0, () => placeOf(index)) : refuse(index, 'a number');
  });
  const [x, y, vx, vy, radius, mass, ...channels] = values;
  for (const index of [0, 1]) if (values[index] < 0 || values[index] > 1) refuse(index, 'from 0 to 1');
  const wrong = channels.findIndex((part) => !Number.isInteger(part) || part < 0 || part > 255);
  if (wrong >= 0) refuse(COLUMNS.indexOf('r') + wrong, 'a whole number from 0 to 255');
  const input = { x: x - 0.5, y: y - 0.5, vx, vy, radius, mass, color: packChannels(channels) };
  return inRow(
    () => validateSphere(input, BOX, ''),
    (field) => placeOf(COLUMNS.indexOf(field)),
  );
}

/** A round speed of playback, at which the spheres that move are easy to follow. */
function playbackSpeedFor(spheres: Sphere[]): number {
  const speeds = spheres.map(({ vx, vy }) => Math.hypot(vx, vy));
  // Weighting each speed by itself keeps a crowd that barely moves from hiding the few that do.
  const typical = sumOver(speeds, (speed) => speed * speed) / sumOver(speeds, (speed) => speed);
  if (!(typical > 0)) return 1;
  const speed = Number((BOX.width / CROSSING_TIME / typical).toPrecision(1));
  return clamp(speed, PLAYBACK_SPEED.min, PLAYBACK_SPEED.max);
}

export function readParticles(text: string, start: Start, warn: Warn): CompleteScene {
  const { count, line } = start;
  if (count > LIMITS.spheres)
    throw new CaromError(`row ${line.number}: the count must be at most ${LIMITS.spheres}, got ${count}`);
  const noteRows: number[] = [];
  checkTotal(
    readRows(text, start, (row) => noteRows.push(row)),
    start,
  );
  function* texts(): Generator<string> {
    for (const [, words] of readRows(text, start)) yield* words;
  }
  const numbers = new NumberReader(texts, '.', warn);
  const spheres: Sphere[] = [];
  const held: Word[] = [];
  for (const [row, words] of readRows(text, start)) {
    for (const [index, word] of words.entries()) {
      const column = index + (row === line.number ? 2 : 1);
      if (held.push({ text: word, row, column }) === COLUMNS.length)
        spheres.push(readSphere(held.splice(0), numbers));
    }
  }
  if (noteRows.length > 0) warn(`Ignored the text from row ${noteRows[0]} on.`);
  return sceneOf({ table: BOX, view: { playbackSpeed: playbackSpeedFor(spheres) } }, spheres);
}
