import { wakeAll } from '../contacts/sleep.ts';
import type { State } from '../state.ts';
import { PLACED } from '../store/support.ts';

/** Call before any change from outside. Whatever it is, it may upset what lies asleep. */
export function noteEdit(state: State): void {
  if (!state.edits.isPending) wakeAll(state);
  state.edits.isPending = true;
}

/** Has the next sub-step look for overlap around a sphere, even one that cannot move. */
export function notePlaced({ store, edits }: State, slot: number): void {
  store.support[slot] = Math.max(store.support[slot], PLACED);
  store.mayHaveSupport = true;
  edits.placed++;
}
