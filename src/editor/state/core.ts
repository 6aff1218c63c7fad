import type { SimulationClient } from '../../runtime/client/client.ts';
import { capitalize } from '../text/format.ts';
import { withSphereName } from '../text/names.ts';
import type { EditorState, Message } from './state.ts';
import type { StateStore } from './store.ts';

/** The members of the editor that need no picture. Code that takes only these can be tested without a browser. */
export interface Core {
  readonly state: StateStore<EditorState>;
  readonly simulation: SimulationClient;
  /** Aborted when the viewer is disposed of: give it to every listener. */
  readonly signal: AbortSignal;
}

export function reasonOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Shows news, as against something that went wrong. */
export function tell(state: Core['state'], text: string, more: Partial<Message> = {}): void {
  state.update({ message: { text, calm: true, ...more } });
}

/** Waits for work that the user started, and shows a failure as a message in the page. Never rejects. */
export async function report({ state }: Pick<Core, 'state'>, work: unknown): Promise<void> {
  try {
    await work;
  } catch (error) {
    const reason = reasonOf(error);
    // The page shows the worker's failure in place of the table.
    if (reason === state.current.workerFailure) return;
    // "spheres[3]" may be a place in a file, and then stays as it is.
    const text = reason.startsWith('sphere ')
      ? capitalize(withSphereName(reason, state.current.sphereLabels))
      : reason;
    state.update({ message: { text } });
  }
}
