import type { SphereState } from '../../scene/types.ts';

/** Spheres, walls and zones by id, each list rising. It is never changed, only replaced. */
export interface Selection {
  readonly spheres: readonly number[];
  readonly walls: readonly number[];
  readonly zones: readonly number[];
}

export const KINDS = ['spheres', 'walls', 'zones'] as const;
export type Kind = (typeof KINDS)[number];

export const SUBJECTS = { spheres: 'sphere', walls: 'wall', zones: 'zone' } as const;

export const NOTHING_SELECTED: Selection = { spheres: [], walls: [], zones: [] };

export const SHARED_FIELDS = [
  'mode',
  'mass',
  'radius',
  'restitution',
  'vx',
  'vy',
  'fixed',
  'color',
  'label',
  'cluster',
] as const;
export type SharedField = (typeof SHARED_FIELDS)[number];
/** What spheres may differ in. */
export type MixedField = SharedField | 'speed' | 'angle';

/** What the worker says of a selection of several things. */
export interface GroupSummary {
  /** That of the notice which named them. */
  serial: number;
  /** Those that are not on the table; null if all are. */
  gone: Selection | null;
  /** The first of the spheres, which stands for the others in all fields but `mixed`. Null if there are none. */
  first: SphereState | null;
  mixed: MixedField[];
}

/** A selection made kind by kind. */
export function byKind(idsOf: (kind: Kind) => readonly number[]): Selection {
  return { spheres: idsOf('spheres'), walls: idsOf('walls'), zones: idsOf('zones') };
}

/** From ids in any order, with or without repeats. */
export function selectionOf(ids: Partial<Record<Kind, Iterable<number>>>): Selection {
  return byKind((kind) => [...new Set(ids[kind])].sort((first, second) => first - second));
}

export function sizeOf({ spheres, walls, zones }: Selection): number {
  return spheres.length + walls.length + zones.length;
}

export function joined(first: Selection, second: Selection): Selection {
  return selectionOf(byKind((kind) => first[kind].concat(second[kind])));
}

export function without(selection: Selection, others: Selection): Selection {
  return byKind((kind) => {
    const unwanted = new Set(others[kind]);
    return selection[kind].filter((id) => !unwanted.has(id));
  });
}
