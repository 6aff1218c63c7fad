import { type Chamber, MOST_OBSTACLES, type Sample, SIDE_NAMES } from '../../document/readings/samples.ts';
import { capitalize, listOf } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import { magnitude } from '../../scene/vector.ts';
import { heading, tableRow } from '../widgets.ts';
import { type Card, type CardHost, Choices, formatFigure, INKS, type Readings, SERIES } from './card.ts';
import { compressibilityAt, DENSEST, fullestSide, type GasState, joinStates, stateBetween } from './gas.ts';
import { Plot } from './plot.ts';

/** A point of the chart is the mean over a stretch in which the area stayed near. */
interface StatePoint extends GasState {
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

const FAULTS = {
  none: 'This scene has no piston.',
  leaks: 'The piston shuts no gas in: spheres can get round it, or off the table.',
  empty: 'There are no spheres on either side of the piston.',
  intricate: `The area is not worked out among more than ${MOST_OBSTACLES} walls and pegs.`,
};
const SIDE_CHOICES = [...SIDE_NAMES.x, ...SIDE_NAMES.y].map((name, at) => ({
  label: `${capitalize(name)} chamber`,
  text: '←→↓↑'[at],
}));
const COLUMNS = ['A (m²)', 'P (N/m)', 'P·A (J)', 'kT (J)'];
const CURVE_STEPS = 80;
/** Room for this many times the adiabat's pressure at the widest area: that at a little under half of it. */
const HEADROOM = 5;

function drawPlot(plot: Plot, points: StatePoint[], anchor: Chamber): void {
  const largest = Math.max(anchor.area, ...points.map(({ area }) => area));
  const widest = 1.15 * largest;
  const grid = Array.from({ length: CURVE_STEPS }, (_, step) => (widest * (step + 1)) / CURVE_STEPS);
  const places: (Partial<StatePoint> & { area: number })[] = [...grid.map((area) => ({ area })), ...points];
  places.sort((a, b) => a.area - b.area);
  const top = Math.max(
    (HEADROOM * anchor.energy * anchor.area) / (largest * largest),
    (1.3 * anchor.energy) / anchor.area,
    ...points.map(({ pressure }) => 1.15 * pressure),
  );
  // A dashed line that runs on far above the chart can take a minute to draw.
  const ceiling = 4 * top;
  const curve = (pressureAt: typeof isotherm): (number | null)[] =>
    places.map(({ area }) =>
      anchor.covered / area <= DENSEST ? Math.min(pressureAt(anchor, area), ceiling) : null,
    );
  const dots = (isShown: (point: Partial<StatePoint>) => boolean): (number | null)[] =>
    places.map((place) => (isShown(place) ? (place.pressure ?? null) : null));
  const latest = points.findLast(({ isEarlier }) => !isEarlier);
  const earlier = points.some(({ isEarlier }) => isEarlier)
    ? dots(({ isEarlier }) => isEarlier === true)
    : null;
  const measured = [earlier, dots(({ isEarlier }) => !isEarlier), dots((place) => place === latest)];
  const areas = places.map(({ area }) => area);
  plot.show(areas, [curve(isotherm), curve(adiabat), ...measured], [0, widest], top);
}

function describe({ status: { settings }, leaks, frame }: Readings): string {
  const faults = magnitude(settings.gravity) > 0 ? [...leaks, 'a tilt'] : [...leaks];
  if (frame.walls.some(({ open, temperature }) => !open && temperature !== undefined))
    faults.push('heated walls');
  const law =
    settings.thermostat === undefined
      ? 'No heat gets out, so a slow push follows the adiabat, P\u00a0∝\u00a01/A².'
      : 'The temperature is held, so a slow push follows the isotherm, P\u00a0∝\u00a01/A.';
  const claim = faults.length > 0 ? `With ${listOf(faults)}, the gas need not follow either curve.` : law;
  return `${claim} Both curves allow for the spheres’ size. A is the area that their centres can reach.`;
}

export function createPressureCard({ redraw, signal }: CardHost): Card {
  const choices = new Choices(SIDE_CHOICES, redraw);
  const plot = new Plot(signal, {
    description: 'Chart of the gas’s pressure against its area, with the isotherm and the adiabat',
    unit: 'm²',
    height: 170,
    lines: [
      { label: 'Isotherm', color: SERIES[3] },
      { label: 'Adiabat', color: SERIES[1], shape: 'dashed' },
      { label: 'Earlier', color: INKS.muted, shape: 'dots' },
      { label: 'Measured', color: SERIES[0], shape: 'dots' },
      { label: 'Latest', color: INKS.total, shape: 'ring' },
    ],
  });
  const table = element('table', 'numbers carom-figures carom-state');
  return {
    parts: [choices.element, plot.element, table],
    draw: (readings) => {
      const samples = readings.measurements.rows();
      const gas = samples.at(-1)?.gas;
      const hasTwo = gas?.axis !== undefined && gas.chambers.every(Boolean);
      const side = hasTwo && choices.chosen !== null ? choices.chosen % 2 : gas ? fullestSide(gas) : 0;
      const first = gas?.axis === 'y' ? 2 : 0;
      choices.show(first + side, (index) => hasTwo && (index === first || index === first + 1));
      const anchor = gas?.axis ? anchorOf(samples, side) : null;
      plot.element.hidden = table.hidden = !anchor;
      if (!anchor) return FAULTS[gas?.fault ?? 'none'];
      const points = pointsOf(samples, side, anchor.index);
      const { thermostat } = readings.status.settings;
      const { chamber } = anchor;
      // A thermostat that has just been set has yet to act.
      const held = thermostat === undefined ? chamber : { ...chamber, energy: thermostat * chamber.count };
      drawPlot(plot, points, held);
      const { area, energy, count } = gas?.chambers[side] ?? chamber;
      const latest = points.findLast(({ isEarlier }) => !isEarlier);
      const figures = latest
        ? [latest.area, latest.pressure, latest.pressure * latest.area, latest.energy / latest.count]
        : [area, null, null, energy / count];
      const texts = figures.map((value) => formatFigure(value, 3));
      table.replaceChildren(tableRow(...COLUMNS.map((text) => heading('col', text))), tableRow(...texts));
      return describe(readings);
    },
  };
}
