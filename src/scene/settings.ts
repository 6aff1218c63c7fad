import { applyFields } from './check-fields.ts';
import { CONTACT_FRICTION, RESTITUTION } from './common-fields.ts';
import { type Changes, type Complete, defaultsOf, field, nested } from './field.ts';
import { LIMITS } from './limits.ts';
import type { Vector } from './vector.ts';

export const RULES = ['physical', 'classic'] as const;
export type Rules = (typeof RULES)[number];

export const SIDES = ['left', 'right', 'top', 'bottom'] as const;
export type Side = (typeof SIDES)[number];

const SIDE = {
  type: 'number',
  limits: LIMITS.tableSize,
  isSize: true,
  unit: 'm',
  slider: [4, 200],
  logarithmic: true,
} as const;
const TILT = {
  type: 'number',
  default: 0,
  limits: { min: -LIMITS.acceleration, max: LIMITS.acceleration },
  unit: 'm/s²',
  slider: [-10, 10],
} as const;
const DECELERATION = {
  type: 'number',
  default: 0,
  limits: { min: 0, max: LIMITS.acceleration },
  unit: 'm/s²',
  slider: [0, 5],
} as const;

export const TABLE_FIELDS = {
  /** Width and height are measured between the rails' inner faces. */
  width: field({ ...SIDE, default: 20, label: 'Width' }),
  height: field({ ...SIDE, default: 12, label: 'Height' }),
  /** The restitution of the rails, and of the walls that have none of their own. */
  restitution: field({ ...RESTITUTION, default: 1, label: 'Rail restitution' }),
  /** Multiplies a rail's or a wall's restitution by an inelastic sphere's own. */
  combineRestitution: field({
    type: 'boolean',
    default: false,
    label: 'Combine restitutions',
    tooltip:
      'Multiplies a rail’s or a wall’s restitution by an inelastic sphere’s, which otherwise does not count there.',
  }),
  /** Coulomb's coefficient of the rails, and of the walls that have none of their own, whatever touches them. */
  contactFriction: field({ ...CONTACT_FRICTION, default: 0, label: 'Rail friction' }),
  /** Rolling resistance: a constant deceleration. */
  friction: field({ ...DECELERATION, label: 'Friction' }),
  /** The cloth's μ·g on a sphere that slides. At 0 the cloth has no hold. */
  slidingFriction: field({ ...DECELERATION, label: 'Sliding friction', sparse: true }),
  /** The rate at which a sphere's radius times its `spin` falls. */
  spinFriction: field({ ...DECELERATION, label: 'Spin friction', sparse: true }),
  /** The sides that have no rail. Left out if there are none. */
  open: field({ type: 'choices', options: SIDES, plural: 'sides' }),
};

export interface Table extends Complete<typeof TABLE_FIELDS> {}

export const DEFAULT_TABLE: Readonly<Table> = defaultsOf(TABLE_FIELDS);

const GRAVITY_FIELDS = {
  x: field({ ...TILT, label: 'Tilt x' }),
  y: field({ ...TILT, label: 'Tilt y' }),
};

export const SETTINGS_FIELDS = {
  table: nested<Table, 'defaulted'>(TABLE_FIELDS, DEFAULT_TABLE),
  /** Acceleration along the table: its tilt, in m/s². */
  gravity: nested<Vector, 'defaulted'>(GRAVITY_FIELDS, defaultsOf(GRAVITY_FIELDS)),
  rules: field({ type: 'choice', options: RULES, default: 'physical', label: 'Rules' }),
  /** The mean kinetic energy, in joules, at which the free spheres are held. */
  thermostat: field({ type: 'number', clearable: true, limits: { min: 0, max: LIMITS.energy } }),
};

/** Everything about a world that does not stand on the table. */
export interface Settings extends Complete<typeof SETTINGS_FIELDS> {}

/** `null` clears the thermostat. */
export interface SettingsChanges extends Omit<Changes<typeof SETTINGS_FIELDS>, 'table' | 'gravity'> {
  table?: Changes<typeof TABLE_FIELDS>;
  gravity?: Partial<Vector>;
}

export const DEFAULT_SETTINGS: Readonly<Settings> = defaultsOf(SETTINGS_FIELDS);

/** What the settings become after some changes. */
export function validateSettings(settings: Settings, changes: unknown): Settings {
  return applyFields<Settings>(SETTINGS_FIELDS, structuredClone(settings), changes, '');
}

/** Whether the cloth changes the velocity of a sphere that crosses it. */
export function clothDrags({ friction, slidingFriction }: Table): boolean {
  return friction > 0 || slidingFriction > 0;
}
