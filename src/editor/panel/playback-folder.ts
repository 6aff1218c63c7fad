import { between, check } from '../../scene/schema.ts';
import { PLAYBACK_SPEED } from '../../scene/view.ts';
import { RESET } from '../actions/time.ts';
import type { Controls } from '../fields/controls.ts';

export function addPlaybackFolder(panel: Controls): void {
  const { editor } = panel;
  const folder = panel.folder('Playback');
  folder.toggle('Paused', {
    read: ({ paused }) => paused,
    write: (paused) => editor.state.update({ paused }),
  });
  folder.number('Playback speed (×)', {
    slider: [0.02, 5],
    logarithmic: true,
    read: ({ speed }) => speed,
    write: (speed: number) =>
      editor.state.update({
        speed: check(between(PLAYBACK_SPEED.min, PLAYBACK_SPEED.max), speed, 'Playback speed'),
      }),
  });
  folder.button('Single step', () => editor.step(1));
  folder.button(
    'Step back',
    () => editor.step(-1),
    ({ status, paused }) => !paused || status?.past.canGoBack === true,
  );
  folder.button(
    'Reset',
    () => editor.actions.run(RESET),
    () => editor.actions.applies(RESET),
  );
}
