import type { Link, LinkState } from '../../scene/types.ts';
import { linkAt, linksById, STIFF, TENSION } from '../links/links.ts';
import { heldStretch } from '../links/springs.ts';
import type { State } from '../state.ts';
import { NONE, VX, VY, X, Y } from '../store/store.ts';
import { peek } from './spheres.ts';

const from = new Float64Array(4);
const to = new Float64Array(4);

/** Metres by which a link is longer than its length. It leaves the ends' motions in `from` and `to`. */
function stretchOf(state: State, { a, b, x = 0, y = 0, length }: Readonly<Link>): number {
  peek(state, state.store.slotOf(a), from);
  if (b === undefined) to.set([x, y, 0, 0]);
  else peek(state, state.store.slotOf(b), to);
  return Math.sqrt((to[X] - from[X]) * (to[X] - from[X]) + (to[Y] - from[Y]) * (to[Y] - from[Y])) - length;
}

/** A spring's follows from how it stands now. The others' is what the solver last found, as is a stiff spring's. */
function tensionOf(state: State, id: number, link: Readonly<Link>): number {
  const { table } = state.links;
  const index = table.indexOf(id);
  if (link.kind !== 'spring' || table.kinds[index] === STIFF) {
    const solved = index === NONE ? 0 : table.numbers[linkAt(index) + TENSION];
    return link.kind === 'string' ? Math.max(0, solved) : solved;
  }
  const stretch = stretchOf(state, link);
  const parting = (to[VX] - from[VX]) * (to[X] - from[X]) + (to[VY] - from[VY]) * (to[Y] - from[Y]);
  return link.stiffness * stretch + link.damping * (parting / (stretch + link.length) || 0);
}

export function readLinkState(state: State, id: number, link: Readonly<Link>): LinkState {
  return { id, ...link, tension: tensionOf(state, id, link) };
}

export function readLinks(state: State): LinkState[] {
  return Array.from(linksById(state), ([id, link]) => readLinkState(state, id, link));
}

export function tensionsOf(state: State): Float32Array {
  return Float32Array.from(linksById(state), ([id, link]) => tensionOf(state, id, link));
}

export function springEnergy(state: State): number {
  const { table } = state.links;
  let energy = 0;
  for (const [id, link] of linksById(state)) {
    if (link.kind !== 'spring') continue;
    const stretch = heldStretch(table, table.indexOf(id), stretchOf(state, link), state.edits.isPending);
    energy += (link.stiffness * stretch * stretch) / 2;
  }
  return energy;
}
