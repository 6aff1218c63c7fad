// Reads values, slopes and landmarks off a line, between its points too.
import { withoutNoise } from '../../../formats/numbers.ts';
import { sumOver } from '../../../scene/vector.ts';
import type { Line } from './lines.ts';

export interface Tangent {
  value: number;
  /** NaN at a lone point. */
  slope: number;
}

/** Points that are closer than this, in seconds, give no slope. */
const SHORTEST_CHORD = 1e-7;
/** A chord from peak to peak counts as level if it has less than this share of the line's mean steepness. */
const LEVEL = 1e-5;

/** The place of the last point at or before a time; −1 if there is none. */
export function placeAt(times: number[], time: number): number {
  let [low, high] = [-1, times.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** From a point to the next; NaN across a jump or a gap. */
function chordSlope({ times, values }: Line, at: number): number {
  const [from, to, seconds] = [
    values[at] ?? Number.NaN,
    values[at + 1] ?? Number.NaN,
    times[at + 1] - times[at],
  ];
  return seconds > SHORTEST_CHORD ? withoutNoise(to - from, Math.abs(from)) / seconds : Number.NaN;
}

/** Half of the second derivative between a point and the next, from the calmer side, so that no jump leaks in. */
function bendAfter(line: Line, at: number): number {
  const { times } = line;
  const bends = [at - 1, at]
    .map(
      (first) => (chordSlope(line, first + 1) - chordSlope(line, first)) / (times[first + 2] - times[first]),
    )
    .filter(Number.isFinite);
  if (bends.length < 2) return bends[0] ?? 0;
  const [calmer, other] = Math.abs(bends[0]) < Math.abs(bends[1]) ? bends : bends.reverse();
  return Math.abs(other) < 2 * Math.abs(calmer) ? (calmer + other) / 2 : calmer;
}

/** At a jump, it is that of just after. Null where the line has no value. */
export function tangentAt(line: Line, time: number): Tangent | null {
  const { times, values } = line;
  const place = placeAt(times, time);
  const own = values[place] ?? null;
  if (own === null) return null;
  const isOnPoint = time - times[place] <= SHORTEST_CHORD;
  const at = [place, place + 1, place - 1].find(
    (each) =>
      Number.isFinite(chordSlope(line, each)) &&
      (each === place || Math.abs(times[Math.max(each, place)] - time) <= SHORTEST_CHORD),
  );
  if (at === undefined) return isOnPoint ? { value: own, slope: Number.NaN } : null;
  const [since, until] = [time - times[at], times[at + 1] - time];
  const [chord, bend] = [chordSlope(line, at), bendAfter(line, at)];
  const value = (values[at] as number) + chord * since - bend * since * until;
  const slope = chord + bend * (since - until);
  // What is left at a peak or a zero is the error of the curve between the points.
  const settled = (figure: number, step: number): number =>
    Math.abs(figure) < Math.abs(step) / 50 ? 0 : figure;
  return {
    value: isOnPoint ? own : settled(value, chord * (since + until)),
    slope: settled(slope, bend * (since + until)),
  };
}

function meanSteepness(line: Line): number {
  const slopes = line.times.map((_, at) => Math.abs(chordSlope(line, at))).filter(Number.isFinite);
  return sumOver(slopes, (slope) => slope) / slopes.length;
}

/** The value and the slope at one instant, or the change and the mean slope between two. */
export function figuresOf(line: Line, instants: number[]): (number | undefined)[] {
  const [first, second] = instants.map((time) => tangentAt(line, time));
  if (instants.length === 1) return [first?.value, first?.slope];
  if (!first || !second) return [undefined, undefined];
  const change = withoutNoise(second.value - first.value, Math.abs(first.value));
  const slope = change / (instants[1] - instants[0]);
  return Math.abs(slope) < LEVEL * meanSteepness(line) ? [0, 0] : [change, slope];
}

/** The times, rising, at which a line peaks, crosses zero or jumps. */
export function landmarksOf(line: Line): number[] {
  const { times, values } = line;
  const found: number[] = [];
  for (let at = 0; at + 1 < times.length; at++) {
    const [from, to] = [values[at], values[at + 1]];
    if (from === null || to === null) continue;
    const [before, chord] = [chordSlope(line, at - 1), chordSlope(line, at)];
    if (Number.isNaN(chord)) {
      if (from !== to || chordSlope(line, at + 1) * before < 0) found.push(times[at + 1]);
      continue;
    }
    // A chord's slope is that of the tangent at its middle.
    const [early, late] = [(times[at - 1] + times[at]) / 2, (times[at] + times[at + 1]) / 2];
    if (before !== 0 && before * chord <= 0) found.push(early + ((late - early) * before) / (before - chord));
    if (from !== 0 && from * to <= 0) found.push(times[at] - from / chord);
  }
  return found.sort((first, second) => first - second);
}
