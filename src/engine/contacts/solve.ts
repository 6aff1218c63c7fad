import { breakCaughtClusters } from './breaking.ts';
import type { ContactWorld } from './contacts.ts';
import { undoOverlap } from './overlap.ts';
import { earnSupport, judgePile, reviewSupport } from './review.ts';
import { addRows, hasForces, remeasureContacts } from './rows.ts';
import { solveVelocities } from './velocities.ts';

/**
 * Stops the approach in every lasting contact after the opening kick, and reviews which spheres have support.
 */
export function openContacts(world: ContactWorld, wasEdited: boolean): void {
  remeasureContacts(world, wasEdited);
  addRows(world, wasEdited);
  solveVelocities(world, true);
  judgePile(world);
  earnSupport(world);
  reviewSupport(world);
}

/**
 * The same after the closing kick. In a large pile that is in violent motion, it is left to the next opening,
 * which halves the work. Its spheres then read half a sub-step of gravity too fast, which is little beside
 * that motion.
 */
export function closeContacts(world: ContactWorld): void {
  remeasureContacts(world, false);
  addRows(world, false);
  if (!hasForces(world)) return;
  if (world.contacts.isChurning) world.contacts.owedKick = world.clock.subStep / 2;
  else solveVelocities(world, false);
}

/** Instead of `closeContacts`, after a sub-step that stopped early. */
export function suspendContacts(world: ContactWorld): void {
  remeasureContacts(world, true);
  addRows(world, false);
}

/** Call after either. It moves apart what overlaps, and breaks the clusters that stand in the way of that. */
export function partContacts(world: ContactWorld): void {
  undoOverlap(world);
  breakCaughtClusters(world);
}
