// The scene format. Other folders take all of its types from here, those that follow from a table of fields too.
// Units are metres, kilograms and seconds. The table is centred on the origin, x right and y up.

import type { Game } from './game.ts';
import type { Link, LinkInput } from './links.ts';
import type { Settings, SettingsChanges } from './settings.ts';
import type { Sphere, SphereInput } from './spheres.ts';
import type { Totals, TotalsInput } from './totals.ts';
import type { SceneView } from './view.ts';
import type { Wall, WallInput } from './walls.ts';
import type { Zone, ZoneInput } from './zones.ts';

export type { Link, LinkChanges, LinkInput, LinkKind, LinkState } from './links.ts';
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
export type { Totals, TotalsInput } from './totals.ts';
export type { Vector } from './vector.ts';
export type { Wall, WallChanges, WallInput, WallState } from './walls.ts';
export type { Zone, ZoneChanges, ZoneInput, ZoneKind, ZoneState } from './zones.ts';

export const SCENE_VERSION = 3;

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
  links?: LinkInput[];
  spheres?: SphereInput[];
}

/** A scene with every default filled in. */
export interface CompleteScene
  extends Settings,
    Pick<Scene, 'name' | 'description' | 'view' | 'game' | 'meetings'> {
  version: number;
  time: number;
  totals: Totals;
  /** A list of walls, zones or links is left out if it is empty. */
  walls?: Wall[];
  zones?: Zone[];
  links?: Link[];
  spheres: Sphere[];
}
