import { followHit, markPosed, pose } from './bodies.ts';
import { Cluster } from './cluster.ts';
import { catchUp, reroute } from './paths.ts';
import { INVERSE_MASS, NONE, PATH_STRIDE, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';

/** A cluster number that is not in use. */
export function freshLabel(state: State): number {
  while (state.clusterByLabel.has(state.nextLabel)) state.nextLabel++;
  return state.nextLabel++;
}

function stop(cluster: Cluster): void {
  cluster.vx = cluster.vy = cluster.spin = 0;
  cluster.poseDue = Infinity;
}

function pinMembers(state: State, members: number[]): void {
  const { path } = state.spheres;
  for (const slot of members) {
    catchUp(state, slot);
    const at = slot * PATH_STRIDE;
    path[at + VX] = path[at + VY] = path[at + INVERSE_MASS] = 0;
    reroute(state, slot);
  }
}

/** Takes the rigid motion that has the members' momentum and angular momentum. */
function adoptMotion(state: State, cluster: Cluster): void {
  const { path, mass, localX, localY } = state.spheres;
  // Sums are taken from the first member, which keeps their precision far from the table's centre.
  const first = cluster.members[0] * PATH_STRIDE;
  const mean = (field: number): number =>
    path[first + field] +
    cluster.members.reduce(
      (sum, slot) => sum + mass[slot] * (path[slot * PATH_STRIDE + field] - path[first + field]),
      0,
    ) /
      cluster.mass;
  cluster.mass = cluster.members.reduce((sum, slot) => sum + mass[slot], 0);
  cluster.x = mean(X);
  cluster.y = mean(Y);
  cluster.vx = mean(VX);
  cluster.vy = mean(VY);
  let angularMomentum = 0;
  for (const slot of cluster.members) {
    const at = slot * PATH_STRIDE;
    const armX = path[at + X] - cluster.x;
    const armY = path[at + Y] - cluster.y;
    localX[slot] = armX;
    localY[slot] = armY;
    cluster.inertia += mass[slot] * (armX * armX + armY * armY);
    cluster.reach = Math.max(cluster.reach, Math.sqrt(armX * armX + armY * armY));
    angularMomentum +=
      mass[slot] * (armX * (path[at + VY] - cluster.vy) - armY * (path[at + VX] - cluster.vx));
  }
  cluster.spin = angularMomentum * cluster.inverseInertia;
}

/** Gives the members the body's velocity. Those that have it already, up to rounding, keep their digits. */
function shareMotion(state: State, cluster: Cluster): void {
  const { path, localX, localY } = state.spheres;
  const rounding =
    1e-11 * (Math.abs(cluster.vx) + Math.abs(cluster.vy) + Math.abs(cluster.spin) * cluster.reach);
  for (const slot of cluster.members) {
    const at = slot * PATH_STRIDE;
    const vx = cluster.vx - cluster.spin * localY[slot];
    const vy = cluster.vy + cluster.spin * localX[slot];
    if (Math.abs(path[at + VX] - vx) > rounding) path[at + VX] = vx;
    if (Math.abs(path[at + VY] - vy) > rounding) path[at + VY] = vy;
    reroute(state, slot);
  }
  markPosed(state, cluster);
}

/** Makes one body of lone spheres that are caught up. */
export function createCluster(state: State, members: number[], bonds: number[], label: number): Cluster {
  const { spheres, vacantClusters } = state;
  const cluster = new Cluster();
  cluster.index =
    vacantClusters.size > 0 ? vacantClusters.items[--vacantClusters.size] : state.clusters.length;
  cluster.label = label;
  cluster.members = members;
  cluster.bonds = bonds;
  cluster.clock = state.now;
  cluster.pinned = members.some((slot) => spheres.fixed[slot] === 1);
  state.clusters[cluster.index] = cluster;
  state.clusterByLabel.set(label, cluster.index);
  state.clustersRevision++;
  for (const slot of members) spheres.cluster[slot] = cluster.index;
  if (cluster.pinned) pinMembers(state, members);
  else {
    adoptMotion(state, cluster);
    shareMotion(state, cluster);
  }
  return cluster;
}

function discard(state: State, cluster: Cluster): void {
  state.clusters[cluster.index] = null;
  state.vacantClusters.push(cluster.index);
  state.clusterByLabel.delete(cluster.label);
  state.clustersRevision++;
}

/** Turns a cluster back into lone spheres, each with its exact position and velocity. */
export function dissolve(state: State, cluster: Cluster): void {
  const { spheres } = state;
  if (!cluster.pinned && cluster.posedAt !== state.now) pose(state, cluster);
  for (const slot of cluster.members) {
    catchUp(state, slot);
    spheres.cluster[slot] = NONE;
    spheres.path[slot * PATH_STRIDE + INVERSE_MASS] = spheres.fixed[slot] ? 0 : 1 / spheres.mass[slot];
    reroute(state, slot);
  }
  discard(state, cluster);
}

/** Adds a posed guest's mass and motion to its host's, conserving momentum and angular momentum. */
function combineMotion(state: State, host: Cluster, guest: Cluster): void {
  const { path, localX, localY } = state.spheres;
  for (const slot of guest.members) {
    const armX = path[slot * PATH_STRIDE + X] - host.x;
    const armY = path[slot * PATH_STRIDE + Y] - host.y;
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

function clusterAround(state: State, slot: number): Cluster {
  const index = state.spheres.cluster[slot];
  if (index !== NONE) return state.clusters[index] as Cluster;
  catchUp(state, slot);
  return createCluster(state, [slot], [], freshLabel(state));
}

/** Sticks two spheres together, with all that each is stuck to. The work follows the smaller of the two. */
export function bond(state: State, a: number, b: number): void {
  let host = clusterAround(state, a);
  let guest = clusterAround(state, b);
  if (guest.members.length > host.members.length) [host, guest] = [guest, host];
  if (!guest.pinned) pose(state, guest);
  if (host.pinned) pinMembers(state, guest.members);
  else if (guest.pinned) {
    pose(state, host);
    pinMembers(state, host.members);
    host.pinned = true;
    stop(host);
  } else {
    host.catchUp(state);
    combineMotion(state, host, guest);
  }
  const struck = state.spheres.cluster[a] === host.index ? a : b;
  for (const slot of guest.members) {
    state.spheres.cluster[slot] = host.index;
    host.members.push(slot);
  }
  for (const slot of guest.bonds) host.bonds.push(slot);
  host.bonds.push(a, b);
  discard(state, guest);
  if (host.pinned) return;
  if (4 * guest.members.length >= host.members.length) pose(state, host);
  else for (const slot of [struck, ...guest.members]) followHit(state, host, slot);
}
