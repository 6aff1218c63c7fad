import { Point } from '../shapes/places.ts';
import type { State } from '../state.ts';
import { radiusOf, X, Y } from '../store/store.ts';
import { TOUCHING } from '../tuning.ts';
import type { Touching } from '../types.ts';
import { peek } from './spheres.ts';

const motion = new Float64Array(4);
const centre = new Point();

/** What a sphere touches or overlaps now. It goes by places alone, since the list of contacts is stale after an edit. */
export function readTouching(state: State, slot: number): Touching {
  const { store, obstacles } = state;
  const radius = radiusOf(store, slot);
  const touching: Touching = { spheres: [], walls: [] };
  peek(state, slot, motion);
  centre.x = motion[X];
  centre.y = motion[Y];
  for (let other = store.firstSphere; other < store.size; other++) {
    if (other === slot || store.removed[other]) continue;
    peek(state, other, motion);
    const dx = motion[X] - centre.x;
    const dy = motion[Y] - centre.y;
    const reach = radius + radiusOf(store, other) + TOUCHING * Math.min(radius, radiusOf(store, other));
    if (dx * dx + dy * dy <= reach * reach) touching.spheres.push(store.id[other]);
  }
  touching.spheres.sort((one, other) => one - other);
  for (const [id, { wall, slots }] of state.walls.byId) {
    if (!wall.open && obstacles[slots[0]].distanceTo(state, slots[0], centre) <= (1 + TOUCHING) * radius)
      touching.walls.push(id);
  }
  return touching;
}
