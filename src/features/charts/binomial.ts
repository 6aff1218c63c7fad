import { linePath } from '../../editor/display/svg-paths.ts';
import type { Editor } from '../../editor/editor.ts';
import { boxOfElement, viewBoxOf } from '../../editor/marks/obstacles.ts';
import { svgElement } from '../../editor/widgets/dom.ts';
import { MOTION_STRIDE } from '../../engine/types.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { isInZone } from '../../scene/parts.ts';
import type { Vector, Zone } from '../../scene/types.ts';
import { sumOver } from '../../scene/vector.ts';
import { changeDetector } from '../../view/gpu/lists.ts';
import type { Projector } from '../../view/table-view.ts';
import { populationOf } from './population.ts';

/** A rectangular counter, whose pile grows from its lower edge. */
interface Bin {
  x: number;
  floor: number;
  width: number;
  /** The binomial's share of all the spheres that are in bins. */
  expected: number;
  /** The height of a pile of that many, in metres. */
  height: number;
}

type Rectangle = Zone & { width: number; height: number };

/** The packing of beads poured between walls, which is assumed until there are piles to measure. */
const USUAL_PACKING = 0.75;
/** A pile of this many beads weighs as much in the estimate as USUAL_PACKING does. */
const TELLING_PILE = 6;

/** The chances of 0 to `tosses` heads. By logarithms, since 2 to the power of 1,000 is all but too large. */
export function binomialShares(tosses: number): number[] {
  let logarithm = -tosses * Math.LN2;
  return Array.from({ length: tosses + 1 }, (_, heads) => {
    if (heads > 0) logarithm += Math.log((tosses - heads + 1) / heads);
    return Math.exp(logarithm);
  });
}

/**
 * The area of bin that a bead takes up, in m². A pile of n beads in a bin of width w is n·a/w high, so the heights
 * of its beads sum to n²·a/2w. Beads that are still falling are left out.
 */
function areaPerBead({ traits, motion, count, settings }: Frame, bins: Rectangle[]): number {
  const population = populationOf(traits);
  const piles = bins.map(() => ({ beads: 0, heights: 0 }));
  const pull = Math.hypot(settings.gravity.x, settings.gravity.y);
  const top = Math.max(...bins.map(({ y, height }) => y + height / 2));
  for (let index = 0, at = 0; index < count; index++, at += MOTION_STRIDE) {
    const [x, y] = [motion[at], motion[at + 1]];
    const isFalling = motion[at + 2] ** 2 + motion[at + 3] ** 2 > pull * traits.radius[index];
    if (y > top || isFalling || traits.fixed[index]) continue;
    const place = bins.findIndex((bin) => isInZone(bin, x, y));
    if (place < 0) continue;
    piles[place].beads++;
    piles[place].heights += y - bins[place].y + bins[place].height / 2;
  }
  let weight = TELLING_PILE ** 2;
  let sum = (weight * population.area) / (USUAL_PACKING * population.count || 1);
  piles.forEach(({ beads, heights }, place) => {
    // A single layer is as high as a full one, however few beads it has.
    if (beads < TELLING_PILE) return;
    weight += beads ** 2;
    sum += 2 * heights * bins[place].width;
  });
  return sum / weight;
}

/** The rectangular counters from left to right, if there are two or more. */
export function binsOf(board: Frame): Bin[] {
  const places = [...board.zones.keys()]
    .filter((place) => board.zones[place].kind === 'counter' && board.zones[place].radius === undefined)
    .sort((a, b) => board.zones[a].x - board.zones[b].x);
  if (places.length < 2) return [];
  const bins = places.map((place) => board.zones[place] as Rectangle);
  const total = sumOver(places, (place) => board.zoneCounts[place]);
  const area = areaPerBead(board, bins);
  return binomialShares(bins.length - 1).map((share, at) => {
    const { x, y, width, height } = bins[at];
    const expected = share * total;
    return { x, floor: y - height / 2, width, expected, height: (expected * area) / width };
  });
}

/** The share of a bin's width that its mark takes. */
const MARK_WIDTH = 0.7;

function marksOf(bins: Bin[], project: Projector): SVGElement[] {
  const place = ({ x, floor, width, height }: Bin, aside: number): Vector[] => {
    const point = project({ x: x + aside * width, y: floor + height });
    return point ? [point] : [];
  };
  const levels = bins.map((bin) => linePath([...place(bin, -MARK_WIDTH / 2), ...place(bin, MARK_WIDTH / 2)]));
  const peak = Math.max(...bins.map(({ height }) => height));
  // The caption stands over the first bin, which all but stays empty.
  const corner = peak > 0 ? place({ ...bins[0], height: peak }, -MARK_WIDTH / 2) : [];
  return [
    svgElement('path', { class: 'carom-mark-binomial', d: linePath(bins.flatMap((bin) => place(bin, 0))) }),
    svgElement('path', { class: 'carom-mark-expected', d: levels.join('') }),
    ...corner.map(({ x, y }) => svgElement('text', { class: 'carom-mark-caption', x, y }, 'Binomial')),
  ];
}

/** Draws over each bin how high the binomial would fill it, while that instrument is on. */
export function showBinomial({ state, loop, stage, view }: Editor): void {
  const layer = svgElement('svg', { class: 'carom-drawing', role: 'img' });
  const frameChanged = changeDetector();
  let bins: Bin[] = [];
  const draw = (): void => {
    const frame = state.current.instruments.binomial ? loop.shown : null;
    if (frameChanged(frame)) bins = frame ? binsOf(frame) : [];
    if (bins.length === 0) {
      layer.remove();
      return;
    }
    if (!layer.isConnected) stage.append(layer);
    layer.setAttribute('viewBox', viewBoxOf(boxOfElement(stage)));
    layer.setAttribute('aria-label', `The binomial for ${bins.length - 1} even choices`);
    layer.replaceChildren(...marksOf(bins, view.projector()));
  };
  loop.onDraw(draw);
  state.watch(['instruments'], draw);
}
