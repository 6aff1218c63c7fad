import { notesOf } from '../../../engine/readout.ts';
import type { WorkerContext, WorkerFeature } from '../../../runtime/worker/feature.ts';
import type { Level } from '../../../scene/view.ts';
import type { Plan } from './stroke.ts';
import { think } from './think.ts';

declare module '../../../runtime/protocol/messages.ts' {
  interface Calls {
    /** Has the computer choose a shot for the player whose turn it is. It changes nothing. */
    planShot: { level: Level };
  }
  interface Answers {
    /** Null if it is nobody's shot, or if a change in the game, a move in time or another such call comes first. */
    planShot: Plan | null;
  }
}

/** A slow machine settles for the best shot so far after this long. */
export const LONGEST_THOUGHT_MS = 2000;

interface Thought {
  slices: ReturnType<typeof think>;
  /** What it was begun for. */
  subject: unknown[];
  resolve(plan: Plan | null): void;
  reject(error: unknown): void;
}

/** A load, an undo or a rewind changes the first, and a shot or a ball moved by hand the second. Other edits do not. */
function subjectOf({ bench: { session } }: WorkerContext): unknown[] {
  return [session.world, notesOf(session.world).game];
}

export const computerWorker: WorkerFeature = (context) => {
  let thought: Thought | null = null;
  const conclude = (plan: Plan | null): void => {
    thought?.resolve(plan);
    thought = null;
  };
  return {
    calls: {
      planShot: ({ level }) =>
        new Promise((resolve, reject) => {
          conclude(null);
          const deadlineMs = context.now() + LONGEST_THOUGHT_MS;
          const slices = think(context.bench.session.world, level, () => context.now() >= deadlineMs);
          thought = { slices, subject: subjectOf(context), resolve, reject };
        }),
    },
    work() {
      if (thought && subjectOf(context).some((part, at) => part !== thought?.subject[at])) conclude(null);
      try {
        const slice = thought?.slices.next();
        if (slice?.done) conclude(slice.value);
      } catch (error) {
        thought?.reject(error);
        thought = null;
      }
      return thought !== null;
    },
  };
};
