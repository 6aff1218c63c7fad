import type { SceneView } from './view.ts';

// Units are metres, kilograms and seconds. The table is centred on the origin, x right and y up.

export const SCENE_VERSION = 2;
export const MODES = ['elastic', 'inelastic', 'magnetic'] as const;
export const RULES = ['physical', 'classic'] as const;

export type Mode = (typeof MODES)[number];
export type Rules = (typeof RULES)[number];

export interface Vector {
  x: number;
  y: number;
}

export interface Table {
  /** Between the rails' inner faces. */
  width: number;
  height: number;
  /** Of every hit on a rail, whatever the sphere's mode. */
  restitution: number;
  /** Rolling resistance: a constant deceleration, in m/s². */
  friction: number;
}

/** A sphere with every default filled in. */
export interface Sphere {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  mass: number;
  mode: Mode;
  /** From 0 to 1; counts when the sphere is inelastic. */
  restitution: number;
  /** An immovable peg. */
  fixed: boolean;
  /** `#rrggbb`. Without one, the view colours by mode. */
  color?: string;
  /** Magnetic spheres with the same number are stuck together. */
  cluster?: number;
}

/** A sphere as a world reports it. */
export interface SphereState extends Sphere {
  id: number;
  inverseMass: number;
}

/** A sphere as input: only the centre is required, and `id` and `inverseMass` are ignored. */
export type SphereInput = Pick<Sphere, 'x' | 'y'> & Partial<SphereState>;

/** Changes to a sphere; `null` clears its colour or its cluster. */
export type SphereChanges = Partial<Omit<SphereState, 'color' | 'cluster'>> & {
  color?: string | null;
  cluster?: number | null;
};

/** Everything about a world that is not a sphere. */
export interface Settings {
  table: Table;
  /** Acceleration along the table: its tilt, in m/s². */
  gravity: Vector;
  rules: Rules;
}

export interface SettingsChanges {
  table?: Partial<Table>;
  gravity?: Partial<Vector>;
  rules?: Rules;
}

/** What a run has counted so far, as `measure()` gives it. */
export interface Totals {
  /** Hits between spheres. */
  collisions: number;
  railCollisions: number;
  /** The summed size of the impulses on rails, in N·s. */
  railImpulse: number;
  /** The momentum that the rails have taken; with the spheres' own, it adds up to a constant. */
  railMomentum: Vector;
  /** The energy that hits on rails have taken, in joules. */
  railEnergy: number;
  /** Hits that became lasting contacts to end a collapse or a jam, and members that a cluster had to give up. */
  approximations: number;
}

export type TotalsInput = Partial<Omit<Totals, 'railMomentum'>> & { railMomentum?: Partial<Vector> };

/** A setup, in files, links, presets and the API alike. */
export interface Scene extends SettingsChanges {
  version?: number;
  name?: string;
  description?: string;
  /** Simulated seconds so far. */
  time?: number;
  totals?: TotalsInput;
  view?: SceneView;
  /** Under classic rules, the magnets that have met and still touch, by their places in `spheres`. */
  meetings?: [number, number][];
  spheres?: SphereInput[];
}

/** A scene with every default filled in. */
export interface CompleteScene extends Settings {
  version: number;
  name?: string;
  description?: string;
  time: number;
  totals: Totals;
  view?: SceneView;
  meetings?: [number, number][];
  spheres: Sphere[];
}

export const DEFAULT_TABLE: Readonly<Table> = { width: 20, height: 12, restitution: 1, friction: 0 };

export const DEFAULT_SPHERE: Readonly<Omit<Sphere, 'x' | 'y'>> = {
  vx: 0,
  vy: 0,
  radius: 0.5,
  mass: 1,
  mode: 'elastic',
  restitution: 0.5,
  fixed: false,
};
