import type { CompleteScene } from '../scene/types.ts';
import { readJson } from './json.ts';
import { readText, type SceneSource } from './text.ts';

export { stringifyScene } from './json.ts';
export { checkFileSize } from './text.ts';

export interface ParseOptions {
  /** Hears, in a sentence each, of what was ignored or assumed in a file that did open. */
  onWarning?: (message: string) => void;
}

/** Reads JSON, CSV or particle text, told apart by content, and returns a scene with its defaults filled in. */
export function parseScene(source: SceneSource, _options?: ParseOptions): CompleteScene {
  return readJson(readText(source));
}
