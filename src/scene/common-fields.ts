// What several tables of fields have in common.

import { LIMITS } from './limits.ts';

export const POSITION = { type: 'number', required: true, unit: 'm', group: 'place' } as const;
export const VELOCITY = {
  type: 'number',
  default: 0,
  limits: { min: -LIMITS.speed, max: LIMITS.speed },
  unit: 'm/s',
  group: 'motion',
} as const;
export const MASS = {
  type: 'number',
  limits: LIMITS.mass,
  isSize: true,
  unit: 'kg',
  label: 'Mass',
  logarithmic: true,
} as const;
export const RESTITUTION = {
  type: 'number',
  limits: { min: 0, max: 1 },
  label: 'Restitution',
  slider: [0, 1],
} as const;
export const CONTACT_FRICTION = {
  type: 'number',
  limits: { min: 0, max: 10 },
  label: 'Contact friction',
  slider: [0, 1.5],
  sparse: true,
} as const;
export const COLOR = { type: 'color', clearable: true, label: 'Colour' } as const;
export const LABEL = { type: 'text', clearable: true, label: 'Label', group: 'detail' } as const;
