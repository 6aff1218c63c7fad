import type { Keepsakes } from '../../document/drafts/draft.ts';
import type { Core } from '../state/core.ts';

/** Makes these a part of the document on the table. */
export function keep({ state, simulation }: Pick<Core, 'state' | 'simulation'>, changes: Keepsakes): void {
  const { scene } = state.current;
  state.update({ scene: { ...scene, ...changes } });
  simulation.notify({ type: 'revise', id: scene.id, changes });
}
