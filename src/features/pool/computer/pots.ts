// The pots that geometry promises, by the ghost ball: where the cue ball is as it touches the object ball.

import { distance, plus, type Vector } from '../../../scene/vector.ts';
import type { Ball, Layout } from './layout.ts';
import { chanceWithin } from './levels.ts';
import { along, bearing, isClear, wayIn } from './sight.ts';

/** The cosine of the thinnest cut worth trying, which is 78°. */
const THINNEST_CUT = 0.2;

/** A clear way from a ball to a pocket. */
export interface Line {
  ball: Ball;
  /** The ball's direction, and how far it may be off to either side, in radians. */
  angle: number;
  leeway: number;
  /** Metres to the pocket. */
  length: number;
}

export interface Pot extends Line {
  /** Where the cue ball starts. */
  from: Vector;
  /** The cosine of the cut: 1 for a straight pot. */
  fullness: number;
  chance: number;
}

export function linesIn(layout: Layout): Line[] {
  return layout.targets.flatMap((ball) =>
    layout.pockets.flatMap((pocket) => {
      const way = wayIn(layout, ball, pocket);
      if (!way) return [];
      const angle = bearing(ball, pocket) + (way.least + way.most) / 2;
      return [{ ball, angle, leeway: (way.most - way.least) / 2, length: distance(ball, pocket) }];
    }),
  );
}

/** Where the cue ball must touch a ball to send it in this direction, but for throw. */
export function ghostOf({ cue }: Layout, ball: Ball, angle: number): Vector {
  return plus(ball, along(angle), -(cue.radius + ball.radius));
}

/** Null if the cut is too thin, or something is in the cue ball's way. `aimError` is the arm's. */
export function potFrom(layout: Layout, line: Line, from: Vector, aimError: number): Pot | null {
  const { ball, angle, leeway } = line;
  const ghost = ghostOf(layout, ball, angle);
  const fullness = Math.cos(bearing(from, ghost) - angle);
  if (fullness < THINNEST_CUT || !isClear(layout, from, ghost, ball)) return null;
  // The object ball magnifies an error of aim, the more so from afar and in a thin cut.
  const magnified = distance(from, ball) / ((layout.cue.radius + ball.radius) * fullness);
  return { ...line, from, fullness, chance: chanceWithin(leeway, aimError * magnified) };
}

export function likeliestFirst(pots: (Pot | null)[]): Pot[] {
  return pots.filter((pot) => pot !== null).sort((a, b) => b.chance - a.chance);
}

/** The pots from where the cue ball lies, the likeliest first. */
export function potsIn(layout: Layout, aimError: number): Pot[] {
  return likeliestFirst(linesIn(layout).map((line) => potFrom(layout, line, layout.cue, aimError)));
}
