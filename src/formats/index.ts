import { CaromError, describeValue } from '../scene/error.ts';
import type { CompleteScene } from '../scene/types.ts';
import { readCsv } from './csv.ts';
import { findHeader, isComplete, isMeantAsHeader, isTrackers } from './csv-header.ts';
import { refuseForeignText } from './foreign.ts';
import { readJson } from './json.ts';
import type { Warn } from './numbers.ts';
import { findStart, readParticles } from './particles.ts';
import { isComment, leadingLines, readText, type SceneSource, withPlainLineEnds } from './text.ts';

export { stringifyScene } from './json.ts';
export { checkFileSize } from './text.ts';

export interface ParseOptions {
  /** Gets a sentence for each thing that was ignored or assumed in a file that did open. */
  onWarning?: (message: string) => void;
}

/** A title may begin with a bracket too, but not like this. */
const SURELY_JSON = /^\s*(?:\{\s*(?:["'“”„}/]|\w+\s*:|$)|\[\s*[[\]{])/;
const PERHAPS_JSON = /^\s*(?:[{[]|\/[/*])/;

function read(source: string, warn: Warn): CompleteScene {
  if (SURELY_JSON.test(source)) return readJson(source, warn);
  const text = withPlainLineEnds(source);
  const lines = leadingLines(text);
  const header = findHeader(text, lines);
  const start = findStart(lines);
  if (header && isComplete(header)) {
    // Tables of other things have such names too: Carom's measurements have a centre of mass.
    if (isTrackers(header)) refuseForeignText(text);
    // Particle text may name its columns in a comment; its count then stands alone on a line.
    const isLegend = start && isComment(header.line.text) && /^\s*\d+\s*$/.test(start.line.text);
    if (!isLegend) return readCsv(text, header, lines, warn);
  }
  // What is left of a header lacks x or y, and is refused for that.
  const faulty = header && isMeantAsHeader(header) && !isComment(header.line.text) ? header : undefined;
  if (start && !(faulty && faulty.line.start < start.line.start)) return readParticles(text, start, warn);
  if (PERHAPS_JSON.test(source)) return readJson(source, warn);
  if (faulty) return readCsv(text, faulty, lines, warn);
  throw new CaromError(
    'the file must be scene JSON, CSV with a header that names x and y, or particle text that begins with ' +
      `a count; row ${lines[0]?.number ?? 1} has ${describeValue(lines[0]?.text ?? '')}`,
  );
}

/** Reads JSON, CSV or particle text, told apart by content, and returns a scene with its defaults filled in. */
export function parseScene(source: SceneSource, options?: ParseOptions): CompleteScene {
  const warnings: string[] = [];
  const text = readText(source);
  let scene: CompleteScene;
  try {
    scene = read(text, (message) => warnings.push(message));
  } catch (error) {
    if (!SURELY_JSON.test(text)) refuseForeignText(text);
    throw error;
  }
  for (const message of warnings) options?.onWarning?.(message);
  return scene;
}
