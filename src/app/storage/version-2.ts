import type { Command } from '../../document/commands/commands.ts';
import { addPart, removePart, setPart } from '../../document/commands/part-commands.ts';
import type { Draft, DraftScenes, LateEdit } from '../../document/drafts/draft.ts';
import type { Metadata } from '../../document/history/document.ts';
import type { Recipe } from '../../document/history/recipe.ts';
import type { Selection } from '../../document/parts/selection.ts';
import { upgradeView } from '../../scene/check-view.ts';
import { LISTED_KINDS, NOUNS } from '../../scene/kinds.ts';
import type { SphereInput, Vector, WallInput, ZoneInput } from '../../scene/types.ts';
import { SCENE_VERSION } from '../../scene/types.ts';

// Work from version 2 and before, in the terms of the present one. Its scenes need nothing: each says its version.

/** A sphere that gave no mode was elastic, whatever its restitution. */
function withMode<Given extends Partial<SphereInput>>(sphere: Given): Given {
  return { ...sphere, mode: sphere?.mode ?? 'elastic' };
}

/** Version 2 had commands of their own for one sphere, many spheres, a wall and a zone. */
type OldCommand =
  | { type: 'add'; sphere: SphereInput }
  | { type: 'addMany'; spheres: SphereInput[]; onlyWhereFree?: boolean }
  | { type: 'addWall'; wall: WallInput }
  | { type: 'addZone'; zone: ZoneInput }
  | { type: 'set' | 'setWall' | 'setZone'; id: number; changes: object; isLiteral?: boolean }
  | { type: 'setMany'; ids: number[]; changes: object }
  | { type: 'remove' | 'removeWall' | 'removeZone'; id: number }
  | { type: 'removeMany'; ids: number[] }
  | { type: 'moveMany'; selection: Selection; by: Vector }
  | { type: 'makeRoom' };

function upgradeCommand(given: Command): Command | [] {
  const old = given as unknown as OldCommand;
  const kind = LISTED_KINDS.find((listed) => old.type.toLowerCase().endsWith(NOUNS[listed])) ?? 'spheres';
  switch (old.type) {
    case 'add':
      return { ...addPart('spheres', withMode(old.sphere)), isExact: true };
    case 'addMany':
      return { type: 'add', parts: { spheres: old.spheres.map(withMode) }, onlyWhereFree: old.onlyWhereFree };
    case 'addWall':
      return addPart(kind, old.wall);
    case 'addZone':
      return addPart(kind, old.zone?.sphere ? { ...old.zone, sphere: withMode(old.zone.sphere) } : old.zone);
    case 'set':
    case 'setWall':
    case 'setZone':
      return { ...setPart(kind, old.id, old.changes), isExact: kind === 'spheres' || old.isLiteral };
    case 'setMany':
      return { type: 'set', kind, ids: old.ids, changes: old.changes };
    case 'remove':
    case 'removeWall':
    case 'removeZone':
      return removePart(kind, old.id);
    case 'removeMany':
      return { type: 'remove', selection: { spheres: old.ids } };
    case 'moveMany':
      return { ...old, type: 'move' };
    // `makeRoom` followed a move or a sticking, which now make room themselves.
    case 'makeRoom':
      return [];
    default:
      return given;
  }
}

export function upgradeEdit(edit: LateEdit): LateEdit {
  return edit.type === 'edit' ? { ...edit, commands: edit.commands.flatMap(upgradeCommand) } : edit;
}

function upgradeScenes(stored: DraftScenes & { wallIds?: number[]; zoneIds?: number[] }): DraftScenes {
  const { wallIds, zoneIds, ...scenes } = stored;
  return { ...scenes, partIds: { walls: wallIds, zones: zoneIds } };
}

/** A New table did not combine restitutions. */
export function upgradeRecipe(recipe: Recipe): Recipe {
  if (recipe.preset !== 'empty') return recipe;
  const { settings } = recipe.adjustments;
  const table = { ...settings?.table, combineRestitution: false };
  return { ...recipe, adjustments: { ...recipe.adjustments, settings: { ...settings, table } } };
}

export function upgradeMetadata(kept: Metadata): Metadata {
  const metadata = { ...kept };
  for (const name of ['ownView', 'view'] as const)
    if (kept[name]) metadata[name] = upgradeView(kept[name], 2);
  const { described } = metadata;
  if (!described) return metadata;
  const table = { ...described.settings.table, combineRestitution: false };
  return { ...metadata, described: { ...described, settings: { ...described.settings, table } } };
}

/** Version 2 called the metadata `cover`, and wrote no version. */
export type Stored<Present> = Present | (Omit<Present, 'metadata'> & { cover: Metadata });

export function upgradeDraft(stored: Stored<Draft>): Draft {
  if (!('cover' in stored)) return stored;
  const { cover, recipe, scenes, lateEdits, ...draft } = stored;
  return {
    ...draft,
    version: SCENE_VERSION,
    metadata: upgradeMetadata(cover),
    recipe: upgradeRecipe(recipe),
    scenes: scenes && upgradeScenes(scenes),
    lateEdits: lateEdits?.map(upgradeEdit),
  };
}
