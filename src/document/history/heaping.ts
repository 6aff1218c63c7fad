import { readSettings, roomOn } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { Random } from '../../presets/random.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import type { SphereInput, Vector } from '../../scene/types.ts';
import { PITCH, placesUnder } from '../commands/brush.ts';

/**
 * A spray that is held while time runs adds many spheres on one spot. In the set-up none of them has rolled
 * away, so those without room go on the spray's honeycomb around the rest, on their side of any wall. One search serves them all, where
 * the nearest room for each would take seconds to find. They all have one radius.
 */
export function heapedUp(world: World, spheres: SphereInput[]): SphereInput[] {
  const [{ radius = DEFAULT_SPHERE.radius }] = spheres;
  const room = roomOn(world, radius, []);
  const takeIfFree = ({ x, y }: Vector): boolean => {
    const isFree = room.isFree({ x, y, radius });
    if (isFree) room.take({ x, y, radius });
    return isFree;
  };
  const heap = spheres.map((sphere) => ({ ...sphere }));
  const blocked = heap.filter((sphere) => !takeIfFree(sphere));
  const meanOf = (axis: keyof Vector): number =>
    heap.reduce((sum, sphere) => sum + sphere[axis], 0) / heap.length;
  const mean = { x: meanOf('x'), y: meanOf('y') };
  const offset = ({ x, y }: Vector): number => Math.hypot(x - mean.x, y - mean.y);
  // The mean itself may lie in a wall.
  const middle = spheres.reduce((nearest, sphere) => (offset(sphere) < offset(nearest) ? sphere : nearest));
  const { width, height } = readSettings(world).table;
  const random = new Random(world.count);
  for (let inner = 0; blocked.length > 0 && inner < width + height; ) {
    const outer = Math.max(1.5 * inner, 4 * PITCH * radius);
    const ring = placesUnder({ from: middle, to: middle, radius: outer + radius }, radius, random)
      .map((place) => ({ place, distance: Math.hypot(place.x - middle.x, place.y - middle.y) }))
      .filter(({ distance }) => distance >= inner)
      .sort((first, second) => first.distance - second.distance);
    for (const { place } of ring) {
      if (blocked.length === 0 || !room.isFree({ ...place, radius })) continue;
      if (room.isInSight(middle, place, 0.75 * radius) && takeIfFree(place))
        Object.assign(blocked.pop() as SphereInput, place);
    }
    inner = outer;
  }
  return heap;
}
