import type { Cluster } from '../clusters/cluster.ts';
import { type Bodies, movingClusterOf } from '../clusters/clusters.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { Circle } from '../shapes/places.ts';
import { atLeast, IntList, ZERO } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import type { TableSettings } from '../store/settings.ts';
import { memberInertia } from '../store/spin.ts';
import {
  AWAKE,
  BEDDED,
  isObstacle,
  massOf,
  NONE,
  pathAt,
  radiusOf,
  type Store,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { RESTING } from '../store/support.ts';
import { SPEED_ROUNDING } from '../tuning.ts';
import { canRoll } from './rolling.ts';
import { halfStepOf, isLoneMover, isMover } from './tilt.ts';

// The cloth's friction. With hold, a lone sphere slides until it rolls, and only then feels rolling resistance.

/** A record, since handing a fraction to a function can allocate. */
class Lapse {
  /** Less than 0 takes the cloth's work back. */
  seconds = ZERO;
}

const lapse = new Lapse();
/** The velocity of a sphere's lowest point. Its radius is its length. */
const slip = new Circle();

/** The spheres whose spin the contact solver has slowed in this kick, in the cloth's stead. */
export const spinsSolved: IntList = new IntList();
let solvedSpins = new Float64Array(0);

/** m/s². Clusters do not roll, so on a cloth with hold they slide. */
function clusterFriction({ hasHold, slidingFriction, friction }: TableSettings): number {
  return hasHold ? slidingFriction : friction;
}

/** What the lapse leaves of a sphere's spin about the upright axis. */
function fadedSpin({ store, settings }: Bodies, slot: number, spin: number): number {
  return (
    Math.sign(spin) *
    Math.max(0, Math.abs(spin) - (settings.spinFriction * lapse.seconds) / radiusOf(store, slot))
  );
}

/** Fills `slip`, and says whether there is any but for rounding. */
function measureSlip(store: Store, slot: number): boolean {
  const vx = store.path[pathAt(slot) + VX];
  const vy = store.path[pathAt(slot) + VY];
  slip.x = vx - radiusOf(store, slot) * store.spinY[slot];
  slip.y = vy + radiusOf(store, slot) * store.spinX[slot];
  slip.radius = Math.sqrt(slip.x * slip.x + slip.y * slip.y);
  return slip.radius > SPEED_ROUNDING * (Math.abs(vx) + Math.abs(vy));
}

/** Has the cloth take a share of `slip` away, which changes the velocity and the turning together. */
function takeSlip(store: Store, slot: number, share: number): void {
  const inertia = store.inertia[slot];
  const part = share / (1 + inertia);
  store.path[pathAt(slot) + VX] -= part * inertia * slip.x;
  store.path[pathAt(slot) + VY] -= part * inertia * slip.y;
  store.spinX[slot] -= (part * slip.y) / radiusOf(store, slot);
  store.spinY[slot] += (part * slip.x) / radiusOf(store, slot);
}

/** m/s² at which the cloth takes a sphere's slip away. */
function slipRate({ store, settings }: Bodies, slot: number): number {
  return settings.slidingFriction * (1 + 1 / store.inertia[slot]);
}

/** Gives a sphere the turning with which it rolls. */
function roll(store: Store, slot: number): void {
  store.spinX[slot] = -store.path[pathAt(slot) + VY] / radiusOf(store, slot);
  store.spinY[slot] = store.path[pathAt(slot) + VX] / radiusOf(store, slot);
}

/** Lets the cloth slow a caught-up lone sphere for the lapse. */
function slowSphere(bodies: Bodies, slot: number): void {
  const { store, settings, clock } = bodies;
  const { path } = store;
  const at = pathAt(slot);
  let { seconds } = lapse;
  if (settings.hasHold && measureSlip(store, slot)) {
    const rate = slipRate(bodies, slot);
    // A slip that ends within a kick may be of any age, so taking it back could make energy.
    if (seconds < 0 && slip.radius <= (rate * clock.subStep) / 2) return;
    takeSlip(store, slot, Math.min(1, (rate * seconds) / slip.radius));
    if (slip.radius > rate * seconds) return;
    // The slip from the tilt's own kick was taken up as it arose, while the sphere rolled.
    seconds -= Math.max(0, slip.radius - settings.tilt * seconds) / rate;
  }
  const speed = Math.sqrt(path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
  const loss = settings.friction * seconds;
  const kept = speed > loss ? 1 - loss / speed : 0;
  // Adding 0 turns −0 into 0.
  path[at + VX] = path[at + VX] * kept + 0;
  path[at + VY] = path[at + VY] * kept + 0;
  if (settings.hasHold) roll(store, slot);
}

/** Slows each member as if it were alone, and takes the rigid motion with what momentum is left. */
function slowCluster(bodies: Bodies, cluster: Cluster): void {
  const { store } = bodies;
  const { path } = store;
  const { members } = cluster;
  const loss = clusterFriction(bodies.settings) * lapse.seconds;
  let momentumX = 0;
  let momentumY = 0;
  let angularMomentum = 0;
  bringToNow(bodies, members[0]);
  for (let i = 0; i < members.length; i++) {
    const at = pathAt(members[i]);
    const speed = Math.sqrt(path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
    const weight = speed > loss ? massOf(store, members[i]) * (1 - loss / speed) : 0;
    momentumX += weight * path[at + VX];
    momentumY += weight * path[at + VY];
    angularMomentum +=
      weight * ((path[at + X] - cluster.x) * path[at + VY] - (path[at + Y] - cluster.y) * path[at + VX]);
    angularMomentum += memberInertia(store, members[i]) * fadedSpin(bodies, members[i], cluster.spin);
  }
  cluster.vx = momentumX / cluster.mass;
  cluster.vy = momentumY / cluster.mass;
  cluster.spin = angularMomentum * cluster.inverseInertia;
  pose(bodies, cluster);
}

/** Half a sub-step of the cloth's friction. */
export function kickWithCloth(bodies: Bodies): void {
  lapse.seconds = bodies.clock.subStep / 2;
  const { spin } = bodies.store;
  const { items, size } = spinsSolved;
  solvedSpins = atLeast(solvedSpins, size);
  for (let index = 0; index < size; index++) solvedSpins[index] = spin[items[index]];
  slowAll(bodies, AWAKE);
  for (let index = 0; index < size; index++) spin[items[index]] = solvedSpins[index];
  spinsSolved.size = 0;
}

/** A bed has all of the sub-step's at its end. */
export function slowBed(bodies: Bodies): void {
  lapse.seconds = bodies.clock.elapsed;
  slowAll(bodies, BEDDED);
}

function slowAll(bodies: Bodies, activity: number): void {
  const { store, settings } = bodies;
  if (!settings.hasFriction) return;
  const { path, size } = store;
  for (let slot = store.firstSphere; slot < size; slot++) {
    if (store.activity[slot] !== activity || store.fixed[slot]) continue;
    if (store.hasSpin) store.spin[slot] = fadedSpin(bodies, slot, store.spin[slot]);
    const isStill = path[pathAt(slot) + VX] === 0 && path[pathAt(slot) + VY] === 0 && !settings.hasHold;
    if (isStill || store.cluster[slot] !== NONE) continue;
    catchUp(bodies, slot);
    slowSphere(bodies, slot);
  }
  const { list } = bodies.clusters;
  for (let index = 0; index < list.length; index++) {
    const cluster = list[index];
    if (cluster === null || cluster.pinned || store.activity[cluster.members[0]] !== activity) continue;
    if (cluster.vx !== 0 || cluster.vy !== 0 || cluster.spin !== 0) slowCluster(bodies, cluster);
  }
}

/**
 * Turns a body's speed on its chord, c, into its true speed v at the same place, or back. The body entered
 * the sub-step at c + f·h/2, and has since lost 2·f·s of its squared speed over the distance s. With m the
 * time since mid sub-step, that leaves
 *
 *     v² = (c − f·m)² + f²·(h²/4 − m²).
 *
 * A body with c < f·h/2 stops within the sub-step, and for it v falls to 0 in proportion to c. A cluster goes
 * by its members' root mean square speed, of which friction takes at least the share that is sliding rather
 * than turning. Its members' paths are left for the caller to bring along.
 */
function convertSpeed(bodies: Bodies, slot: number, to: 'true' | 'chord'): void {
  const { store, settings, clock } = bodies;
  const { path } = store;
  const at = pathAt(slot);
  const cluster = movingClusterOf(bodies, slot);
  const speed = Math.sqrt(
    cluster === null
      ? path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]
      : cluster.vx * cluster.vx +
          cluster.vy * cluster.vy +
          (cluster.inertia / cluster.mass) * cluster.spin * cluster.spin,
  );
  if (speed === 0) return;
  const friction = cluster === null ? settings.friction : clusterFriction(settings);
  const sliding = cluster === null ? 1 : Math.sqrt(cluster.vx * cluster.vx + cluster.vy * cluster.vy) / speed;
  const halfLoss = (sliding * friction * clock.subStep) / 2;
  const lost = Math.max(-halfLoss, Math.min(halfLoss, sliding * friction * clock.sinceMiddle));
  if (halfLoss === 0) return;
  const bulge = halfLoss * halfLoss - lost * lost;
  const trueAtStopping = Math.sqrt(2 * halfLoss * (halfLoss - lost));
  let factor: number;
  if (to === 'true') {
    const excess = speed - lost;
    factor = speed >= halfLoss ? Math.sqrt(excess * excess + bulge) / speed : trueAtStopping / halfLoss;
  } else if (speed < trueAtStopping) factor = halfLoss / trueAtStopping;
  else factor = (lost + Math.sqrt(Math.max(0, speed * speed - bulge))) / speed;

  if (cluster === null) {
    catchUp(bodies, slot);
    path[at + VX] *= factor;
    path[at + VY] *= factor;
  } else {
    cluster.catchUp(clock);
    cluster.vx *= factor;
    cluster.vy *= factor;
    cluster.spin *= factor;
  }
}

/** A rolling sphere takes only a part of the tilt's half step, since the rest goes into its turning. */
function rollWithTilt(bodies: Bodies, slot: number): void {
  const { store } = bodies;
  const { vx, vy } = halfStepOf(bodies, slot);
  slip.x = vx;
  slip.y = vy;
  takeSlip(store, slot, 1);
}

/**
 * Turns a body's motion on its chord into the true one of this instant, or back, as far as the cloth is concerned.
 * A cluster's members are left for the caller to bring along.
 */
export function convertMotion(bodies: Bodies, slot: number, to: 'true' | 'chord'): void {
  const { store, clock } = bodies;
  if (isObstacle(store, slot)) return;
  lapse.seconds = to === 'true' ? clock.sinceMiddle : -clock.sinceMiddle;
  if (store.hasSpin) store.spin[slot] = fadedSpin(bodies, slot, store.spin[slot]);
  if (!canRoll(bodies, slot)) {
    convertSpeed(bodies, slot, to);
    return;
  }
  catchUp(bodies, slot);
  if (measureSlip(store, slot)) {
    if (to === 'true' || slip.radius > slipRate(bodies, slot) * lapse.seconds) {
      slowSphere(bodies, slot);
      return;
    }
    // Its chord will roll, so it has to get there by the rule that will bring it back, or each hit would add energy.
    takeSlip(store, slot, 1);
  }
  convertSpeed(bodies, slot, to);
  roll(store, slot);
  if (to === 'true' && store.support[slot] < RESTING) rollWithTilt(bodies, slot);
}

/** Ends a sub-step early, with every body in its true motion. */
export function takeTrueMotion(bodies: Bodies): void {
  const { store } = bodies;
  if (!bodies.settings.hasFriction) return;
  for (let slot = store.firstSphere; slot < store.size; slot++) {
    if (isLoneMover(store, slot)) convertMotion(bodies, slot, 'true');
  }
  for (const cluster of bodies.clusters.list) {
    if (!isMover(store, cluster)) continue;
    convertMotion(bodies, cluster.members[0], 'true');
    pose(bodies, cluster);
  }
}
