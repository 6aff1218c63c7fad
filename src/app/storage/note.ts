import type { LateEdit } from '../../document/drafts/draft.ts';

/** An edit, an undo or a redo, as the page has sent it to the worker. */
export interface Note {
  serial: number;
  /** Null for an undo or a redo. */
  edit: LateEdit | null;
  /** Which of those it is. Version 2 did not say. */
  way?: 'undo' | 'redo';
  /** Notes in a row that have the same are one step of undo. */
  stroke?: number;
  /** On the run's clock, if the page knew it. */
  time?: number;
  /** The ids of what it added, once the worker has answered. */
  added?: number[];
}

/** Whether the note makes its scene the user's own. */
export function isWork({ edit }: Note): boolean {
  return edit !== null && edit.type !== 'reset';
}
