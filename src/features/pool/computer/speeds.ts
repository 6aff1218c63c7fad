// How hard to hit, on any cloth. Speeds are in m/s.

import { hardestShot } from '../../../document/commands/motion.ts';
import type { Table } from '../../../scene/types.ts';

/** The softest shot, as a share of the hardest. It is what a cloth with no friction gets. */
const SOFTEST = 0.08;
/** The share of its speed that a solid ball has left once it rolls. */
export const ROLLING_SHARE = 5 / 7;

/** The steady slowing, in m/s², that would stop a struck ball where its slide and its roll together do. */
function brakingOf({ friction, slidingFriction }: Table): number {
  if (slidingFriction === 0) return friction;
  return 1 / ((1 - ROLLING_SHARE ** 2) / slidingFriction + ROLLING_SHARE ** 2 / friction);
}

export function topSpeedOn(table: Table): number {
  return hardestShot(Math.max(table.width, table.height), brakingOf(table));
}

/** The speed that carries a ball so many metres, times `pace`, within what an arm can do. */
export function speedToCover(table: Table, metres: number, pace = 1): number {
  const top = topSpeedOn(table);
  return Math.min(top, pace * Math.max(SOFTEST * top, Math.sqrt(2 * brakingOf(table) * metres)));
}
