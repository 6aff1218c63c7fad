import type { Controller } from 'lil-gui';
import { optionValues } from '../../document/history/recipe.ts';
import { MAIN_OPTIONS, type PresetOptions } from '../../presets/index.ts';
import type { Controls } from '../fields/controls.ts';
import type { NumberRange } from '../fields/number-controller.ts';
import type { EditorState } from '../state/state.ts';

// The options of the preset that is on the table. Changing one lays the preset out anew.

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

export function addCount(panel: Controls): void {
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

/** The options that the preset is about. */
export function addMainOptions(panel: Controls): void {
  for (const entry of STARTING_SPHERES) {
    panel.showWhile(
      ({ status }) => {
        const preset = status?.recipe.preset;
        return preset ? MAIN_OPTIONS[preset].includes(entry[0]) : false;
      },
      addOption(panel, entry),
    );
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
