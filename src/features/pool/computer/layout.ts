// The table as the computer sees it.

import { gameIn, rulesOf } from '../../../document/history/game.ts';
import { readLabels, readSettings } from '../../../engine/readout.ts';
import type { World } from '../../../engine/world.ts';
import type { EightBall } from '../../../scene/game.ts';
import { reachOf } from '../../../scene/parts.ts';
import { ballNumber } from '../../../scene/pool-balls.ts';
import type { Table } from '../../../scene/types.ts';
import type { Vector } from '../../../scene/vector.ts';
import { targetsOf } from '../eight-ball.ts';
import { ballsOn, isSettled, numbersOn, POOL_RULES } from '../table-rules.ts';

export interface Disc extends Vector {
  radius: number;
}

export interface Ball extends Disc {
  id: number;
  /** Null for a sphere that is no ball, and is only in the way. */
  number: number | null;
}

/** A shut wall. An arc counts as its chord, and trials find out the rest. */
export interface Cushion {
  from: Vector;
  to: Vector;
  /** Half its thickness. */
  radius: number;
}

/** What no shot moves. */
export interface Furniture {
  table: Table;
  cushions: Cushion[];
  pockets: Disc[];
}

export interface Layout extends Furniture {
  game: EightBall;
  cue: Ball;
  /** Every sphere but the cue ball. */
  balls: Ball[];
  /** Those that the player whose turn it is may hit first. */
  targets: Ball[];
}

function furnitureOf(world: World): Furniture {
  const cushions = world
    .walls()
    .filter(({ open }) => !open)
    .map(({ x1, y1, x2, y2, thickness }) => ({
      from: { x: x1, y: y1 },
      to: { x: x2, y: y2 },
      radius: thickness / 2,
    }));
  const pockets = world
    .zones()
    .filter(({ kind }) => kind === 'pocket')
    .map((zone) => ({ x: zone.x, y: zone.y, radius: Math.min(reachOf(zone).x, reachOf(zone).y) }));
  return { table: readSettings(world).table, cushions, pockets };
}

/** Null unless the world is a game of eight-ball in which somebody is to shoot. */
export function gameToPlay(world: World): EightBall | null {
  if (rulesOf(world) !== POOL_RULES) return null;
  const game = gameIn(world, POOL_RULES);
  const { eightBall } = game;
  return eightBall && eightBall.winner === undefined && isSettled(game) && ballsOn(world).has(0)
    ? eightBall
    : null;
}

/** The world must have a cue ball. */
export function layoutOf(world: World, game: EightBall, furniture = furnitureOf(world)): Layout {
  const [positions, radii, labels] = [world.positions(), world.radii(), readLabels(world)];
  const spheres = Array.from(world.ids(), (id, at): Ball => {
    const number = ballNumber(labels.get(id));
    return { id, number, x: positions[2 * at], y: positions[2 * at + 1], radius: radii[at] };
  });
  const cueId = ballsOn(world).get(0);
  const [cue] = spheres.filter(({ id }) => id === cueId);
  const balls = spheres.filter((sphere) => sphere !== cue);
  const numbers = targetsOf(game, numbersOn(world));
  const targets = balls.filter(({ number }) => number !== null && numbers.includes(number));
  return { ...furniture, game, cue, balls, targets };
}
