// A course of trick shots, the easiest first. Places are in diamonds from the table's middle: x to ±4, and y to ±2.

import type { Vector, ZoneInput } from '../scene/types.ts';
import { distance, minus, normalized, plus, times } from '../scene/vector.ts';
import { BALL_RADIUS, DIAMOND, POOL_VIEW, poolBall, poolTable } from './pool-table.ts';
import { definePreset } from './preset.ts';

/** The labels of the zones that a goal speaks of. */
export const MARKS = { pocket: 'Target', ring: 'Ring' } as const;

/** Something that a ball has to do. `cushions` is how many it comes off on the way; left out, any number will do. */
export type Step =
  | { ball: number; hits: number; cushions?: number }
  | { ball: number; drops: 'anywhere' | 'inTarget'; cushions?: number }
  | { ball: number; stops: 'inRing'; cushions?: number };

export interface TrickShot {
  title: string;
  /** The steps, in a line for the player. */
  goal: string;
  /** Hits have to come in this order. */
  steps: readonly Step[];
  /** By number. The cue ball is 0. */
  balls: Readonly<Record<number, Vector>>;
  /** The pocket nearest to this place is marked. */
  target?: Vector;
  ring?: Vector & { radius: number };
}

const CUE = 0;
/** Diamonds between the centres of frozen balls, with a hair to spare for rounding. */
const FROZEN = (2 * BALL_RADIUS + 1e-6) / DIAMOND;

const at = (x: number, y: number): Vector => ({ x, y });

/** The place of a ball that is frozen to the one at `place`, in line with `toward`. */
function frozenTo(place: Vector, toward: Vector): Vector {
  return plus(place, normalized(minus(toward, place)), FROZEN);
}

export const TRICKS: readonly TrickShot[] = [
  {
    title: 'Bank',
    goal: 'Bank the 1 off one cushion into the target pocket.',
    steps: [
      { ball: CUE, hits: 1 },
      { ball: 1, drops: 'inTarget', cushions: 1 },
    ],
    balls: { [CUE]: at(-1.5, 0.5), 1: at(-1.25, 1) },
    target: at(0, -2),
  },
  {
    title: 'Kick',
    goal: 'Kick off one cushion, round the stripes, and pot the 2.',
    steps: [
      { ball: CUE, hits: 2, cushions: 1 },
      { ball: 2, drops: 'anywhere' },
    ],
    balls: { [CUE]: at(-1, -1), 2: at(3.75, -1.75), 10: at(1, -1.5), 11: at(1, -1.25), 12: at(1, -1) },
  },
  {
    title: 'Combination',
    goal: 'Drive the 3 into the 9, and pot the 9 in the target pocket.',
    steps: [
      { ball: CUE, hits: 3 },
      { ball: 3, hits: 9 },
      { ball: 9, drops: 'inTarget' },
    ],
    balls: { [CUE]: at(1.5, 0.5), 3: at(2.5, 0.75), 9: at(3.5, 1.5) },
    target: at(4, 2),
  },
  {
    title: 'Throw',
    goal: 'The frozen pair points wide. Hit the 2, and throw the 10 into the target.',
    steps: [
      { ball: CUE, hits: 2 },
      { ball: 2, hits: 10 },
      { ball: 10, drops: 'inTarget', cushions: 0 },
    ],
    balls: { [CUE]: at(-1, -0.5), 2: at(0, 0), 10: frozenTo(at(0, 0), at(4, 1.7)) },
    target: at(4, 2),
  },
];

/** The pockets, and the trick's marks. */
function zonesOf({ target, ring }: TrickShot, pockets: readonly ZoneInput[]): ZoneInput[] {
  const zones = pockets.map((pocket) =>
    target && distance(pocket, times(target, DIAMOND)) < DIAMOND
      ? { ...pocket, label: MARKS.pocket }
      : pocket,
  );
  if (!ring) return zones;
  return [
    ...zones,
    { kind: 'counter', ...times(ring, DIAMOND), radius: ring.radius * DIAMOND, label: MARKS.ring },
  ];
}

export const trickShot = definePreset({
  title: 'Trick shots',
  description: 'Meet the goal in one shot. Watch how the lines change with the angle, the speed and the tip.',
  view: POOL_VIEW,
  defaults: { seed: 1 },
  build({ seed }) {
    const index = ((seed % TRICKS.length) + TRICKS.length - 1) % TRICKS.length;
    const trick = TRICKS[index];
    const table = poolTable();
    return {
      ...table,
      zones: zonesOf(trick, table.zones ?? []),
      game: { shots: 0, pocketed: [], trick: { number: index + 1 } },
      // Keys that are whole numbers come in rising order, so the cue ball is first.
      spheres: Object.entries(trick.balls).map(([number, place]) =>
        poolBall(Number(number), times(place, DIAMOND)),
      ),
    };
  },
});
