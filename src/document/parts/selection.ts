import { byKind, KINDS, type Kind } from '../../scene/kinds.ts';

/** Parts by kind and id, each list rising. A selection is never changed, only replaced. */
export type Selection = Readonly<Record<Kind, readonly number[]>>;

export const NOTHING_SELECTED: Selection = byKind(() => []);

/** The ids may come in any order, and with repeats. */
export function selectionOf(ids: Partial<Record<Kind, Iterable<number>>>): Selection {
  return byKind((kind) => [...new Set(ids[kind])].sort((first, second) => first - second));
}

export function sizeOf(selection: Selection): number {
  return KINDS.reduce((size, kind) => size + selection[kind].length, 0);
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
