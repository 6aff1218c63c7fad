import type { SimulationClient } from '../../runtime/client/client.ts';
import { capitalize } from '../text/format.ts';
import { withSphereName } from '../text/names.ts';
import type { EditorState } from './state.ts';
import type { Store } from './store.ts';

/** What every part of a viewer may lean on. A part picks the members that it uses. */
export interface Core {
  readonly state: Store<EditorState>;
  readonly simulation: SimulationClient;
  /** Aborted when the viewer is disposed of: give it to every listener. */
  readonly signal: AbortSignal;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** For work that the user started: a failure becomes a message in the page. Never rejects. */
export async function report({ state }: Pick<Core, 'state'>, work: unknown): Promise<void> {
  try {
    await work;
  } catch (error) {
    const reason = reasonOf(error);
    // That has a place of its own.
    if (reason === state.current.workerFailure) return;
    // "spheres[3]" may be a place in a file, and then stays as it is.
    const text = reason.startsWith('sphere ')
      ? capitalize(withSphereName(reason, state.current.sphereLabels))
      : reason;
    state.update({ message: { text } });
  }
}
