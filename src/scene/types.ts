// The scene format. Other folders take all of its types from here, those that follow from a table of fields too.
// Units are metres, kilograms and seconds. The table is centred on the origin, x right and y up.

import type { Settings, SettingsChanges } from './settings.ts';
import type { Sphere, SphereInput, Traits } from './spheres.ts';
import type { Vector } from './vector.ts';
import type { SceneView } from './view.ts';
import type { Wall, WallInput } from './walls.ts';
import type { Zone, ZoneInput } from './zones.ts';

export {
  RULES,
  type Rules,
  type Settings,
  type SettingsChanges,
  SIDES,
  type Side,
  type Table,
} from './settings.ts';
export {
  MODES,
  type Mode,
  type SourceSphere,
  type Sphere,
  type SphereChanges,
  type SphereInput,
  type SphereState,
  type Traits,
} from './spheres.ts';
export type { Vector } from './vector.ts';
export type { Wall, WallChanges, WallInput, WallState } from './walls.ts';
export type { Zone, ZoneChanges, ZoneInput, ZoneKind, ZoneState } from './zones.ts';

export const SCENE_VERSION = 3;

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
