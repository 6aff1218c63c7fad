// The strokes that a player would think of, the most promising first. Trials say what they come to.

import { FARTHEST_TIP, placeOnCloth } from '../../../document/commands/motion.ts';
import type { Offset } from '../../../engine/types.ts';
import type { World } from '../../../engine/world.ts';
import { headSpotOn } from '../../../presets/pool-table.ts';
import { mix, type Random } from '../../../presets/random.ts';
import { CORNERS } from '../../../scene/parts.ts';
import { distance, plus, type Vector, ZERO } from '../../../scene/vector.ts';
import type { Ball, Cushion, Layout } from './layout.ts';
import { chanceWithin, type Skill } from './levels.ts';
import { ghostOf, likeliestFirst, linesIn, type Pot, potFrom, potsIn } from './pots.ts';
import { along, bearing, bounceOn, halfAngle, isClear } from './sight.ts';
import { ROLLING_SHARE, speedToCover, topSpeedOn } from './speeds.ts';
import type { Stroke } from './stroke.ts';

/** A way to a ball by one cushion. */
export interface Kick {
  ball: Ball;
  /** In metres. */
  length: number;
}

export interface Idea {
  stroke: Stroke;
  /** By geometry, that the arm brings it off: the pot if there is one, or else the hit. */
  chance: number;
  pot?: Pot;
  kick?: Kick;
}

/** Each place for the break is this share of the way further back. Only the first few are tried, as a rule. */
const KITCHEN_STRIDE = 0.05;
/** With ball in hand: the radii from the ghost ball to the cue ball, and the cuts in radians. */
const IN_HAND = { ranges: [8, 3], cuts: [0.35, -0.35, 0] };
/** A pot has the speed to run this share of the table past the pocket, so that a soft stroke still drops. */
const OVERRUN = 0.15;

/** How a pot is struck. `pace` multiplies the least speed that it needs. */
interface Touch {
  pace: number;
  tip?: Offset;
}

const TIP = 0.9 * FARTHEST_TIP;
const FOLLOW = { side: 0, height: TIP };
const DRAW = { side: 0, height: -TIP };
const STUN = { side: 0, height: -TIP / 2 };
const PLAIN_TOUCHES: Touch[] = [{ pace: 1.3 }, { pace: 1 }, { pace: 2 }];
const ALL_TOUCHES: Touch[] = [
  { pace: 1.1 },
  { pace: 2.2, tip: DRAW },
  { pace: 1.3, tip: FOLLOW },
  { pace: 2, tip: STUN },
  { pace: 1.7 },
  { pace: 3.2, tip: DRAW },
  { pace: 2, tip: FOLLOW },
  { pace: 1.6, tip: DRAW },
  { pace: 2.7 },
];
/** Each touch further down the list ranks as if its pot were this much less likely. */
const TOUCH_RANK = 0.04;

/** Where a safety's line passes the ball, as a share of the way from a full hit to a miss. */
const THICKNESSES = [0, 0.5, -0.5, 0.8, -0.8];
/** The lengths of the table that a safety has the speed to run beyond the ball. */
const SAFETY_RUNS = [1, 0.4, 2];
/** A kick has these multiples of the speed of a direct hit, since a cushion takes half. */
const KICK_PACES = [2, 3.2];
/** Each blind kick is this far round from the last, which covers the circle evenly at every count. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Of those by a mirror and of blind ones. The budget runs out sooner, unless they are all dismissed untried. */
const MOST_KICKS = 200;

function nearestFirst(balls: readonly Ball[], to: Vector): Ball[] {
  return balls.toSorted((a, b) => distance(a, to) - distance(b, to));
}

/** Where the cue ball would come to lie if it were put down here. */
function roomAt(world: World, { cue }: Layout, wanted: Vector): Vector | null {
  return placeOnCloth(world, wanted, cue.radius, [cue.id]);
}

function hitChance({ cue }: Layout, ball: Ball, range: number, share: number, { aimError }: Skill): number {
  return chanceWithin(share * halfAngle(cue.radius + ball.radius, range), aimError);
}

/** Places behind the head string, from just behind it to the head rail. */
function* breakingPlaces(world: World, layout: Layout, random: Random): Generator<Vector> {
  const { table, cue } = layout;
  const headString = headSpotOn(table.width);
  for (let share = 0; share < 1; share += KITCHEN_STRIDE) {
    const x = mix(headString - cue.radius, -table.width / 2, share);
    const place = roomAt(world, layout, { x, y: random.within(table.height / 4) });
    if (place && place.x <= headString) yield place;
  }
}

/** Full power at the front of the rack. */
export function breakIdeas(world: World, layout: Layout, random: Random): Idea[] {
  const { table, cue, targets, game } = layout;
  const places = game.inHand ? [...breakingPlaces(world, layout, random)] : [undefined];
  return places.map((place) => {
    const [apex = ZERO] = nearestFirst(targets, place ?? cue);
    return { stroke: { place, angle: bearing(place ?? cue, apex), speed: topSpeedOn(table) }, chance: 1 };
  });
}

/** A short pot with a slight cut, from which the cue ball neither follows the ball in nor is stuck. */
function potsInHand(world: World, layout: Layout, skill: Skill): Pot[] {
  const widest = linesIn(layout)
    .sort((a, b) => b.leeway - a.leeway)
    .slice(0, skill.choices);
  const pots = widest.flatMap((line) =>
    IN_HAND.cuts.map((cut) => {
      const ghost = ghostOf(layout, line.ball, line.angle);
      const [pot = null] = IN_HAND.ranges.flatMap((radii) => {
        const place = roomAt(world, layout, plus(ghost, along(line.angle + cut), -radii * layout.cue.radius));
        return (place && potFrom(layout, line, place, skill.aimError)) ?? [];
      });
      return pot;
    }),
  );
  return likeliestFirst(pots);
}

