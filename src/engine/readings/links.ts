import type { Link, LinkState } from '../../scene/types.ts';
import { linkAt, linksById, STIFF, TENSION } from '../links/links.ts';
import { heldStretch } from '../links/springs.ts';
import type { State } from '../state.ts';
import { NONE, radiusOf, VX, VY, X, Y } from '../store/store.ts';
import type { UnmetLink } from '../types.ts';
import { peek } from './spheres.ts';

const from = new Float64Array(4);
const to = new Float64Array(4);

/** Calls back with each link and its index in the table, which is NONE for one that was added since the last step. */
function forEachLink(state: State, visit: (link: Readonly<Link>, index: number, id: number) => void): void {
  const byId = linksById(state);
  const { table, isStale } = state.links;
  let rank = 0;
  byId.forEach((link, id) => {
    visit(link, isStale ? table.indexOf(id) : rank++, id);
  });
}

/** Metres by which a link is longer than its length. It leaves the ends' motions in `from` and `to`. */
function stretchOf(state: State, { a, b, x = 0, y = 0, length }: Readonly<Link>, index: number): number {
  const { store, links } = state;
  const { slots, endA, endB } = links.table;
  peek(state, links.isStale ? store.slotOf(a) : slots[endA[index]], from);
  if (b === undefined) {
    to[X] = x;
    to[Y] = y;
    to[VX] = to[VY] = 0;
  } else peek(state, links.isStale ? store.slotOf(b) : slots[endB[index]], to);
  return Math.sqrt((to[X] - from[X]) * (to[X] - from[X]) + (to[Y] - from[Y]) * (to[Y] - from[Y])) - length;
}

/** A spring's follows from how it stands now. The others' is what the solver last found, as is a stiff spring's. */
function tensionOf(state: State, link: Readonly<Link>, index: number): number {
  const { kinds, numbers } = state.links.table;
  if (link.kind !== 'spring' || (index !== NONE && kinds[index] === STIFF)) {
    const solved = index === NONE ? 0 : numbers[linkAt(index) + TENSION];
    return link.kind === 'string' ? Math.max(0, solved) : solved;
  }
  const stretch = stretchOf(state, link, index);
  const parting = (to[VX] - from[VX]) * (to[X] - from[X]) + (to[VY] - from[VY]) * (to[Y] - from[Y]);
  return link.stiffness * stretch + link.damping * (parting / (stretch + link.length) || 0);
}

export function readLinkState(state: State, id: number, link: Readonly<Link>): LinkState {
  return { id, ...link, tension: tensionOf(state, link, state.links.table.indexOf(id)) };
}

export function readLinks(state: State): LinkState[] {
  return Array.from(linksById(state), ([id, link]) => readLinkState(state, id, link));
}

export function tensionsOf(state: State, foreseen?: ReadonlyMap<number, number>): Float32Array {
  const tensions = new Float32Array(linksById(state).size);
  let rank = 0;
  forEachLink(state, (link, index, id) => {
    tensions[rank++] = foreseen?.get(id) ?? tensionOf(state, link, index);
  });
  return tensions;
}

/** A share of a link's length, or of its sphere's radius if that is more. No hit leaves a link so far off. */
const UNMET = 0.01;

export function findUnmetLink(state: State): UnmetLink | null {
  let worst = UNMET;
  let found: UnmetLink | null = null;
  forEachLink(state, (link, index, id) => {
    if (link.kind === 'spring') return;
    const stretch = stretchOf(state, link, index);
    const size = Math.max(link.length, radiusOf(state.store, state.store.slotOf(link.a)));
    const share = (link.kind === 'string' ? stretch : Math.abs(stretch)) / size;
    if (share <= worst) return;
    worst = share;
    found = { link: readLinkState(state, id, link), span: link.length + stretch };
  });
  return found;
}

export function springEnergy(state: State): number {
  let energy = 0;
  forEachLink(state, (link, index) => {
    if (link.kind !== 'spring') return;
    const stretch = heldStretch(
      state.links.table,
      index,
      stretchOf(state, link, index),
      state.edits.isPending,
    );
    energy += (link.stiffness * stretch * stretch) / 2;
  });
  return energy;
}
