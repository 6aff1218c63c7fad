import type { Link } from '../../scene/types.ts';
import type { Bodies } from '../clusters/clusters.ts';
import { NONE } from '../store/store.ts';

/** A world's links. */
export class Links {
  /** In order of id. They name their spheres by id. Read it through `linksById`. */
  byId = new Map<number, Readonly<Link>>();
  nextId = 0;
  /** Rises with every edit. */
  revision = 0;
  /** Whether spheres have gone since `dropOrphans`. */
  mayHaveOrphans = false;
  isStale = false;
}

export interface LinkedBodies extends Bodies {
  readonly links: Links;
}

/** Takes away the links of the spheres that have gone. It waits until it is needed, so that many go in one pass. */
export function dropOrphans({ links, store }: LinkedBodies): void {
  if (!links.mayHaveOrphans) return;
  links.mayHaveOrphans = false;
  for (const [id, { a, b = a }] of links.byId) {
    if (store.slotOf(a) !== NONE && store.slotOf(b) !== NONE) continue;
    links.byId.delete(id);
    links.revision++;
    links.isStale = true;
  }
}

export function linksById(bodies: LinkedBodies): ReadonlyMap<number, Readonly<Link>> {
  dropOrphans(bodies);
  return bodies.links.byId;
}
