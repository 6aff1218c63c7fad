import { clamp } from '../../../scene/vector.ts';
import type { Line } from './lines.ts';
import { landmarksOf, placeAt, tangentAt } from './reading.ts';

/** Seconds on show at normal speed, and how far that can be zoomed. */
const USUAL_SPAN = 10;
const SPAN = { least: 0.01, most: 320 };

/** A place on the plot, with the seconds and the value that lie within the pointer's reach. */
export interface Spot {
  time: number;
  value: number;
  reach: { time: number; value: number };
}

/** The stretch of time on show, and the one or two instants in it that are read off. */
export class Marks {
  /** The one that was placed last comes last. While there are any, the view holds still. */
  times: number[] = [];
  /** Where a pointer is that has placed no mark. */
  pointed: number | null = null;
  lines: Line[] = [];
  span: [from: number, to: number] = [0, USUAL_SPAN];
  private zoom = 1;
  private seconds = USUAL_SPAN;
  private recorded: [first: number, last: number] = [0, 0];

  /** The instants to read off, rising. */
  get instants(): number[] {
    if (this.times.length > 0) return this.times.toSorted((first, second) => first - second);
    return [this.pointed ?? this.recorded[1]];
  }

  /** The stretch that `lines` have to cover. The keys can take a mark to a landmark that is out of view. */
  get needed(): [from: number, to: number] {
    const [from, to] = this.span;
    const margin = this.times.length > 0 ? USUAL_SPAN : 0;
    return [Math.min(from, ...this.times) - margin, Math.max(to, ...this.times) + margin];
  }

  /** Takes the stretch of time that there are values for. A mark goes when its instant does. */
  follow(first: number, last: number, speed: number): void {
    this.recorded = [first, last];
    this.times = this.times.filter((time) => time >= first && time <= last);
    if (this.times.length > 0) return;
    this.seconds = clamp(USUAL_SPAN * Math.max(1, speed) * this.zoom, SPAN.least, SPAN.most);
    this.endAt(last);
    if (this.pointed !== clamp(this.pointed ?? 0, ...this.span)) this.pointed = null;
  }

  /** Shows this many times as long a stretch, around the latest mark or up to the present. */
  widen(factor: number): void {
    const shown = factor < 1 ? this.span[1] - this.span[0] : this.seconds;
    const seconds = clamp(shown * factor, SPAN.least, SPAN.most);
    this.zoom *= seconds / this.seconds;
    this.seconds = seconds;
    this.endAt((this.times.at(-1) ?? Number.POSITIVE_INFINITY) + seconds / 2);
  }

  /** The instant of a spot: that of a peak, a zero or a jump that is within reach. */
  snapped({ time, value, reach }: Spot): number {
    const distanceTo = (line: Line): number => Math.abs((tangentAt(line, time)?.value ?? Infinity) - value);
    const nearest = this.lines.toSorted((first, second) => distanceTo(first) - distanceTo(second))[0];
    const near = (nearest ? landmarksOf(nearest) : []).filter((each) => Math.abs(each - time) <= reach.time);
    const offBy = (each: number): number =>
      Math.hypot(
        (each - time) / reach.time,
        ((tangentAt(nearest, each)?.value ?? 0) - value) / reach.value / 4,
      );
    return this.within(near.sort((first, second) => offBy(first) - offBy(second))[0] ?? time);
  }

  /** Takes hold of the mark at a spot, or places one. A third begins anew. Returns what a drag from there does. */
  press(spot: Spot): (to: Spot) => void {
    const held = this.times.findLast((time) => Math.abs(time - spot.time) <= spot.reach.time);
    const others = this.times.filter((time) => time !== held);
    const kept = held === undefined && others.length === 2 ? [] : others;
    const pressed = held ?? this.snapped(spot);
    this.times = [...kept, pressed];
    // A drag from a new place spans the two instants.
    return (to) => this.place(held === undefined ? [pressed] : kept, this.snapped(to));
  }

  /** Moves the latest mark to the next point or landmark. If it `spans`, a lone mark stays behind as the first. */
  move(way: 1 | -1, to: 'point' | 'landmark', spans: boolean): void {
    const from = this.times.at(-1) ?? this.within(this.span[1]);
    const stops =
      to === 'point' ? (this.lines[0]?.times ?? []) : this.lines.flatMap(landmarksOf).sort((a, b) => a - b);
    const next = way > 0 ? stops[placeAt(stops, from) + 1] : stops.findLast((time) => time < from);
    const time = this.within(next ?? from);
    this.place(spans ? [this.times[0] ?? from] : [], time);
    const [start, end] = this.span;
    if (time < start || time > end) this.endAt(time + this.seconds / 2);
  }

  private place(kept: number[], time: number): void {
    this.times = [...kept.filter((other) => other !== time), time];
  }

  private within(time: number): number {
    return clamp(time, ...this.recorded);
  }

  private endAt(time: number): void {
    const [first, last] = this.recorded;
    const from = Math.max(first, Math.min(time, last) - this.seconds);
    this.span = [from, Math.min(from + this.seconds, last)];
  }
}
