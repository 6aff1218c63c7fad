import {
  NOTHING_SELECTED,
  type Selection,
  selectionOf,
  sizeOf,
  without,
} from '../../document/parts/selection.ts';
import type { MixedField } from '../../document/readings/selection-watch.ts';
import { KINDS, type Kind, NOUNS, type PartState } from '../../scene/kinds.ts';
import type { Sphere } from '../../scene/types.ts';
import { formatAmount, roundUp } from '../text/format.ts';
import type { Core } from './core.ts';
import type { EditorState } from './state.ts';

/** By default, a burst scatters a cluster at this share of the table's longer side per second. */
const BURST_SPEED = 0.1;

/** The id of the part that is selected alone, if it is of this kind. */
export function selectedId({ selection }: Pick<EditorState, 'selection'>, kind: Kind): number | null {
  return sizeOf(selection) === 1 ? (selection[kind][0] ?? null) : null;
}

/** The part that is selected alone. Undefined until the worker has described it. */
export function selectedPart<K extends Kind>(state: EditorState, kind: K): PartState<K> | undefined {
  const part = state.status?.selected.first[kind];
  return part && part.id === selectedId(state, kind) ? part : undefined;
}

/** Selects one part alone, or nothing for an id of null. */
export function select(state: Core['state'], kind: Kind, id: number | null): void {
  if (id === null) selectNone(state);
  else if (id !== selectedId(state.current, kind)) state.update({ selection: selectionOf({ [kind]: [id] }) });
}

export function selectNone(state: Core['state']): void {
  state.update({ selection: NOTHING_SELECTED });
}

/** Whether several parts are selected. */
export function hasGroup({ selection }: EditorState): boolean {
  return sizeOf(selection) > 1;
}

/** The first of the selected spheres, and the fields in which the others differ from it. */
export function selectedSpheres(state: EditorState): { first: Sphere; mixed: MixedField[] } | undefined {
  const group = hasGroup(state) ? state.status?.selected : undefined;
  const first = group?.first.spheres ?? selectedPart(state, 'spheres');
  return first && { first, mixed: group?.mixed ?? [] };
}

export function differIn(key: MixedField, state: EditorState): boolean {
  return selectedSpheres(state)?.mixed.includes(key) === true;
}

/** Such as "3 spheres" and "1 wall". */
export function countsOf(selection: Selection): string[] {
  const kinds = KINDS.filter((kind) => selection[kind].length > 0);
  return kinds.map((kind) => formatAmount(selection[kind].length, NOUNS[kind]));
}

export function describeSelection(selection: Selection): string {
  return countsOf(selection).join(', ');
}

/** The joules that Burst would give; undefined unless the selected spheres are of one cluster. */
export function burstEnergy(state: EditorState): number | undefined {
  const { status } = state;
  if (!status?.selected.cluster || !selectedSpheres(state)) return undefined;
  const { width, height } = status.settings.table;
  const speed = BURST_SPEED * Math.max(width, height);
  return state.burstEnergy ?? roundUp((status.selected.cluster.mass * speed * speed) / 2);
}

/** Has the worker describe what is selected, and drops from it what a pocket, a rewind or an undo has taken. */
export function followSelection({ state, simulation }: Pick<Core, 'state' | 'simulation'>): void {
  let serial = 0;
  state.watch(['selection'], ({ selection }) =>
    simulation.notify({ type: 'select', selection, serial: ++serial }),
  );
  state.watch(['status'], ({ status, selection }) => {
    if (status?.selected.serial === serial && status.selected.gone)
      state.update({ selection: without(selection, status.selected.gone) });
  });
}
