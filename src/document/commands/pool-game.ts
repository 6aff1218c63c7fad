import { findRoom, isAtRest, notesOf, readLabels, readSettings, setNotes } from '../../engine/readout.ts';
import type { Pocketing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { headSpotOn } from '../../presets/pool-table.ts';
import { CaromError } from '../../scene/error.ts';
import { isInZone } from '../../scene/parts.ts';
import { ballNumber, CUE_LABEL } from '../../scene/pool-balls.ts';
import type { Game, Scratch, Vector } from '../../scene/types.ts';
import type { Command } from './commands.ts';

// The rules of pool. The score is kept in the world, beside its name, and what happens next depends on the world
// alone. So every copy of a world has its score, and a replay comes to the same one.

/** Seconds from a scratch to the cue ball's return: time to see it drop, and the wait on a table that never stops. */
const RETURN = { soonest: 0.8, latest: 15 };
const NEW_GAME: Game = { shots: 0, pocketed: [] };

/** The game as the page shows it. */
export interface Score extends Pick<Game, 'shots' | 'pocketed'> {
  /** The numbered balls on the table. */
  remaining: number[];
  /** Whether the cue ball is waiting to come back. */
  scratched: boolean;
  /** Whether a reset would bring every ball back, which it does not in a game that was opened halfway. */
  resetRacks: boolean;
}

/** Whether the world was opened with `view.pool`. */
export function isPool(world: World): boolean {
  return notesOf(world).view?.pool === true;
}

function gameOf(world: World): Game | null {
  return isPool(world) ? (notesOf(world).game ?? NEW_GAME) : null;
}

function keep(world: World, game: Game): void {
  setNotes(world, { ...notesOf(world), game });
}

/** With 0 for the cue ball. */
function ballsOn(world: World): Set<number> {
  return new Set(Array.from(readLabels(world).values()).flatMap((label) => ballNumber(label) ?? []));
}

/** `start` is the world that the run began with. */
export function scoreOf(world: World, start: World): Score | null {
  const game = gameOf(world);
  if (!game) return null;
  const balls = ballsOn(world);
  const begun = gameOf(start) ?? NEW_GAME;
  return {
    shots: game.shots,
    pocketed: game.pocketed.filter((number) => !balls.has(number)),
    remaining: [...balls].filter((number) => number > 0).sort((a, b) => a - b),
    scratched: game.scratch !== undefined,
    resetRacks: begun.shots === 0 && begun.pocketed.length === 0,
  };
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

/** Does a command by `work`, and counts it if it is a shot. */
export function countingShots<Outcome>(world: World, command: Command, work: () => Outcome): Outcome {
  const game = gameOf(world);
  const counts = game !== null && isShot(world, command);
  const outcome = work();
  if (counts) keep(world, { ...game, shots: game.shots + 1 });
  return outcome;
}

function afterPocketing(game: Game, { time, sphere }: Pocketing): Game {
  const number = ballNumber(sphere.label);
  if (number === null) return game;
  if (number > 0)
    return { ...game, pocketed: [...game.pocketed.filter((other) => other !== number), number] };
  const { radius, mass, mode, restitution, color } = sphere;
  return { ...game, scratch: { time, radius, mass, mode, restitution, ...(color && { color }) } };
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

/** Lets time pass by `work`, notes what drops meanwhile, and brings the cue ball back when it is due. */
export function playingPool<Outcome>(world: World, work: () => Outcome): Outcome {
  const before = gameOf(world);
  if (!before) return work();
  let game = before;
  const stopListening = world.onPocket((pocketing) => {
    game = afterPocketing(game, pocketing);
  });
  let outcome: Outcome;
  try {
    outcome = work();
  } finally {
    stopListening();
  }
  const { scratch, ...rest } = game;
  // A stop at a hit is about to be inspected, and has to stay as it is.
  if (scratch && outcome === undefined && !ballsOn(world).has(0)) returnCue(world, scratch);
  if (scratch && ballsOn(world).has(0)) game = rest;
  if (game !== before) keep(world, game);
  return outcome;
}

/** For a clock that begins again at zero: only the cue ball that is still to come back carries over. */
export function gameAnew(game: Game | undefined): Game | undefined {
  return game?.scratch && { ...NEW_GAME, scratch: { ...game.scratch, time: 0 } };
}
