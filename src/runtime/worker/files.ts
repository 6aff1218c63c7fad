import { csvWarning, spheresToCsv } from '../../formats/csv-writing.ts';
import { parseScene, stringifyScene } from '../../formats/index.ts';
import type { Scene } from '../../scene/types.ts';
import type { Answers } from '../protocol/messages.ts';

/** Adds to `warnings` what the reader ignored or assumed. */
export function readFile(bytes: ArrayBuffer, warnings: string[]): Scene {
  return parseScene(bytes, { onWarning: (warning) => warnings.push(warning) });
}

/** A Blob crosses to the page without being copied. */
export function writeFile(scene: Scene, format: 'json' | 'csv'): Answers['write'] {
  return format === 'json'
    ? { file: new Blob([stringifyScene(scene)], { type: 'application/json' }), warning: null }
    : { file: new Blob([spheresToCsv(scene)], { type: 'text/csv' }), warning: csvWarning(scene) };
}
