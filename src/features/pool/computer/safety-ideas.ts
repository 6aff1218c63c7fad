// Ways to hit a ball with no pot in mind: straight at it, or off a cushion.

import type { World } from '../../../engine/world.ts';
import { CORNERS } from '../../../scene/parts.ts';
import { distance, plus, type Vector, ZERO } from '../../../scene/vector.ts';
import { type Idea, type Kick, nearestFirst, roomAt } from './idea.ts';
import type { Ball, Cushion, Layout } from './layout.ts';
import { chanceWithin, type Skill } from './levels.ts';
import { along, bearing, bounceOn, halfAngle, isClear } from './sight.ts';
import { speedToCover } from './speeds.ts';
import type { Stroke } from './stroke.ts';

/** Where a safety's line passes the ball, as a share of the way from a full hit to a miss. */
const THICKNESSES = [0, 0.5, -0.5, 0.8, -0.8];
/** The lengths of the table that a safety has the speed to run beyond the ball. */
const SAFETY_RUNS = [1, 0.4, 2];
/** With ball in hand, the cue ball goes this many radii from the ball along each axis. */
const IN_HAND_RADII = 3;
/** A kick has these multiples of the speed of a direct hit, since a cushion takes half. */
const KICK_PACES = [2, 3.2];
/** Each blind kick is this far round from the last, which covers the circle evenly at every count. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The most kicks of each kind, by a mirror and blind. It is more than the budget can try. */
const MOST_KICKS = 200;

/** `share` is how much of the ball's half-width the aim leaves to spare. */
function hitChance({ cue }: Layout, ball: Ball, range: number, share: number, { aimError }: Skill): number {
  return chanceWithin(share * halfAngle(cue.radius + ball.radius, range), aimError);
}

/** Where the cue ball may start for a plain hit: where it lies, or with ball in hand, on each side of the ball. */
function startsFor(world: World, layout: Layout, ball: Ball): (Vector | undefined)[] {
  if (!layout.game.inHand) return [undefined];
  const range = IN_HAND_RADII * layout.cue.radius;
  return CORNERS.flatMap((corner) => roomAt(world, layout, plus(ball, corner, range)) ?? []);
}

/** Straight at a ball, thick or thin. */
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
