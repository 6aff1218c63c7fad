import type { PresetOptions } from '../../presets/index.ts';
import { optionValues } from '../setup.ts';
import type { Binding, Controls } from './controls.ts';

const RADIUS = { slider: [0.05, 2], logarithmic: true } as const;
const MASS = { slider: [0.1, 100], logarithmic: true } as const;

/** An option of the present preset. Changing it builds the scene anew. */
export function presetOption({ app }: Controls, key: keyof PresetOptions): Binding<number> {
  return {
    read: ({ setup }) => optionValues(setup)[key],
    write: (value) => app.scenes.setOption(key, value),
  };
}

export function addSpheresFolder(panel: Controls): void {
  const folder = panel.folder('Starting spheres');
  folder.number('Min radius (m)', { ...RADIUS, ...presetOption(folder, 'minRadius') });
  folder.number('Max radius (m)', { ...RADIUS, ...presetOption(folder, 'maxRadius') });
  folder.number('Min mass (kg)', { ...MASS, ...presetOption(folder, 'minMass') });
  folder.number('Max mass (kg)', { ...MASS, ...presetOption(folder, 'maxMass') });
  folder.number('Start speed (m/s)', { slider: [0, 40], ...presetOption(folder, 'speed') });
  folder.number('Seed', { whole: true, ...presetOption(folder, 'seed') });
}
