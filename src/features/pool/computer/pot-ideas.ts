// Which ball to pot, from where, how hard and with what spin: the most promising first.

import { FARTHEST_TIP } from '../../../document/commands/motion.ts';
import type { Offset } from '../../../engine/types.ts';
import type { World } from '../../../engine/world.ts';
import { distance, plus } from '../../../scene/vector.ts';
import { type Idea, roomAt } from './idea.ts';
import type { Layout } from './layout.ts';
import type { Skill } from './levels.ts';
import { ghostOf, likeliestFirst, linesIn, type Pot, potFrom, potsIn } from './pots.ts';
import { along, bearing } from './sight.ts';
import { ROLLING_SHARE, speedToCover, topSpeedOn } from './speeds.ts';
import type { Stroke } from './stroke.ts';

/** With ball in hand: the radii from the ghost ball to the cue ball, the second where room is short; and the cuts, in radians. */
const IN_HAND = { ranges: [8, 3], cuts: [0.35, -0.35, 0] };
/** A pot has the speed to run this share of the table past the pocket, so that a soft stroke still drops. */
const OVERRUN = 0.15;

/** How a pot is struck. `pace` multiplies the least speed that it needs. */
interface Touch {
  pace: number;
  tip?: Offset;
}

/** Just short of the farthest, so that rounding cannot take a slanted tip beyond it. */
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
/** A variation's speed differs by this factor, which lands between two touches. */
const NUDGE = 1.15;

/** Short pots on the widest lines. A slight cut keeps the cue ball from following in, and lets it travel. */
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
    { speed: Math.min(speed * NUDGE, topSpeedOn(table)) },
    { speed: speed / NUDGE },
    ...[1, -1].map((way) => ({ tip: { side: way * TIP * Math.SQRT1_2, height } })),
  ];
  return changes.map((change) => ({ ...idea, stroke: { ...idea.stroke, ...change } }));
}
