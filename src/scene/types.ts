import type { Changes, Complete } from './field.ts';
import type { SETTINGS_FIELDS, TABLE_FIELDS } from './settings.ts';
import type { SOURCE_SPHERE_FIELDS, SPHERE_FIELDS } from './spheres.ts';
import type { SceneView } from './view.ts';
import type { WALL_FIELDS } from './walls.ts';
import type { ZONE_FIELDS } from './zones.ts';

// Units are metres, kilograms and seconds. The table is centred on the origin, x right and y up.

export const SCENE_VERSION = 3;
export const MODES = ['elastic', 'inelastic', 'magnetic'] as const;
export const RULES = ['physical', 'classic'] as const;
export const SIDES = ['left', 'right', 'top', 'bottom'] as const;
export const WALL_ROLES = ['gate', 'piston'] as const;
export const ZONE_KINDS = ['pocket', 'counter', 'source'] as const;

export type Mode = (typeof MODES)[number];
export type Rules = (typeof RULES)[number];
export type Side = (typeof SIDES)[number];
export type WallRole = (typeof WALL_ROLES)[number];
export type ZoneKind = (typeof ZONE_KINDS)[number];

export interface Vector {
  x: number;
  y: number;
}

export interface Table extends Complete<typeof TABLE_FIELDS> {}

/** A sphere with every default filled in. */
export interface Sphere extends Complete<typeof SPHERE_FIELDS> {}

/** A sphere as a world reports it. */
export interface SphereState extends Sphere {
  id: number;
  inverseMass: number;
}

/** A sphere as input: only the centre is required, and `id` and `inverseMass` are ignored. */
export type SphereInput = Pick<Sphere, 'x' | 'y'> & Partial<SphereState>;

/** Changes to a sphere; `null` clears its colour, its cluster or its label. */
export interface SphereChanges extends Changes<typeof SPHERE_FIELDS> {
  id?: number;
  inverseMass?: number;
}

/** What a sphere is made of, apart from its place and motion. Those traits that are left out have their defaults. */
export type Traits = Pick<Sphere, 'radius' | 'mass' | 'mode' | 'restitution'> &
  Partial<Omit<SourceSphere, 'vx' | 'vy' | 'label'>>;

/** Every point within half its thickness of a line or an arc, with every default filled in. */
export interface Wall extends Complete<typeof WALL_FIELDS> {}

export interface WallState extends Wall {
  id: number;
  impulse: number;
}

/** Only the ends are required. `id` is ignored, and so is `impulse` outside a scene. */
export type WallInput = Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'> & Partial<WallState>;

export interface WallChanges extends Changes<typeof WALL_FIELDS> {
  id?: number;
}

/** What a source gives each of its spheres. */
export interface SourceSphere extends Complete<typeof SOURCE_SPHERE_FIELDS> {}

/** A circle, with `radius`, or a rectangle, with `width` and `height`, about its middle. */
export interface Zone extends Complete<typeof ZONE_FIELDS> {}

export interface ZoneState extends Zone {
  id: number;
  /** For a counter, the free spheres whose centres are inside now. */
  count: number;
}

/** `id` is ignored, and so is `count` outside a scene. */
export type ZoneInput = Pick<Zone, 'kind' | 'x' | 'y'> &
  Partial<Omit<ZoneState, 'sphere'>> & { sphere?: Partial<SourceSphere> };

/** `radius` makes a rectangle a circle, and `width` and `height` the reverse. `sphere` changes field by field. */
export interface ZoneChanges extends Omit<Changes<typeof ZONE_FIELDS>, 'sphere'> {
  id?: number;
  sphere?: Changes<typeof SOURCE_SPHERE_FIELDS>;
}

/** Everything about a world that does not stand on the table. */
export interface Settings extends Complete<typeof SETTINGS_FIELDS> {}

/** `null` clears the thermostat. */
export interface SettingsChanges extends Omit<Changes<typeof SETTINGS_FIELDS>, 'table' | 'gravity'> {
  table?: Changes<typeof TABLE_FIELDS>;
  gravity?: Partial<Vector>;
}

/** What a run has counted so far, as `measure()` gives it. Energy is kinetic and potential together. */
export interface Totals {
  /** Hits between spheres. */
  collisions: number;
  railCollisions: number;
  wallCollisions: number;
  /** The summed size of the impulses on rails, in N·s. */
  railImpulse: number;
  /** The momentum that rails and walls have taken, with the tracks and stops of pistons. */
  railMomentum: Vector;
  /** The energy that hits on rails and walls have taken, in joules. */
  railEnergy: number;
  /** What has left through pockets and open sides. */
  pocketEnergy: number;
  pocketMomentum: Vector;
  /** What sources have brought. */
  sourceEnergy: number;
  sourceMomentum: Vector;
  /** What the thermostat has added; negative where it has taken more. */
  thermostatEnergy: number;
  thermostatMomentum: Vector;
  /** What hands on pistons have added. */
  handEnergy: number;
  handMomentum: Vector;
  /** The momentum that the tilt has given: the weight of all that is free, summed over time. */
  tiltMomentum: Vector;
  /** Hits that became lasting contacts to end a collapse or a jam, and members that a cluster had to give up. */
  approximations: number;
}

export type TotalsInput = { [Name in keyof Totals]?: Partial<Totals[Name]> };

/** A cue ball that has been pocketed and has yet to come back, and when it dropped. */
export type Scratch = Traits & { time: number };

/** How a game of pool stands. The viewer keeps the score, and a world only carries it along. */
export interface Game {
  shots: number;
  /** The numbers of the balls, in the order in which they dropped. */
  pocketed: number[];
  scratch?: Scratch;
}

/** A setup, in files, links, presets and the API alike. */
export interface Scene extends SettingsChanges {
  version?: number;
  name?: string;
  description?: string;
  /** Simulated seconds so far. */
  time?: number;
  totals?: TotalsInput;
  view?: SceneView;
  game?: Game;
  /** Under classic rules, the magnets that have met and still touch, by their places in `spheres`. */
  meetings?: [number, number][];
  walls?: WallInput[];
  zones?: ZoneInput[];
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
  game?: Game;
  meetings?: [number, number][];
  /** A list of walls or zones is left out if it is empty. */
  walls?: Wall[];
  zones?: Zone[];
  spheres: Sphere[];
}
