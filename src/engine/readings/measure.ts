import { totalsOf } from '../../scene/totals.ts';
import { spinOf } from '../clusters/clusters.ts';
import type { State } from '../state.ts';
import { momentOfInertia, spinEnergy } from '../store/spin.ts';
import { isObstacle, massOf, VX, VY, X, Y } from '../store/store.ts';
import type { Measurement } from '../types.ts';
import { springEnergy } from './links.ts';
import { peek } from './spheres.ts';

const motion = new Float64Array(4);

/** Sums go in order of id, so that their last digits do not depend on where the spheres are stored. */
export function measure(state: State): Measurement {
  const { store, settings, totals } = state;
  let totalMass = 0;
  let momentX = 0;
  let momentY = 0;
  let momentumX = 0;
  let momentumY = 0;
  let angularMomentum = 0;
  let kineticEnergy = 0;
  let turning = 0;
  const { pistons } = state.walls;
  for (let rank = store.firstSphere; rank < store.size + pistons.length; rank++) {
    const slot = rank < store.size ? store.byId[rank] : pistons[rank - store.size];
    if (rank < store.size && store.fixed[slot]) continue;
    peek(state, slot, motion);
    const mass = massOf(store, slot);
    totalMass += mass;
    momentX += mass * motion[X];
    momentY += mass * motion[Y];
    momentumX += mass * motion[VX];
    momentumY += mass * motion[VY];
    angularMomentum += mass * (motion[X] * motion[VY] - motion[Y] * motion[VX]);
    kineticEnergy += (mass * (motion[VX] * motion[VX] + motion[VY] * motion[VY])) / 2;
    if (!store.hasSpin || isObstacle(store, slot)) continue;
    const spin = spinOf(state, slot);
    angularMomentum += momentOfInertia(store, slot) * spin;
    turning += spinEnergy(store, settings, slot, spin);
  }
  return {
    kineticEnergy: kineticEnergy + turning,
    spinEnergy: turning,
    potentialEnergy: 0 - (settings.gravityX * momentX + settings.gravityY * momentY),
    springEnergy: springEnergy(state),
    momentum: { x: momentumX, y: momentumY },
    angularMomentum,
    centerOfMass: totalMass > 0 ? { x: momentX / totalMass, y: momentY / totalMass } : { x: 0, y: 0 },
    ...totalsOf(totals),
  };
}
