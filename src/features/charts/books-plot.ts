import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Share } from './books.ts';
import { INKS } from './card.ts';
import { Plot } from './plot.ts';

/** A chart of shares and their total over time. It leaves out the shares that have had no part. */
export class BooksPlot {
  readonly plot: Plot;

  constructor(
    description: string,
    private readonly shares: Share[],
  ) {
    const lines = [...shares, { label: 'Total', color: INKS.total, shape: 'dashed' } as const];
    this.plot = new Plot({ description, unit: 's', showsValues: true, lines });
  }

  /** `lines` are as `linesOf` gives them, and `always` labels those that show even at zero. Returns what shows. */
  show(times: number[], lines: number[][], always: string[], { walls }: Frame): Share[] {
    const { shares, plot } = this;
    const shown = shares.map(({ label }, at) => always.includes(label) || lines[at].some(Boolean));
    const visible = shares.filter((_, at) => shown[at]);
    plot.rename(
      shares.findIndex(({ label }) => label === 'Rails'),
      walls.length > 0 ? 'Rails, walls' : 'Rails',
    );
    plot.element.classList.toggle('carom-wide-key', walls.length > 0 || visible.some(({ isPart }) => isPart));
    plot.show(
      times,
      lines.map((values, at) => (shown[at] === false ? null : values)),
    );
    return visible;
  }
}
