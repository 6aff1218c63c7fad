import { optionValues } from '../../document/history/recipe.ts';
import type { PresetOptions } from '../../presets/index.ts';
import type { Binding, Controls } from '../fields/controls.ts';
import type { NumberRange } from '../fields/number-field.ts';

const RADIUS = { slider: [0.05, 2], logarithmic: true } as const;
const MASS = { slider: [0.1, 100], logarithmic: true } as const;

/** An option of the present preset, whose control has this label. Changing it builds the scene anew. */
export function presetOption(
  { editor }: Controls,
  option: keyof PresetOptions,
  label: string,
): Binding<number> {
  return {
    read: ({ status }) => (status ? optionValues(status.recipe)[option] : undefined),
    write: (value, stroke) => editor.scenes.setOption({ option, value, stroke }, label),
  };
}

export function addSpheresFolder(panel: Controls): void {
  const folder = panel.folder('Starting spheres');
  const add = (label: string, option: keyof PresetOptions, range: NumberRange): void => {
    folder.number(label, { ...range, ...presetOption(folder, option, label) });
  };
  add('Min radius (m)', 'minRadius', RADIUS);
  add('Max radius (m)', 'maxRadius', RADIUS);
  add('Min mass (kg)', 'minMass', MASS);
  add('Max mass (kg)', 'maxMass', MASS);
  add('Start speed (m/s)', 'speed', { slider: [0, 40] });
  add('Seed', 'seed', { whole: true });
}
