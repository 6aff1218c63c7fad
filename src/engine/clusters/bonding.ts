import { catchUp } from '../store/paths.ts';
import { memberInertia } from '../store/spin.ts';
import { CLOCK, INVERSE_MASS, massOf, NONE, PATH_STRIDE, pathAt, VX, VY, X, Y } from '../store/store.ts';
import { SAME_VELOCITY } from '../tuning.ts';
import type { Cluster } from './cluster.ts';
import { type Bodies, clusterOf, spinOf } from './clusters.ts';
import { bringToNow, followCluster, markPosed, pose, writePose } from './motion.ts';

function stop(cluster: Cluster): void {
  cluster.vx = cluster.vy = cluster.spin = 0;
  cluster.poseDue = Infinity;
}

function pinMembers(bodies: Bodies, members: number[]): void {
  const { path } = bodies.store;
  for (const slot of members) {
    catchUp(bodies, slot);
    const at = pathAt(slot);
    path[at + VX] = path[at + VY] = path[at + INVERSE_MASS] = 0;
  }
}

/**
 * Takes its shape from its caught-up members, and the rigid motion with their momentum and angular momentum.
 */
export function adoptMotion(bodies: Bodies, cluster: Cluster): void {
  const { store } = bodies;
  const { path, localX, localY } = store;
  Object.assign(cluster, {
    clock: bodies.clock.now,
    cos: 1,
    sin: 0,
    localX: 0,
    localY: 0,
    inertia: 0,
    ownInertia: 0,
    reach: 0,
  });
  // Sums are taken from the heaviest member, which keeps their precision at any place and ratio of masses.
  const first =
    PATH_STRIDE *
    cluster.members.reduce((most, slot) => (massOf(store, slot) > massOf(store, most) ? slot : most));
  const mean = (field: number): number =>
    path[first + field] +
    cluster.members.reduce(
      (sum, slot) => sum + massOf(store, slot) * (path[pathAt(slot) + field] - path[first + field]),
      0,
    ) /
      cluster.mass;
  cluster.mass = cluster.members.reduce((sum, slot) => sum + massOf(store, slot), 0);
  cluster.x = mean(X);
  cluster.y = mean(Y);
  cluster.vx = mean(VX);
  cluster.vy = mean(VY);
  let angularMomentum = 0;
  for (const slot of cluster.members) {
    const at = pathAt(slot);
    const armX = path[at + X] - cluster.x;
    const armY = path[at + Y] - cluster.y;
    localX[slot] = armX;
    localY[slot] = armY;
    const ownInertia = memberInertia(store, slot);
    cluster.ownInertia += ownInertia;
    cluster.inertia += massOf(store, slot) * (armX * armX + armY * armY) + ownInertia;
    if (ownInertia > 0) angularMomentum += ownInertia * store.spin[slot];
    cluster.reach = Math.max(cluster.reach, Math.sqrt(armX * armX + armY * armY));
    angularMomentum +=
      massOf(store, slot) * (armX * (path[at + VY] - cluster.vy) - armY * (path[at + VX] - cluster.vx));
  }
  cluster.spin = angularMomentum * cluster.inverseInertia;
  shareMotion(bodies, cluster);
}

/** Gives the members the body's velocity. Those that have it already, up to rounding, keep their digits. */
function shareMotion(bodies: Bodies, cluster: Cluster): void {
  const { path, localX, localY } = bodies.store;
  const rounding =
    SAME_VELOCITY * (Math.abs(cluster.vx) + Math.abs(cluster.vy) + Math.abs(cluster.spin) * cluster.reach);
  for (const slot of cluster.members) {
    const at = pathAt(slot);
    const vx = cluster.vx - cluster.spin * localY[slot];
    const vy = cluster.vy + cluster.spin * localX[slot];
    if (Math.abs(path[at + VX] - vx) > rounding) path[at + VX] = vx;
    if (Math.abs(path[at + VY] - vy) > rounding) path[at + VY] = vy;
  }
  markPosed(bodies, cluster);
}

/** Makes one body of lone spheres that are caught up. Clusters do not roll, so the members stop rolling. */
export function createCluster(bodies: Bodies, members: number[], bonds: number[], label: number): Cluster {
  const { store } = bodies;
  const cluster = bodies.clusters.add(label);
  cluster.members = members;
  cluster.bonds = bonds;
  cluster.pinned = members.some((slot) => store.fixed[slot] === 1);
  for (const slot of members) {
    store.cluster[slot] = cluster.index;
    if (store.hasSpin) store.spinX[slot] = store.spinY[slot] = 0;
  }
  if (cluster.pinned) pinMembers(bodies, members);
  else adoptMotion(bodies, cluster);
  return cluster;
}

/** Turns a cluster back into lone spheres, each with its exact position, velocity and spin. */
export function dissolve(bodies: Bodies, cluster: Cluster): void {
  const { store } = bodies;
  bringToNow(bodies, cluster.members[0]);
  for (const slot of cluster.members) {
    catchUp(bodies, slot);
    if (store.hasSpin) store.spin[slot] = spinOf(bodies, slot);
    store.cluster[slot] = NONE;
    store.path[pathAt(slot) + INVERSE_MASS] = store.fixed[slot] ? 0 : 1 / massOf(store, slot);
  }
  bodies.clusters.delete(cluster);
}

