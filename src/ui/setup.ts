import { PRESET_INFO, type PresetName, type PresetOptions } from '../presets/index.ts';
import type { SettingsChanges } from '../scene/types.ts';
import type { Command, ModeChoice } from '../simulation/protocol/commands.ts';

/** Changes to the whole scene. They outlast a reset, so that an experiment can be run again under them. */
export interface Adjustments {
  mode?: ModeChoice;
  restitution?: number;
  settings?: SettingsChanges;
}

/** The recipe for the scene on the table. */
export interface Setup {
  /** Null for a scene that was loaded as data. */
  preset: PresetName | null;
  /** Only those that the user has changed. */
  options: PresetOptions;
  adjustments: Adjustments;
  /** Whether the user has set an option here, and not just come with it in a link. */
  tuned?: boolean;
}

export function isAdjusted({ adjustments }: Setup): boolean {
  return Object.keys(adjustments).length > 0;
}

export function mergeAdjustments(base: Adjustments, changes: Adjustments): Adjustments {
  const merged = { ...base, ...changes };
  if (base.settings && changes.settings) {
    merged.settings = {
      ...base.settings,
      ...changes.settings,
      table: { ...base.settings.table, ...changes.settings.table },
      gravity: { ...base.settings.gravity, ...changes.settings.gravity },
    };
  }
  return merged;
}

export function commandsFor({ mode, restitution, settings }: Adjustments): Command[] {
  const commands: Command[] = [];
  if (settings) commands.push({ type: 'configure', changes: settings });
  if (mode) commands.push({ type: 'setAllModes', mode });
  if (restitution !== undefined) commands.push({ type: 'setAllRestitutions', restitution });
  return commands;
}

/** The options that the preset takes, with their present values. */
export function optionValues({ preset, options }: Setup): PresetOptions {
  return preset ? { ...PRESET_INFO[preset].defaults, ...options } : {};
}

const RANGES = [
  ['minRadius', 'maxRadius'],
  ['minMass', 'maxMass'],
] as const;

/** The setup with one option changed. One end of a range pushes the other ahead of it. */
export function withOption(setup: Setup, key: keyof PresetOptions, value: number): Setup {
  const present = optionValues(setup);
  const options = { ...setup.options, [key]: value };
  for (const [low, high] of RANGES) {
    if (key === low && value > (present[high] ?? value)) options[high] = value;
    if (key === high && value < (present[low] ?? value)) options[low] = value;
  }
  return { ...setup, options };
}

/** How to build the setup. A preset that takes a table size lays itself out on it, and may need more room. */
export function recipeFor(setup: Setup): { options: PresetOptions; commands: Command[] } {
  const { settings } = setup.adjustments;
  const options = { ...setup.options };
  const table = { ...settings?.table };
  for (const side of ['width', 'height'] as const) {
    if (table[side] === undefined || !(side in optionValues(setup))) continue;
    options[side] = table[side];
    delete table[side];
  }
  return {
    options,
    commands: commandsFor({ ...setup.adjustments, settings: settings && { ...settings, table } }),
  };
}
