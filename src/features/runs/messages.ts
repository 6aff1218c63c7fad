import type { RunSummary } from '../../document/history/kept-run.ts';

/** A run, with the id of its document. */
export interface Summarized {
  id: number;
  summary: RunSummary;
}

declare module '../../runtime/protocol/messages.ts' {
  interface Calls {
    summarize: { heaviestOnly: boolean };
  }
  interface Answers {
    summarize: Summarized;
  }
}
