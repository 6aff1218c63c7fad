import { type CountLine, keyOfLine, type Sample } from '../../document/readings/samples.ts';
import { element } from '../../editor/widgets/dom.ts';
import { type Card, type CardHost, SERIES } from './card.ts';
import { Plot, type Values } from './plot.ts';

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
  const holder = element('div', 'counts');
  let drawn: { lines: CountLine[]; plot: Plot; lifetime: AbortController } | null = null;
  signal.addEventListener('abort', () => drawn?.lifetime.abort());
  return {
    parts: [holder],
    draw: ({ measurements }) => {
      // The whole run, since it is the slow evening out or filling up that matters.
      const samples = measurements.spreadRows(MOST_POINTS);
      const lines = samples.at(-1)?.counts?.lines;
      if (lines !== drawn?.lines) {
        drawn?.lifetime.abort();
        const lifetime = new AbortController();
        drawn = lines ? { lines, lifetime, plot: createPlot(lines, lifetime.signal) } : null;
        holder.replaceChildren(...(drawn ? [drawn.plot.element] : []));
      }
      const times = samples.map(({ time }) => time);
      drawn?.plot.show(times, countsOver(samples, drawn.lines));
      const meanings = Object.entries(MEANINGS).filter(([kind]) => lines?.some((line) => line.kind === kind));
      return meanings.map(([, meaning]) => meaning).join(' ') || 'This scene has no counter or pocket.';
    },
  };
}
