import { writeSync } from 'node:fs';
import { CaromError } from '../scene/error.ts';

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

/** The command line itself is wrong, as opposed to the file or the port that it names. */
export class UsageError extends Error {}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  ENOTDIR: 'there is no such file',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  ENOSPC: 'the disk is full',
  EADDRINUSE: 'it is in use; choose another with --port',
};

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** Why something failed, in words rather than in the system's codes. */
export function causeOf(error: unknown): string {
  return CAUSES[codeOf(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));
}
