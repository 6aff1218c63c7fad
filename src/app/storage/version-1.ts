import * as v from 'valibot';
import type { Command } from '../../document/commands/commands.ts';
import { type Draft, packScene } from '../../document/drafts/draft.ts';
import type { Recipe } from '../../document/history/recipe.ts';
import { PRESET_INFO, type PresetName, presets } from '../../presets/index.ts';
import { upgradeView } from '../../scene/check-view.ts';
import type { Scene } from '../../scene/types.ts';
import type { KeptScene, SceneDatabase } from './database.ts';
import { readLocal, writeLocal } from './local.ts';
import { type Stored, upgradeDraft } from './version-2.ts';

/** The latest piece of work is under this key, and the one before it under this with `.earlier`. */
const KEY = 'carom.autosave';

/** Edited work, as version 1 stored it. */
interface Work {
  id: string;
  paused: boolean;
  setup: Recipe;
  /** Left out for a preset too large to store. */
  scene?: Scene;
  /** Edits that the worker had not yet made when the page closed. */
  commands?: Command[];
}

/** The scene, options, adjustments and commands are checked in full when they are opened. */
const workSchema = v.pipe(
  v.object({
    version: v.literal(1),
    id: v.string(),
    paused: v.boolean(),
    setup: v.object({
      preset: v.nullable(v.picklist(Object.keys(PRESET_INFO))),
      options: v.record(v.string(), v.number()),
      adjustments: v.looseObject({}),
    }),
    scene: v.optional(
      v.looseObject({ name: v.optional(v.string()), spheres: v.optional(v.array(v.looseObject({}))) }),
    ),
    commands: v.optional(v.array(v.looseObject({ type: v.string() }))),
  }),
  v.check(({ setup, scene }) => setup.preset !== null || scene !== undefined),
);

/** Version 1 kept no set-up apart from the present, so the present, with all that was built, becomes it. */
function draftOf({
  paused,
  setup: { preset, options, adjustments },
  scene,
  commands = [],
}: Work): Stored<Draft> {
  // One sphere is enough to learn a preset's name, caption and view.
  const { name, description, view } = scene ?? presets[preset as PresetName]({ count: 1 });
  const ownView = view && upgradeView(view, 1);
  const packed = scene && packScene(scene);
  return {
    cover: { name, description, ownView, view: paused ? { ...ownView, paused } : ownView },
    recipe: { preset, options, adjustments },
    byHand: scene !== undefined,
    thrown: false,
    scenes: packed && { setup: packed, present: packed, original: preset ? undefined : packed },
    lateEdits: commands.map((command) => ({ type: 'edit', commands: [command] })),
  };
}

function keptSceneOf(work: Work, savedAt: number): KeptScene {
  const draft = upgradeDraft(draftOf(work));
  // The key is the work's own, so that moving it twice makes one scene.
  const key = `version-1-${work.id}`;
  const count = work.scene ? (work.scene.spheres?.length ?? 0) : work.setup.options.count;
  const { name } = draft.metadata;
  return {
    summary: { key, id: key, writer: key, covered: 0, savedAt, name, count, edited: true, resumes: true },
    draft,
  };
}

/**
 * Moves version 1's autosaves to the database. Each leaves localStorage only once it is there. Returns the latest,
 * moved or not.
 */
export async function moveVersion1(database: SceneDatabase): Promise<KeptScene | undefined> {
  const nowMs = Date.now();
  const found = readLocal<Work>(KEY, workSchema).map(([key, work], age) => ({
    key,
    kept: keptSceneOf(work, nowMs - age),
  }));
  await Promise.allSettled(
    found.map(({ key, kept }) => database.change([], kept).then(() => writeLocal(key))),
  );
  return found[0]?.kept;
}
