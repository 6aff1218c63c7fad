import { element, setText } from '../dom.ts';
import type { Card } from './card.ts';

export function createCounterCard(): Card {
  const total = element('div', 'counter');
  const note = element('div', 'card-note');
  return {
    parts: [total, note],
    draw: ({ status }) => {
      const { collisions, railCollisions } = status.measurement;
      setText(total, String(collisions + railCollisions));
      setText(note, `${collisions} between spheres, ${railCollisions} on rails`);
    },
  };
}
