import type { Editor } from '../../editor/editor.ts';

/** A game that was opened halfway has no full rack to reset to, and gets the preset's. Undo takes back either. */
export function rackAgain({ state, scenes }: Pick<Editor, 'state' | 'scenes'>): Promise<void> {
  if (state.current.status?.score?.resetRacks) return scenes.reset();
  return scenes.open({ preset: 'pool', options: {}, view: scenes.viewing.current({ withPause: false }) });
}
