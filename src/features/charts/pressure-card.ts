import { type Chamber, MOST_OBSTACLES, SIDE_NAMES } from '../../document/readings/samples.ts';
import { capitalize, listOf } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import { energyLeaks } from './books.ts';
import type { CardHost } from './card.ts';
import { type Card, Choices, figureRow, formatFigure, INKS, type Readings } from './card.ts';
import { DENSEST, fullestSide } from './gas.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';
import { adiabat, anchorOf, isotherm, pointsOf, type StatePoint } from './pressure-area.ts';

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
  const grid = Array.from({ length: CURVE_STEPS }, (_, step) => ({
    area: (widest * (step + 1)) / CURVE_STEPS,
  }));
  const places: (Partial<StatePoint> & { area: number })[] = [...grid, ...points].sort(
    (a, b) => a.area - b.area,
  );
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
  plot.show(
    places.map(({ area }) => area),
    [
      curve(isotherm),
      curve(adiabat),
      points.some(({ isEarlier }) => isEarlier) ? dots(({ isEarlier }) => isEarlier === true) : null,
      dots(({ isEarlier }) => !isEarlier),
      dots((place) => place === latest),
    ],
    [0, widest],
    top,
  );
}

function describe({ status: { settings }, frame }: Readings): string {
  const faults = [
    ...energyLeaks(settings, populationOf(frame.traits), frame),
    ...(settings.gravity.x !== 0 || settings.gravity.y !== 0 ? ['a tilt'] : []),
  ];
  const law =
    settings.thermostat === undefined
      ? 'No heat gets out, so a slow push follows the adiabat, P\u00a0∝\u00a01/A².'
      : 'The temperature is held, so a slow push follows the isotherm, P\u00a0∝\u00a01/A.';
  const claim = faults.length > 0 ? `With ${listOf(faults)}, the gas need not follow either curve.` : law;
  return `${claim} Both curves allow for the spheres’ size. A is the area that their centres can reach.`;
}

export function createPressureCard({ redraw, signal }: CardHost): Card {
  const choices = new Choices(SIDE_CHOICES, redraw);
  const plot = new Plot({
    signal,
    description: 'Chart of the gas’s pressure against its area, with the isotherm and the adiabat',
    unit: 'm²',
    showsValues: false,
    height: 170,
    lines: [
      { label: 'Isotherm', color: INKS.fourth },
      { label: 'Adiabat', color: INKS.second, shape: 'dashed' },
      { label: 'Earlier', color: INKS.muted, shape: 'dots' },
      { label: 'Measured', color: INKS.first, shape: 'dots' },
      { label: 'Latest', color: INKS.total, shape: 'ring' },
    ],
  });
  const table = element('table', 'figures carom-state');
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
      drawPlot(
        plot,
        points,
        thermostat === undefined ? chamber : { ...chamber, energy: thermostat * chamber.count },
      );
      const { area, energy, count } = gas?.chambers[side] ?? chamber;
      const latest = points.findLast(({ isEarlier }) => !isEarlier);
      const figures = latest
        ? [latest.area, latest.pressure, latest.pressure * latest.area, latest.energy / latest.count]
        : [area, null, null, energy / count];
      const texts = figures.map((value) => formatFigure(value, 3));
      table.replaceChildren(figureRow('th', COLUMNS), figureRow('td', texts));
      return describe(readings);
    },
  };
}
