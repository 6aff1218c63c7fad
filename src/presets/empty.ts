import { DEFAULT_TABLE } from '../scene/settings.ts';
import { definePreset } from './preset.ts';

export const empty = definePreset({
  title: 'New table',
  description: 'Draw walls, place or spray spheres, and then tilt the table or throw something.',
  view: { projection: 'top' },
  defaults: { width: DEFAULT_TABLE.width, height: DEFAULT_TABLE.height },
  build: ({ width, height }) => ({ table: { width, height, combineRestitution: true }, spheres: [] }),
});
