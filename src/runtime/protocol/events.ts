import type { Collision, Pocketing, ZoneCrossing } from '../../engine/types.ts';
import type { Vector } from '../../scene/types.ts';

/** A player has shot or flung a sphere. */
export interface ShotEvent {
  /** Simulated seconds. */
  time: number;
  id: number;
  /** In m/s, as the sphere sets off. */
  velocity: Vector;
}

/** What a page's script can hear of the world. */
export const TOPICS = ['collision', 'pocket', 'zone', 'shot', 'rest'] as const;
export type Topic = (typeof TOPICS)[number];

export type WorldEvent =
  | { topic: 'collision'; event: Collision }
  | { topic: 'pocket'; event: Pocketing }
  | { topic: 'zone'; event: ZoneCrossing }
  | { topic: 'shot'; event: ShotEvent }
  | { topic: 'rest'; event: { time: number } };

/** Events on their way to the page. A gas has thousands of hits in a step, so hits travel as numbers. */
export interface PackedEvents {
  hits: Float64Array;
  /** The events that are not hits, by their place among all the events. */
  others: Map<number, WorldEvent>;
}

const HIT_STRIDE = 10;
const NO_ID = -1;

export function packEvents(events: readonly WorldEvent[]): PackedEvents {
  const hits = new Float64Array(events.length * HIT_STRIDE);
  const others = new Map<number, WorldEvent>();
  events.forEach((worldEvent, place) => {
    if (worldEvent.topic !== 'collision') {
      others.set(place, worldEvent);
      return;
    }
    const { time, a, b, wall, point, normal, impulse, frictionImpulse } = worldEvent.event;
    const numbers = [
      time,
      a,
      b ?? NO_ID,
      wall ?? NO_ID,
      point.x,
      point.y,
      normal.x,
      normal.y,
      impulse,
      frictionImpulse,
    ];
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
    frictionImpulse: hits[at + 9],
  };
}

export function unpackEvents({ hits, others }: PackedEvents): WorldEvent[] {
  return Array.from(
    { length: hits.length / HIT_STRIDE },
    (_, place): WorldEvent =>
      others.get(place) ?? { topic: 'collision', event: hitAt(hits, place * HIT_STRIDE) },
  );
}
