import type { Editor } from '../../editor/editor.ts';
import { button } from '../../editor/widgets/dom.ts';
import type { PresetName } from '../../presets/index.ts';

type Host = Pick<Editor, 'state' | 'scenes'>;

/** Lays out a preset with this seed, and keeps the view. Undo takes it back. */
export function rack({ state, scenes }: Host, preset: PresetName, seed: number): Promise<void> {
  // In the same document if it can be, so that My scenes does not gain one for each game.
  if (state.current.status?.recipe.preset === preset)
    return scenes.setOption({ option: 'seed', value: seed, dropsWork: true }, 'Seed');
  return scenes.open({ preset, options: { seed }, view: scenes.viewing.current({ withPause: false }) });
}

/** Resets, or lays out the preset if the game was opened halfway, so that a reset would not bring every ball back. */
export function rackAgain(host: Host, preset: PresetName = 'pool', seed = 1): Promise<void> {
  return host.state.current.status?.score?.resetRacks ? host.scenes.reset() : rack(host, preset, seed);
}

/** A button that begins a game. It hands the keys back to the table. */
export function createRackButton(editor: Editor, label: string, press: () => Promise<void>): HTMLElement {
  return button('card-button carom-rack', label, label, () => {
    editor.focusTable();
    editor.report(press());
  });
}
