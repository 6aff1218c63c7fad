import { movingClusterOf, pose } from './bodies.ts';
import { findNearby, refileRerouted } from './grid.ts';
import { TOUCHING } from './laws.ts';
import { catchUp, isMovable, reroute } from './paths.ts';
import { PATH_STRIDE, VX, VY } from './spheres.ts';
import type { State } from './state.ts';
import { JAMMED, raiseSupport, supportOf } from './support.ts';

// The last resort that makes every sub-step end. A body that is out of events stands still until the
// sub-step is over, and so does whatever runs into it; then the contact solver takes their approach.
// Nothing passes through anything, and no energy or momentum is made.

export function isParked(state: State, slotOrRail: number): boolean {
  if (slotOrRail < 0 || state.parked.length === 0) return false;
  return movingClusterOf(state, slotOrRail)?.parked ?? state.spheres.parked[slotOrRail] === 1;
}

export function park(state: State, slotOrRail: number): void {
  if (!isMovable(state, slotOrRail) || isParked(state, slotOrRail)) return;
  const slot = slotOrRail;
  const { path } = state.spheres;
  const at = slot * PATH_STRIDE;
  const cluster = movingClusterOf(state, slot);
  // It keeps its true velocity of this instant, and falls no further.
  const fall = state.sinceMiddle;
  state.parked.push({
    slot,
    vx: (cluster?.vx ?? path[at + VX]) + state.gravityX * fall,
    vy: (cluster?.vy ?? path[at + VY]) + state.gravityY * fall,
    spin: cluster?.spin ?? 0,
  });
  state.totals.approximations++;
  if (cluster === null) {
    catchUp(state, slot);
    state.spheres.parked[slot] = 1;
    path[at + VX] = path[at + VY] = 0;
    reroute(state, slot);
  } else {
    cluster.catchUp(state);
    cluster.parked = true;
    cluster.vx = cluster.vy = cluster.spin = 0;
    pose(state, cluster);
  }
}

/** Jams all that a jammed sphere touches, directly or not, so that the solver sees the whole blockage. */
function spreadJam(state: State): void {
  const { nearby } = state;
  const jammed = state.parked.flatMap(({ slot }) => movingClusterOf(state, slot)?.members ?? [slot]);
  refileRerouted(state);
  for (const slot of jammed) raiseSupport(state, slot, JAMMED);
  for (const slot of jammed) {
    findNearby(state, slot, TOUCHING);
    for (const other of nearby.items.subarray(0, nearby.size)) {
      if (supportOf(state, other) === JAMMED) continue;
      for (const member of movingClusterOf(state, other)?.members ?? [other]) {
        raiseSupport(state, member, JAMMED);
        jammed.push(member);
      }
    }
  }
  state.solver.hasJam = true;
}

export function unparkAll(state: State): void {
  if (state.parked.length === 0) return;
  for (const { slot, vx, vy, spin } of state.parked) {
    const cluster = movingClusterOf(state, slot);
    if (cluster === null) {
      catchUp(state, slot);
      state.spheres.parked[slot] = 0;
      state.spheres.path[slot * PATH_STRIDE + VX] = vx;
      state.spheres.path[slot * PATH_STRIDE + VY] = vy;
      reroute(state, slot);
    } else {
      cluster.catchUp(state);
      Object.assign(cluster, { parked: false, vx, vy, spin });
      pose(state, cluster);
    }
  }
  spreadJam(state);
  state.parked = [];
}
