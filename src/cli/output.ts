import { writeSync } from 'node:fs';
import { CaromError } from '../scene/error.ts';
import { causeOf, codeOf } from './errors.ts';

/** The reader has gone, as `head` does once it has its lines. */
export class ClosedPipe extends Error {}

/** Milliseconds between tries at a full pipe. */
const LONGEST_WAIT = 50;

function writeAll(bytes: Buffer): void {
  for (let written = 0, wait = 1; written < bytes.length; ) {
    try {
      written += writeSync(process.stdout.fd, bytes, written);
      wait = 1;
    } catch (error) {
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
      wait = Math.min(2 * wait, LONGEST_WAIT);
    }
  }
}

/** Writes to standard output, and returns once the text has left: a slow reader holds up a run even in mid step. */
export function print(text: string): void {
  try {
    // A Windows console shows Unicode only through the stream.
    if (process.stdout.isTTY) process.stdout.write(text);
    else writeAll(Buffer.from(text));
  } catch (error) {
    if (codeOf(error) === 'EPIPE' || codeOf(error) === 'ECONNRESET') throw new ClosedPipe();
    throw new CaromError(`cannot write the output: ${causeOf(error)}`);
  }
}

/** Writes a line to standard error. */
export function complain(message: string): void {
  process.stderr.write(`carom: ${message}\n`);
}
