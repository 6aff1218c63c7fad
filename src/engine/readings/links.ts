import type { Link, LinkState } from '../../scene/types.ts';
import { type LinkedBodies, linkAt, linksById, TENSION, TOP_RATE } from '../links/links.ts';
import { NONE, VX, VY, X, Y } from '../store/store.ts';
import { LINK } from '../tuning.ts';
import { peek } from './spheres.ts';

const from = new Float64Array(4);
const to = new Float64Array(4);

/** Metres by which a link is longer than its length. It leaves the ends' motions in `from` and `to`. */
function stretchOf(bodies: LinkedBodies, { a, b, x = 0, y = 0, length }: Readonly<Link>): number {
  peek(bodies, bodies.store.slotOf(a), from);
  if (b === undefined) to.set([x, y, 0, 0]);
  else peek(bodies, bodies.store.slotOf(b), to);
  return Math.sqrt((to[X] - from[X]) * (to[X] - from[X]) + (to[Y] - from[Y]) * (to[Y] - from[Y])) - length;
}

/** A spring's follows from how it stands now. The others' is what the solver last found, as is a stiff spring's. */
function tensionOf(bodies: LinkedBodies, id: number, link: Readonly<Link>): number {
  const { table, isStale } = bodies.links;
  const index = table.indexOf(id);
  const solved = index === NONE ? 0 : table.numbers[linkAt(index) + TENSION];
  if (link.kind !== 'spring') return link.kind === 'string' ? Math.max(0, solved) : solved;
  if (!isStale && table.numbers[linkAt(index) + TOP_RATE] * bodies.clock.subStep > LINK.stiffest)
    return solved;
  const stretch = stretchOf(bodies, link);
  const parting = (to[VX] - from[VX]) * (to[X] - from[X]) + (to[VY] - from[VY]) * (to[Y] - from[Y]);
  return link.stiffness * stretch + link.damping * (parting / (stretch + link.length) || 0);
}

export function readLinkState(bodies: LinkedBodies, id: number, link: Readonly<Link>): LinkState {
  return { id, ...link, tension: tensionOf(bodies, id, link) };
}

export function readLinks(bodies: LinkedBodies): LinkState[] {
  return Array.from(linksById(bodies), ([id, link]) => readLinkState(bodies, id, link));
}

export function tensionsOf(bodies: LinkedBodies): Float32Array {
  return Float32Array.from(linksById(bodies), ([id, link]) => tensionOf(bodies, id, link));
}

export function springEnergy(bodies: LinkedBodies): number {
  let energy = 0;
  for (const link of linksById(bodies).values()) {
    const stretch = link.kind === 'spring' ? stretchOf(bodies, link) : 0;
    energy += (link.stiffness * stretch * stretch) / 2;
  }
  return energy;
}
