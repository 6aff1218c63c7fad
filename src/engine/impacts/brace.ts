import { type HeldBodies, isHeld } from '../forces/hands.ts';
import { pistonAt } from '../shapes/piston.ts';
import { effectiveMass } from '../solver/impulses.ts';
import type { Hold } from '../store/hold.ts';
import { INVERSE_MASS, isMovable, isObstacle, massOf, NONE, pathAt, VX, VY } from '../store/store.ts';
import { VectorSum } from '../store/totals.ts';
import type { Hit } from './hit.ts';
import type { BoundedBodies } from './work-bound.ts';

// A held piston or lone sphere does not recoil when it is struck, for as long as the hand can bear the blows. If it
// did, the hand would brake each recoil, and so drain the heat from a gas.

export interface BracedBodies extends HeldBodies, BoundedBodies {}

/** N·s on the hand. */
const load = new VectorSum();

function holdOn(bodies: HeldBodies, slot: number): Hold | undefined {
  const piston = pistonAt(bodies, slot);
  if (piston !== null) return piston.isHeld ? piston.hand : undefined;
  if (bodies.store.cluster[slot] !== NONE) return undefined;
  return bodies.hands.find((hand) => hand.slot === slot)?.hold;
}

/** Adds to `load` an impulse on a held body. A piston's track takes what is across it. */
function addLoad(bodies: HeldBodies, slot: number, x: number, y: number): void {
  const piston = pistonAt(bodies, slot);
  if (piston === null) load.add(x, y);
  else {
    const along = x * piston.axisX + y * piston.axisY;
    load.add(along * piston.axisX, along * piston.axisY);
  }
}

/** Whether a free sphere strikes the body. One that does the striking has only its own mass behind the blow. */
function isStruck(bodies: HeldBodies, slot: number, hit: Hit): boolean {
  const { store } = bodies;
  if (hit.a !== slot && hit.b !== slot) return false;
  const other = hit.a + hit.b - slot;
  if (isObstacle(store, other) || !isMovable(store, other) || isHeld(bodies, other)) return false;
  const along = store.path[pathAt(slot) + VX] * hit.normalX + store.path[pathAt(slot) + VY] * hit.normalY;
  return (hit.a === slot ? along : -along) < hit.approach / 2;
}

/**
 * If the hits all strike one held body, and its hand can bear them, makes that body immovable until `unbrace`.
 * Returns its slot, or NONE.
 */
export function brace(bodies: BracedBodies, hits: readonly Hit[], count: number): number {
  const slot = isHeld(bodies, hits[0].b) ? hits[0].b : hits[0].a;
  const hold = holdOn(bodies, slot);
  if (hold === undefined || !isMovable(bodies.store, slot)) return NONE;
  load.x = hold.strainX;
  load.y = hold.strainY;
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    if (!isStruck(bodies, slot, hit)) return NONE;
    const most =
      (hit.b === slot ? 2 : -2) * hit.approach * effectiveMass(bodies, hit.a + hit.b - slot, NONE, hit);
    addLoad(bodies, slot, most * hit.normalX, most * hit.normalY);
  }
  if (load.x * load.x + load.y * load.y > hold.strength * hold.strength) return NONE;
  bodies.store.path[pathAt(slot) + INVERSE_MASS] = 0;
  return slot;
}

/** Frees the body again, and charges its hand with the hits. A hand on a piston is in the books. */
export function unbrace(bodies: BracedBodies, slot: number, hits: readonly Hit[], count: number): void {
  const { store, totals } = bodies;
  const hold = holdOn(bodies, slot) as Hold;
  const at = pathAt(slot);
  store.path[at + INVERSE_MASS] = 1 / massOf(store, slot);
  load.x = load.y = 0;
  for (let index = 0; index < count; index++) {
    const { impulse, normalX, normalY, frictionX, frictionY, b } = hits[index];
    const side = b === slot ? 1 : -1;
    addLoad(bodies, slot, side * (impulse * normalX + frictionX), side * (impulse * normalY + frictionY));
  }
  hold.strainX += load.x;
  hold.strainY += load.y;
  if (!isObstacle(store, slot)) return;
  totals.handEnergy -= load.x * store.path[at + VX] + load.y * store.path[at + VY];
  totals.handMomentum.add(-load.x, -load.y);
  totals.railMomentum.add(-load.x, -load.y);
}
