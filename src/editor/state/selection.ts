import {
  byKind,
  KINDS,
  type Kind,
  type MixedField,
  type Selection,
  SUBJECTS,
  sizeOf,
  without,
} from '../../document/commands/selection.ts';
import type { Sphere, SphereState, WallState, ZoneState } from '../../scene/types.ts';
import { formatAmount, roundUp } from '../text/format.ts';
import type { Core } from './core.ts';
import type { EditorState } from './state.ts';

/** A burst left to itself scatters the members at about this many of the table's longer sides a second. */
const BURST_SPEED = 0.1;

const SINGLE_KEYS = { spheres: 'selectedId', walls: 'selectedWallId', zones: 'selectedZoneId' } as const;

/** Undefined until the worker has described it, here and below. */
export function selectedSphere({ status, selectedId }: EditorState): SphereState | undefined {
  return status?.inspected?.id === selectedId ? status.inspected : undefined;
}

export function selectedWall({ status, selectedWallId }: EditorState): WallState | undefined {
  return status?.inspectedWall?.id === selectedWallId ? status.inspectedWall : undefined;
}

export function selectedZone({ status, selectedZoneId }: EditorState): ZoneState | undefined {
  return status?.inspectedZone?.id === selectedZoneId ? status.inspectedZone : undefined;
}

/** Whether several things are selected. */
export function hasGroup({ selection }: EditorState): boolean {
  return sizeOf(selection) > 1;
}

/** The first of the selected spheres, and the fields in which the others differ from it. */
export function selectedSpheres(state: EditorState): { first: Sphere; mixed: MixedField[] } | undefined {
  const group = hasGroup(state) ? state.status?.group : undefined;
  const first = group?.first ?? selectedSphere(state);
  return first && { first, mixed: group?.mixed ?? [] };
}

export function differIn(key: MixedField, state: EditorState): boolean {
  return selectedSpheres(state)?.mixed.includes(key) === true;
}

/** Such as "3 spheres, 1 wall". */
export function describeSelection(selection: Selection): string {
  return KINDS.filter((kind) => selection[kind].length > 0)
    .map((kind) => formatAmount(selection[kind].length, SUBJECTS[kind]))
    .join(', ');
}

/** The joules that Burst would give; undefined unless the selected spheres are of one cluster. */
export function burstEnergy(state: EditorState): number | undefined {
  const { status } = state;
  if (!status?.inspectedCluster || !selectedSpheres(state)) return undefined;
  const { width, height } = status.settings.table;
  const speed = BURST_SPEED * Math.max(width, height);
  return state.burstEnergy ?? roundUp((status.inspectedCluster.mass * speed * speed) / 2);
}

function aloneIn(selection: Selection, kind: Kind): number | null {
  return sizeOf(selection) === 1 ? (selection[kind][0] ?? null) : null;
}

/** What the state means to select, now that `selection` or one of the single ids has changed from `before`. */
function meant(state: EditorState, before: Selection): Selection {
  if (state.selection !== before) return state.selection;
  const changed = KINDS.filter((kind) => state[SINGLE_KEYS[kind]] !== aloneIn(before, kind));
  if (changed.length === 0) return before;
  const chosen = changed.find((kind) => state[SINGLE_KEYS[kind]] !== null);
  return byKind((kind) => (kind === chosen ? [state[SINGLE_KEYS[kind]] as number] : []));
}

/** Has the worker describe what is selected, and drops from it what a pocket, a rewind or an undo has taken. */
export function followSelection({ state, simulation }: Pick<Core, 'state' | 'simulation'>): void {
  let known = state.current.selection;
  let serial = 0;
  state.watch(['selection', ...Object.values(SINGLE_KEYS)], (current) => {
    const selection = meant(current, known);
    if (selection === known) return;
    known = selection;
    serial++;
    const [id, wallId, zoneId] = KINDS.map((kind) => aloneIn(selection, kind));
    const group = sizeOf(selection) > 1 ? { selection, serial } : undefined;
    simulation.notify({ type: 'inspect', id, wallId, zoneId, group });
    state.update({ selection, selectedId: id, selectedWallId: wallId, selectedZoneId: zoneId });
  });
  state.watch(['status'], ({ status, selection, selectedId, selectedWallId, selectedZoneId }) => {
    if (!status) return;
    const { asked, group } = status;
    if (asked.sphere === selectedId && !status.inspected) state.update({ selectedId: null });
    if (asked.wall === selectedWallId && !status.inspectedWall) state.update({ selectedWallId: null });
    if (asked.zone === selectedZoneId && !status.inspectedZone) state.update({ selectedZoneId: null });
    if (group?.serial === serial && group.gone) state.update({ selection: without(selection, group.gone) });
  });
}
