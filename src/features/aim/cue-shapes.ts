import { linePath, pathPoint, ringPath } from '../../editor/display/svg-paths.ts';
import type { Vector } from '../../scene/types.ts';
import type { Disc } from '../../view/table-view.ts';
import type { Shape } from './shapes.ts';

// In CSS pixels. `way` is the unit vector of the shot on screen, and `power` runs from 0 to 1.

const METER = { gap: 6, leastRadius: 13 };
/** The cue's length is so many of the sphere's radii, within limits, and at full power it is drawn back by `draw`. */
const CUE = { radii: 22, shortest: 190, longest: 380, draw: 64 };
/** Half of its thickness at the tip and at the butt, as shares of its length. */
const TAPER = { tip: 0.0085, butt: 0.02 };
/** Its parts, and where each ends as a share of its length. */
const PARTS = { tip: 0.014, ferrule: 0.05, shaft: 0.6, joint: 0.615, butt: 1 };
const SHADOW: Vector = { x: 3, y: 7 };

function meterRadius(disc: Disc): number {
  return Math.max(METER.leastRadius, disc.radius + METER.gap);
}

/** A ring round the sphere, which fills from the cue's side towards the shot's. It is empty for a null. */
export function meterShapes(disc: Disc, way: Vector, power: number | null): Shape[] {
  const radius = meterRadius(disc);
  const ring: Shape = { look: 'meter', outline: ringPath({ ...disc, radius }) };
  if (power === null) return [ring];
  const back = Math.atan2(-way.y, -way.x);
  const at = (turn: number): string =>
    pathPoint({ x: disc.x + radius * Math.cos(back + turn), y: disc.y + radius * Math.sin(back + turn) });
  const sweep = Math.PI * Math.max(power, 0.04);
  const arc = `A${radius} ${radius} 0 0 1`;
  const color = `color-mix(in oklch, var(--carom-series-sixth) ${Math.round(100 * power)}%, var(--carom-accent))`;
  return [ring, { look: 'power', outline: `M${at(-sweep)}${arc} ${at(0)}${arc} ${at(sweep)}`, color }];
}

export function cueShapes(disc: Disc, way: Vector, power: number): Shape[] {
  const length = Math.min(CUE.longest, Math.max(CUE.shortest, CUE.radii * disc.radius));
  const gap = meterRadius(disc) + METER.gap + power * CUE.draw;
  /** `across` runs from −1 at one side to 1 at the other. */
  const point = (along: number, across: number, shift: Vector): Vector => {
    const back = gap + along * length;
    const aside = across * length * (TAPER.tip + along * (TAPER.butt - TAPER.tip));
    return {
      x: disc.x - way.x * back - way.y * aside + shift.x,
      y: disc.y - way.y * back + way.x * aside + shift.y,
    };
  };
  const band = (from: number, to: number, [left, right] = [-1, 1], shift: Vector = { x: 0, y: 0 }): string =>
    `${linePath([point(from, left, shift), point(to, left, shift), point(to, right, shift), point(from, right, shift)])}Z`;
  const ends = Object.values(PARTS);
  // Lit from the top of the screen.
  const lit = -0.45 * way.x;
  const dark = way.x >= 0 ? 1 : -1;
  return [
    { look: 'shadow', outline: band(0, 1, [-1, 1], SHADOW) },
    ...Object.keys(PARTS).map((look, index) => ({ look, outline: band(ends[index - 1] ?? 0, ends[index]) })),
    { look: 'shade', outline: band(0, 1, [0.45 * dark, dark]) },
    { look: 'gleam', outline: band(PARTS.tip, 1, [lit - 0.2, lit + 0.2]) },
  ];
}
