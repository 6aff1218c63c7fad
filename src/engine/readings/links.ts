import type { Link, LinkState } from '../../scene/types.ts';
import { type LinkedBodies, linksById } from '../links/links.ts';

export function readLinkState(_bodies: LinkedBodies, id: number, link: Readonly<Link>): LinkState {
  return { id, ...link, tension: 0 };
}

export function readLinks(bodies: LinkedBodies): LinkState[] {
  return Array.from(linksById(bodies), ([id, link]) => readLinkState(bodies, id, link));
}

export function tensionsOf(bodies: LinkedBodies): Float32Array {
  return new Float32Array(linksById(bodies).size);
}

export function springEnergy(_bodies: LinkedBodies): number {
  return 0;
}
