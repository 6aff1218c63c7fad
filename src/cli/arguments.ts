import { existsSync, statSync } from 'node:fs';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import { describeValue } from '../scene/error.ts';
import { COMMON_OPTIONS, type Command, flagOf, type Option, titleOf, type Values } from './command.ts';
import { UsageError } from './output.ts';

interface Flag {
  /** The flag as it was typed. */
  rawName: string;
  /** The option that the flag stands for, if there is one. */
  name?: string;
  value?: string;
}

/** A command line that has been taken apart, but not yet checked. */
export interface CommandLine {
  command: Command;
  operands: string[];
  flags: Flag[];
}

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** A decimal, or a fraction of two. Anything else is NaN. */
export function readNumber(text: string): number {
  const parts = text.split('/');
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  return parts.length <= 2 && parts.every((part) => DECIMAL.test(part)) && Number.isFinite(value)
    ? value
    : NaN;
}

/** The first of the commands is the one that needs no name. */
export function splitArguments(args: string[], commands: Command[]): CommandLine {
  const options = [COMMON_OPTIONS, ...commands.map((command) => command.options)].flatMap(
    Object.entries<Option>,
  );
  // An option may also be spelt as in the API: --minRadius.
  const names = new Map<string, string>();
  const config: ParseArgsConfig['options'] = {};
  for (const [name, { value, short }] of options) {
    for (const spelling of [name, flagOf(name).slice(2)]) {
      names.set(spelling, name);
      config[spelling] = { type: value ? 'string' : 'boolean', ...(short && { short }) };
    }
  }
  // Not strict, since Node's own messages are about its parser and take "--seconds -1" for two options.
  const { tokens, positionals } = parseArgs({ args, options: config, strict: false, tokens: true });
  const flags = tokens
    .filter((token) => token.kind === 'option')
    .map(({ rawName, name, value }) => ({ rawName, value, name: names.get(name) }));

  const [unnamed, ...named] = commands;
  const command = named.find(({ name }) => name === positionals[0]);
  // `carom FILE` also opens a file that is called like a command.
  const isFile = (): boolean =>
    positionals.length === 1 &&
    flags.every(({ name }) => name !== undefined && name in unnamed.options) &&
    existsSync(positionals[0]) &&
    statSync(positionals[0]).isFile();
  if (!command || isFile()) return { command: unnamed, operands: positionals, flags };
  return { command, operands: positionals.slice(1), flags };
}

/** Throws a UsageError for anything that the command's help does not describe. */
export function checkArguments(
  { command, operands, flags }: CommandLine,
  commands: Command[],
): { operand?: string; values: Values } {
  const values: Values = {};
  for (const { rawName, name, value } of flags) {
    const owner = commands.find(({ options }) => name !== undefined && name in options);
    if (name === undefined || !owner) throw new UsageError(`there is no option ${rawName}`);
    if (!(name in command.options)) {
      const rule = command.name
        ? `does not go with "${titleOf(command)}"`
        : `goes only with "${titleOf(owner)}"`;
      throw new UsageError(`${rawName} ${rule}`);
    }
    if (!command.options[name].value) {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
    } else if (value === undefined || value.startsWith('--'))
      throw new UsageError(`${rawName} needs a value`);
    values[name] = value ?? '';
  }
  if (operands.length > 1)
    throw new UsageError(`expected one ${command.operand}, got ${operands.map(describeValue).join(' and ')}`);
  return { operand: operands[0], values };
}
