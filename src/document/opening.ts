import { readSettings, renumberSpheres, skipIds } from '../engine/readout.ts';
import { World } from '../engine/world.ts';
import { parseScene } from '../formats/index.ts';
import { PRESET_INFO, type PresetName, presets } from '../presets/index.ts';
import { growthWarnings, type PresetOptions } from '../presets/options.ts';
import { accessOf } from '../scene/access.ts';
import { checkView, upgradeView } from '../scene/check-view.ts';
import { namesIn } from '../scene/field.ts';
import { FIELDS, LISTED_KINDS } from '../scene/kinds.ts';
import type { Scene } from '../scene/types.ts';
import type { SceneView } from '../scene/view.ts';
import { warningsAbout } from '../scene/warnings.ts';
import { applyCommand } from './commands/commands.ts';
import { addAsGiven, addPart } from './commands/part-commands.ts';
import { renumberedMix } from './commands/whole-scene.ts';
import {
  type Draft,
  type DraftScenes,
  fromColumns,
  type PackedScene,
  type Places,
  unpackScene,
} from './drafts/draft.ts';
import { presetWithCaption } from './history/caption.ts';
import type { Document, Metadata } from './history/document.ts';
import { restartedGame } from './history/game.ts';
import { type Memory, memoryAfter, withMemory } from './history/memory.ts';
import { type Recipe, stepsOf } from './history/recipe.ts';
import { Recording, type Resumption } from './history/recording.ts';
import { type Setup, type Start, startOf, worldAt } from './history/setup.ts';
import { renumbered } from './parts/references.ts';
import { takeCensus } from './readings/census.ts';
import type { Sample } from './readings/samples.ts';

// The ways in which a document, or a new run of one, comes about. Whatever is refused here has changed nothing.

/** What a document is made from. */
export type DocumentSource =
  /** A preset travels by name, and is built in the worker. */
  | { preset: PresetName; options: PresetOptions; view?: SceneView }
  | { scene: Scene }
  /**
   * A file's bytes, since in WebKit the worker of a page on disk can read no Blob. Its `title` stands in for the
   * name of a scene that has none.
   */
  | { file: ArrayBuffer; title?: string }
  | { draft: Draft }
  /** The present document's scene as it first was. */
  | { original: true };

/** A load lays out a preset's spheres, builds the world from them, and prepares the first frame. */
export const LOAD_STAGES = ['placing', 'building', 'drawing'] as const;
export type LoadStage = (typeof LOAD_STAGES)[number];

export type OnStage = (stage: LoadStage) => void;
/** A document without its run. */
type Shell = Pick<Document, 'info' | 'original'>;

const AS_DATA: Recipe = { preset: null, options: {}, adjustments: {} };

let documentSerial = 0;
let eraSerial = 0;

/** The start of another document, which undo tells from the one that it came from. */
export function newShell(metadata: Metadata, original: Start | null): Shell {
  for (const view of [metadata.ownView, metadata.view]) checkView(view ?? {});
  return { info: { ...metadata, id: ++documentSerial }, original };
}

function metadataOf({ version, name, description, view }: Scene, world: World): Metadata {
  const ownView = view && upgradeView(view, version);
  const metadata = { name, description, ownView, view: ownView };
  const preset = presetWithCaption(description);
  if (!preset) return metadata;
  const { mode, restitution } = takeCensus(world);
  return { ...metadata, described: { preset, settings: readSettings(world), mode, restitution } };
}

function newRun({ info, original }: Shell, setup: Omit<Setup, 'built'>, resumed?: Resumption): Document {
  return { info, original, run: Recording.begin({ ...setup, built: null }, resumed), era: ++eraSerial };
}

interface Following {
  /** The document that it is to be a run of. Without one, it is a new document, with `view` over the preset's. */
  shell?: Shell;
  view?: SceneView;
  /** Gains a sentence if the table is larger than was asked for. */
  warnings?: string[];
}

export function followRecipe(
  recipe: Recipe,
  onStage: OnStage,
  { shell, view, warnings }: Following = {},
): Document {
  const { options, commands } = stepsOf(recipe);
  onStage('placing');
  const scene = presets[recipe.preset as PresetName](options);
  warnings?.push(...growthWarnings(options, PRESET_INFO[recipe.preset as PresetName].defaults, scene));
  onStage('building');
  const world = new World(scene);
  const home = shell ?? newShell(metadataOf({ ...scene, view: { ...scene.view, ...view } }, world), null);
  let memory: Memory = {};
  for (const step of commands) {
    const command = withMemory(step, memory, world);
    applyCommand(world, command);
    memory = memoryAfter(memory, command, world);
  }
  return newRun(home, { start: startOf(world), recipe, byHand: false, memory });
}

/** `title` stands in for the name of a scene that has none. */
export function openScene(scene: Scene = {}, title?: string): Document {
  const world = new World(scene);
  const start = startOf(world);
  const metadata = { ...metadataOf(scene, world), name: scene.name ?? title };
  return newRun(newShell(metadata, start), { start, recipe: AS_DATA, byHand: false });
}

