import type { Vector } from '../../scene/types.ts';
import type { Row } from '../../simulation/protocol/samples.ts';
import { button, element, setText } from '../dom.ts';
import { capitalize, listOf, withoutNoise } from '../format.ts';
import { momentumLeaks, RAILS_TAKE_IT } from './books.ts';
import { type Card, INKS } from './card.ts';
import { Plot } from './plot.ts';
import { populationOf } from './population.ts';

const COLUMNS = { x: ['momentumX', 'railMomentumX'], y: ['momentumY', 'railMomentumY'] } as const;

export function createMomentumCard(redraw: () => void): Card {
  let axis: keyof Vector = 'x';
  const note = element('div', 'card-note');
  const plot = new Plot({
    description: 'Chart of momentum over time',
    unit: 's',
    showsValues: true,
    lines: [
      { label: 'Spheres', color: INKS.first },
      { label: 'Rails', color: INKS.second },
      { label: 'Total', color: INKS.total, shape: 'dashed' },
    ],
  });
  const choices = (['x', 'y'] as const).map((name) => {
    const choice = button('card-choice', `Along ${name}`, name, () => {
      axis = name;
      redraw();
    });
    return { name, choice };
  });
  return {
    parts: [element('div', 'card-choices', ...choices.map(({ choice }) => choice)), plot.element, note],
    draw: ({ measurements, shownRows, status, frame }) => {
      for (const { name, choice } of choices) choice.setAttribute('aria-pressed', String(name === axis));
      const population = populationOf(frame.traits);
      const { times, rows } = measurements.trace(shownRows);
      const [spheres, rails] = COLUMNS[axis];
      const line = (read: (row: Row) => number): number[] =>
        rows.map((row) =>
          withoutNoise(read(row), Math.sqrt(2 * row.kineticEnergy * population.totalMass) + row.railImpulse),
        );
      plot.show(times, [
        line((row) => row[spheres]),
        line((row) => row[rails]),
        line((row) => row[spheres] + row[rails]),
      ]);
      const leaks = momentumLeaks(status.settings, population, axis);
      setText(
        note,
        leaks.length === 0 ? RAILS_TAKE_IT : `${capitalize(listOf(leaks))} can change the total.`,
      );
    },
    dispose: () => plot.dispose(),
  };
}
