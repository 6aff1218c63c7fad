import { checkView } from '../scene/check-view.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { compactScene, KINDS } from '../scene/kinds.ts';
import { LIMITS } from '../scene/limits.ts';
import type { CompleteScene, Scene } from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';
import { warningsAbout } from '../scene/warnings.ts';
import { checkJson } from './json-syntax.ts';
import { type Warn, writeNumber } from './numbers.ts';

function checked(input: unknown): CompleteScene {
  const scene = validateScene(input);
  checkView(scene.view ?? {});
  return scene;
}

export function readJson(text: string, warn?: Warn): CompleteScene {
  checkJson(text);
  const input: unknown = JSON.parse(text);
  if (Array.isArray(input)) {
    throw new CaromError(`a scene must be an object like { "spheres": […] }, got ${describeValue(input)}`);
  }
  const scene = checked(input);
  for (const warning of warningsAbout(input as Scene)) warn?.(warning);
  return scene;
}

/** JSON on one line, with room to read it. */
function inline(value: unknown): string {
  if (typeof value === 'number' && Number.isFinite(value)) return writeNumber(value);
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${Array.from(value, inline).join(', ')}]`;
  const fields = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => `${JSON.stringify(key)}: ${inline(item)}`);
  return fields.length === 0 ? '{}' : `{ ${fields.join(', ')} }`;
}

/** A scene as JSON, with every digit kept, and a line for each item and total. Defaults are filled in, but for sparse fields. */
export function stringifyScene(scene: Scene): string {
  const lines = ['{'];
  let length = 0;
  const add = (line: string): void => {
    length += line.length + 1;
    if (length > LIMITS.fileBytes) {
      throw new CaromError(`the scene is too large for a file, which holds ${LIMITS.fileBytes / 1e6} MB`);
    }
    lines.push(line);
  };
  const addItems = <Item>(items: Item[], write: (item: Item) => string): void => {
    for (const [index, item] of items.entries())
      add(`    ${write(item)}${index < items.length - 1 ? ',' : ''}`);
  };
  const { spheres, ...rest } = compactScene(checked(scene));
  for (const [key, value] of Object.entries(rest)) {
    if (key === 'totals') {
      add('  "totals": {');
      addItems(Object.entries(rest.totals), ([name, total]) => `"${name}": ${inline(total)}`);
      add('  },');
    } else if (KINDS.some((kind) => kind === key)) {
      add(`  "${key}": [`);
      addItems(value as unknown[], inline);
      add('  ],');
    } else add(`  "${key}": ${inline(value)},`);
  }
  add('  "spheres": [');
  addItems(spheres, inline);
  lines.push('  ]', '}', '');
  return lines.join('\n');
}
