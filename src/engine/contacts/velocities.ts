import { areRigid, movingClusterOf } from '../clusters/clusters.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { spinsSolved } from '../forces/cloth.ts';
import { hasHands, isHeld } from '../forces/hands.ts';
import { rubUpright, UprightFriction } from '../forces/rolling.ts';
import {
  frictionOf,
  isTooHot,
  isWhirling,
  lastingSpeed,
  pressedSpeed,
  slidingSpeed,
  sticks,
} from '../impacts/laws.ts';
import { improveAims } from '../links/aim.ts';
import { readEnds } from '../links/ends.ts';
import { addLinkRows, beginKick, endKick, JERK, recordLinkRows, turnLinkRows } from '../links/kick.ts';
import { hasLinks } from '../links/links.ts';
import { Blow, bookLoad } from '../shapes/books.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import { Touch } from '../shapes/shape.ts';
import { ALONG_X, ALONG_Y, FREEDOMS, TURNING } from '../solver/bodies.ts';
import {
  ALLOWED,
  COULOMB,
  EFFECTIVE_MASS,
  IMPULSE,
  JACOBIAN,
  Line,
  LOWER,
  ROW_STRIDE,
  rowAt,
  UPPER,
} from '../solver/rows.ts';
import { solver, Tolerances } from '../solver/solver.ts';
import { IntList } from '../store/arrays.ts';
import {
  AWAKE,
  BEDDED,
  isAnyAwake,
  isMovable,
  isObstacle,
  NONE,
  pathAt,
  radiusOf,
  VX,
  VY,
} from '../store/store.ts';
import { JAMMED, PRESSED, pairSupport, RESTING } from '../store/support.ts';
import { CONTACT_REACH, CONTACT_TOLERANCE, SKIN } from '../tuning.ts';
import type { ContactWorld } from './contacts.ts';
import { CONTACT_FORCE, CONTACT_FRICTION_FORCE, CONTACT_GAP, contactAt } from './contacts.ts';

// Stops the approach in the lasting contacts after each kick, with friction, and together with the links.

const touch = new Touch();
const tolerances = new Tolerances();
const upright = new UprightFriction();
const blow = new Blow();
const turning = Object.assign(new Line(), { leverA: 1 });
/** By row: its contact. Friction's row follows that of its contact's normal. */
const contactOfRow = new IntList();

export function hasForces(world: ContactWorld): boolean {
  return world.settings.tilt !== 0 || world.settings.hasFriction || hasHands(world) || hasLinks(world);
}

/** Seconds of force in each kick. */
function kickTime(world: ContactWorld): number {
  return hasForces(world) ? world.clock.subStep / 2 : 0;
}

/** Measures a contact now, and notes its gap. False if it is out of reach, or if nothing could move it. */
export function measureContact(world: ContactWorld, contact: number, out: Touch): boolean {
  const { store } = world;
  const { list } = world.contacts;
  const a = list.a[contact];
  const b = list.b[contact];
  if (store.cluster[a] !== NONE) bringToNow(world, a);
  if (store.cluster[b] !== NONE) bringToNow(world, b);
  measureTouch(world, a, b, out);
  const gap = store.removed[a] || store.removed[b] ? Infinity : out.gap / smallerRadius(store, a, b);
  list.numbers[contactAt(contact) + CONTACT_GAP] = gap;
  return gap <= 2 * CONTACT_REACH && !areRigid(world, a, b);
}

/**
 * m/s. Round a hollow, a sphere has to leave the wall this fast for its chord to end on it again, and it comes
 * back as fast. It is exact, so that sliding round a bowl keeps the energy.
 */
function hollowSwerve({ store, clock }: ContactWorld, slot: number): number {
  const sliding = slidingSpeed(store, slot, touch);
  const turn = -touch.curvature * sliding * clock.subStep;
  return (sliding * turn) / (1 + Math.sqrt(1 - turn * turn));
}

