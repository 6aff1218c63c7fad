import { PRESET_INFO, type PresetName, type PresetOptions } from '../../presets/index.ts';
import { RANGES } from '../../presets/options.ts';
import type { SettingsChanges } from '../../scene/types.ts';
import type { Command } from '../commands/commands.ts';
import type { ModeChoice } from '../commands/whole-scene.ts';

/** Changes to the whole scene, which can be made again to a preset that is laid out anew. */
export interface Adjustments {
  mode?: ModeChoice;
  restitution?: number;
  settings?: SettingsChanges;
}

/** How to make a set-up again, but for what was done to single parts. */
export interface Recipe {
  /** Null for a scene that was opened as data. */
  preset: PresetName | null;
  /** The options that differ from the preset's defaults. */
  options: PresetOptions;
  adjustments: Adjustments;
  /** The fields that were changed in single parts, and the types of other such commands. */
  touched?: string[];
}

/** The adjustments with the command among them; null for a command to a single part. */
export function adjusted(base: Adjustments, command: Command): Adjustments | null {
  if (command.type === 'setAllModes') return { ...base, mode: command.mode };
  if (command.type === 'setAllRestitutions') return { ...base, restitution: command.restitution };
  if (command.type !== 'configure') return null;
  const { settings } = base;
  const { changes } = command;
  const table = { ...settings?.table, ...changes.table };
  const gravity = { ...settings?.gravity, ...changes.gravity };
  return { ...base, settings: { ...settings, ...changes, table, gravity } };
}

/** The options that the preset takes, with their present values. */
export function optionValues({ preset, options }: Recipe): PresetOptions {
  return preset ? { ...PRESET_INFO[preset].defaults, ...options } : {};
}

/** The recipe with one option changed. One end of a range pushes the other ahead of it. */
export function withOption(recipe: Recipe, key: keyof PresetOptions, value: number): Recipe {
  const present = optionValues(recipe);
  const options = { ...recipe.options, [key]: value };
  for (const [low, high] of RANGES) {
    if (key === low && value > (present[high] ?? value)) options[high] = value;
    if (key === high && value < (present[low] ?? value)) options[low] = value;
  }
  return { preset: recipe.preset, options, adjustments: recipe.adjustments };
}

/** How to follow the recipe. A preset that takes a table size lays itself out on it, and may need more room. */
export function stepsOf(recipe: Recipe): { options: PresetOptions; commands: Command[] } {
  const { mode, restitution, settings } = recipe.adjustments;
  const options = { ...recipe.options };
  const table = { ...settings?.table };
  for (const side of ['width', 'height'] as const) {
    if (table[side] === undefined || !(side in optionValues(recipe))) continue;
    options[side] = table[side];
    delete table[side];
  }
  const commands: Command[] = [];
  if (settings) commands.push({ type: 'configure', changes: { ...settings, table } });
  if (mode) commands.push({ type: 'setAllModes', mode });
  if (restitution !== undefined) commands.push({ type: 'setAllRestitutions', restitution });
  return { options, commands };
}
