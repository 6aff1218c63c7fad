import { applyFields } from './check-fields.ts';
import type { WithAnyColor } from './colors.ts';
import { COLOR, CONTACT_FRICTION, LABEL, MASS, POSITION, RESTITUTION, VELOCITY } from './common-fields.ts';
import { type Changes, type Complete, defaultsOf, field, isOmitted, namesIn } from './field.ts';
import { checkFit, checkOnTable } from './fit.ts';
import { LIMITS } from './limits.ts';
import type { Table } from './settings.ts';

export const MODES = ['elastic', 'inelastic', 'magnetic'] as const;
export type Mode = (typeof MODES)[number];

/** CSV headings that put an axis before or after each of these words. */
function along(axis: string, words: string): string {
  return words
    .split(' ')
    .map((word) => `${axis}${word} ${word}${axis}`)
    .join(' ');
}

const POSITION_WORDS = 'position pos coordinate coord center centre';
const VELOCITY_WORDS = 'velocity vel speed';
const SPIN_WORDS = 'spin omega ω angularvelocity angvel';

/** A source's spheres have no `fixed`, and are free. */
export function isFree({ fixed }: { fixed?: boolean }): boolean {
  return !fixed;
}

const SPIN = {
  type: 'number',
  default: 0,
  limits: { min: -LIMITS.spin, max: LIMITS.spin },
  unit: 'rad/s',
  slider: [-20, 20],
  group: 'motion',
  when: isFree,
  sparse: true,
} as const;

export const SPHERE_FIELDS = {
  x: field({ ...POSITION, label: 'Position x', headings: `${along('x', POSITION_WORDS)} rx x0` }),
  y: field({ ...POSITION, label: 'Position y', headings: `${along('y', POSITION_WORDS)} ry y0` }),
  vx: field({
    ...VELOCITY,
    label: 'Velocity x',
    when: isFree,
    headings: `${along('x', VELOCITY_WORDS)} vx0 v0x`,
  }),
  vy: field({
    ...VELOCITY,
    label: 'Velocity y',
    when: isFree,
    headings: `${along('y', VELOCITY_WORDS)} vy0 v0y`,
  }),
  radius: field({
    type: 'number',
    default: 0.5,
    limits: LIMITS.radius,
    isSize: true,
    unit: 'm',
    label: 'Radius',
    slider: [0.05, 3],
    logarithmic: true,
    headings: 'r radii rayon radio raggio diameter diam durchmesser',
  }),
  mass: field({
    ...MASS,
    default: 1,
    slider: [0.1, 1000],
    when: isFree,
    headings: 'm weight masse masa massa',
  }),
  mode: field({
    type: 'choice',
    options: MODES,
    default: 'elastic',
    label: 'Mode',
    headings: 'collisionmode modus',
  }),
  /** From 0 to 1; counts when the sphere is inelastic. */
  restitution: field({
    ...RESTITUTION,
    default: 0.5,
    when: (sphere: Sphere): boolean => sphere.mode === 'inelastic',
    headings: 'coefficientofrestitution restitutioncoefficient cor',
  }),
  /** An immovable peg. */
  fixed: field({
    type: 'boolean',
    default: false,
    label: 'Fixed',
    group: 'detail',
    headings: 'isfixed peg pinned',
  }),
  /** `#rrggbb`. A sphere with no colour is coloured by its mode. */
  color: field({ ...COLOR, headings: 'colour farbe couleur' }),
  /** Magnetic spheres with the same number are stuck together. */
  cluster: field({ type: 'number', whole: true, clearable: true, group: 'detail', headings: 'clusterid' }),
  /** Plain text. */
  label: field(LABEL),
  /** Coulomb's coefficient. Two spheres have the geometric mean of theirs. */
  contactFriction: field({
    ...CONTACT_FRICTION,
    default: 0,
    headings: 'friction mu μ frictioncoefficient coefficientoffriction cof reibung',
  }),
  /** I ÷ (m·r²): 0.4 is a solid ball, and ⅔ a shell. */
  inertia: field({
    type: 'number',
    default: 0.4,
    limits: { min: 0.01, max: 1 },
    label: 'Inertia',
    tooltip: 'The moment of inertia over m·r².',
    slider: [0.01, 1],
    when: isFree,
    sparse: true,
    headings: 'inertiafactor',
  }),
  /** About the upright axis, anticlockwise from above. */
  spin: field({
    ...SPIN,
    label: 'Spin',
    tooltip: 'Anticlockwise, as seen from above.',
    headings: `${SPIN_WORDS} ${along('z', SPIN_WORDS)} wz`,
  }),
  /** About x and y, by the right hand. They count only on a cloth with hold. */
  spinX: field({
    ...SPIN,
    label: 'Spin x',
    tooltip: 'Rolling toward −y is positive.',
    headings: `${along('x', SPIN_WORDS)} wx`,
  }),
  spinY: field({
    ...SPIN,
    label: 'Spin y',
    tooltip: 'Rolling toward +x is positive.',
    headings: `${along('y', SPIN_WORDS)} wy`,
  }),
};

