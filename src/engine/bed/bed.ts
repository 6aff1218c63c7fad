import type { ContactWorld } from '../contacts/contacts.ts';
import type { PocketedBodies } from '../impacts/exits.ts';
import { IntList, ZERO } from '../store/arrays.ts';
import { BED, PLAIN_SUB_STEP } from '../tuning.ts';
/** What a bed carries over from one sub-step to the next. Its pairs are in the list of contacts. */
export class Bed {
  /** Grains that it takes to make one. Tests lower it. */
  fewest: number = BED.fewest;
  /** The spheres, and the pistons that they bear on, in order of slot. Empty while there is no bed. */
  members = new IntList();
  /** Whether the members and their pairs have to be found anew before the bed can be stepped. */
  isStale = false;
  /** m/s of the fastest member when the bed was last stepped, and the longest sub-step that its pairs allow for. */
  topSpeed = ZERO;
  horizon = ZERO;
  /** Metres of relative travel that the pairs allow for, beyond what one sub-step needs. */
  leeway = ZERO;
  /** Metres that a member may travel along x or y without meeting a wall that is not among its pairs. */
  farthest = ZERO;

  /** Whether no member is inelastic or rough. */
  isLossless = false;
  /** Kilograms of all members. */
  mass = ZERO;
  /** How many times stiffer it has to be than a bed whose members' masses are all alike. */
  massSpread = ZERO;
  /** Metres from the lowest member to the highest. */
  height = ZERO;
  /** A factor on the number of small steps, which rises while overlap is common. */
  effort = 1;
}

export interface BedWorld extends ContactWorld, PocketedBodies {
  readonly bed: Bed;
}

/** Seconds. A bed's sub-step is longer than the forces call for, since it takes small steps within it. */
export function bedSubStep(world: BedWorld): number {
  return Math.min(BED.subStepFactor * world.clock.naturalSubStep, PLAIN_SUB_STEP);
}
