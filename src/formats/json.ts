import { checkView } from '../scene/check-view.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import type { CompleteScene, Scene } from '../scene/types.ts';
import { validateScene } from '../scene/validate.ts';
import { checkJson } from './json-syntax.ts';
import { writeNumber } from './numbers.ts';

function checked(input: unknown): CompleteScene {
  const scene = validateScene(input);
  checkView(scene.view ?? {});
  return scene;
}

export function readJson(text: string): CompleteScene {
  checkJson(text);
  const input: unknown = JSON.parse(text);
  if (Array.isArray(input)) {
    throw new CaromError(`a scene must be an object like { "spheres": […] }, got ${describeValue(input)}`);
  }
  return checked(input);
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

/** A scene as JSON, with every default filled in, every digit kept and one sphere a line. */
export function stringifyScene(scene: Scene): string {
  const { spheres, ...settings } = checked(scene);
  const lines = ['{', ...Object.entries(settings).map(([key, value]) => `  "${key}": ${inline(value)},`)];
  lines.push('  "spheres": [');
  let length = 0;
  for (const [index, sphere] of spheres.entries()) {
    const line = `    ${inline(sphere)}${index < spheres.length - 1 ? ',' : ''}`;
    length += line.length + 1;
    if (length > LIMITS.fileBytes) {
      throw new CaromError(`the scene is too large for a file, which holds ${LIMITS.fileBytes / 1e6} MB`);
    }
    lines.push(line);
  }
  lines.push('  ]', '}', '');
  return lines.join('\n');
}
