import { byKind, FIELDS, KINDS, type Kind } from '../../scene/kinds.ts';

// Some parts name spheres, as a link does. Their tables of fields say where, by `namesSphere`.

const NAMING_FIELDS = byKind((kind) =>
  Object.entries(FIELDS[kind]).flatMap(([name, spec]) => ('namesSphere' in spec ? name : [])),
);

/** The kinds whose parts name spheres. Such a part is on the table only while all of its spheres are. */
export const ATTACHED_KINDS = KINDS.filter((kind) => NAMING_FIELDS[kind].length > 0);

/** The fields in which a part, or changes to one, name a sphere. A script may give anything for either. */
function namingFields(kind: Kind, part: unknown): [name: string, sphere: number][] {
  return NAMING_FIELDS[kind].flatMap((name): [string, number][] => {
    const sphere: unknown = Reflect.get(Object(part), name);
    return typeof sphere === 'number' ? [[name, sphere]] : [];
  });
}

export function spheresNamedBy(kind: Kind, part: unknown): number[] {
  return namingFields(kind, part).map(([, sphere]) => sphere);
}

/** The part with other numbers for its spheres. */
export function renumbered<Part>(kind: Kind, part: Part, numberOf: (sphere: number) => number): Part {
  const fields = namingFields(kind, part).map(([name, sphere]) => [name, numberOf(sphere)]);
  return fields.length > 0 ? { ...part, ...Object.fromEntries(fields) } : part;
}

/** Lists of parts by kind, with other numbers for the spheres that they name. */
export function renumberedParts<Lists extends Partial<Record<Kind, readonly unknown[]>>>(
  lists: Lists,
  numberOf: (sphere: number) => number,
): Lists {
  const attached = ATTACHED_KINDS.filter((kind) => lists[kind]).map((kind) => [
    kind,
    lists[kind]?.map((part) => renumbered(kind, part, numberOf)),
  ]);
  return { ...lists, ...Object.fromEntries(attached) };
}
