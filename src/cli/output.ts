import { CaromError } from '../scene/error.ts';
import { causeOf, codeOf } from './failure.ts';

/** The reader has gone, as `head` does once it has its lines. */
export class ClosedPipe extends Error {}

/** Writes to standard output, and resolves once the text has left: a slow reader slows the writer. */
export function print(text: string): Promise<void> {
  return new Promise((resolve, reject) => {
    process.stdout.write(text, (error) => {
      if (!error) resolve();
      else if (codeOf(error) === 'EPIPE' || codeOf(error) === 'ECONNRESET') reject(new ClosedPipe());
      else reject(new CaromError(`cannot write the output: ${causeOf(error)}`));
    });
  });
}

/** Writes a line to standard error. */
export function complain(message: string): void {
  process.stderr.write(`carom: ${message}\n`);
}