/** Whether the approach in `touch` is the solver's business. A faster one is left to bounce, as an event. */
function isSolved(world: ContactWorld, a: number, b: number, isLoaded: boolean): boolean {
  const { store, settings } = world;
  const level = pairSupport(store, a, b);
  if (level < RESTING || sticks(world, a, b, touch) || isTooHot(world, a, b)) return false;
  if (level === JAMMED || (level >= PRESSED && (isHeld(world, a) || isHeld(world, b)))) return true;
  // A slope can turn the tilt against a wall that the tilt alone would run along.
  if (isLoaded && settings.tilt > 0 && touch.approach <= world.lastingSpeeds.inHeap) return true;
  const downhill = Math.abs(settings.gravityX * touch.normalX + settings.gravityY * touch.normalY);
  const kick = isMovable(store, a) && !store.fixed[b] && isMovable(store, b) ? 0 : downhill * kickTime(world);
  return (
    touch.approach <= Math.max(lastingSpeed(world, a, b, touch) + kick, pressedSpeed(world, a, b, touch))
  );
}

/**
 * Adds the rows of the contact in `touch`, with its last forces as a first guess. A pair with a gap may close it in
 * this sub-step, and no more. At the opening, one that slides may also follow the curve of its surfaces (as in
 * RATTLE). Otherwise it would leave along the tangent and fall back, again and again.
 */
function addRows(world: ContactWorld, contact: number, isOpening: boolean): boolean {
  const { store, clock } = world;
  const { list } = world.contacts;
  const a = list.a[contact];
  const b = list.b[contact];
  const force = list.numbers[contactAt(contact) + CONTACT_FORCE];
  const whirls = isWhirling(world, a, touch);
  const inHollow = touch.curvature < 0 && world.settings.tilt > 0 && !whirls ? hollowSwerve(world, a) : 0;
  touch.approach -= inHollow;
  if ((whirls && store.support[a] !== JAMMED) || !isSolved(world, a, b, force > 0)) return false;
  const { path } = store;
  const seconds = kickTime(world);
  const room = Math.max(0, touch.gap - (force > 0 ? SKIN * smallerRadius(store, a, b) : 0));
  const sliding =
    (path[pathAt(a) + VX] - path[pathAt(b) + VX]) * touch.normalY -
    (path[pathAt(a) + VY] - path[pathAt(b) + VY]) * touch.normalX;
  const swerve =
    touch.curvature < 0
      ? -inHollow
      : Math.min(sliding * sliding * touch.curvature * seconds, world.lastingSpeeds.settle / 2);
  const normal = rowAt(solver.addContact(world, a, b, touch));
  // The speed stays finite however short the sub-step is.
  solver.numbers[normal + ALLOWED] = room / Math.max(clock.subStep, 1e-30) + (isOpening ? swerve : 0);
  solver.numbers[normal + IMPULSE] = force * seconds;
  contactOfRow.push(contact);
  const friction = frictionOf(store, a, b);
  if (friction === 0) return true;
  const slip = rowAt(solver.addSlip(world, a, b, touch));
  solver.numbers[slip + COULOMB] = friction;
  solver.numbers[slip + IMPULSE] = list.numbers[contactAt(contact) + CONTACT_FRICTION_FORCE] * seconds;
  contactOfRow.push(contact);
  return true;
}

/** The cloth's friction on a rough sphere's spin is a row too, or the sphere would creep where it should be held. */
function addSpinRows(world: ContactWorld): void {
  const { store, settings } = world;
  const { inverseMasses, slots, count } = solver.bodies;
  for (let body = 1; body < count; body++) {
    const slot = slots[body];
    const inverseInertia = inverseMasses[body * FREEDOMS + TURNING];
    if (inverseInertia === 0 || isObstacle(store, slot) || store.cluster[slot] !== NONE) continue;
    const at = rowAt(solver.add(world, slot, NONE, turning));
    solver.numbers[at + UPPER] =
      (settings.spinFriction * kickTime(world)) / (radiusOf(store, slot) * inverseInertia);
    solver.numbers[at + LOWER] = -solver.numbers[at + UPPER];
    spinsSolved.push(slot);
  }
}

