import type { Chamber, Sample } from '../../document/readings/samples.ts';
import { compressibilityAt, type GasState, joinStates, stateBetween } from './gas.ts';

/** A point of the chart is the mean over a stretch in which the area stayed near. */
export interface StatePoint extends GasState {
  /** Whether the point is from before the last edit, and so need not lie on the present curves. */
  isEarlier: boolean;
}

/** A point ends when the area has changed by this share, if it has enough hits to be good to about 5%. */
const NEAR = 0.02;
const ENOUGH_HITS = 500;
/** A point with fewer hits goes on up to this share. Any further, and its mean would lie well inside the curve. */
const FURTHEST = 0.12;
/** Fewer hits say next to nothing of a pressure. */
const FEWEST_HITS = 30;
/** A free piston swings for ever, so only the latest points are kept. */
const MOST_POINTS = 300;

/** The state that the curves go through: the gas as it was at the last edit, or else at the start. */
export function anchorOf(samples: Sample[], side: number): { index: number; chamber: Chamber } | null {
  const present = samples.at(-1)?.gas?.chambers[side];
  if (!present) return null;
  const isSameGas = ({ gas }: Sample): boolean =>
    gas?.axis !== undefined && gas.chambers[side]?.count === present.count;
  let index = samples.length - 1;
  while (index > 0 && !samples[index].edited && isSameGas(samples[index - 1])) index--;
  return { index, chamber: samples[index].gas?.chambers[side] as Chamber };
}

/** Oldest first. The points that end by the sample at `anchorIndex` are earlier. */
export function pointsOf(samples: Sample[], side: number, anchorIndex: number): StatePoint[] {
  const points: StatePoint[] = [];
  let open: GasState | null = null;
  let lastAt = 0;
  const close = (): void => {
    if (open && open.hits >= FEWEST_HITS) points.push({ ...open, isEarlier: lastAt <= anchorIndex });
    open = null;
  };
  for (let at = 1; at < samples.length; at++) {
    if (samples[at].edited) close();
    const next = samples[at].gas?.axis ? stateBetween(samples[at - 1], samples[at], side) : null;
    if (!next) continue;
    if (open) {
      const change = Math.max(Math.abs(next.area / open.area - 1), Math.abs(next.count / open.count - 1));
      if (change > (open.hits >= ENOUGH_HITS ? NEAR : FURTHEST)) close();
    }
    open = joinStates(open, next);
    lastAt = at;
  }
  close();
  return points.slice(-MOST_POINTS);
}

/** The pressure at another area and the same temperature: Boyle's law, times Z for the spheres' own size. */
export function isotherm({ energy, covered }: Chamber, area: number): number {
  return (compressibilityAt(covered / area) * energy) / area;
}

/** ∫(Z − 1)/η dη for Henderson's Z, at the packing η. */
function excessWarming(packing: number): number {
  return 9 / (8 * (1 - packing)) - (7 / 8) * Math.log(1 - packing);
}

/** The pressure at another area, after a slow change with no heat: dE = −P·dA. For a thin gas in two dimensions, P·A² holds. */
export function adiabat(from: Chamber, area: number): number {
  const excess = excessWarming(from.covered / area) - excessWarming(from.covered / from.area);
  return isotherm(from, area) * (from.area / area) * Math.exp(excess);
}
