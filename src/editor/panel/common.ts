import type { ModeChoice } from '../../document/commands/whole-scene.ts';
import { PRESET_INFO, type PresetName } from '../../presets/index.ts';
import { MODES } from '../../scene/types.ts';
import type { Controls } from '../fields/controls.ts';
import { presetOption } from './spheres-folder.ts';

/** What the scene list shows for a scene that is not a preset. */
const CUSTOM = 'Custom';

/** The controls that most people want, above the folders. */
export function addCommonControls(controls: Controls): void {
  const { scenes } = controls.editor;
  const titles = Object.entries(PRESET_INFO).map(([name, { title }]) => [title, name]);
  controls.choice<string>('Scene', Object.fromEntries(titles), {
    // A table that has been built on is no longer a new one.
    read: ({ status }) =>
      status?.recipe.preset === 'empty' && status.edited ? CUSTOM : (status?.recipe.preset ?? CUSTOM),
    write: (name) => {
      // Like the panel's other fields, it leaves time to a program that has stopped it.
      scenes.viewing.makeWay({ keepsScriptsPause: true });
      return scenes.openPreset(name as PresetName);
    },
  });
  controls.choice<ModeChoice>('Collision mode', [...MODES, 'mixed'], {
    read: ({ status }) => status?.census.mode,
    write: (mode) => scenes.adjust({ type: 'setAllModes', mode }),
  });
  controls.number('Restitution', {
    slider: [0, 1],
    read: ({ status }) => status?.census.restitution,
    enabled: ({ status }) => status?.census.hasInelastic === true,
    write: (restitution, stroke) => scenes.adjust({ type: 'setAllRestitutions', restitution }, stroke),
  });
  const count = presetOption(controls, 'count', 'Count');
  const countField = controls.number('Count', {
    slider: [1, 1_000_000],
    liveUpTo: 5000,
    logarithmic: true,
    whole: true,
    read: ({ status }) => status?.freeCount,
    enabled: (state) => count.read(state) !== undefined,
    write: count.write,
  });
  countField.domElement.title = 'The spheres on the table now, without pegs.';
  countField.domElement.classList.add('carom-long-slider');
}
