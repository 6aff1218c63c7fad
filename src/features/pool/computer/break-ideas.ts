import type { World } from '../../../engine/world.ts';
import { headSpotOn } from '../../../presets/pool-table.ts';
import { mix, type Random } from '../../../presets/random.ts';
import { type Vector, ZERO } from '../../../scene/vector.ts';
import { type Idea, nearestFirst, roomAt } from './idea.ts';
import type { Layout } from './layout.ts';
import { bearing } from './sight.ts';
import { topSpeedOn } from './speeds.ts';

/** Each place for the break is this share of the way further back. Only the first few are tried, as a rule. */
const KITCHEN_STRIDE = 0.05;

/** Places behind the head string, from just behind it to the head rail. */
function* breakingPlaces(world: World, layout: Layout, random: Random): Generator<Vector> {
  const { table, cue } = layout;
  const headString = headSpotOn(table.width);
  for (let share = 0; share < 1; share += KITCHEN_STRIDE) {
    const x = mix(headString - cue.radius, -table.width / 2, share);
    const place = roomAt(world, layout, { x, y: random.within(table.height / 4) });
    if (place && place.x <= headString) yield place;
  }
}

/** Full power at the front of the rack. */
export function breakIdeas(world: World, layout: Layout, random: Random): Idea[] {
  const { table, cue, targets, game } = layout;
  const places = game.inHand ? [...breakingPlaces(world, layout, random)] : [undefined];
  return places.map((place) => {
    const [apex = ZERO] = nearestFirst(targets, place ?? cue);
    return { stroke: { place, angle: bearing(place ?? cue, apex), speed: topSpeedOn(table) }, chance: 1 };
  });
}
