import { type Complete, field, nested } from './field.ts';
import type { Vector } from './vector.ts';

const SUM = field({ type: 'number', default: 0 });
const SIZE = field({ type: 'number', default: 0, isSize: true });
const TALLY = field({ type: 'number', default: 0, isSize: true, whole: true });
const MOMENTUM = nested<Vector, 'defaulted'>({ x: SUM, y: SUM });

export const TOTAL_FIELDS = {
  /** Hits between spheres. */
  collisions: TALLY,
  railCollisions: TALLY,
  wallCollisions: TALLY,
  /** Hits that became lasting contacts to end a collapse or a jam, members that a cluster gave up, and links that were not followed exactly. */
  approximations: TALLY,
  /** The summed size of the impulses on rails, in N·s. */
  railImpulse: SIZE,
  /** The energy that hits on rails and walls have taken, in joules. */
  railEnergy: SUM,
  /** The part of `railEnergy` that heated walls have taken; negative where they have given more. */
  heatEnergy: SUM,
  /** What has left through pockets and open sides. */
  pocketEnergy: SUM,
  /** What sources have brought. */
  sourceEnergy: SUM,
  /** What the thermostat has added; negative where it has taken more. */
  thermostatEnergy: SUM,
  /** What hands on pistons have added. */
  handEnergy: SUM,
  /** What motors have added. */
  motorEnergy: SUM,
  /** What links have taken and do not hold: by damping, in jerks, and as the error of their steps. */
  linkEnergy: SUM,
  /** The momentum that rails and walls have taken, with the tracks and stops of pistons and the fixed ends of links. */
  railMomentum: MOMENTUM,
  pocketMomentum: MOMENTUM,
  sourceMomentum: MOMENTUM,
  thermostatMomentum: MOMENTUM,
  handMomentum: MOMENTUM,
  /** The momentum that the tilt has given: the weight of all that is free, summed over time. */
  tiltMomentum: MOMENTUM,
};

/** What a run has counted so far, as `measure()` gives it. Energy is kinetic and potential together. */
export interface Totals extends Complete<typeof TOTAL_FIELDS> {}

export type TotalsInput = { [Name in keyof Totals]?: Partial<Totals[Name]> };

type MomentumName = keyof Totals & `${string}Momentum`;

const NAMES = Object.keys(TOTAL_FIELDS) as (keyof Totals)[];
const isMomentum = (name: keyof Totals): name is MomentumName => TOTAL_FIELDS[name] === MOMENTUM;
export const MOMENTA: readonly MomentumName[] = NAMES.filter(isMomentum);

/** A total as a finite number, so that a scene opens again even after classic rules have made it overflow. */
export function storable(value = 0, least = -Number.MAX_VALUE): number {
  return Math.min(Math.max(value || 0, least), Number.MAX_VALUE);
}

/** The running totals of a scene or of a measurement, with zero for each that is left out. */
export function totalsOf(source: TotalsInput = {}): Totals {
  const totalOf = (name: keyof Totals): number | Vector =>
    isMomentum(name)
      ? { x: storable(source[name]?.x), y: storable(source[name]?.y) }
      : storable(source[name], TOTAL_FIELDS[name] === SIZE ? 0 : undefined);
  return Object.fromEntries(NAMES.map((name) => [name, totalOf(name)])) as unknown as Totals;
}
