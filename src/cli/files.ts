import { createReadStream, fstatSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { checkFileSize, parseScene } from '../formats/index.ts';
import { PRESET_INFO } from '../presets/index.ts';
import { CaromError } from '../scene/error.ts';
import type { Scene } from '../scene/types.ts';
import { causeOf, codeOf, complain } from './output.ts';

const STANDARD_INPUT = '-';
export const FILE_HELP = `FILE is scene JSON, CSV or particle text; ${STANDARD_INPUT} reads standard input.`;

/** A pipe has no size to ask for, and may never end, so its bytes are counted as they come. */
async function readAll(stream: Readable): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    checkFileSize(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readBytes(file: string): Promise<Buffer> {
  const stats = file === STANDARD_INPUT ? fstatSync(0) : await stat(file);
  if (stats.isDirectory()) throw new CaromError('it is a folder, not a file');
  checkFileSize(stats.size);
  return readAll(file === STANDARD_INPUT ? process.stdin : createReadStream(file));
}

/** A bare word that names no file may have been meant as a preset or a command. */
function hintFor(word: string): string {
  if (Object.hasOwn(PRESET_INFO, word)) return `; "carom preset ${word}" prints that scene`;
  return /^\w+$/.test(word) ? '; "carom --help" lists the commands' : '';
}

/** Reads and validates a scene in any format. Warnings and errors name the file. */
export async function readScene(file: string): Promise<Scene> {
  const name = file === STANDARD_INPUT ? 'standard input' : file;
  try {
    const onWarning = (message: string): void => complain(`${name}: warning: ${message}`);
    return parseScene(await readBytes(file), { onWarning });
  } catch (error) {
    throw new CaromError(`${name}: ${causeOf(error)}${codeOf(error) === 'ENOENT' ? hintFor(file) : ''}`);
  }
}

/** This file is built into dist/lib, and the app into dist/app. */
export const APP_FOLDER = join(dirname(fileURLToPath(import.meta.url)), '..', 'app');

/** `verb` says, in an error, what the app was wanted for. */
export async function readAppFile(name: string, verb: string): Promise<string> {
  try {
    return await readFile(join(APP_FOLDER, name), 'utf8');
  } catch (error) {
    const cause = codeOf(error) === 'ENOENT' ? 'it is not built; run "npm run build"' : causeOf(error);
    throw new CaromError(`cannot ${verb} the app in ${APP_FOLDER}: ${cause}`);
  }
}
