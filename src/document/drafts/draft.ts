import { isOmitted } from '../../scene/field.ts';
import { compactScene, FIELDS, type ListedKind } from '../../scene/kinds.ts';
import type { Scene } from '../../scene/types.ts';
import type { Gesture } from '../commands/hands.ts';
import type { Mix } from '../commands/whole-scene.ts';
import type { Edit, Metadata } from '../history/document.ts';
import type { Recipe } from '../history/recipe.ts';
import type { Selection } from '../parts/selection.ts';

/** A draft holds this many spheres at most: 100,000, with room for pegs and for those added by hand. */
export const MOST_DRAFTED_SPHERES = 110_000;

/** What was on its way to a draft when the page closed. */
export type LateEdit =
  /** Later edits know what this edit added by the ids in `added`. */
  | (Edit & { added?: number[] })
  | { type: 'gesture'; gesture: Gesture; paused: boolean }
  /** The time that passed before the next of them. `until` is on the run's clock. */
  | { type: 'play'; until: number };

export type PackedScene = Omit<Scene, 'spheres'> & { spheres: Columns };

export type Places = Record<'setup' | 'present', Int32Array>;

/** A document as plain data, without its timeline. */
export interface Draft {
  /** The version of the scene format, which also says what the recipe and the late edits mean. */
  version?: number;
  metadata: Metadata;
  recipe: Recipe;
  /** Whether the set-up holds more than its recipe. */
  byHand: boolean;
  /** Whether a command that is no building has had a part in the run. */
  thrown: boolean;
  /** Left out for a preset too large to keep, which is made again from its recipe. */
  scenes?: {
    setup: PackedScene;
    present: PackedScene;
    /** A scene that is no preset, as it was first opened. */
    original?: PackedScene;
    /** The ids that the spheres of both had, rising. When the draft is opened, each gets its place here. */
    ids?: Int32Array;
    /** The places in `ids` of each one's spheres. Left out unless sources or pockets have made them differ. */
    places?: Places;
    /** Like `ids` and `places`, for the other kinds of part. */
    partIds?: Partial<Selection>;
    partPlaces?: Partial<Record<ListedKind, Places>>;
    samples?: Columns;
    /** The modes for Mixed, by each sphere's place in `ids`. */
    mix?: Mix;
  };
  /** Edits to be made once the draft is open. */
  lateEdits?: LateEdit[];
}

export type DraftScenes = NonNullable<Draft['scenes']>;

export function packScene(scene: Scene): PackedScene {
  const { spheres = [], ...rest } = scene;
  const unused = (name: string): boolean =>
    spheres.every((sphere) => isOmitted(FIELDS.spheres[name], Reflect.get(sphere, name)));
  return { ...compactScene(rest), spheres: toColumns(spheres, unused) };
}

export function unpackScene(scene: PackedScene): Scene {
  return { ...scene, spheres: fromColumns(scene.spheres) };
}

/** A list of records, field by field. A long one crosses threads and goes into storage in a few copies. */
export interface Columns {
  length: number;
  fields: Record<string, Float64Array | unknown[]>;
}

export function toColumns(
  records: readonly object[],
  isLeftOut = (_name: string): boolean => false,
): Columns {
  const names = new Set<string>();
  for (const record of records) for (const name in record) names.add(name);
  const fields = [...names]
    .filter((name) => !isLeftOut(name))
    .map((name) => {
      const values = records.map((record) => (record as Record<string, unknown>)[name]);
      const areNumbers = values.every((value) => typeof value === 'number');
      return [name, areNumbers ? new Float64Array(values) : values];
    });
  return { length: records.length, fields: Object.fromEntries(fields) };
}

export function fromColumns<Item>({ length, fields }: Columns): Item[] {
  const columns = Object.entries(fields);
  return Array.from({ length }, (_, index) => {
    const record: Record<string, unknown> = {};
    for (const [name, values] of columns) if (values[index] !== undefined) record[name] = values[index];
    return record as Item;
  });
}
