import type { Command } from '../../document/commands/commands.ts';
import type { Cover, Draft, LateEdit } from '../../document/drafts/draft.ts';
import type { Recipe } from '../../document/history/recipe.ts';
import { upgradeView } from '../../scene/check-view.ts';
import { SCENE_VERSION, type Sphere } from '../../scene/types.ts';

// Work from version 2 and before, in the terms of the present one. Its scenes need nothing: each says its version.

/** A sphere that gave no mode was elastic, whatever its restitution. */
function withMode<Given extends Partial<Sphere>>(sphere: Given): Given {
  return { ...sphere, mode: sphere?.mode ?? 'elastic' };
}

function upgradeCommand(command: Command): Command {
  if (command.type === 'add') return { ...command, sphere: withMode(command.sphere) };
  if (command.type === 'addMany') return { ...command, spheres: command.spheres.map(withMode) };
  if (command.type !== 'addZone' || !command.zone?.sphere) return command;
  return { ...command, zone: { ...command.zone, sphere: withMode(command.zone.sphere) } };
}

export function upgradeEdit(edit: LateEdit): LateEdit {
  return edit.type === 'edit' ? { ...edit, commands: edit.commands.map(upgradeCommand) } : edit;
}

/** A New table did not combine restitutions. */
export function upgradeRecipe(recipe: Recipe): Recipe {
  if (recipe.preset !== 'empty') return recipe;
  const { settings } = recipe.adjustments;
  const table = { ...settings?.table, combineRestitution: false };
  return { ...recipe, adjustments: { ...recipe.adjustments, settings: { ...settings, table } } };
}

export function upgradeCover(kept: Cover): Cover {
  const cover = { ...kept };
  for (const name of ['ownView', 'view'] as const) if (kept[name]) cover[name] = upgradeView(kept[name], 2);
  const { described } = cover;
  if (!described) return cover;
  const table = { ...described.settings.table, combineRestitution: false };
  return { ...cover, described: { ...described, settings: { ...described.settings, table } } };
}

export function upgradeDraft(draft: Draft): Draft {
  if (draft.version !== undefined) return draft;
  return {
    ...draft,
    version: SCENE_VERSION,
    cover: upgradeCover(draft.cover),
    recipe: upgradeRecipe(draft.recipe),
    lateEdits: draft.lateEdits?.map(upgradeEdit),
  };
}
