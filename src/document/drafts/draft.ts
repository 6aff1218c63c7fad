import type { PresetOptions } from '../../presets/index.ts';
import type { Access } from '../../scene/access.ts';
import type { Scene } from '../../scene/types.ts';
import type { SceneView } from '../../scene/view.ts';
import type { Command } from '../commands/commands.ts';
import type { Gesture } from '../commands/hands.ts';
import type { Mix } from '../commands/whole-scene.ts';
import type { Captioned } from '../history/caption.ts';
import type { KeptRun } from '../history/kept-run.ts';
import type { Recipe } from '../history/recipe.ts';
import type { Selection } from '../parts/selection.ts';
import { type Columns, fromColumns, toColumns } from './columns.ts';

/** A draft holds this many spheres at most: 100,000, with room for pegs and for those added by hand. */
export const MOST_DRAFTED_SPHERES = 110_000;

/** How a scene that is shared opens for its reader. */
export interface Reading {
  paused: boolean;
  /** As Reset would leave it. */
  atStart: boolean;
  access: Access;
}

/** What an author keeps beside the scene. Neither Reset nor undo changes it. */
export interface Keepsakes {
  keptRuns?: KeptRun[];
  /** The choices for a class. */
  reading?: Reading;
}

/** What belongs to a document at every moment of its history. */
export interface Cover extends Captioned, Keepsakes {
  name?: string;
  /** The view that the scene came with. */
  ownView?: SceneView;
  /** The view that was last on screen. */
  view?: SceneView;
}

/** `id` tells the documents of one viewer apart, from 1. */
export interface DocumentInfo extends Cover {
  id: number;
}

/** Calls in a row with the same `stroke`, as a slider makes them, are one step of undo. */
export type Edit =
  /** All of the commands, or none. */
  | { type: 'edit'; commands: Command[]; stroke?: number }
  /** Lays the preset out anew. If that would drop what was built by hand, it is done only with `dropsWork`. */
  | { type: 'rebuild'; option: keyof PresetOptions; value: number; stroke?: number; dropsWork?: boolean }
  /** A text that is left out stays as it is, and an empty one is removed. */
  | { type: 'retitle'; name?: string; description?: string }
  | { type: 'reset'; stroke?: number }
  | { type: 'startFromHere' };

/** What was on its way to a draft when the page closed. */
export type LateEdit =
  /** Later edits know what it added by the ids in `added`. */
  | (Edit & { added?: number[] })
  | { type: 'gesture'; gesture: Gesture; paused: boolean }
  /** The time that passed before the next of them. `until` is on the run's clock. */
  | { type: 'play'; until: number };

export type PackedScene = Omit<Scene, 'spheres'> & { spheres: Columns };

/** A document as plain data, without its timeline. */
export interface Draft {
  /** Of the scene format, which also says what its recipe and late edits mean. Version 2 wrote none. */
  version?: number;
  cover: Cover;
  recipe: Recipe;
  /** Whether the set-up holds more than its recipe. */
  byHand: boolean;
  /** Whether a command that is no building has had a part in the run. */
  thrown: boolean;
  /** Left out for a preset too large to keep, which is made again from its recipe. */
  scenes?: {
    setup: PackedScene;
    /** It has the walls and zones of the set-up, in the same order. */
    present: PackedScene;
    /** A scene that is no preset, as it was first opened. */
    original?: PackedScene;
    /** The ids that the spheres of both had, rising. When the draft is opened, each gets its place here. */
    ids?: Int32Array;
    /** The places in `ids` of each one's spheres. Left out unless sources or pockets have made them differ. */
    places?: { setup: Int32Array; present: Int32Array };
    /** Like `ids`, for the other kinds of part. */
    partIds?: Partial<Selection>;
    samples?: Columns;
    /** By place in `ids`. */
    mix?: Mix;
  };
  /** To be made once it is open. */
  lateEdits?: LateEdit[];
}

export type DraftScenes = NonNullable<Draft['scenes']>;

export function packScene(scene: Scene): PackedScene {
  return { ...scene, spheres: toColumns(scene.spheres ?? []) };
}

export function unpackScene(scene: PackedScene): Scene {
  return { ...scene, spheres: fromColumns(scene.spheres) };
}
