#!/usr/bin/env node
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { version } from '../../package.json';
import { HELP, type Request, readArguments, type ServeRequest } from './arguments.ts';
import { causeOf, UsageError } from './failure.ts';
import { readScene } from './input.ts';
import { openBrowser } from './open-browser.ts';
import { ClosedPipe, complain, print } from './output.ts';
import { run } from './run.ts';
import { serve } from './serve.ts';

/** This file is built into dist/lib, and the app into dist/app. */
const APP_FOLDER = join(dirname(fileURLToPath(import.meta.url)), '..', 'app');

async function serveApp({ file, port, open }: ServeRequest): Promise<void> {
  const address = await serve(APP_FOLDER, file === undefined ? undefined : await readScene(file), port);
  // Not `print`: the server carries on whether or not anyone reads this.
  process.stdout.write(`${address}\n`);
  if (process.stderr.isTTY) process.stderr.write('Carom is running there. Ctrl+C stops it.\n');
  if (open) openBrowser(address);
}

async function carryOut(request: Request): Promise<void> {
  switch (request.command) {
    case 'help':
      return print(HELP);
    case 'version':
      return print(`${version}\n`);
    case 'serve':
      return serveApp(request);
    case 'run':
      return run(await readScene(request.file), request.seconds, request.every);
  }
}

// A failed write is reported to its callback. Without a listener, it would also end in a stack trace.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await carryOut(readArguments(process.argv.slice(2)));
} catch (error) {
  if (error instanceof UsageError) {
    complain(`${error.message}\nSee "carom --help".`);
    process.exitCode = 2;
  } else if (!(error instanceof ClosedPipe)) {
    complain(causeOf(error));
    process.exitCode = 1;
  }
}
