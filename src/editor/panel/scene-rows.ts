import type { Controller } from 'lil-gui';
import type { ModeChoice } from '../../document/commands/whole-scene.ts';
import { optionValues } from '../../document/history/recipe.ts';
import {
  MAIN_OPTIONS,
  OPTION_LABELS,
  PRESET_INFO,
  type PresetName,
  type PresetOptions,
} from '../../presets/index.ts';
import { MODES } from '../../scene/types.ts';
import type { Condition, Controls } from '../fields/controls.ts';
import type { NumberRange } from '../fields/number-controller.ts';
import type { EditorState } from '../state/state.ts';

// The rows that choose a preset and set its options. Changing an option lays the preset out anew.

type Option = keyof PresetOptions;

const RADIUS = { slider: [0.05, 2], logarithmic: true } as const;
const MASS = { slider: [0.1, 10_000], logarithmic: true } as const;
const STARTING_SPHERES: [Option, label: string, NumberRange][] = [
  ['minRadius', 'Min radius (m)', RADIUS],
  ['maxRadius', 'Max radius (m)', RADIUS],
  ['minMass', 'Min mass (kg)', MASS],
  ['maxMass', 'Max mass (kg)', MASS],
  ['speed', 'Start speed (m/s)', { slider: [0, 40] }],
  ['seed', 'Seed', { whole: true }],
];

/** Undefined for an option that the scene does not take. */
function optionValue(option: Option, { status }: EditorState): number | undefined {
  return status ? optionValues(status.recipe)[option] : undefined;
}

function addOption(
  folder: Controls,
  [option, label, range]: [Option, string, NumberRange],
  read = (state: EditorState): number | undefined => optionValue(option, state),
): Controller {
  return folder.number(label, {
    ...range,
    read,
    write: (value: number, stroke) => folder.editor.scenes.setOption({ option, value, stroke }, label),
  });
}

function addCount(panel: Controls): void {
  const range: NumberRange = {
    slider: [1, 1_000_000],
    liveUpTo: 5000,
    logarithmic: true,
    whole: true,
    tooltip: 'The spheres on the table now, without pegs.',
  };
  const count = addOption(panel, ['count', 'Count', range], ({ status }) => status?.freeCount);
  count.domElement.classList.add('carom-long-slider');
  panel.showWhile((state) => optionValue('count', state) !== undefined, count);
}

/** A preset that is about its masses has just two. */
const MAIN_LABELS: Partial<Record<Option, string>> = {
  minMass: 'Light mass (kg)',
  maxMass: 'Heavy mass (kg)',
};

/** The options that the preset is about. */
export function addMainOptions(panel: Controls): void {
  for (const [option, label, range] of STARTING_SPHERES) {
    const labelIn = (preset: PresetName): string =>
      OPTION_LABELS[preset][option] ?? MAIN_LABELS[option] ?? label;
    for (const name of new Set((Object.keys(OPTION_LABELS) as PresetName[]).map(labelIn))) {
      const isMain: Condition = ({ status }) => {
        const preset = status?.recipe.preset;
        return !!preset && MAIN_OPTIONS[preset].includes(option) && labelIn(preset) === name;
      };
      panel.showWhile(isMain, addOption(panel, [option, name, range]));
    }
  }
}

export function addStartingSpheresFolder(panel: Controls): void {
  const folder = panel.folder('Starting spheres');
  for (const entry of STARTING_SPHERES) addOption(folder, entry);
  panel.showWhile(
    (state) => STARTING_SPHERES.some(([option]) => optionValue(option, state) !== undefined),
    folder.gui,
  );
}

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
