import { USUAL_TABLE } from './layout.ts';
import { definePreset } from './preset.ts';

export const empty = definePreset({
  title: 'New table',
  description: 'Draw walls, place or spray spheres, and then tilt the table or throw something.',
  view: { projection: 'top' },
  defaults: { ...USUAL_TABLE },
  build: ({ width, height }) => ({ table: { width, height, combineRestitution: true }, spheres: [] }),
});
