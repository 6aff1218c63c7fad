import { cellsOf, ROW_HEADINGS } from '../../document/readings/books.ts';
import { keyOfLine, type Sample, SIDE_NAMES } from '../../document/readings/samples.ts';
import { csvLine } from '../../formats/csv-writing.ts';

/** The cells that only some scenes have, by their headings. */
function gaugeCells({ counts, gas, edited }: Sample): Map<string, number | null> {
  const cells = new Map<string, number | null>();
  counts?.lines.forEach((line, at) => {
    cells.set(keyOfLine(line), counts.values[at]);
  });
  gas?.chambers.forEach((chamber, side) => {
    if (!chamber) return;
    const name = gas.axis ? `${SIDE_NAMES[gas.axis][side]} ` : '';
    const isMeasured = gas.seconds > 0 && !edited;
    cells.set(`${name}area (m^2)`, chamber.area);
    cells.set(`${name}pressure (N/m)`, isMeasured ? chamber.impulsePerMetre / gas.seconds : null);
    cells.set(`${name}kT (J)`, chamber.energy / chamber.count);
  });
  return cells;
}

/** A line for each sample. A pressure is the mean since the line before. */
export function measurementsToCsv(samples: Sample[]): string {
  const gauges = samples.map(gaugeCells);
  const headings = [...new Set(gauges.flatMap((cells) => [...cells.keys()]))];
  const lines = samples.map((sample, at) => [
    ...cellsOf(sample),
    ...headings.map((heading) => gauges[at].get(heading)),
  ]);
  return `${[[...ROW_HEADINGS, ...headings], ...lines].map(csvLine).join('\n')}\n`;
}
