import type { World } from '../../engine/world.ts';
import { byKind, type Kind, LISTED_KINDS } from '../../scene/kinds.ts';
import { SCENE_VERSION } from '../../scene/types.ts';
import { renumberedMix } from '../commands/whole-scene.ts';
import type { Document } from '../history/document.ts';
import { type Construction, SetupWorlds } from '../history/setup.ts';
import { modelOf } from '../parts/index.ts';
import { EMPTY_ROW, type Sample } from '../readings/samples.ts';
import {
  type Draft,
  MOST_DRAFTED_SPHERES,
  type PackedScene,
  type Places,
  packScene,
  toColumns,
} from './draft.ts';

interface Packed {
  scene: PackedScene;
  ids: Record<Kind, Int32Array>;
}

function packWorld(world: World): Packed {
  const ids = byKind((kind) =>
    kind === 'spheres' ? world.ids() : Int32Array.from(modelOf(kind).ids(world)),
  );
  return { scene: packScene(world.toScene()), ids };
}

/** Whether a column holds only the zeros that its absence stands for. */
function isUnused(name: string, samples: Sample[]): boolean {
  return name in EMPTY_ROW && samples.every((sample) => Reflect.get(sample, name) === 0);
}

/** One rising list of the ids in either world, and the places of each world's parts in that list. */
function mergeIds(setup: Int32Array, present: Int32Array): { ids: Int32Array; places?: Places } {
  const ids = new Int32Array(setup.length + present.length);
  const places = { setup: new Int32Array(setup.length), present: new Int32Array(present.length) };
  let count = 0;
  for (let inSetup = 0, inPresent = 0; inSetup < setup.length || inPresent < present.length; count++) {
    ids[count] = Math.min(setup[inSetup] ?? Infinity, present[inPresent] ?? Infinity);
    if (setup[inSetup] === ids[count]) places.setup[inSetup++] = count;
    if (present[inPresent] === ids[count]) places.present[inPresent++] = count;
  }
  return count === setup.length && count === present.length
    ? { ids: present }
    : { ids: ids.slice(0, count), places };
}

/** Turns documents into drafts. It packs a set-up or an original again only when that has changed. */
export class Drafter {
  private readonly worlds = new SetupWorlds();
  private packed = new WeakMap<object, Packed>();

  draft({ info: { id, ...metadata }, original, run }: Document, present: World): Draft {
    const { setup, thrown } = run.last;
    const { recipe, byHand } = setup;
    const outline = { version: SCENE_VERSION, metadata, recipe, byHand, thrown };
    if (Math.max(present.count, setup.start.ids.length) > MOST_DRAFTED_SPHERES) return outline;
    // A draft has no recorded future, so it is taken at the last edit: a reload while rewound loses nothing that
    // was built.
    const ahead = run.fork();
    const world = ahead.reachBuilding(present);
    const earlier = this.packed;
    this.packed = new WeakMap();
    const pack = (source: Construction): Packed => {
      const key = source.built ?? source.start;
      const packed = this.packed.get(key) ?? earlier.get(key) ?? packWorld(this.worlds.at(source));
      this.packed.set(key, packed);
      return packed;
    };
    const [first, now] = [pack(setup), packWorld(world)];
    const samples = ahead.samplesSoFar(world);
    const merged = byKind((kind) => mergeIds(first.ids[kind], now.ids[kind]));
    const differing = LISTED_KINDS.filter((kind) => merged[kind].places);
    const scenes = {
      setup: first.scene,
      present: now.scene,
      original: original ? pack({ start: original, built: null }).scene : undefined,
      ...merged.spheres,
      partIds: Object.fromEntries(LISTED_KINDS.map((kind) => [kind, [...merged[kind].ids]])),
      partPlaces: Object.fromEntries(differing.map((kind) => [kind, merged[kind].places])),
      samples: toColumns(samples, (name) => isUnused(name, samples)),
    };
    const mix = renumberedMix(setup.memory?.mix, scenes.ids);
    return { ...outline, scenes: mix ? { ...scenes, mix } : scenes };
  }
}
