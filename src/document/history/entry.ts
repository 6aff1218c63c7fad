import { stepWithin, workLeft } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { Command } from '../commands/commands.ts';
import { commandUnderRules, stepUnderRules } from './game.ts';
import { type Setup, setupAfter } from './setup.ts';

/** A step that `isWhole` takes all of its time, however much work that is. */
export type Advance = { type: 'step' | 'stepToCollision'; seconds: number; isWhole?: boolean };
/** Anything that changes a world. */
export type Operation = Command | Advance;
/** The hit, if any, that `stepToCollision` has stopped at. */
export type Outcome = Collision | undefined;

/** An action in a run's log, and how things stood after it. It is never changed. */
export interface Entry {
  action: Operation;
  position: number;
  time: number;
  /** How many advances there have been. */
  steps: number;
  /** Whether the action stopped at a hit. */
  atHit: boolean;
  /** The serial number of the latest command; 0 if there has been none. */
  edits: number;
  setup: Setup;
  /** Whether a command that is no building has had a part in the run. */
  thrown: boolean;
  /** What all actions so far took to compute. */
  workMs: number;
  /** What the arrays and worlds that they have brought into the log take. */
  cargoBytes: number;
}

/**
 * The most work in one step, counted in hits: about a tenth of a second. A step that needs more covers less time,
 * so that the worker soon hears its messages whatever the scene. It stops at the same point in a replay.
 */
const MOST_WORK_PER_STEP = 100_000;

let commandSerial = 0;

export function isAdvance(action: Operation): action is Advance {
  return action.type === 'step' || action.type === 'stepToCollision';
}

/** Whether the run has left its set-up by this entry, so that a reset would change something. */
export function hasRun({ thrown, time, setup }: Entry): boolean {
  return thrown || time !== setup.start.world.time;
}

function advance(world: World, action: Advance): Outcome {
  if (action.type === 'stepToCollision') return world.stepToCollision(action.seconds) ?? undefined;
  stepWithin(world, action.seconds, action.isWhole ? Infinity : MOST_WORK_PER_STEP);
  return undefined;
}

export function perform(world: World, action: Operation): Outcome {
  if (isAdvance(action)) return stepUnderRules(world, () => advance(world, action));
  commandUnderRules(world, action);
  return undefined;
}

/** What the step that `perform` has just taken cost, in hits or other work that takes as long. */
export function workOfLastStep(world: World): number {
  return MOST_WORK_PER_STEP - workLeft(world);
}

/** The first entry only marks the start of a log, and is never replayed. */
export function firstEntry({ time }: World, setup: Setup, thrown: boolean): Entry {
  const action: Operation = { type: 'step', seconds: 0 };
  return {
    action,
    position: 0,
    time,
    steps: 0,
    atHit: false,
    edits: 0,
    setup,
    thrown,
    workMs: 0,
    cargoBytes: 0,
  };
}

function cargoOf(action: Command, before: Setup, after: Setup): number {
  if (action.type === 'setVelocities') return action.velocities.length * Float64Array.BYTES_PER_ELEMENT;
  return after.start === before.start ? 0 : after.start.bytes;
}

/** The entry for an action that has just been done to `world`. */
export function nextEntry(
  last: Entry,
  action: Operation,
  outcome: Outcome,
  world: World,
  costMs: number,
): Entry {
  const entry = {
    ...last,
    action,
    position: last.position + 1,
    time: world.time,
    atHit: outcome !== undefined,
    workMs: last.workMs + costMs,
  };
  if (isAdvance(action)) return { ...entry, steps: last.steps + 1 };
  // A pasted stream is the run's alone, so the run leaves its set-up even if nothing has moved.
  const addsStream = action.type === 'add' && Boolean(action.transient);
  const setup = setupAfter(last.setup, action, world, hasRun(last) || addsStream);
  return {
    ...entry,
    edits: ++commandSerial,
    setup,
    thrown: last.thrown || addsStream || setup === last.setup,
    cargoBytes: last.cargoBytes + cargoOf(action, last.setup, setup),
  };
}
