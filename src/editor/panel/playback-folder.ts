import { CaromError } from '../../scene/error.ts';
import { PLAYBACK_SPEED } from '../../scene/view.ts';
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
    write: async (speed) => {
      const { min, max } = PLAYBACK_SPEED;
      if (speed < min || speed > max)
        throw new CaromError(`Playback speed must be from ${min} to ${max}, got ${speed}`);
      editor.state.update({ speed });
    },
  });
  folder.button('Single step', () => editor.step(1));
  folder.button(
    'Step back',
    () => editor.step(-1),
    ({ status }) => status?.past.canGoBack === true,
  );
  folder.button('Reset', () => editor.scenes.reset());
}
