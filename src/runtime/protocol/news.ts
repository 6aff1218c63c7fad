import type { Collision, Pocketing } from '../../engine/types.ts';

/** What a page's script can hear of the world. */
export const TOPICS = ['collision', 'pocket', 'rest'] as const;
export type Topic = (typeof TOPICS)[number];

export type Happening =
  | { topic: 'collision'; event: Collision }
  | { topic: 'pocket'; event: Pocketing }
  | { topic: 'rest'; event: { time: number } };

/** Happenings on their way to the page. A gas has thousands of hits in a step, so those travel as numbers. */
export interface News {
  hits: Float64Array;
  /** Each with its place among all the happenings. */
  others: Map<number, Happening>;
}

const HIT_STRIDE = 9;
const NO_ID = -1;

export function packNews(happenings: readonly Happening[]): News {
  const hits = new Float64Array(happenings.length * HIT_STRIDE);
  const others = new Map<number, Happening>();
  happenings.forEach((happening, place) => {
    if (happening.topic !== 'collision') {
      others.set(place, happening);
      return;
    }
    const { time, a, b, wall, point, normal, impulse } = happening.event;
    const numbers = [time, a, b ?? NO_ID, wall ?? NO_ID, point.x, point.y, normal.x, normal.y, impulse];
    hits.set(numbers, place * HIT_STRIDE);
  });
  return { hits, others };
}

function hitAt(hits: Float64Array, at: number): Collision {
  return {
    time: hits[at],
    a: hits[at + 1],
    b: hits[at + 2] === NO_ID ? null : hits[at + 2],
    wall: hits[at + 3] === NO_ID ? null : hits[at + 3],
    point: { x: hits[at + 4], y: hits[at + 5] },
    normal: { x: hits[at + 6], y: hits[at + 7] },
    impulse: hits[at + 8],
  };
}

export function unpackNews({ hits, others }: News): Happening[] {
  return Array.from(
    { length: hits.length / HIT_STRIDE },
    (_, place): Happening =>
      others.get(place) ?? { topic: 'collision', event: hitAt(hits, place * HIT_STRIDE) },
  );
}
