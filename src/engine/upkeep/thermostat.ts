import { LIMITS } from '../../scene/limits.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { wakeAll } from '../contacts/sleep.ts';
import type { State } from '../state.ts';
import { ZERO } from '../store/arrays.ts';
import { BELL_WIDTH, bell } from '../store/chance.ts';
import { catchUp } from '../store/paths.ts';
import { isMovable, massOf, NONE, pathAt, VX, VY } from '../store/store.ts';
import { BATH } from '../tuning.ts';

// The thermostat is a heat bath: a Langevin step of drag and random kicks, as strong as the energy that has to be
// given or taken, and then a scaling that makes the mean exact. Scaling alone would feed whatever is fastest.

/** Sums over the free spheres. The thermostat goes by the motion of their centres. */
class Tally {
  count = 0;
  /** Degrees of freedom: two for a lone sphere, and three for a cluster that can move. */
  freedoms = 0;
  mass = ZERO;
  energy = ZERO;
  /** What the rough members of clusters have in their own turning, which a stir changes too. */
  memberSpinEnergy = ZERO;
  momentumX = ZERO;
  momentumY = ZERO;
  /** The largest component of any velocity. */
  fastest = ZERO;

  take(state: State): void {
    const { store, clusters } = state;
    const { path, size } = store;
    this.count = this.freedoms = this.mass = this.energy = this.momentumX = this.momentumY = this.fastest = 0;
    for (let slot = store.firstSphere; slot < size; slot++) {
      if (store.fixed[slot]) continue;
      if (store.cluster[slot] === NONE) this.freedoms += 2;
      else bringToNow(state, slot);
      const vx = path[pathAt(slot) + VX];
      const vy = path[pathAt(slot) + VY];
      const mass = massOf(store, slot);
      this.count++;
      this.mass += mass;
      this.energy += (mass * (vx * vx + vy * vy)) / 2;
      this.momentumX += mass * vx;
      this.momentumY += mass * vy;
      this.fastest = Math.max(this.fastest, Math.abs(vx), Math.abs(vy));
    }
    this.memberSpinEnergy = 0;
    for (let index = 0; index < clusters.list.length; index++) {
      const cluster = clusters.list[index];
      if (cluster === null || cluster.pinned) continue;
      this.freedoms += 3;
      this.memberSpinEnergy += (cluster.ownInertia * cluster.spin * cluster.spin) / 2;
    }
  }
}

/** A change to every body's motion. */
class Stir {
  /** The factor on each velocity. */
  kept = ZERO;
  /** √J. Over the root of a body's mass, the velocity that it gains for each unit of `bell`. */
  kick = ZERO;
}

const before = new Tally();
const after = new Tally();
const stir = new Stir();

/** A body's kicks go by its id and the bath's turn, so they do not depend on where it is stored. */
function stirAll(state: State): void {
  const { store, clusters } = state;
  const { path, size } = store;
  const { kept, kick } = stir;
  const salt = 3 * state.bathTurns;
  for (let slot = store.firstSphere; slot < size; slot++) {
    if (!isMovable(store, slot) || store.cluster[slot] !== NONE) continue;
    const at = pathAt(slot);
    catchUp(state, slot);
    // Adding 0 turns −0 into 0.
    path[at + VX] = kept * path[at + VX] + 0;
    path[at + VY] = kept * path[at + VY] + 0;
    if (kick === 0) continue;
    const speed = kick / Math.sqrt(massOf(store, slot));
    path[at + VX] += speed * bell(store.id[slot], salt);
    path[at + VY] += speed * bell(store.id[slot], salt + 1);
  }
  for (let index = 0; index < clusters.list.length; index++) {
    const cluster = clusters.list[index];
    if (cluster === null || cluster.pinned) continue;
    const id = store.id[cluster.members[0]];
    const speed = kick / Math.sqrt(cluster.mass);
    cluster.vx = kept * cluster.vx + speed * bell(id, salt);
    cluster.vy = kept * cluster.vy + speed * bell(id, salt + 1);
    cluster.spin = kept * cluster.spin + kick * Math.sqrt(cluster.inverseInertia) * bell(id, salt + 2);
    pose(state, cluster);
  }
}

/** Gives the free spheres the thermostat's mean kinetic energy. */
export function holdTemperature(state: State): void {
  const { settings, totals } = state;
  if (!settings.hasThermostat) return;
  before.take(state);
  if (state.clusters.count > 0) state.openWindow = 0;
  const wanted = before.count * settings.thermostat;
  const lack = wanted - before.energy;
  // The most work that the tilt can do in a sub-step. Without it, spheres could slide along a rail unstirred.
  const tiltWork = settings.tilt * state.clock.subStep * Math.sqrt(2 * before.mass * wanted);
  const flow = Math.abs(lack) + tiltWork;
  if (before.freedoms === 0 || flow <= BATH.tolerance * wanted) return;
  state.openWindow = 0;
  if (wanted > 0) wakeAll(state);

  const kicked = Math.min(Math.max(lack, 0) + BATH.exchange * flow, wanted);
  stir.kept = kicked < wanted ? Math.sqrt((wanted - kicked) / before.energy) : 0;
  stir.kick = Math.sqrt((2 * kicked) / before.freedoms) / BELL_WIDTH;
  state.bathTurns++;
  stirAll(state);
  after.take(state);

  stir.kept = after.energy > 0 ? Math.min(Math.sqrt(wanted / after.energy), LIMITS.speed / after.fastest) : 0;
  stir.kick = 0;
  stirAll(state);
  totals.thermostatEnergy +=
    (after.energy + after.memberSpinEnergy) * stir.kept * stir.kept -
    (before.energy + before.memberSpinEnergy);
  totals.thermostatMomentum.add(
    stir.kept * after.momentumX - before.momentumX,
    stir.kept * after.momentumY - before.momentumY,
  );
}
