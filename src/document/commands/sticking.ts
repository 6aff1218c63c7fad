import { setSpheres } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { SphereState } from '../../scene/types.ts';
import { bringLinksAlong, fitLinksWithin } from '../placing/linked.ts';
import { bond, idsOf, piecesOf, withClusters } from '../placing/room.ts';
import { makeRoom } from './part-commands.ts';

/** Draws the spheres together, and makes one cluster of them. */
export interface Stick {
  type: 'stick';
  ids: readonly number[];
}

/** Drawing spheres together takes the square of their number. Of more, only those that touch are stuck. */
const MOST_DRAWN_TOGETHER = 1000;

/**
 * Moves each sphere in turn, the nearest first, until it touches one that has settled. Pegs stay, or else the first
 * does.
 */
function drawTogether(spheres: SphereState[]): void {
  const pegs = spheres.filter(({ fixed }) => fixed);
  const settled = pegs.length > 0 ? pegs : spheres.slice(0, 1);
  const waiting = spheres
    .filter((sphere) => !settled.includes(sphere))
    .map((sphere) => ({ sphere, nearest: sphere, gap: Number.POSITIVE_INFINITY }));
  const settle = (other: SphereState): void => {
    for (const entry of waiting) {
      const { x, y, radius } = entry.sphere;
      const gap = Math.hypot(other.x - x, other.y - y) - radius - other.radius;
      if (gap < entry.gap) Object.assign(entry, { nearest: other, gap });
    }
  };
  settled.forEach(settle);
  while (waiting.length > 0) {
    const next = waiting.reduce((best, entry) => (entry.gap < best.gap ? entry : best));
    waiting.splice(waiting.indexOf(next), 1);
    const { sphere, nearest, gap } = next;
    // A sphere goes no farther than its least gap, so it runs into none that has settled.
    const share = gap > 0 ? gap / (gap + sphere.radius + nearest.radius) : 0;
    sphere.x += share * (nearest.x - sphere.x);
    sphere.y += share * (nearest.y - sphere.y);
    settle(sphere);
  }
}

export function stick(world: World, { ids }: Stick): void {
  const spheres = withClusters(world, ids);
  const members = idsOf(spheres);
  setSpheres(world, members, { cluster: null });
  if (spheres.length <= MOST_DRAWN_TOGETHER) {
    drawTogether(spheres);
    for (const { id, x, y } of spheres) world.set(id, { x, y });
  }
  bond(world, members);
  fitLinksWithin(world, members);
  makeRoom(world, piecesOf(world, members));
  bringLinksAlong(world, members);
}
