import type { GameRules } from '../../document/history/game.ts';
import type { Answers, Call, FeatureStatus, FromWorker, Notice } from '../protocol/messages.ts';
import type { FixedStepClock } from './clock.ts';
import type { StepObserver } from './reporter.ts';
import type { Workbench } from './workbench.ts';

/** What a feature may use in the worker. */
export interface WorkerContext {
  /** Its `session` is replaced by every load, reset and undo. */
  bench: Workbench;
  clock: Readonly<FixedStepClock>;
  /** Milliseconds. */
  now(): number;
  post(message: FromWorker): void;
}

export type CallHandlers = {
  [Type in Call['type']]?: (call: Call & { type: Type }) => Answers[Type] | Promise<Answers[Type]>;
};

/** The points at which the worker calls a feature. */
export interface WorkerHooks {
  game?: GameRules;
  observer?: StepObserver;
  /** Answers the calls that the feature has added to `Calls`. */
  calls?: CallHandlers;
  /** Hears every call and notice, before the worker acts on it. */
  hear?(message: Call | Notice): void;
  /** The fields that the feature has added to `FeatureStatus`. */
  status?(): Partial<FeatureStatus>;
  afterFrame?(): void;
  /** Time stands still for as long as this is true. */
  holdsTime?(): boolean;
  /** Does a short slice of work at the end of a tick, and says whether more is left. */
  work?(): boolean;
}

/** The worker's half of a feature. It is called once, as the worker starts. */
export type WorkerFeature = (context: WorkerContext) => WorkerHooks;
