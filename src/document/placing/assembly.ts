import { nextIds, readClusters } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { groupBy } from '../../scene/lists.ts';
import { fixedEndOf } from '../../scene/parts.ts';
import type { Link, LinkState, Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import { type Piece, piecesOf } from './room.ts';

/** A link that is off by less than this share of its sphere's radius is met. */
export const SLACK = 1e-3;

/** Spheres and clusters that hang together, and the links that join them. */
export interface Assembly {
  pieces: Piece[];
  links: LinkState[];
}

/** Whether a link limits where its spheres can be. */
function isTie({ kind }: Link): boolean {
  return kind !== 'spring';
}

/** Metres between a link's ends. */
export function spanOf(world: World, link: Link): number {
  return distance(world.get(link.a), link.b === undefined ? (fixedEndOf(link) as Vector) : world.get(link.b));
}

/** Whether a link's ends are so many metres apart. */
export function spans(world: World, link: Link, metres: number): boolean {
  return Math.abs(spanOf(world, link) - metres) <= SLACK * world.get(link.a).radius;
}

/** By id, the members of each clustered sphere's cluster. */
function clustersOf(world: World): Map<number, number[]> {
  const [ids, { labels }] = [world.ids(), readClusters(world)];
  const stuck = [...labels.keys()].filter((at) => labels[at] >= 0);
  const clusters = Array.from(groupBy(stuck, (at) => labels[at]).values(), (places) =>
    places.map((at) => ids[at]),
  );
  return new Map(clusters.flatMap((members) => members.map((id) => [id, members] as const)));
}

/** All that is joined to these spheres, by clusters and by the links that `joins` accepts. Null if no such link is. */
export function assemblyOf(world: World, ids: readonly number[], joins = isTie): Assembly | null {
  if (nextIds(world).links === 0) return null;
  const all = world.links().filter(joins);
  if (all.length === 0) return null;
  const byEnd = [groupBy(all, ({ a }) => a), groupBy(all, ({ b }) => b)];
  const clusters = clustersOf(world);
  const [reached, links, held] = [new Set(ids), new Set<LinkState>(), new Set<number>()];
  const seenClusters = new Set<number[] | undefined>();
  for (const id of reached) {
    const members = clusters.get(id);
    if (!seenClusters.has(members)) for (const member of members ?? []) reached.add(member);
    seenClusters.add(members);
    for (const link of byEnd.flatMap((linksAt) => linksAt.get(id) ?? [])) {
      links.add(link);
      held.add(id);
      reached.add(link.a).add(link.b ?? link.a);
    }
  }
  return links.size > 0 ? { pieces: piecesOf(world, [...held]), links: [...links] } : null;
}
