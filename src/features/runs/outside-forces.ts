import type { Outsider } from '../../document/history/kept-run.ts';
import type { Measurement } from '../../engine/types.ts';
import type { Settings, Vector } from '../../scene/types.ts';

/** A change smaller than this share of the momenta is rounding. */
const ROUNDING = 1e-9;

/** The totals that account for momentum, and the sign with which each adds to the spheres'. */
const BOOKS = [
  ['railMomentum', -1, 'rails or walls'],
  ['tiltMomentum', 1, 'the tilt'],
  ['pocketMomentum', -1, 'spheres that left'],
  ['sourceMomentum', 1, 'sources'],
  ['thermostatMomentum', 1, 'the thermostat'],
  ['handMomentum', 1, 'the hand'],
] as const;

export interface Circumstances {
  settings: Settings;
  /** About the sum of the sizes of all the momenta. */
  scale: number;
  pegs: 'none' | 'untouched' | 'hit';
}

/** What has changed the total momentum between two measurements. Nothing, if it is as it was. */
export function outsidersBetween(
  before: Measurement,
  after: Measurement,
  { settings, scale, pegs }: Circumstances,
): Outsider[] {
  const counts = ({ x, y }: Vector): boolean => Math.hypot(x, y) > ROUNDING * scale;
  const change = (name: 'momentum' | (typeof BOOKS)[number][0]): Vector => ({
    x: after[name].x - before[name].x,
    y: after[name].y - before[name].y,
  });
  const unbooked = change('momentum');
  if (!counts(unbooked)) return [];
  const struck: Outsider[] = [];
  if (after.railCollisions > before.railCollisions) struck.push('rails');
  if (after.wallCollisions > before.wallCollisions) struck.push('walls');
  const booked = BOOKS.flatMap(([name, sign, outsider]): Outsider[] => {
    const part = change(name);
    unbooked.x -= sign * part.x;
    unbooked.y -= sign * part.y;
    if (!counts(part)) return [];
    return name === 'railMomentum' && struck.length > 0 ? struck : [outsider];
  });
  if (!counts(unbooked)) return booked;
  const others: Outsider[] = [];
  if (settings.table.friction > 0) others.push('friction');
  if (settings.rules === 'classic' && after.collisions > before.collisions) others.push('the classic rules');
  // A sphere may lean on a peg without a hit.
  if (pegs === 'hit' || (pegs === 'untouched' && others.length === 0)) others.unshift('pegs');
  return [...booked, ...others];
}
