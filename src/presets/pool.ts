import { EIGHT } from '../scene/pool-balls.ts';
import type { SphereInput } from '../scene/types.ts';
import { lerp, plus, type Vector } from '../scene/vector.ts';
import { triangle } from './layout.ts';
import { BALL_RADIUS, headSpotOn, POOL_TABLE, POOL_VIEW, poolBall, poolTable } from './pool-table.ts';
import { definePreset } from './preset.ts';
import type { Random } from './random.ts';

const MM = 0.001;
/** The mean gap between neighbours in the rack, and how far a seed may move a ball. */
const GAP = 0.4 * MM;
const HAIR = 0.003 * MM;
/** Balls may be this far off even places in x and y, and never overlap. */
const SLACK = 0.14 * MM;
/** A game's rack is a blend of the one below with at most this share of chance. With more, many a fair break is a foul. */
const MOST_CHANCE = 0.35;
/** The whole of a game's rack is up to this far off its spot. */
const OFF_SPOT = 4 * MM;
/**
 * Row by row, as for eight-ball: the 8 in the middle, and a solid and a stripe in the back corners. After each
 * number come the millimetres by which the ball is off its place in x and y. Gaps set the order of the hits: with
 * even ones, a centred break runs down the two edges and leaves the heart still. These were found by a search, and
 * give every ball over a ninth of the cue ball's speed.
 */
// biome-ignore format: a row of the rack to a line
const RACK = [
  [1, 0.15, 0.45],
  [10, 0.2, -0.05], [3, 0.25, -0.4],
  [6, 0.4, 0.05], [8, -0.1, -0.25], [13, 0.15, 0.35],
  [11, 0.25, 0.15], [4, -0.1, 0.25], [15, -0.3, 0.1], [2, 0.25, 0.05],
  [7, 0.4, 0.3], [14, -0.05, 0.1], [5, -0.25, -0.25], [9, -0.15, 0], [12, 0.05, 0.35],
];
const NUMBERS = RACK.map(([number]) => number);
const BACK_CORNERS = [10, 14];

/**
 * The cue ball on the head spot, and the rack on the foot spot with these numbers, each off its place by `offsetAt`.
 * Each ball's id is its number.
 */
function rack(numbers: readonly number[], offsetAt: (index: number) => Vector): SphereInput[] {
  const spot = -headSpotOn(POOL_TABLE.width);
  const racked = triangle(RACK.length, 2 * BALL_RADIUS + GAP).map(({ x, y }, index) => ({
    number: numbers[index],
    place: plus({ x: spot + x, y }, offsetAt(index)),
  }));
  return [{ number: 0, place: { x: -spot, y: 0 } }, ...racked]
    .sort((a, b) => a.number - b.number)
    .map(({ number, place }) => poolBall(number, place));
}

/** The numbers in any order that the rules allow. */
function shuffledNumbers(random: Random): number[] {
  for (;;) {
    const others = NUMBERS.filter((number) => number !== EIGHT)
      .map((number) => ({ number, key: random.next() }))
      .sort((a, b) => a.key - b.key)
      .map(({ number }) => number);
    const numbers = others.toSpliced(NUMBERS.indexOf(EIGHT), 0, EIGHT);
    const [left, right] = BACK_CORNERS.map((place) => numbers[place] < EIGHT);
    if (left !== right) return numbers;
  }
}

function offsetOf(index: number): Vector {
  return { x: RACK[index][1] * MM, y: RACK[index][2] * MM };
}

function within(reach: number, random: Random): Vector {
  return { x: random.within(reach), y: random.within(reach) };
}

/** Like a rack made by hand, each has a place and gaps of its own, so that it breaks in its own way. */
function gameRack(random: Random): SphereInput[] {
  const chance = random.between(0, MOST_CHANCE);
  const shift = within(OFF_SPOT, random);
  const side = random.next() < 0.5 ? 1 : -1;
  return rack(shuffledNumbers(random), (index) =>
    plus(shift, lerp(offsetOf(index), within(SLACK, random), chance)),
  ).map((ball) => ({ ...ball, y: side * ball.y + 0 }));
}

export const pool = definePreset({
  title: 'Pool',
  description:
    'Aim the cue ball, and clear the table in the fewest shots. Move the tip off centre, and watch the lines bend.',
  invites: ['x', 'y'],
  // The hand may carry any ball, to set up a position.
  view: { pool: true, tool: 'aim' },
  defaults: { seed: 1 },
  build: (_, random) => ({
    ...poolTable(),
    spheres: rack(NUMBERS, (index) => plus(offsetOf(index), within(HAIR, random))),
  }),
});

export const eightBall = definePreset({
  title: 'Eight-ball',
  description:
    'Pot your seven balls and then the 8, in any pocket. The lines show where each shot will send them.',
  invites: ['x', 'y'],
  view: POOL_VIEW,
  defaults: { seed: 1 },
  build: ({ seed }, random) => ({
    ...poolTable(),
    // A new game has the next seed, so the players break in turn.
    game: {
      shots: 0,
      pocketed: [],
      eightBall: { turn: seed % 2 === 0 ? 1 : 0, isBreak: true, inHand: true },
    },
    spheres: gameRack(random),
  }),
});