/** Lets what friction has left over act against the rolling of a pair. */
function rubRolling(world: ContactWorld, a: number, b: number, row: number): void {
  const { numbers } = solver;
  const at = rowAt(row);
  const most = numbers[at + COULOMB] * numbers[at - ROW_STRIDE + IMPULSE];
  upright.normalX = numbers[at - ROW_STRIDE + JACOBIAN + ALONG_X];
  upright.normalY = numbers[at - ROW_STRIDE + JACOBIAN + ALONG_Y];
  upright.mass = numbers[at + EFFECTIVE_MASS];
  upright.limit = Math.sqrt(Math.max(0, most * most - numbers[at + IMPULSE] * numbers[at + IMPULSE]));
  rubUpright(world, a, b, upright);
}

/** Keeps what each row carried, for the next warm start, and books what the obstacles took. */
function recordImpulses(world: ContactWorld): void {
  const { store, clock } = world;
  const { a, b, numbers } = world.contacts.list;
  // An impulse that stops a sphere does not shrink with the step, so a short step must not blow it up.
  const perSecond = 1 / Math.max(kickTime(world), clock.naturalSubStep / 2);
  const kept = hasForces(world) ? 1 - kickTime(world) * perSecond : 0;
  for (let row = 0; row < contactOfRow.size; row++) {
    const contact = contactOfRow.items[row];
    const impulse = solver.numbers[rowAt(row) + IMPULSE];
    const isFriction = solver.numbers[rowAt(row) + COULOMB] > 0;
    const forceAt = contactAt(contact) + (isFriction ? CONTACT_FRICTION_FORCE : CONTACT_FORCE);
    numbers[forceAt] = impulse === 0 ? 0 : kept * numbers[forceAt] + impulse * perSecond;
    if (isFriction && world.settings.hasHold) rubRolling(world, a[contact], b[contact], row);
    if (!isObstacle(store, b[contact])) continue;
    blow.size = isFriction ? 0 : impulse;
    blow.x = impulse * solver.numbers[rowAt(row) + JACOBIAN + ALONG_X];
    blow.y = impulse * solver.numbers[rowAt(row) + JACOBIAN + ALONG_Y];
    bookLoad(world, b[contact], blow);
  }
}

function solveRows(world: ContactWorld, isOpening: boolean): void {
  const { lastingSpeeds } = world;
  const { bodies } = solver;
  if (solver.count === 0) return;
  tolerances.acceptable = CONTACT_TOLERANCE.acceptable * lastingSpeeds.creep;
  tolerances.exact = CONTACT_TOLERANCE.exact * (lastingSpeeds.settle || lastingSpeeds.creep);
  solver.solve(tolerances);
  if (solver.firstLink < solver.count) {
    if (isOpening) improveAims(world, tolerances);
    recordLinkRows(world);
  }
  recordImpulses(world);
  bodies.writeAll(world);
  for (let body = 1; world.clusters.count > 0 && body < bodies.count; body++) {
    const cluster = movingClusterOf(world, bodies.slots[body]);
    if (cluster !== null) pose(world, cluster);
  }
}

/** Call after each kick. Contacts that are asleep or in a bed are left as they are. */
export function solveContacts(world: ContactWorld, isOpening: boolean): void {
  const { activity } = world.store;
  const { a, b, numbers, size } = world.contacts.list;
  contactOfRow.size = 0;
  if (size === 0 && hasLinks(world) && turnLinkRows(world)) {
    solveRows(world, isOpening);
    return;
  }
  solver.reset(world);
  if ((size === 0 && !hasLinks(world)) || !isAnyAwake(world.store)) return;
  for (let contact = 0; contact < size; contact++) {
    if (activity[a[contact]] !== AWAKE || activity[b[contact]] === BEDDED) continue;
    if (measureContact(world, contact, touch) && addRows(world, contact, isOpening)) continue;
    numbers[contactAt(contact) + CONTACT_FORCE] = numbers[contactAt(contact) + CONTACT_FRICTION_FORCE] = 0;
  }
  if (world.settings.spinFriction > 0) addSpinRows(world);
  if (hasLinks(world)) addLinkRows(world);
  solveRows(world, isOpening);
}

/** Stops at once the speeds that an edit or the thermostat has given, and that rods and strings do not allow. */
export function jerkLinks(world: ContactWorld): void {
  if (world.links.table.rigid.length === 0) return;
  beginKick(world, JERK);
  solver.reset(world);
  contactOfRow.size = 0;
  addLinkRows(world);
  solveRows(world, false);
  endKick(world);
  readEnds(world);
}