function speedFor({ table }: Layout, { from, ball, length, fullness }: Pot, pace: number): number {
  // The object ball gets only a share of the cue ball's speed, and a run goes with the square of the speed.
  const run = (length + OVERRUN * table.width) / (ROLLING_SHARE * fullness) ** 2;
  return speedToCover(table, distance(from, ball) + run, pace);
}

export function potIdeas(world: World, layout: Layout, skill: Skill): Idea[] {
  const { inHand } = layout.game;
  const pots = inHand ? potsInHand(world, layout, skill) : potsIn(layout, skill.aimError);
  const touches = skill.playsPosition ? ALL_TOUCHES : PLAIN_TOUCHES;
  const ranked = pots.slice(0, skill.choices).flatMap((pot) =>
    touches.map(({ pace, tip }, index) => {
      const stroke = {
        place: inHand ? pot.from : undefined,
        angle: bearing(pot.from, ghostOf(layout, pot.ball, pot.angle)),
        speed: speedFor(layout, pot, pace),
        tip,
      };
      return { stroke, pot, chance: pot.chance, rank: pot.chance - index * TOUCH_RANK };
    }),
  );
  return ranked.sort((a, b) => b.rank - a.rank);
}

/** The same pot a little harder, a little softer, and with side. */
export function variationsOf(idea: Idea, { table }: Layout): Idea[] {
  const { speed, tip } = idea.stroke;
  const height = (tip?.height ?? 0) * Math.SQRT1_2;
  const changes: Partial<Stroke>[] = [
    { speed: Math.min(speed * 1.15, topSpeedOn(table)) },
    { speed: speed / 1.15 },
    ...[1, -1].map((way) => ({ tip: { side: way * TIP * Math.SQRT1_2, height } })),
  ];
  return changes.map((change) => ({ ...idea, stroke: { ...idea.stroke, ...change } }));
}

/** Where the cue ball may start for a plain hit: where it lies, or with ball in hand, on each side of the ball. */
function startsFor(world: World, layout: Layout, ball: Ball): (Vector | undefined)[] {
  if (!layout.game.inHand) return [undefined];
  const range = IN_HAND.ranges[1] * layout.cue.radius;
  return CORNERS.flatMap((corner) => roomAt(world, layout, plus(ball, corner, range)) ?? []);
}

/** Straight at a ball, thick or thin, with no pot in mind. */
export function* safetyIdeas(world: World, layout: Layout, skill: Skill): Generator<Idea> {
  const { cue, table } = layout;
  for (const run of SAFETY_RUNS)
    for (const ball of nearestFirst(layout.targets, cue))
      for (const place of startsFor(world, layout, ball))
        for (const thickness of THICKNESSES) {
          const from = place ?? cue;
          const [range, reach] = [distance(from, ball), cue.radius + ball.radius];
          const aside = halfAngle(Math.abs(thickness) * reach, range) * Math.sign(thickness);
          const angle = bearing(from, ball) + aside;
          const toTouch = range * Math.cos(aside) - reach * Math.sqrt(1 - thickness ** 2);
          if (toTouch > 0 && !isClear(layout, from, plus(from, along(angle), toTouch), ball)) continue;
          const speed = speedToCover(table, range + run * table.width);
          yield {
            stroke: { place, angle, speed },
            chance: hitChance(layout, ball, range, 1 - Math.abs(thickness), skill),
          };
        }
}

function railsOf({ table }: Layout): Cushion[] {
  const corners = CORNERS.map(({ x, y }) => ({ x: (x * table.width) / 2, y: (y * table.height) / 2 }));
  return corners.map((from, at) => ({ from, to: corners[(at + 1) % corners.length], radius: 0 }));
}

/** Off one cushion by its mirror image, the shortest way first, and then blindly in every direction. */
export function* kickIdeas(layout: Layout, skill: Skill): Generator<Idea> {
  const { cue, table, targets } = layout;
  const ideaOf = (angle: number, { ball, length }: Kick, pace: number): Idea => ({
    stroke: { angle, speed: speedToCover(table, length + table.width, pace) },
    chance: hitChance(layout, ball, length, 1, skill),
  });
  const kicks = [...layout.cushions, ...railsOf(layout)]
    .flatMap((cushion) =>
      targets.flatMap((ball) => {
        const bounce = bounceOn(cushion, cue.radius, cue, ball);
        return bounce ? [{ ball, bounce, length: distance(cue, bounce) + distance(bounce, ball) }] : [];
      }),
    )
    .sort((a, b) => a.length - b.length)
    .slice(0, MOST_KICKS)
    .filter(({ ball, bounce }) => isClear(layout, cue, bounce, cue) && isClear(layout, bounce, ball, ball));
  for (const pace of KICK_PACES)
    for (const kick of kicks) yield { ...ideaOf(bearing(cue, kick.bounce), kick, pace), kick };
  for (let turns = 0; turns < MOST_KICKS && targets.length > 0; turns++)
    yield ideaOf(turns * GOLDEN_ANGLE, { ball: targets[0], length: 2 * table.width }, KICK_PACES[1]);
}

/** For a table that gives no idea: at the nearest ball that may be hit, or else at the middle. */
export function lastResort({ cue, targets, table }: Layout): Stroke {
  const [ball = ZERO] = nearestFirst(targets, cue);
  return { angle: bearing(cue, ball), speed: speedToCover(table, 2 * table.width) };
}
