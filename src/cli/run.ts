import { World } from '../engine/world.ts';
import { stringifyScene } from '../formats/index.ts';
import { describeValue } from '../scene/error.ts';
import { readNumber } from './arguments.ts';
import { type Command, flagOf, type Values } from './command.ts';
import { FILE_HELP, readScene } from './files.ts';
import { print, UsageError } from './output.ts';
import { Progress } from './progress.ts';
import { STEP, Stepper } from './stepper.ts';
import { CsvOutput, collisions, measurements, trajectories } from './tables.ts';

/** The CSV tables, by the option that asks for each. */
const TABLES = { csv: trajectories, measurements, collisions };
type TableName = keyof typeof TABLES;

interface Plan {
  seconds: number;
  /** Seconds between samples. */
  every: number;
  /** With no table, the final scene is printed. */
  table?: TableName;
}

function readSeconds(option: string, text: string, mayBeZero: boolean): number {
  const seconds = readNumber(text);
  if (seconds > 0 || (mayBeZero && seconds === 0)) return seconds;
  const range = mayBeZero ? 'from 0 up' : 'greater than 0';
  throw new UsageError(
    `${flagOf(option)} must be a number ${range}, such as 2.5 or 1/60, got ${describeValue(text)}`,
  );
}

function readPlan(values: Values): Plan {
  if (values.seconds === undefined) throw new UsageError('run needs --seconds, the time to simulate');
  const seconds = readSeconds('seconds', values.seconds, true);
  const every = values.every === undefined ? STEP : readSeconds('every', values.every, false);
  // Past this, a count of steps or samples would stop rising.
  if (seconds / Math.min(every, STEP) > Number.MAX_SAFE_INTEGER) {
    const name = every < STEP ? 'samples; raise --every' : 'steps; lower --seconds';
    throw new UsageError(`a run of ${seconds} s would take too many ${name}`);
  }
  const tables = (Object.keys(TABLES) as TableName[]).filter((name) => values[name] !== undefined);
  if (tables.length > 1)
    throw new UsageError(`${tables.map(flagOf).join(' and ')} do not go together: a run prints one table`);
  const [table] = tables;
  if (values.every !== undefined && table !== 'csv' && table !== 'measurements')
    throw new UsageError('--every goes with --csv or --measurements');
  return { seconds, every, table };
}

function finalScene(stepper: Stepper): string {
  const { world, time } = stepper.finish();
  return stringifyScene({ ...world.toScene(), time });
}

function run(world: World, { seconds, every, table }: Plan): void {
  const progress = new Progress(process.stderr, seconds);
  const stepper = new Stepper(world, seconds, (elapsed) => progress.update(elapsed));
  const write = (text: string): void => {
    // The output must not land on the progress line.
    if (process.stdout.isTTY || !table) progress.clear();
    print(text);
  };
  try {
    if (table) TABLES[table](new CsvOutput(write), stepper, every);
    else write(finalScene(stepper));
  } finally {
    progress.clear();
  }
}

export const runCommand: Command = {
  name: 'run',
  usage: 'FILE --seconds S [--csv | --measurements | --collisions] [--every S]',
  summary: 'Simulate without a browser, and print the final scene as JSON, or a table as CSV.',
  operand: 'FILE',
  options: {
    seconds: { value: 'S', help: 'How long to simulate, such as 10, 2.5 or 1/3.' },
    csv: { help: 'Print trajectories: time,id,x,y,vx,vy.' },
    measurements: { help: "Print energy, momentum, the running totals and the zones' counts over time." },
    collisions: { help: 'Print each hit: time,a,b,wall,pointX,pointY,normalX,normalY,impulse.' },
    every: { value: 'S', help: 'Seconds between the samples of --csv or --measurements. By default 1/60.' },
  },
  notes: `${FILE_HELP}\nIn a hit, a and b are spheres' ids. At a wall b is empty, and at a rail so is wall.\nWith friction or spin, each table has columns for those at its end.`,
  async carryOut(file, values): Promise<void> {
    if (file === undefined) throw new UsageError('run needs a FILE, or - for standard input');
    const plan = readPlan(values);
    run(new World(await readScene(file)), plan);
  },
};
