import { NOUNS } from '../../scene/kinds.ts';
import type { SphereState } from '../../scene/types.ts';

export type Named = Pick<SphereState, 'id' | 'label'>;

/** What the page calls a sphere, everywhere: its label, or else its number, as "#3". */
export function sphereName({ id, label }: Named): string {
  return label || `#${id}`;
}

/** A label to put after the word for a thing; empty if there is none. */
export function quoted(label?: string): string {
  return label ? ` “${label}”` : '';
}

/** The same name where a sentence has to say what kind of thing it is: "sphere #3", or "sphere “Truck”". */
export function spherePhrase(sphere: Named): string {
  return sphere.label ? `sphere${quoted(sphere.label)}` : `sphere ${sphereName(sphere)}`;
}

/** The name of a sphere of which only the id is known. `labels` is the state's `sphereLabels`, or a frame's. */
export function sphereNameIn(labels: ReadonlyMap<number, string>, id: number): string {
  return sphereName({ id, label: labels.get(id) });
}

/** One of the engine's refusals, which begins "sphere 3" or "spheres[3]", with that sphere called as the page calls it. */
export function withSphereName(reason: string, labels: ReadonlyMap<number, string>): string {
  return reason.replace(/^sphere (\d+)|^spheres\[(\d+)\](?:\.(\w+))?/, (_, spoken, indexed, field) => {
    const id = Number(spoken ?? indexed);
    const phrase = spherePhrase({ id, label: labels.get(id) });
    return field ? `the ${field} of ${phrase}` : phrase;
  });
}

/** Plain wordings for the engine's refusals that are written for programmers. */
const REWORDINGS: [RegExp, string][] = [
  [/^\S+\.x2, y2 must be another point.*/, 'a wall’s two ends must be apart'],
  [/^id must be that of a (\w+) on the table.*/, 'that $1 has left the table'],
  [/^options must need/, 'the scene must fit on'],
  [/^joules must/, 'a burst must'],
];
const FIELD_PATH = new RegExp(
  String.raw`^(?:(${Object.values(NOUNS).join('|')})(?:s\[\d+\])?|options|table|view)\.([\w.]+)`,
);

/** A refusal of an edit, with no path such as `walls[3].x2`. Given the state's `sphereLabels`, it names the sphere. */
export function inPlainWords(reason: string, labels?: ReadonlyMap<number, string>): string {
  const named = labels ? withSphereName(reason, labels) : reason;
  const reworded = REWORDINGS.reduce((text, [pattern, words]) => text.replace(pattern, words), named);
  return reworded.replace(FIELD_PATH, (_, owner: string | undefined, path: string) => {
    const field = path
      .replace(/^([xy])([12])$/, 'end $2 $1')
      .replace(/\.|(?=[A-Z])/g, ' ')
      .toLowerCase();
    return owner ? `the ${field} of a ${owner}` : `the ${field}`;
  });
}
