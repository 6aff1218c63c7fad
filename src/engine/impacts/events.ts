import { search } from '../search/search.ts';
import { hideExits } from './exits.ts';
import { following } from './follower.ts';
import { type HitLog, hitLog } from './log.ts';
import { predictAll } from './predict.ts';
import { queue } from './queue.ts';
import type { CollidingBodies } from './resolve.ts';
import { FINISHED, runWindow, STOPPED, type Stop } from './window.ts';
import { renewShares } from './work-bound.ts';

export interface EventWorld extends CollidingBodies {
  /** What `search.serial` read when this world left a window unfinished, or 0. */
  openWindow: number;
}

/** Hears the hits of each window, before anything else changes. It must only read. */
export type HitReader = (log: HitLog) => void;

/** Bodies whose motion for the whole sub-step has been worked out already. */
export interface RunAhead {
  /** Whether they are so many that it is quicker to look around each of the others; and all that can move. */
  readonly holdsMost: boolean;
  readonly holdsAll: boolean;
  /** Adds their hits up to the present to the log. */
  logHits(world: EventWorld): void;
}

/**
 * Runs a window, and says how it ended. An undisturbed world goes on with the one that it left unfinished, if
 * no other has used the search since.
 */
function runNextWindow(world: EventWorld, stop: Stop, isUndisturbed: boolean, ahead: RunAhead): number {
  const { searchOptions } = world;
  const isOwn = isUndisturbed && world.openWindow === search.serial;
  if (isOwn && world.clock.subStepEnd <= search.window.to) queue.breakTiesBy(world.store);
  else {
    search.openWindow(world, searchOptions, isUndisturbed ? searchOptions.longestWindow : 1);
    predictAll(world, ahead.holdsMost);
  }
  // A clone has the same history, so the number changes with every use.
  search.serial++;
  const outcome = runWindow(world, stop);
  if (outcome === FINISHED) world.openWindow = search.serial;
  return outcome;
}

/**
 * Handles the events of the present sub-step, a window at a time, and moves the clock to its end. Says
 * whether it stopped before that instead. Either way, the search is left open for `findNear`, or marked stale.
 *
 * `isUndisturbed` says that nothing but events has changed a path since the last sub-step.
 */
export function runEvents(
  world: EventWorld,
  stop: Stop,
  readers: readonly HitReader[],
  isUndisturbed: boolean,
  ahead: RunAhead,
): boolean {
  const { clock } = world;
  renewShares(world);
  for (;;) {
    const firstExit = world.exits.length;
    hitLog.size = 0;
    const outcome = ahead.holdsAll ? FINISHED : runNextWindow(world, stop, isUndisturbed, ahead);
    if (outcome === FINISHED)
      clock.now = ahead.holdsAll ? clock.subStepEnd : Math.min(search.window.to, clock.subStepEnd);
    ahead.logHits(world);
    stop.workLeft -= hitLog.size;
    for (let index = 0; index < readers.length; index++) readers[index](hitLog);
    following.follower?.endWindow();
    hideExits(world, firstExit);
    if (outcome === FINISHED && clock.now === clock.subStepEnd) return false;
    if (outcome === STOPPED) return true;
  }
}
