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

/** Places by number. The cue ball is 0. */
type Balls = Readonly<Record<number, Vector>>;

export interface TrickShot {
  title: string;
  /** The steps, in a line for the player. */
  goal: string;
  /** For a player who has missed. */
  hint: string;
  /** Hits have to come in this order. */
  steps: readonly Step[];
  balls: Balls;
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

/** Balls in a straight line, with numbers that rise from `first`. */
function row(first: number, count: number, from: Vector, gap: Vector): Balls {
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [first + index, plus(from, gap, index)]),
  );
}

/**
 * Half of the butterfly, on this side of the long axis. The middle ball sends its two wings to the corners, and glances
 * off them into the side pocket. The wings point a little wide, to allow for throw.
 */
function wings(first: number, side: 1 | -1): Balls {
  const middle = at(-1.125, side * 0.135);
  return {
    [first]: middle,
    [first + 1]: frozenTo(middle, at(4, side * 1.65)),
    [first + 2]: frozenTo(middle, at(-4, side * 1.86)),
  };
}

export const TRICKS: readonly TrickShot[] = [
  {
    title: 'Bank',
    goal: 'Bank the 1 off one cushion into the target pocket.',
    hint: 'Cut the 1 to the near side cushion, firmly.',
    steps: [
      { ball: CUE, hits: 1 },
      { ball: 1, drops: 'inTarget', cushions: 1 },
    ],
    balls: { [CUE]: at(-1.25, 0.5), 1: at(-1, 1) },
    target: at(0, -2),
  },
  {
    title: 'Kick',
    goal: 'Kick the cue ball off one cushion, round the stripes, to pot the 2.',
    hint: 'Aim at the side cushion, away from the 2.',
    steps: [
      { ball: CUE, hits: 2, cushions: 1 },
      { ball: 2, drops: 'anywhere' },
    ],
    balls: { [CUE]: at(2, 0.5), 2: at(3.85, -1.85), ...row(9, 5, at(1.5, 0), at(0.25, 0)) },
  },
  {
    title: 'Combination',
    goal: 'Drive the 3 into the 9, to pot the 9.',
    hint: 'Line the 3 up on the 9, and go gently.',
    steps: [
      { ball: CUE, hits: 3 },
      { ball: 3, hits: 9 },
      { ball: 9, drops: 'anywhere' },
    ],
    balls: { [CUE]: at(-2, 0.5), 3: at(-2.75, 0.75), 9: at(-3.625, 1.625) },
  },
  {
    title: 'Carom',
    goal: 'Glance the cue ball off the 4 and into the 9, to pot the 9.',
    hint: 'Hit half of the 4, and let the cue ball roll.',
    steps: [
      { ball: CUE, hits: 4 },
      { ball: CUE, hits: 9 },
      { ball: 9, drops: 'anywhere' },
    ],
    balls: { [CUE]: at(1, 0.5), 4: at(2.5, 0.5), 9: at(3.75, 1.75) },
  },
  {
    title: 'Stop shot',
    goal: 'Pot the 5 in the target pocket, and stop the cue ball dead in the ring.',
    hint: 'Strike a little below the centre.',
    steps: [
      { ball: CUE, hits: 5 },
      { ball: 5, drops: 'inTarget' },
      { ball: CUE, stops: 'inRing', cushions: 0 },
    ],
    balls: { [CUE]: at(-1.5, 0.5), 5: at(-2.5, -0.5) },
    target: at(-4, -2),
    ring: { ...frozenTo(at(-2.5, -0.5), at(-1.5, 0.5)), radius: 0.25 },
  },
  {
    title: 'Follow',
    goal: 'No cushions: pot the 6 in the target, and follow through to pot the 7.',
    hint: 'Strike high, and watch the line curve on.',
    steps: [
      { ball: CUE, hits: 6 },
      { ball: 6, drops: 'inTarget', cushions: 0 },
      { ball: CUE, hits: 7, cushions: 0 },
      { ball: 7, drops: 'anywhere', cushions: 0 },
    ],
    balls: { [CUE]: at(-1.1, -0.625), 6: at(-0.75, -0.75), 7: at(0, -1.85) },
    target: at(4, -2),
  },
  {
    title: 'Draw',
    goal: 'No cushions: pot the 7, and draw the cue ball back to pot the 8.',
    hint: 'Strike as low as you can.',
    steps: [
      { ball: CUE, hits: 7 },
      { ball: 7, drops: 'anywhere', cushions: 0 },
      { ball: CUE, hits: 8, cushions: 0 },
      { ball: 8, drops: 'anywhere', cushions: 0 },
    ],
    balls: { [CUE]: at(0.33, -0.4), 7: at(0.25, 0), 8: at(0, -1.8) },
  },
  {
    title: 'Throw',
    goal: 'The pair points wide: hit the 2, and throw the 10 straight into the target.',
    hint: 'Cut the 2, and its grip drags the 10 across.',
    steps: [
      { ball: CUE, hits: 2 },
      { ball: 2, hits: 10 },
      { ball: 10, drops: 'inTarget', cushions: 0 },
    ],
    balls: { [CUE]: at(1.5, 0.63), 2: at(0, 0), 10: frozenTo(at(0, 0), at(-4, -1.68)) },
    target: at(-4, -2),
  },
  {
    title: 'Side',
    goal: 'Shoot out of the lane, and use side spin off one cushion to pot the 1.',
    hint: 'Shoot away from the 1, with plenty of side.',
    steps: [
      { ball: CUE, hits: 1, cushions: 1 },
      { ball: 1, drops: 'anywhere' },
    ],
    balls: {
      [CUE]: at(-2, 0),
      1: at(-3.85, 1.85),
      ...row(9, 3, at(-2.22, 0.3), at(0, -0.3)),
      ...row(12, 3, at(-1.78, 0.3), at(0, -0.3)),
    },
  },
  {
    title: 'Butterfly',
    goal: 'Pot all six balls with one shot.',
    hint: 'Straight down the middle, firmly.',
    steps: [1, 2, 3, 4, 5, 6].map((ball) => ({ ball, drops: 'anywhere' })),
    balls: { [CUE]: at(-3.25, 0), ...wings(1, 1), ...wings(4, -1) },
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
  description: 'Meet the goal in one shot. Watch the lines bend as you move the tip.',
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
