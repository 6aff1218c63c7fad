import type { Cluster } from '../clusters/cluster.ts';
import { movingClusterOf, spinOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { readEnds } from '../links/ends.ts';
import { hasLinks } from '../links/links.ts';
import { addFittingRows, measureMisfit, reviewFitting } from '../links/misfit.ts';
import { spheresOnPiston } from '../search/near-piston.ts';
import { displace, shareClearOfWalls } from '../shapes/clearance.ts';
import { smallerRadius } from '../shapes/pairs.ts';
import { type Piston, slidingPistonAt } from '../shapes/piston.ts';
import { Point } from '../shapes/places.ts';
import { RAILS } from '../shapes/rail.ts';
import { Touch } from '../shapes/shape.ts';
import { ALONG_X, ALONG_Y, FREEDOMS, TURNING } from '../solver/bodies.ts';
import { ALLOWED, rowAt, SOFTNESS } from '../solver/rows.ts';
import { solver, Tolerances } from '../solver/solver.ts';
import { atLeast } from '../store/arrays.ts';
import { catchUp, presentX, presentY } from '../store/paths.ts';
import { spinEnergy } from '../store/spin.ts';
import {
  ASLEEP,
  BEDDED,
  isMovable,
  isObstacle,
  massOf,
  NONE,
  pathAt,
  RADIUS,
  radiusOf,
  VX,
  VY,
  X,
  Y,
} from '../store/store.ts';
import { PLACED, RESTING, raiseSupport } from '../store/support.ts';
import {
  ACROSS_WALL,
  BED,
  CAUGHT,
  CONTACT_REACH,
  DEEPEST_SHOVE,
  LARGEST_TURN,
  LINK,
  LOADED_SLOP,
  LONGEST_SHOVE,
  PARTING,
  SAFE_SHOVE,
  SAME_SPOT,
  SLIGHT,
  SLOP,
  STRAINED,
} from '../tuning.ts';
import type { ContactWorld } from './contacts.ts';
import { CONTACT_FORCE, CONTACT_GAP, contactAt } from './contacts.ts';
import { measureContact } from './velocities.ts';

// Undoes overlap, and the misfit of links, by moving bodies. That adds no velocity: their rows are solved for displacements.

const touch = new Touch();
const tolerances = new Tolerances();
const move = new Point();
/** By island: the share of its displacements that it is safe to carry out. */
let shares = new Float64Array(8);

/** The overlap that a contact may keep, as a share of the smaller radius. */
export function slopOf({ store, settings, contacts: { list } }: ContactWorld, contact: number): number {
  if (store.activity[list.a[contact]] === BEDDED) return BED.slop;
  if (isObstacle(store, list.b[contact])) return 0;
  // Were an overlap undone each time that its load comes off, a heap would be pumped up by its own trembling.
  const isLying = settings.tilt > 0 && store.support[list.a[contact]] >= RESTING;
  return isLying || list.numbers[contactAt(contact) + CONTACT_FORCE] > 0 ? LOADED_SLOP : SLOP;
}

/** Whether the overlap is under tilt, and not so deep that only an edit can have made it. */
function isSlight({ settings, contacts }: ContactWorld): boolean {
  return settings.tilt > 0 && contacts.worstOverlap < BED.slop;
}

/** Finds the worst overlap, and returns the most by which any is past its slop. */
function measureOverlap(world: ContactWorld): number {
  const { contacts, store } = world;
  const { a, numbers, size } = contacts.list;
  let leastGap = 0;
  let excess = 0;
  let floorInBed = 0;
  const { activity } = store;
  for (let contact = 0; contact < size; contact++) {
    const at = contactAt(contact) + CONTACT_GAP;
    // Most contacts of a bed overlap by less than its slop.
    if (numbers[at] >= (activity[a[contact]] === BEDDED ? floorInBed : -SLOP)) continue;
    if (activity[a[contact]] === ASLEEP) continue;
    leastGap = Math.min(leastGap, numbers[at]);
    floorInBed = Math.max(leastGap, -BED.slop);
    excess = Math.max(excess, -numbers[at] - slopOf(world, contact));
  }
  contacts.worstOverlap = 0 - leastGap;
  return excess;
}

/** A straight row of spheres that is too long for its place has to be tipped before it can buckle. */
function tipNormal(idA: number, idB: number): void {
  const tip = (Math.imul(idA + idB + 1, 0x9e3779b1) >> 16) * 1e-6;
  const { normalX } = touch;
  touch.normalX -= tip * touch.normalY;
  touch.normalY += tip * normalX;
}

/** A bed has overlap to spare nearly everywhere, so only its contacts that are within two shoves of their slop count. */
function addRows(world: ContactWorld, excess: number): void {
  const { store, contacts } = world;
  const { a, b, numbers, size } = contacts.list;
  solver.reset(world);
  for (let contact = 0; contact < size; contact++) {
    const activity = store.activity[a[contact]];
    const gapAt = contactAt(contact) + CONTACT_GAP;
    if (activity === ASLEEP || (activity === BEDDED && numbers[gapAt] + BED.slop > 2 * excess)) continue;
    if (!measureContact(world, contact, touch)) continue;
    const room = numbers[gapAt] + slopOf(world, contact);
    const isWedged =
      contacts.wedgedFor > PARTING.rigidTries && room < -STRAINED / 2 && !isObstacle(store, b[contact]);
    if (isWedged) tipNormal(store.id[a[contact]], store.id[b[contact]]);
    const at = rowAt(solver.addContact(world, a[contact], b[contact], touch));
    solver.numbers[at + ALLOWED] =
      Math.max(room, -LONGEST_SHOVE) * smallerRadius(store, a[contact], b[contact]);
  }
}

/** Once overlap has lasted, the rows give a little, as springs do, so that what cannot be undone is shared out. */
function solveDisplacements(world: ContactWorld, isLocal: boolean): void {
  const { store, contacts } = world;
  const { inverseMasses, count } = solver.bodies;
  let leastInverseMass = Infinity;
  for (let at = FREEDOMS; at < count * FREEDOMS; at += FREEDOMS) {
    if (inverseMasses[at] > 0) leastInverseMass = Math.min(leastInverseMass, inverseMasses[at]);
  }
  const softness = isLocal ? BED.softness : contacts.wedgedFor > PARTING.rigidTries ? PARTING.softness : 0;
  for (let row = 0; row < solver.count; row++)
    solver.numbers[rowAt(row) + SOFTNESS] = softness * leastInverseMass;
  if (hasLinks(world)) addFittingRows(world);
  solver.bodies.speeds.fill(0, 0, solver.bodies.count * FREEDOMS);
  tolerances.acceptable = PARTING.acceptable * store.fineRadius;
  tolerances.exact = (world.links.fittingFor === NONE ? PARTING.exact : LINK.exact) * store.fineRadius;
  solver.solve(tolerances);
}

/** Scales each island's displacements down, since a body that goes far may run into one that it has no row with. */
function limitDisplacements(world: ContactWorld, radii: number): void {
  const { store } = world;
  const { bodies, islands } = solver;
  const { speeds, slots, count } = bodies;
  shares = atLeast(shares, islands.count).fill(1, 0, islands.count);
  for (let body = 1, at = FREEDOMS; body < count; body++, at += FREEDOMS) {
    if (!bodies.canMove(body)) continue;
    const angle = Math.abs(speeds[at + TURNING]);
    const shift = Math.sqrt(
      speeds[at + ALONG_X] * speeds[at + ALONG_X] + speeds[at + ALONG_Y] * speeds[at + ALONG_Y],
    );
    const length = shift + angle * (movingClusterOf(world, slots[body])?.reach ?? 0);
    const longest =
      radii * (isObstacle(store, slots[body]) ? store.fineRadius : radiusOf(store, slots[body]));
    const island = islands.islandOf(body);
    shares[island] = Math.min(shares[island], longest / length, LARGEST_TURN / angle);
  }
  for (let freedom = FREEDOMS; freedom < count * FREEDOMS; freedom++) {
    if (speeds[freedom] !== 0) speeds[freedom] *= shares[islands.islandOf((freedom / FREEDOMS) | 0)];
  }
}

function mechanicalEnergy(world: ContactWorld): number {
  const { store, settings } = world;
  let energy = 0;
  for (let slot = 0; slot < store.size; slot++) {
    if (!isMovable(store, slot)) continue;
    const vx = store.path[pathAt(slot) + VX];
    const vy = store.path[pathAt(slot) + VY];
    const descent = settings.gravityX * presentX(world, slot) + settings.gravityY * presentY(world, slot);
    energy += massOf(store, slot) * ((vx * vx + vy * vy) / 2 - descent);
    if (!isObstacle(store, slot)) energy += spinEnergy(store, settings, slot, spinOf(world, slot));
  }
  return energy;
}

/**
 * Under tilt, displacements lift. This scales them down to the energy that the table has just lost, or to what it
 * takes to keep the overlap slight.
 */
function limitLift(world: ContactWorld, lost: number): void {
  const { contacts, settings } = world;
  const { speeds, inverseMasses, slots, count } = solver.bodies;
  let lift = 0;
  for (let body = 1, at = FREEDOMS; body < count; body++, at += FREEDOMS) {
    const fall = slidingPistonAt(world, slots[body])?.fallOn(world) ?? settings.gravityX;
    if (inverseMasses[at] > 0)
      lift -= (fall * speeds[at + ALONG_X] + settings.gravityY * speeds[at + ALONG_Y]) / inverseMasses[at];
  }
  const needed = (contacts.worstOverlap - SLIGHT) / (contacts.worstOverlap - LOADED_SLOP);
  const share = lift > lost ? Math.max(lost / lift, contacts.worstOverlap > SLIGHT ? needed : 0) : 1;
  contacts.energy += share * lift;
  for (let freedom = FREEDOMS; freedom < count * FREEDOMS; freedom++) speeds[freedom] *= share;
}

/** Slides a posed cluster back until its members' centres are on the table. An open side has no row that would. */
function keepOnTable(world: ContactWorld, cluster: Cluster): void {
  const { path, removed } = world.store;
  for (let rail = 0; rail < RAILS.length; rail++) {
    const { normalX, normalY } = RAILS[rail];
    let beyond = 0;
    for (let i = 0; removed[rail] && i < cluster.members.length; i++) {
      const at = pathAt(cluster.members[i]);
      const x = path[at + X] - path[pathAt(rail) + X];
      const y = path[at + Y] - path[pathAt(rail) + Y];
      beyond = Math.max(beyond, x * normalX + y * normalY + SAME_SPOT * path[at + RADIUS]);
    }
    if (beyond === 0) continue;
    cluster.x -= beyond * normalX;
    cluster.y -= beyond * normalY;
    pose(world, cluster);
  }
}

function shoveCluster(world: ContactWorld, cluster: Cluster, at: number): void {
  const { speeds } = solver.bodies;
  const { path } = world.store;
  const { members } = cluster;
  let share = 1;
  for (let i = 0; world.walls.exist && i < members.length; i++) {
    move.x = speeds[at + ALONG_X] - speeds[at + TURNING] * (path[pathAt(members[i]) + Y] - cluster.y);
    move.y = speeds[at + ALONG_Y] + speeds[at + TURNING] * (path[pathAt(members[i]) + X] - cluster.x);
    share = Math.min(share, shareClearOfWalls(world, members[i], move, false));
  }
  cluster.x += share * speeds[at + ALONG_X];
  cluster.y += share * speeds[at + ALONG_Y];
  cluster.turn(share * speeds[at + TURNING]);
  pose(world, cluster);
  keepOnTable(world, cluster);
  for (let i = 0; i < members.length; i++) raiseSupport(world.store, members[i], PLACED);
}

function shoveSphere(world: ContactWorld, slot: number, at: number): void {
  catchUp(world, slot);
  move.x = solver.bodies.speeds[at + ALONG_X];
  move.y = solver.bodies.speeds[at + ALONG_Y];
  // Under tilt, a shallow overlap with a rail is a row like any other. Clearing it would only pass it on upward.
  displace(world, slot, move, world.settings.tilt === 0 || world.contacts.worstOverlap >= CONTACT_REACH);
  raiseSupport(world.store, slot, PLACED);
}

/** No deeper than DEEPEST_SHOVE into any sphere where that now is, whether they have a row or not. */
function shovePiston(world: ContactWorld, piston: Piston, slot: number, at: number): void {
  const { store } = world;
  const longest = DEEPEST_SHOVE * store.fineRadius;
  let shift = Math.min(Math.max(solver.bodies.speeds[at + ALONG_X], -longest), longest);
  const { items, size } = spheresOnPiston(world, piston, slot);
  for (let index = 0; index < size; index++) {
    const radius = radiusOf(store, items[index]);
    piston.measure(world, items[index], slot, touch);
    if (store.fixed[items[index]] || touch.gap < -ACROSS_WALL * radius) continue;
    // One that is stuck to a peg has no row that would push the piston back out.
    const room = Math.max(0, touch.gap + (isMovable(store, items[index]) ? DEEPEST_SHOVE * radius : 0));
    const inward = -shift * piston.shareOf(touch);
    if (inward > room) shift *= room / inward;
  }
  piston.shift(world, slot, shift);
}

function shoveBodies(world: ContactWorld): void {
  const { speeds, slots, count } = solver.bodies;
  // Pistons go first, while the search still knows where the spheres are.
  for (let body = 1; world.walls.pistons.length > 0 && body < count; body++) {
    const piston = slidingPistonAt(world, slots[body]);
    if (piston !== null && speeds[body * FREEDOMS] !== 0)
      shovePiston(world, piston, slots[body], body * FREEDOMS);
  }
  for (let body = 1, at = FREEDOMS; body < count; body++, at += FREEDOMS) {
    const isMoved = speeds[at + ALONG_X] !== 0 || speeds[at + ALONG_Y] !== 0 || speeds[at + TURNING] !== 0;
    if (!isMoved || isObstacle(world.store, slots[body])) continue;
    const cluster = movingClusterOf(world, slots[body]);
    if (cluster === null) shoveSphere(world, slots[body], at);
    else shoveCluster(world, cluster, at);
  }
}

function partOnce(world: ContactWorld, hasBed: boolean): void {
  const { contacts } = world;
  const excess = measureOverlap(world);
  const before = contacts.energy;
  contacts.energy =
    solver.count > 0 && contacts.worstOverlap > 0 && isSlight(world) ? mechanicalEnergy(world) : Number.NaN;
  if (excess <= SLOP) return;
  addRows(world, excess);
  const isDeep = contacts.worstOverlap >= CONTACT_REACH;
  // A bed's springs will do the rest, so there it is enough to nudge the worst pairs apart.
  const isLocal = hasBed && !isDeep;
  solveDisplacements(world, isLocal);
  limitDisplacements(
    world,
    Math.min(isDeep ? LONGEST_SHOVE : SAFE_SHOVE, isLocal ? excess : STRAINED + contacts.worstOverlap),
  );
  if (isSlight(world)) limitLift(world, before > contacts.energy ? before - contacts.energy : 0);
  shoveBodies(world);
}

/** Moves bodies until their rods and strings have their lengths, and books the lift. Says whether it has moved any. */
export function fitLinks(world: ContactWorld): boolean {
  if (world.contacts.worstOverlap > SLOP) readEnds(world);
  const misfit = measureMisfit(world);
  reviewFitting(world);
  if (misfit.sum === 0) return false;
  const before = mechanicalEnergy(world);
  for (let round = 0; round < LINK.shoves && misfit.sum > 0; round++) {
    // What a long shove runs into is a contact only from the next sub-step on.
    if (round > 0 && misfit.worst > LONGEST_SHOVE * world.store.fineRadius) break;
    addRows(world, 0);
    solveDisplacements(world, false);
    limitDisplacements(world, LONGEST_SHOVE);
    shoveBodies(world);
    readEnds(world);
    measureMisfit(world);
  }
  world.totals.linkEnergy += before - mechanicalEnergy(world);
  world.contacts.energy = Number.NaN;
  return true;
}

/**
 * Call at the end of a sub-step, when the contacts' gaps are up to date. A bed's contacts reach farther than one
 * shove, so it may have several.
 */
export function undoOverlap(world: ContactWorld, hasBed: boolean): void {
  const { contacts, store } = world;
  const { a, size } = contacts.list;
  partOnce(world, hasBed);
  for (let round = 1; hasBed && round < BED.shoves && contacts.worstOverlap > CAUGHT + LOADED_SLOP; round++) {
    for (let contact = 0; contact < size; contact++) {
      if (store.activity[a[contact]] !== ASLEEP) measureContact(world, contact, touch);
    }
    partOnce(world, hasBed);
  }
}
