import type { Game } from '../../scene/types.ts';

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
