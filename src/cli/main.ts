#!/usr/bin/env node
import { version } from '../../package.json';
import { type CommandLine, checkArguments, splitArguments } from './arguments.ts';
import { type Command, helpFor, titleOf } from './command.ts';
import { ClosedPipe, causeOf, complain, print, UsageError } from './output.ts';
import { pageCommand } from './page.ts';
import { presetCommand } from './preset.ts';
import { runCommand } from './run.ts';
import { serveCommand } from './serve.ts';

/** In the order of the help. */
const COMMANDS: Command[] = [serveCommand, runCommand, presetCommand, pageCommand];

async function carryOut(line: CommandLine): Promise<void> {
  const asksFor = (option: string): boolean => line.flags.some(({ name }) => name === option);
  if (asksFor('help')) return print(helpFor(line.command, COMMANDS));
  if (asksFor('version')) return print(`${version}\n`);
  const { operand, values } = checkArguments(line, COMMANDS);
  return line.command.carryOut(operand, values);
}

// Without a listener, an address or a warning that nobody reads would end in a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

const line = splitArguments(process.argv.slice(2), COMMANDS);
try {
  await carryOut(line);
} catch (error) {
  if (error instanceof UsageError) {
    complain(`${error.message}\nSee "${titleOf(line.command)} --help".`);
    process.exitCode = 2;
  } else if (!(error instanceof ClosedPipe)) {
    complain(causeOf(error));
    process.exitCode = 1;
  }
}