/** Adds a posed guest's mass and motion to its host's, conserving momentum and angular momentum. */
function combineMotion(bodies: Bodies, host: Cluster, guest: Cluster): void {
  const { path, localX, localY } = bodies.store;
  for (const slot of guest.members) {
    const armX = path[pathAt(slot) + X] - host.x;
    const armY = path[pathAt(slot) + Y] - host.y;
    localX[slot] = host.localX + host.cos * armX + host.sin * armY;
    localY[slot] = host.localY - host.sin * armX + host.cos * armY;
  }
  const mass = host.mass + guest.mass;
  const guestShare = guest.mass / mass;
  const reducedMass = host.mass * guestShare;
  const dx = guest.x - host.x;
  const dy = guest.y - host.y;
  const dvx = guest.vx - host.vx;
  const dvy = guest.vy - host.vy;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const angularMomentum =
    host.inertia * host.spin + guest.inertia * guest.spin + reducedMass * (dx * dvy - dy * dvx);
  host.inertia += guest.inertia + reducedMass * (dx * dx + dy * dy);
  host.ownInertia += guest.ownInertia;
  host.spin = angularMomentum * host.inverseInertia;
  host.reach = Math.max(host.reach + guestShare * distance, guest.reach + (1 - guestShare) * distance);
  host.vx = (host.mass * host.vx + guest.mass * guest.vx) / mass;
  host.vy = (host.mass * host.vy + guest.mass * guest.vy) / mass;
  host.mass = mass;
  host.x += guestShare * dx;
  host.y += guestShare * dy;
  host.localX += guestShare * (host.cos * dx + host.sin * dy);
  host.localY += guestShare * (host.cos * dy - host.sin * dx);
  // The centre of mass has moved, and with it the point whose velocity the last pose recorded.
  host.posedVx -= host.posedSpin * guestShare * dy;
  host.posedVy += host.posedSpin * guestShare * dx;
}

/**
 * Turns one member of a moving cluster into a lone sphere, in constant time. The rest keep their velocities, and stay
 * one body until `splitShrunk` has looked at their bonds.
 */
export function shed(bodies: Bodies, cluster: Cluster, slot: number): void {
  const { store, clock } = bodies;
  const { members } = cluster;
  const at = pathAt(slot);
  cluster.catchUp(clock);
  writePose(store, cluster, slot, store.path, at);
  store.path[at + CLOCK] = clock.now;
  if (store.hasSpin) store.spin[slot] = spinOf(bodies, slot);
  store.cluster[slot] = NONE;
  members[members.indexOf(slot)] = members[members.length - 1];
  members.pop();
  cluster.firstMoved = Math.min(cluster.firstMoved, members.length);
  cluster.hasShrunk = true;

  const share = massOf(store, slot) / (cluster.mass - massOf(store, slot));
  const armX = store.path[at + X] - cluster.x;
  const armY = store.path[at + Y] - cluster.y;
  const square = armX * armX + armY * armY;
  cluster.inertia -= memberInertia(store, slot) + share * cluster.mass * square;
  cluster.ownInertia -= memberInertia(store, slot);
  cluster.mass -= massOf(store, slot);
  cluster.reach += share * Math.sqrt(square);
  cluster.x -= share * armX;
  cluster.y -= share * armY;
  cluster.localX -= share * (store.localX[slot] - cluster.localX);
  cluster.localY -= share * (store.localY[slot] - cluster.localY);
  cluster.vx += cluster.spin * share * armY;
  cluster.vy -= cluster.spin * share * armX;
  cluster.posedVx += cluster.posedSpin * share * armY;
  cluster.posedVy -= cluster.posedSpin * share * armX;
}

function clusterAround(bodies: Bodies, slot: number): Cluster {
  const cluster = clusterOf(bodies, slot);
  if (cluster !== null) return cluster;
  catchUp(bodies, slot);
  return createCluster(bodies, [slot], [], bodies.clusters.freshLabel());
}

/** Sticks two spheres together, with all that each is stuck to. The work follows the smaller of the two. */
export function bond(bodies: Bodies, a: number, b: number): void {
  let host = clusterAround(bodies, a);
  let guest = clusterAround(bodies, b);
  if (host === guest) {
    host.bonds.push(a, b);
    bodies.clusters.revision++;
    return;
  }
  if (guest.members.length > host.members.length) [host, guest] = [guest, host];
  if (!guest.pinned) pose(bodies, guest);
  if (host.pinned) pinMembers(bodies, guest.members);
  else if (guest.pinned) {
    pose(bodies, host);
    pinMembers(bodies, host.members);
    host.pinned = true;
    stop(host);
  } else {
    host.catchUp(bodies.clock);
    combineMotion(bodies, host, guest);
  }
  const struck = bodies.store.cluster[a] === host.index ? a : b;
  host.firstMoved = Math.min(host.firstMoved, host.members.length);
  for (const slot of guest.members) {
    bodies.store.cluster[slot] = host.index;
    host.members.push(slot);
  }
  for (const slot of guest.bonds) host.bonds.push(slot);
  host.bonds.push(a, b);
  host.hasShrunk ||= guest.hasShrunk;
  bodies.clusters.delete(guest);
  if (host.pinned) return;
  if (4 * guest.members.length >= host.members.length) pose(bodies, host);
  else for (const slot of [struck, ...guest.members]) followCluster(bodies, host, slot);
}
