import { stringifyScene } from '../formats/index.ts';
import { PRESET_INFO, type PresetName, type PresetOptions, presets } from '../presets/index.ts';
import type { Size } from '../presets/layout.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { Scene } from '../scene/types.ts';
import { readNumber } from './arguments.ts';
import { type Command, columns, flagOf, type Option, type Values } from './command.ts';
import { complain, print, UsageError } from './output.ts';

type OptionName = keyof PresetOptions;

const PRESET_OPTIONS: Record<OptionName, Option> = {
  count: { value: 'N', help: 'Free spheres; pegs come on top.' },
  seed: { value: 'N', help: 'Any whole number. The same seed gives the same scene.' },
  minRadius: { value: 'R', help: 'The smallest radius, in m.' },
  maxRadius: { value: 'R', help: 'The largest radius, in m.' },
  minMass: { value: 'M', help: 'The smallest mass, in kg.' },
  maxMass: { value: 'M', help: 'The largest mass, in kg.' },
  speed: { value: 'V', help: 'The typical starting speed, in m/s.' },
  width: { value: 'W', help: "The table's width, in m. It grows if the spheres need more room." },
  height: { value: 'H', help: "The table's height, likewise." },
};

const SIZE_DIGITS = 6;
const OPTION_NAMES = Object.keys(PRESET_OPTIONS) as OptionName[];
const NAMES = Object.keys(presets) as PresetName[];

function flagsOf(name: PresetName): string[] {
  return OPTION_NAMES.filter((option) => option in PRESET_INFO[name].defaults).map(flagOf);
}

function readName(text: string | undefined): PresetName {
  const name = NAMES.find((known) => known === text);
  if (name) return name;
  const fault = text === undefined ? 'preset needs a NAME' : `there is no preset ${describeValue(text)}`;
  throw new UsageError(`${fault}. The names are ${NAMES.join(', ')}`);
}

function readOptions(values: Values): PresetOptions {
  const options: PresetOptions = {};
  for (const option of OPTION_NAMES) {
    const text = values[option];
    if (text === undefined) continue;
    options[option] = readNumber(text);
    if (Number.isNaN(options[option]))
      throw new UsageError(`${flagOf(option)} must be a number, got ${describeValue(text)}`);
  }
  return options;
}

/** The presets check their own options; here, their messages name the flags. */
function create(name: PresetName, options: PresetOptions): Scene {
  try {
    return presets[name](options);
  } catch (error) {
    if (!(error instanceof CaromError)) throw error;
    throw new UsageError(error.message.replace(/\boptions\.(\w+)/g, (_, option: string) => flagOf(option)));
  }
}

function describeSize({ width, height }: Size): string {
  return `${[width, height].map((length) => Number(length.toPrecision(SIZE_DIGITS))).join(' × ')} m`;
}

/** A sentence for each way in which the scene is not what was asked for. */
function warningsFor(name: PresetName, options: PresetOptions, { table }: Scene): string[] {
  const { defaults } = PRESET_INFO[name];
  const ignored = Object.keys(options).filter((option) => !(option in defaults));
  const warnings = ignored.map(
    (option) => `${name} ignores ${flagOf(option)}; it takes ${flagsOf(name).join(', ')}`,
  );
  const asked = { ...DEFAULT_TABLE, ...presets[name]().table, ...('width' in defaults && options) };
  const given = { ...DEFAULT_TABLE, ...table };
  if (given.width > asked.width || given.height > asked.height)
    warnings.push(`the table grew from ${describeSize(asked)} to ${describeSize(given)} to hold the spheres`);
  return warnings;
}

export const presetCommand: Command = {
  name: 'preset',
  usage: 'NAME [--count N] [--seed N] …',
  summary: 'Print a ready-made scene as JSON. With --list, print their names.',
  operand: 'NAME',
  options: { ...PRESET_OPTIONS, list: { help: 'Print the names, one to a line.' } },
  notes: `The presets, and the options that each takes:\n${columns(
    NAMES.map((name) => [name, flagsOf(name).join(' ').replaceAll('--', '')]),
  )}`,
  async carryOut(operand, values): Promise<void> {
    if (values.list !== undefined) {
      if (operand !== undefined || Object.keys(values).length > 1)
        throw new UsageError('--list goes with no NAME and no other option');
      return print(`${NAMES.join('\n')}\n`);
    }
    const name = readName(operand);
    const options = readOptions(values);
    const scene = create(name, options);
    for (const warning of warningsFor(name, options, scene)) complain(`warning: ${warning}`);
    print(stringifyScene(scene));
  },
};
