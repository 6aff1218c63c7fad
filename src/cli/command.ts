export interface Option {
  /** What the help calls the option's value, such as N. An option that leaves this out takes no value. */
  value?: string;
  help: string;
  short?: string;
}

/** The options that were given, by name. An option that takes no value has the empty text. */
export type Values = Partial<Record<string, string>>;

/** A subcommand of `carom`. */
export interface Command {
  /** The word after `carom`; empty for serving the app. */
  name: string;
  /** What follows the name, as the help shows it. */
  usage: string;
  summary: string;
  /** What the help calls the one word that is no option, such as FILE. */
  operand: string;
  /** `minRadius` is the flag `--min-radius`. */
  options: Record<string, Option>;
  /** The last paragraph of the command's help. */
  notes: string;
  /** Throws a UsageError, before it prints anything, if the command line makes no sense. */
  carryOut(operand: string | undefined, values: Values): Promise<void>;
}

/** The options that every command takes. */
export const COMMON_OPTIONS: Record<string, Option> = {
  help: { short: 'h', help: 'Print this help.' },
  version: { short: 'v', help: 'Print the version.' },
};

export function flagOf(option: string): string {
  return `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

/** The command as it is typed. */
export function titleOf({ name }: Command): string {
  return `carom ${name}`.trim();
}

const EXIT_CODES = 'Exit codes: 0 done, 1 bad input or another failure, 2 wrong usage.';

/** Pairs of a term and its meaning, in two columns. */
export function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => `  ${term.padEnd(width)}  ${meaning}`).join('\n');
}

/** The help of the command that needs no name is also the overview of them all. */
export function helpFor(command: Command, commands: Command[]): string {
  const usages = (command.name ? [command] : commands).map(
    (listed) => `  ${titleOf(listed)} ${listed.usage}\n      ${listed.summary}`,
  );
  const options = Object.entries({ ...command.options, ...COMMON_OPTIONS }).map(
    ([name, { short, value, help }]): [string, string] => [
      `${short ? `-${short}, ` : ''}${flagOf(name)}${value ? ` ${value}` : ''}`,
      help,
    ],
  );
  const parts = [`Usage:\n${usages.join('\n')}`, `Options:\n${columns(options)}`, command.notes, EXIT_CODES];
  if (!command.name) parts.unshift('Exact 2D collisions on a lit table.');
  return `${parts.join('\n\n')}\n`;
}
