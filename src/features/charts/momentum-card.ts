import { capitalize, listOf } from '../../editor/text/format.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import {
  describeFileSigns,
  describeSigns,
  linesOf,
  momentumLeaks,
  momentumShares,
  RAILS_TAKE_IT,
  SHARES_ADD_UP,
} from './books.ts';
import { BooksPlot } from './books-plot.ts';
import type { Card } from './card.ts';
import { Choices } from './choices.ts';
import { populationOf } from './population.ts';

const AXES = ['x', 'y'] as const;

export function createMomentumCard(redraw: () => void): Card {
  const note = element('div', 'card-note');
  const books = new BooksPlot('Chart of momentum over time', momentumShares('x'));
  const choices = new Choices(
    AXES.map((axis) => ({ label: `Along ${axis}`, text: axis })),
    redraw,
  );
  return {
    parts: [choices.element, books.plot.element, note],
    draw: ({ measurements, shownRows, status, frame }) => {
      const chosen = choices.chosen ?? 0;
      choices.show(chosen);
      const population = populationOf(frame.traits);
      const { times, rows } = measurements.trace(shownRows);
      const lines = linesOf(
        momentumShares(AXES[chosen]),
        rows,
        (row) => Math.sqrt(2 * row.kineticEnergy * population.totalMass) + row.railImpulse,
      );
      const shown = books.show(times, lines, ['Spheres', 'Rails'], frame);
      const leaks = momentumLeaks(status.settings, population);
      const isPlain = frame.walls.length === 0 && shown.every(({ isPart }) => !isPart);
      const holds = isPlain ? RAILS_TAKE_IT : SHARES_ADD_UP;
      const total = leaks.length === 0 ? holds : `${capitalize(listOf(leaks))} can change the total.`;
      const sentences = [
        total !== RAILS_TAKE_IT && describeSigns(shown, `momentum toward +${AXES[chosen]}`),
        total,
        frame.pistons.length > 0 && 'A piston counts with the spheres.',
        describeFileSigns(shown),
      ];
      setText(note, sentences.filter(Boolean).join(' '));
    },
    dispose: () => books.plot.dispose(),
  };
}
