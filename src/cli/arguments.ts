import { parseArgs } from 'node:util';
import { describeValue } from '../scene/error.ts';
import { UsageError } from './failure.ts';
import { DEFAULT_PORT } from './serve.ts';
import { STEP } from './stepper.ts';

export const HELP = `Exact 2D collisions on a lit table.

Usage:
  carom [FILE] [--port N] [--no-open]
      Serve the app on 127.0.0.1 and open it in a browser, on FILE if given.
  carom run FILE --seconds S [--csv [--every S]]
      Simulate without a browser, and print the final scene as JSON.

FILE is scene JSON, CSV or particle text; - reads standard input.

Options:
  --port N       The port; 0 takes any free one. By default ${DEFAULT_PORT}, if that is free.
  --no-open      Only print the address.
  --seconds S    How long to simulate, such as 10, 2.5 or 1/3.
  --csv          Print trajectories instead: time,id,x,y,vx,vy.
  --every S      Seconds between the samples of --csv. By default 1/60.
  -h, --help     Print this help.
  -v, --version  Print the version.

Exit codes: 0 done, 1 bad input or another failure, 2 wrong usage.
`;

export interface ServeRequest {
  command: 'serve';
  file?: string;
  port?: number;
  open: boolean;
}

export interface RunRequest {
  command: 'run';
  file: string;
  seconds: number;
  /** Seconds between samples. Without it, only the final scene is printed. */
  every?: number;
}

export type Request = ServeRequest | RunRequest | { command: 'help' } | { command: 'version' };

const OPTIONS = {
  port: { type: 'string', command: 'serve' },
  'no-open': { type: 'boolean', command: 'serve' },
  seconds: { type: 'string', command: 'run' },
  csv: { type: 'boolean', command: 'run' },
  every: { type: 'string', command: 'run' },
  help: { type: 'boolean', short: 'h', command: 'help' },
  version: { type: 'boolean', short: 'v', command: 'version' },
} as const;

type OptionName = keyof typeof OPTIONS;
/** A flag that was given has the empty text. */
type Values = Partial<Record<OptionName, string>>;

const DECIMAL = /^\+?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const HIGHEST_PORT = 65_535;

/** A decimal, or a fraction of two. */
function readSeconds(name: OptionName, text: string, mayBeZero: boolean): number {
  const parts = text.split('/');
  const seconds = Number(parts[0]) / Number(parts[1] ?? 1);
  const isNumber = parts.length <= 2 && parts.every((part) => DECIMAL.test(part)) && Number.isFinite(seconds);
  if (isNumber && (mayBeZero || seconds > 0)) return seconds;
  const range = mayBeZero ? 'from 0 up' : 'greater than 0';
  throw new UsageError(
    `--${name} must be a number ${range}, such as 2.5 or 1/60, got ${describeValue(text)}`,
  );
}

function readPort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new UsageError(`--port must be a whole number from 0 to ${HIGHEST_PORT}, got ${describeValue(text)}`);
}

function runRequest(file: string | undefined, values: Values): RunRequest {
  if (file === undefined) throw new UsageError('run needs a FILE, or - for standard input');
  if (values.seconds === undefined) throw new UsageError('run needs --seconds, the time to simulate');
  const seconds = readSeconds('seconds', values.seconds, true);
  const every = values.every === undefined ? STEP : readSeconds('every', values.every, false);
  // Past this, a count of steps or samples would stop rising.
  if (seconds / Math.min(every, STEP) > Number.MAX_SAFE_INTEGER) {
    const name = every < STEP ? 'samples; raise --every' : 'steps; lower --seconds';
    throw new UsageError(`a run of ${seconds} s would take too many ${name}`);
  }
  if (values.csv !== undefined) return { command: 'run', file, seconds, every };
  if (values.every !== undefined) throw new UsageError('--every goes with --csv');
  return { command: 'run', file, seconds };
}

/** Throws a UsageError for anything that the help does not describe. */
export function readArguments(args: string[]): Request {
  // Not strict, since Node's own messages are about its parser and take "--seconds -1" for two options.
  const parsed = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  if (parsed.values.help) return { command: 'help' };
  if (parsed.values.version) return { command: 'version' };

  const command = parsed.positionals[0] === 'run' ? 'run' : 'serve';
  const values: Values = {};
  for (const token of parsed.tokens) {
    if (token.kind !== 'option') continue;
    const { rawName, value } = token;
    if (!Object.hasOwn(OPTIONS, token.name)) throw new UsageError(`there is no option ${rawName}`);
    const name = token.name as OptionName;
    if (OPTIONS[name].command !== command) {
      throw new UsageError(`${rawName} ${command === 'run' ? 'does not go' : 'goes only'} with "carom run"`);
    }
    if (OPTIONS[name].type === 'boolean') {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value`);
    } else if (value === undefined || value.startsWith('--'))
      throw new UsageError(`${rawName} needs a value`);
    values[name] = value ?? '';
  }

  const files = parsed.positionals.slice(command === 'run' ? 1 : 0);
  if (files.length > 1)
    throw new UsageError(`expected one FILE, got ${files.map(describeValue).join(' and ')}`);
  if (command === 'run') return runRequest(files[0], values);
  const port = values.port === undefined ? undefined : readPort(values.port);
  return { command, file: files[0], port, open: values['no-open'] === undefined };
}
