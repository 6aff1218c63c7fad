import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { CaromError } from '../scene/error.ts';
import { causeOf, codeOf } from './errors.ts';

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
