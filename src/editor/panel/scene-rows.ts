import type { ModeChoice } from '../../document/commands/whole-scene.ts';
import { PRESET_INFO, type PresetName } from '../../presets/index.ts';
import { MODES } from '../../scene/types.ts';
import type { Controls } from '../fields/controls.ts';
import { addCount } from './preset-options.ts';

/** What the scene list shows for a scene that is not a preset. */
const CUSTOM = 'Custom';

/** The rows that the panel begins with: the scene, how its spheres collide, and how many there are. */
export function addSceneRows(panel: Controls): void {
  const { scenes } = panel.editor;
  const titles = Object.entries(PRESET_INFO).map(([name, { title }]) => [title, name]);
  panel.choice<string>('Scene', Object.fromEntries(titles), {
    // A table that has been built on is no longer a new one.
    read: ({ status }) =>
      status?.recipe.preset === 'empty' && status.edited ? CUSTOM : (status?.recipe.preset ?? CUSTOM),
    write: (name) => {
      // Like the panel's other rows, this leaves time stopped if a program has stopped it.
      scenes.viewing.makeWay({ keepsScriptsPause: true });
      return scenes.openPreset(name as PresetName);
    },
  });
  panel.choice<ModeChoice>('Collision mode', [...MODES, 'mixed'], {
    read: ({ status }) => status?.census.mode ?? 'mixed',
    write: (mode) => scenes.adjust({ type: 'setAllModes', mode }),
  });
  panel.number('Restitution', {
    slider: [0, 1],
    read: ({ status }) => (status?.census.hasInelastic ? status.census.restitution : undefined),
    write: (restitution: number, stroke) =>
      scenes.adjust({ type: 'setAllRestitutions', restitution }, stroke),
  });
  addCount(panel);
}
