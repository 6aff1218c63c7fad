import { CaromError } from './error.ts';
import { compact, type Fields } from './field.ts';
import { LIMITS } from './limits.ts';
import { LINK_FIELDS, type LinkChanges, type LinkInput, type LinkState } from './links.ts';
import { SETTINGS_FIELDS } from './settings.ts';
import { SPHERE_FIELDS, type SphereChanges, type SphereInput, type SphereState } from './spheres.ts';
import type { Scene } from './types.ts';
import { WALL_FIELDS, type WallChanges, type WallInput, type WallState } from './walls.ts';
import { ZONE_FIELDS, type ZoneChanges, type ZoneInput, type ZoneState } from './zones.ts';

// The closed list of what can stand on the table. Each layer has a record over it, so the compiler names what a new kind lacks.

/** A kind's name is also the name of its list in a scene. */
export const KINDS = ['spheres', 'walls', 'zones', 'links'] as const;
export type Kind = (typeof KINDS)[number];

/** The kinds whose parts are few enough to be listed one by one, where spheres travel as arrays. */
export type ListedKind = Exclude<Kind, 'spheres'>;
export const LISTED_KINDS = KINDS.filter((kind) => kind !== 'spheres');

interface PartTypes {
  spheres: { input: SphereInput; changes: SphereChanges; state: SphereState };
  walls: { input: WallInput; changes: WallChanges; state: WallState };
  zones: { input: ZoneInput; changes: ZoneChanges; state: ZoneState };
  links: { input: LinkInput; changes: LinkChanges; state: LinkState };
}

/** A new part, of which only a few fields are required. */
export type PartInput<K extends Kind> = PartTypes[K]['input'];
export type PartChanges<K extends Kind> = PartTypes[K]['changes'];
/** A part as a world reports it, with its id. */
export type PartState<K extends Kind> = PartTypes[K]['state'];

/** What one part of each kind is called. */
export const NOUNS = {
  spheres: 'sphere',
  walls: 'wall',
  zones: 'zone',
  links: 'link',
} as const satisfies Record<Kind, string>;

export const FIELDS: Record<Kind, Fields> = {
  spheres: SPHERE_FIELDS,
  walls: WALL_FIELDS,
  zones: ZONE_FIELDS,
  links: LINK_FIELDS,
};

/** A record with a value for each kind. */
export function byKind<Value>(valueFor: (kind: Kind) => Value): Record<Kind, Value> {
  return Object.fromEntries(KINDS.map((kind) => [kind, valueFor(kind)])) as Record<Kind, Value>;
}

export function checkCount(list: Kind, count: number): void {
  if (count > LIMITS[list]) throw new CaromError(`${list} must number at most ${LIMITS[list]}, got ${count}`);
}

/** The scene without the values that a file leaves out. */
export function compactScene<Given extends Scene>(scene: Given): Given {
  const lists = KINDS.filter((kind) => scene[kind]).map((kind) => [
    kind,
    scene[kind]?.map((part) => compact(FIELDS[kind], part)),
  ]);
  return { ...compact(SETTINGS_FIELDS, scene), ...Object.fromEntries(lists) };
}
