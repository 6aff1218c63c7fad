import { roundUp } from '../../editor/text/format.ts';
import type { Status } from '../../runtime/protocol/messages.ts';

/** The softest shot, as a share of the hardest. */
export const SOFTEST = 0.01;
/** The hardest shot covers the table this many times in a second of play, or a little more. */
const LENGTHS_PER_SECOND = 2.5;
/** In radii. On a table that is longer than this, a shot is an affair of the spheres nearby. */
const LONGEST_RANGE = 200;

/** The speed at full power, in m/s. `playbackSpeed` is the scene's own, so that slow motion changes nothing. */
export function usualTopSpeed({ settings, census }: Status, playbackSpeed = 1): number {
  const { table, gravity } = settings;
  const range = Math.min(Math.max(table.width, table.height), LONGEST_RANGE * census.typical.radius);
  const braking = table.friction + Math.hypot(gravity.x, gravity.y);
  // Against friction and tilt, the hardest shot has the energy to cover that range twice.
  return roundUp(Math.max((LENGTHS_PER_SECOND * range) / playbackSpeed, Math.sqrt(4 * braking * range)));
}

/** For a power from 0 to 1. Soft shots get more of the pull than hard ones, since they need more care. */
export function speedAt(power: number, topSpeed: number): number {
  return Number((topSpeed * (SOFTEST + (1 - SOFTEST) * power ** 2)).toPrecision(3));
}

export function powerAt(speed: number, topSpeed: number): number {
  return Math.sqrt(Math.min(1, Math.max(0, speed / topSpeed - SOFTEST) / (1 - SOFTEST)));
}