/** One of a draft's two worlds. No part of it, now or later, takes the id of one that only the other world has. */
function worldWithGaps(scenes: DraftScenes, which: keyof Places): World {
  const scene = unpackScene(scenes[which]);
  const sphereIds = scenes.places?.[which];
  const uneven = LISTED_KINDS.filter((kind) => scenes.partPlaces?.[kind]);
  const world = new World({ ...scene, ...Object.fromEntries(uneven.map((kind) => [kind, []])) });
  if (sphereIds) renumberSpheres(world, sphereIds);
  skipIds(world, 'spheres', scenes.ids?.length ?? 0);
  for (const kind of uneven) {
    for (const [at, part] of (scene[kind] ?? []).entries()) {
      skipIds(world, kind, scenes.partPlaces?.[kind]?.[which][at] ?? 0);
      addAsGiven(
        world,
        addPart(
          kind,
          renumbered(kind, part, (place) => sphereIds?.[place] ?? place),
        ),
      );
    }
    skipIds(world, kind, scenes.partIds?.[kind]?.length ?? 0);
  }
  return world;
}

function openDraft(draft: Draft, onStage: OnStage): Document {
  const { metadata, recipe, byHand, thrown, scenes } = draft;
  if (!scenes) return followRecipe(recipe, onStage, { shell: newShell(metadata, null) });
  onStage('building');
  // The set-up, the present and the original are often one and the same object.
  const starts = new Map<PackedScene, Start>();
  const unpack = (scene: PackedScene, which?: keyof Places): Start => {
    const hasGaps = scenes.places || Object.keys(scenes.partPlaces ?? {}).length > 0;
    if (which && hasGaps) return startOf(worldWithGaps(scenes, which));
    if (!starts.has(scene)) starts.set(scene, startOf(new World(unpackScene(scene))));
    return starts.get(scene) as Start;
  };
  const shell = newShell(metadata, scenes.original ? unpack(scenes.original) : null);
  const samples = scenes.samples ? fromColumns<Sample>(scenes.samples) : [];
  const resumed = { present: unpack(scenes.present, 'present'), samples, thrown };
  const start = unpack(scenes.setup, 'setup');
  return newRun(shell, { start, recipe, byHand, memory: { mix: scenes.mix } }, resumed);
}

/** A new document, so that the work on the old one stays. */
function openOriginal({ info, original, run }: Document, onStage: OnStage): Document {
  const recipe = { ...AS_DATA, preset: run.last.setup.recipe.preset };
  if (!original) {
    const preset = followRecipe(recipe, onStage, { view: accessOf(info.ownView) });
    return { ...preset, info: { ...preset.info, reading: info.reading } };
  }
  const shell = newShell({ ...info, view: info.ownView, keptRuns: undefined }, original);
  return newRun(shell, { start: original, recipe, byHand: false });
}

/** The document that a load asks for in place of `current`. Adds to `warnings` what was ignored or assumed. */
export function openSource(
  source: DocumentSource,
  current: Document,
  onStage: OnStage,
  warnings: string[],
): Document {
  if ('preset' in source) {
    const { preset, options, view } = source;
    return followRecipe({ preset, options, adjustments: {} }, onStage, { view, warnings });
  }
  if ('draft' in source) return openDraft(source.draft, onStage);
  if ('original' in source) return openOriginal(current, onStage);
  onStage('placing');
  const onWarning = (warning: string): number => warnings.push(warning);
  const scene = 'file' in source ? parseScene(source.file, { onWarning }) : source.scene;
  onStage('building');
  if ('file' in source) return openScene(scene, source.title);
  const document = openScene(scene);
  warnings.push(...warningsAbout(scene ?? {}));
  return document;
}

/** Adds to `warnings` what the set-up has no room for. */
export function reset(document: Document, warnings: string[]): Document {
  const { setup } = document.run.last;
  if (!setup.built) return newRun(document, setup);
  const refusals: string[] = [];
  const start = startOf(worldAt(setup, refusals));
  if (refusals.length > 0)
    warnings.push(`With every sphere back on the table, a change had to be left out: ${refusals[0]}.`);
  return newRun(document, { ...setup, start });
}

/** The clock, the totals and the counts begin again at zero. */
export function startFrom(document: Document, world: World): Document {
  const scene = world.toScene();
  for (const kind of LISTED_KINDS)
    for (const part of scene[kind] ?? [])
      for (const name of namesIn(FIELDS[kind], 'total')) Reflect.deleteProperty(part, name);
  const start = startOf(new World({ ...scene, time: 0, totals: {}, game: restartedGame(world) }));
  const { recipe, memory } = document.run.present.setup;
  const mix = renumberedMix(memory?.mix, world.ids());
  return newRun(document, { start, recipe, byHand: true, memory: { mix } });
}
