import type { Row } from '../../document/readings/samples.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import type { Card } from './card.ts';

type Hits = Pick<Row, 'collisions' | 'railCollisions' | 'wallCollisions'>;

const hitsOf = (hits: Hits): number => hits.collisions + hits.railCollisions + hits.wallCollisions;

/** All of the rails' impulse then points one way. A wall's momentum would be mixed in with theirs. */
const usedOneRail = (row: Row): boolean =>
  row.wallCollisions > 0 || Math.hypot(row.railMomentumX, row.railMomentumY) >= row.railImpulse * (1 - 1e-12);

/**
 * When one of two spheres rattles between the other and a rail, the count gives π, but only on a table with
 * no far end. This is the last row before a second rail spoils it; null if none has, or if nothing rattled.
 */
export function beforeFarRail(rows: Row[]): Row | null {
  const last = rows[rows.findIndex((row) => !usedOneRail(row)) - 1];
  return last?.railCollisions > 1 ? last : null;
}

export function createCounterCard(): Card {
  const total = element('div', 'counter');
  return {
    parts: [total],
    draw: ({ status: { count, measurement }, measurements }) => {
      const held = count === 2 ? beforeFarRail(measurements.rows()) : null;
      const shown = held ?? measurement;
      const walls = shown.wallCollisions > 0 ? `, ${shown.wallCollisions} on walls` : '';
      const parts = `${shown.collisions} between spheres, ${shown.railCollisions} on rails${walls}`;
      const since = `, before the far rail was reached. ${hitsOf(measurement) - hitsOf(shown)} more since.`;
      setText(total, String(hitsOf(shown)));
      return held ? parts + since : parts;
    },
  };
}
