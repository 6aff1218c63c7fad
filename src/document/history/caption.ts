import { CAPTIONS, PRESET_INFO, type PresetName } from '../../presets/index.ts';
import { NO_SPIN } from '../../scene/spheres.ts';
import type { Settings } from '../../scene/types.ts';
import type { Command } from '../commands/commands.ts';
import type { ModeChoice } from '../commands/whole-scene.ts';
import type { Recipe } from './recipe.ts';

// A preset's caption stays only while it describes the table. Anyone else's always stays.

/** The scene that a preset's caption came with. */
export interface Described {
  preset: PresetName;
  settings: Settings;
  mode: ModeChoice;
  restitution: number;
}

export interface Captioned {
  description?: string;
  /** Set only if the description is a preset's own caption. */
  described?: Described;
}

/** Looks change nothing that a caption says, and to aim a sphere during a pause is to throw it. */
const HARMLESS = ['color', 'label', 'vx', 'vy', ...Object.keys(NO_SPIN), 'steer'];

/** A preset's caption is known by its words, so that it is recognised in a file or a link too. */
export function presetWithCaption(text: string | undefined): PresetName | undefined {
  return (Object.keys(CAPTIONS) as PresetName[]).find((name) => CAPTIONS[name].text === text);
}

/** The recipe, with a note of what a command to single parts has changed. */
export function withTouches(recipe: Recipe, command: Command): Recipe {
  const touches = 'changes' in command && command.changes ? Object.keys(command.changes) : [command.type];
  return { ...recipe, touched: [...new Set([...(recipe.touched ?? []), ...touches])] };
}

/** The names of the settings that now differ from those described. */
function changedSettings({ adjustments }: Recipe, described: Described): string[] {
  const { table = {}, gravity = {}, ...others } = adjustments.settings ?? {};
  const { settings } = described;
  const differing = (now: object, then: object): string[] =>
    Object.entries(now).flatMap(([name, value]) =>
      String(value ?? '') === String(Reflect.get(then, name) ?? '') ? [] : name,
    );
  const { mode = described.mode, restitution = described.restitution } = adjustments;
  return [
    ...differing({ mode, restitution }, described),
    ...differing(others, settings),
    ...differing(gravity, settings.gravity).map(() => 'gravity'),
    ...differing(table, settings.table).map((name) => `table.${name}`),
  ];
}

/** The caption to show and to write, for a document whose set-up has this recipe. */
export function captionOf({ description, described }: Captioned, recipe: Recipe): string | undefined {
  if (!described) return description;
  const { invites, assumes } = CAPTIONS[described.preset];
  const { defaults } = PRESET_INFO[described.preset];
  const allowed = [...HARMLESS, ...invites, ...Object.keys(defaults).map((option) => `table.${option}`)];
  const changes = [...(recipe.touched ?? []), ...changedSettings(recipe, described)];
  const holds =
    changes.every((change) => allowed.includes(change)) &&
    assumes.every((option) => (recipe.options[option] ?? defaults[option]) === defaults[option]);
  return holds ? description : undefined;
}

/** Whether the caption on show promises a result of these changes to spheres that only a whole run can give. */
export function needsNewRun(document: Captioned, recipe: Recipe, changes: object): boolean {
  const { described } = document;
  if (!described || captionOf(document, recipe) === undefined) return false;
  return CAPTIONS[described.preset].restartsOn.some((field) => field in changes);
}