const { x, y, fixed, cluster, ...sourceFields } = SPHERE_FIELDS;

/** A source places its spheres itself, and they are free and single. */
export const SOURCE_SPHERE_FIELDS: Omit<typeof SPHERE_FIELDS, 'x' | 'y' | 'fixed' | 'cluster'> = sourceFields;

/** A sphere with every default filled in. */
export interface Sphere extends Complete<typeof SPHERE_FIELDS> {}

/** A sphere as a world reports it. */
export interface SphereState extends Sphere {
  id: number;
  inverseMass: number;
}

/** A sphere as input: only the centre is required, and `id` and `inverseMass` are ignored. */
export type SphereInput = Pick<Sphere, 'x' | 'y'> & Partial<WithAnyColor<SphereState>>;

/** Changes to a sphere; `null` clears its colour, its cluster or its label. */
export interface SphereChanges extends Changes<typeof SPHERE_FIELDS> {
  id?: number;
  inverseMass?: number;
}

/** What a sphere is made of, apart from its place and motion. Those traits that are left out have their defaults. */
export type Traits = Pick<Sphere, 'radius' | 'mass' | 'mode' | 'restitution'> &
  Partial<Omit<SourceSphere, 'vx' | 'vy' | 'spin' | 'spinX' | 'spinY' | 'label'>>;

/** What a source gives each of its spheres. */
export interface SourceSphere extends Complete<typeof SOURCE_SPHERE_FIELDS> {}

export const DEFAULT_SPHERE: Readonly<Omit<Sphere, 'x' | 'y'>> = defaultsOf(SPHERE_FIELDS);
export const NO_SPIN = { spin: 0, spinX: 0, spinY: 0 } as const;
export const TRAIT_NAMES = namesIn(SPHERE_FIELDS, 'trait') as (keyof Traits)[];

/** A world reports these beside a sphere's fields, so input may have them too. */
const CHANGES = { ignored: ['id', 'inverseMass'] };
const NEW = { ...CHANGES, isNew: true };
const NEW_SPHERE: Sphere = { x: 0, y: 0, ...DEFAULT_SPHERE };

export function traitsOf(sphere: SourceSphere): Traits {
  const names = TRAIT_NAMES.filter(
    (name) => sphere[name] !== undefined && !isOmitted(SPHERE_FIELDS[name], sphere[name]),
  );
  return Object.fromEntries(names.map((name) => [name, sphere[name]])) as Traits;
}

/** The mode of a new sphere that gives none. Before version 3, its restitution had no say. */
export function impliedMode(restitution = 1, version = 3): Mode {
  return restitution < 1 && version >= 3 ? 'inelastic' : DEFAULT_SPHERE.mode;
}

/** Applies the rules that concern more than one field. */
function checkSphere(sphere: Sphere, table: Table, owner: string): Sphere {
  if (sphere.cluster !== undefined && sphere.mode !== 'magnetic') delete sphere.cluster;
  checkOnTable(sphere.x, table.width, owner, 'x');
  checkOnTable(sphere.y, table.height, owner, 'y');
  if (!sphere.fixed) checkFit(sphere.radius, table, owner);
  return sphere;
}

/** A new sphere with its defaults filled in. Errors call it `owner`. */
export function validateSphere(input: unknown, table: Table, owner: string, version?: number): Sphere {
  const sphere = applyFields<Sphere>(SPHERE_FIELDS, NEW_SPHERE, input, owner, NEW);
  const given = input as SphereInput;
  if (given.mode === undefined) sphere.mode = impliedMode(given.restitution, version);
  return checkSphere(sphere, table, owner);
}

/** What a sphere becomes after some changes. */
export function validateSphereChanges(sphere: Sphere, changes: unknown, table: Table, owner: string): Sphere {
  return checkSphere(applyFields<Sphere>(SPHERE_FIELDS, sphere, changes, owner, CHANGES), table, owner);
}
