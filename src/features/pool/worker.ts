import type { Command } from '../../document/commands/commands.ts';
import { type GameRules, gameIn, rulesOf } from '../../document/history/game.ts';
import { findRoom, isAtRest, notesOf, readLabels, readSettings } from '../../engine/readout.ts';
import type { Pocketing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { headSpotOn } from '../../presets/pool-table.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import { CaromError } from '../../scene/error.ts';
import { isInZone } from '../../scene/parts.ts';
import { ballNumber, CUE_LABEL } from '../../scene/pool-balls.ts';
import { traitsOf } from '../../scene/spheres.ts';
import type { Game, Scratch, Vector } from '../../scene/types.ts';

/** Seconds from a scratch to the cue ball's return: time to see it drop, and the wait on a table that never stops. */
const RETURN = { soonest: 0.8, latest: 15 };
const NEW_GAME: Game = { shots: 0, pocketed: [] };

/** The numbers of the balls on the table, with 0 for the cue ball. */
function ballsOn(world: World): Set<number> {
  return new Set(Array.from(readLabels(world).values()).flatMap((label) => ballNumber(label) ?? []));
}

/** A run of pushes by key is one shot, and a ball that the hand only puts down is none. */
function isShot(world: World, command: Command): boolean {
  const isNonZero = (vector?: Vector): boolean => Boolean(vector?.x || vector?.y);
  if (command.type === 'shoot' || command.type === 'release') return isNonZero(command.velocity);
  if (command.type !== 'throw') return false;
  const { vx, vy } = world.get(command.id);
  const { changes, by } = command;
  return !isNonZero({ x: vx, y: vy }) && isNonZero(by ?? { x: changes.vx ?? 0, y: changes.vy ?? 0 });
}

function afterPocketing(game: Game, { time, sphere }: Pocketing): Game {
  const number = ballNumber(sphere.label);
  if (number === null) return game;
  if (number > 0)
    return { ...game, pocketed: [...game.pocketed.filter((other) => other !== number), number] };
  return { ...game, scratch: { time, ...traitsOf(sphere) } };
}

/** The room nearest to the head spot, or, if that is in a pocket, to the middle or the foot spot. */
function placeForCue(world: World, radius: number): Vector | undefined {
  const { width, height } = readSettings(world).table;
  const pockets = world.zones().filter(({ kind }) => kind === 'pocket');
  for (const share of [1, 0, -1]) {
    const wanted = { x: share * headSpotOn(width), y: 0, radius };
    const [spot] = findRoom(world, [wanted], { reach: width + height });
    if (spot && !pockets.some((pocket) => isInZone(pocket, spot.x, spot.y))) return spot;
  }
  return undefined;
}

/** With no room, the cue ball goes on waiting. */
function returnCue(world: World, { time, ...ball }: Scratch): void {
  const waited = world.time - time;
  if (waited < (isAtRest(world) ? RETURN.soonest : RETURN.latest)) return;
  const spot = placeForCue(world, ball.radius);
  try {
    if (spot) world.add({ ...spot, ...ball, label: CUE_LABEL });
  } catch (error) {
    // The table is too full, or has become too small.
    if (!(error instanceof CaromError)) throw error;
  }
}

/** Brings the cue ball back when it is due. */
function afterStep(game: Game, world: World, isAtHit: boolean): Game {
  const { scratch, ...withoutScratch } = game;
  if (!scratch) return game;
  if (!isAtHit && !ballsOn(world).has(0)) returnCue(world, scratch);
  return ballsOn(world).has(0) ? withoutScratch : game;
}

/** A table to practise on: it counts shots and pocketed balls, and returns the cue ball after a scratch. */
const POOL_RULES: GameRules = {
  newGame: NEW_GAME,
  hasHardBalls: true,
  isPlayedIn: (world) => notesOf(world).view?.pool === true,
  onCommand: (game, command, world) => (isShot(world, command) ? { ...game, shots: game.shots + 1 } : game),
  onPocket: afterPocketing,
  afterStep,
  restart: ({ scratch }) => scratch && { ...NEW_GAME, scratch: { ...scratch, time: 0 } },
};

/** The game as the page shows it. */
export interface Score extends Pick<Game, 'shots' | 'pocketed'> {
  /** The numbered balls on the table. */
  remaining: number[];
  /** Whether the cue ball is waiting to come back. */
  scratched: boolean;
  /** Whether a reset would bring every ball back, which it does not in a game that was opened halfway. */
  resetRacks: boolean;
}

declare module '../../runtime/protocol/messages.ts' {
  interface FeatureStatus {
    /** Null unless the scene is a game of pool. */
    score: Score | null;
  }
}

/** `start` is the world that the run began with. */
function scoreOf(world: World, start: World): Score | null {
  if (rulesOf(world) !== POOL_RULES) return null;
  const game = gameIn(world, POOL_RULES);
  const begun = gameIn(start, POOL_RULES);
  const balls = ballsOn(world);
  return {
    shots: game.shots,
    pocketed: game.pocketed.filter((number) => !balls.has(number)),
    remaining: [...balls].filter((number) => number > 0).sort((a, b) => a - b),
    scratched: game.scratch !== undefined,
    resetRacks: begun.shots === 0 && begun.pocketed.length === 0,
  };
}

export const poolWorker: WorkerFeature = ({ bench }) => ({
  game: POOL_RULES,
  status: () => ({ score: scoreOf(bench.session.world, bench.session.run.last.setup.start.world) }),
});
