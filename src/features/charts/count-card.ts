import { type CountLine, keyOfLine, type Sample } from '../../document/readings/samples.ts';
import { type Card, type CardHost, SERIES } from './card.ts';
import { Plot, PlotSlot, type Values } from './plot.ts';

/** About two points for each pixel. */
const MOST_POINTS = 600;
const MEANINGS = {
  counter: 'A counter shows the spheres that are in it.',
  pocket: 'A pocket shows all that it has taken.',
} as const;

/** Lines that are too many to tell apart go from blue to red in their order, so that neighbours look alike. */
function inkOf(index: number, count: number): string {
  if (count <= SERIES.length) return SERIES[index];
  return `hsl(${Math.round(250 * (1 - index / (count - 1)))}, 75%, 55%)`;
}

/** The values of these lines in each sample; null in those from before a line's zones were there. */
export function countsOver(samples: Sample[], lines: CountLine[]): Values[] {
  const placesAmong = (keys: string[]): number[] => lines.map((line) => keys.indexOf(keyOfLine(line)));
  const placesIn = new Map<CountLine[], number[]>();
  const rows = samples.map(({ counts }) => {
    if (!counts) return [];
    const places = placesIn.get(counts.lines) ?? placesAmong(counts.lines.map(keyOfLine));
    placesIn.set(counts.lines, places);
    return places.map((place) => counts.values[place]);
  });
  return lines.map((_, line) => rows.map((row) => row[line] ?? null));
}

function createPlot(lines: CountLine[], signal: AbortSignal): Plot {
  return new Plot(signal, {
    description: 'Chart of the counts of counters and pockets over time',
    unit: 's',
    showsValues: true,
    lines: lines.map(({ name }, at) => ({ label: name, color: inkOf(at, lines.length) })),
  });
}

export function createCountCard({ signal }: CardHost): Card {
  const slot = new PlotSlot(signal);
  slot.element.classList.add('carom-counts');
  return {
    parts: [slot.element],
    draw: ({ measurements }) => {
      // The whole run, since it is the slow evening out or filling up that matters.
      const samples = measurements.spreadRows(MOST_POINTS);
      const lines = samples.at(-1)?.counts?.lines;
      const times = samples.map(({ time }) => time);
      if (lines)
        slot
          .plotFor(lines, (lifetime) => createPlot(lines, lifetime))
          .show(times, countsOver(samples, lines));
      else slot.clear();
      const meanings = Object.entries(MEANINGS).filter(([kind]) => lines?.some((line) => line.kind === kind));
      return meanings.map(([, meaning]) => meaning).join(' ') || 'This scene has no counter or pocket.';
    },
  };
}
