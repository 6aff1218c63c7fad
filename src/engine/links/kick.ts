import { leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { isBodyLying } from '../forces/tilt.ts';
import { ALONG_X, ALONG_Y } from '../solver/bodies.ts';
import { ALLOWED, EFFECTIVE_MASS, IMPULSE, JACOBIAN, LOWER, rowAt, SOFTNESS, UPPER } from '../solver/rows.ts';
import { solver } from '../solver/solver.ts';
import { ZERO } from '../store/arrays.ts';
import { ASLEEP, AWAKE, isMovable, massOf, NONE, pathAt, VX, VY } from '../store/store.ts';
import type { LastingSpeeds } from '../store/support.ts';
import { LINK } from '../tuning.ts';
import { aimRows } from './aim.ts';
import {
  applyImpulses,
  clearImpulses,
  endAt,
  ends,
  GIVE,
  IMPULSE_X,
  IMPULSE_Y,
  isWorking,
  notePulls,
  readEnds,
  SPIN,
  TWIST,
} from './ends.ts';
import { pullOn } from './lead.ts';
import {
  DAMPED,
  hasLinks,
  KEPT_LENGTH,
  type LinkedBodies,
  linkAt,
  MOTOR,
  MOTOR_TORQUE,
  SPRING,
  STIFF,
  STRING,
  TENSION,
  TORQUE,
} from './links.ts';
import { ALONG, DRIVEN, isTwist, LinkLine, linkRows, PINNED, STEADIED } from './rows.ts';
import { pullSprings, recoilOf, resistanceOf, storedEnergy, stretchStiff } from './springs.ts';

// The links' part in a kick: `beginKick` before the solver, `addLinkRows` and `recordLinkRows` around it, and
// `endKick` when every force has had its turn.

// Kinds of kick.
export const OPENING = 0;
export const CLOSING = 1;
/** With no time: it stops what speed the rods and strings do not allow. */
export const JERK = 2;

/** The present kick. */
class Kick {
  kind = OPENING;
  /** Seconds of force. */
  seconds = ZERO;
  /** Joules in the springs when they were last booked. */
  stored = ZERO;
  /** Whether the solver holds its rows. */
  hasRows = false;
  /** Whether those are all that it holds, one for each rod or string between lone spheres. */
  isPlain = false;
}

const kick = new Kick();
const span = new LinkLine();

/** Notes how the ends move, and gives the springs' impulses. At the opening the tilt is still to come. */
export function beginKick(bodies: LinkedBodies, kind: number): void {
  if (!hasLinks(bodies)) return;
  kick.kind = kind;
  kick.seconds = kind === JERK ? 0 : bodies.clock.subStep / 2;
  kick.hasRows = false;
  // The opening has them from `paceLinks`.
  if (kind !== OPENING) readEnds(bodies);
  clearImpulses(bodies);
  if (kind === OPENING) bodies.links.isActive = false;
  if (kind !== JERK && bodies.links.table.springs.length > 0) {
    const stored = pullSprings(bodies, kind === OPENING);
    if (kind === CLOSING) bodies.totals.linkEnergy += kick.stored - stored;
    kick.stored = stored;
    applyImpulses(bodies);
  }
  // The contacts need to know what presses on them.
  if (bodies.store.mayHaveSupport) notePulls(bodies, false);
}

function addMotorRow(bodies: LinkedBodies): void {
  const { numbers } = bodies.links.table;
  const from = linkAt(span.link);
  const at = rowAt(linkRows.addTurning(bodies, span, DRIVEN));
  const arm = span.isPivot ? 1 : span.length;
  const turn = Math.min(Math.abs(numbers[from + MOTOR]) * bodies.clock.subStep, 1);
  // A chord that turns the rod by the whole angle has the sine of that across it.
  const ofChord =
    kick.kind === OPENING && !span.isPivot ? 1 - ((turn * turn) / 6) * (1 - (turn * turn) / 20) : 1;
  solver.numbers[at + ALLOWED] = numbers[from + MOTOR] * arm * ofChord;
  solver.numbers[at + UPPER] = (numbers[from + TORQUE] * kick.seconds) / arm;
  solver.numbers[at + LOWER] = -solver.numbers[at + UPPER];
  solver.numbers[at + IMPULSE] = (-numbers[from + MOTOR_TORQUE] * kick.seconds) / arm;
}

/** By what factor a link's tension straightens it more quickly than the sub-step can follow, less 1. */
function trembleOf({ links, clock }: LinkedBodies): number {
  if (!links.mayTremble) return 0;
  const { table } = links;
  const { link } = span;
  const give = ends.numbers[endAt(table.endA[link]) + GIVE] + ends.numbers[endAt(table.endB[link]) + GIVE];
  const pull = clock.subStep * clock.subStep * table.numbers[linkAt(link) + TENSION] * give;
  return pull > span.distance && !span.isPivot ? pull / span.distance - 1 : 0;
}

/** A damper across a link keeps it stable where it would tremble. */
function addSteadyingRow(bodies: LinkedBodies): void {
  const tremble = trembleOf(bodies);
  if (tremble === 0) return;
  const at = rowAt(linkRows.addTurning(bodies, span, STEADIED));
  solver.numbers[at + SOFTNESS] = 2 / (tremble * solver.numbers[at + EFFECTIVE_MASS]);
  bodies.totals.approximations += +(kick.kind === OPENING);
}

/** Gives the row along a link its first guess, and what it allows. */
function fillRow(bodies: LinkedBodies, at: number): void {
  const { kinds, numbers } = bodies.links.table;
  const { link } = span;
  const tension = numbers[linkAt(link) + TENSION];
  const misfit = span.distance - span.length;
  solver.numbers[at + IMPULSE] = -tension * kick.seconds;
  if (kinds[link] > SPRING && kick.kind !== JERK) {
    solver.numbers[at + ALLOWED] = recoilOf(bodies, link);
    solver.numbers[at + SOFTNESS] = 1 / (kick.seconds * resistanceOf(bodies, link));
  } else if (kinds[link] === STRING && misfit < 0 && !(tension > 0 && -misfit < LINK.slop * span.length)) {
    // A slack string may take up its slack in one sub-step, and no more.
    solver.numbers[at + ALLOWED] = misfit / Math.max(bodies.clock.subStep, 1e-30);
  }
}

function addRowsOf(bodies: LinkedBodies, link: number): void {
  const { table } = bodies.links;
  const { cluster, activity } = bodies.store;
  span.read(table, link);
  if (!isWorking(table, link)) {
    kick.isPlain = false;
    // One that sleeps goes on bearing its load.
    if (activity[span.a] !== ASLEEP && (span.b === NONE || activity[span.b] !== ASLEEP))
      table.numbers[linkAt(link) + TENSION] = 0;
    return;
  }
  kick.isPlain &&=
    table.kinds[link] < SPRING && cluster[span.a] === NONE && (span.b === NONE || cluster[span.b] === NONE);
  const at = rowAt(linkRows.addLength(bodies, span));
  if (!span.isPivot) fillRow(bodies, at);
  if (kick.kind === JERK) return;
  if (!Number.isNaN(table.numbers[linkAt(link) + MOTOR])) addMotorRow(bodies);
  if (table.kinds[link] !== DAMPED) addSteadyingRow(bodies);
}

/** Call once the solver has its other rows. */
export function addLinkRows(bodies: LinkedBodies): void {
  const { rigid, damped } = bodies.links.table;
  kick.isPlain = solver.count === 0 && kick.kind !== JERK;
  linkRows.begin();
  for (let index = 0; index < rigid.length; index++) addRowsOf(bodies, rigid[index]);
  for (let index = 0; index < damped.length && kick.kind !== JERK; index++) addRowsOf(bodies, damped[index]);
  kick.isPlain &&= solver.count === rigid.length;
  ends.haveChanged = false;
  if (kick.kind === OPENING) aimRows(bodies);
}

/**
 * The same where no contact has a row, and the solver still has those of this table's last kick. Turning them is far
 * quicker than adding them, and gives the same bits. False if they will not do.
 */
export function turnLinkRows(bodies: LinkedBodies): boolean {
  const { table, ratedAt } = bodies.links;
  if (table.rowsAt !== solver.serial || ratedAt !== bodies.clusters.revision) return false;
  // At an opening the rods lie as they did at the close, and ask for the same.
  const isAsBefore =
    kick.kind === OPENING && !ends.haveChanged && !table.hasStrings && !bodies.links.mayTremble;
  for (let row = 0; isAsBefore && row < table.rigid.length; row++) {
    solver.numbers[rowAt(row) + ALLOWED] = 0;
    solver.numbers[rowAt(row) + IMPULSE] = -table.numbers[linkAt(table.rigid[row]) + TENSION] * kick.seconds;
  }
  for (let row = 0; !isAsBefore && row < table.rigid.length; row++) {
    span.read(table, table.rigid[row]);
    if (!isWorking(table, span.link) || trembleOf(bodies) > 0) return false;
    solver.turn(row, span);
    fillRow(bodies, rowAt(row));
  }
  ends.haveChanged = false;
  solver.bodies.readAll(bodies);
  kick.isPlain = true;
  if (kick.kind === OPENING) aimRows(bodies);
  return true;
}

/**
 * Call once they are solved. Tensions come from the close, where the rows ask for no speed, and so can never
 * contradict each other.
 */
export function recordLinkRows(bodies: LinkedBodies): void {
  const { table, subStep } = bodies.links;
  const { numbers } = solver;
  kick.hasRows = true;
  table.rowsAt = kick.isPlain ? solver.serial : NONE;
  linkRows.passToEnds(bodies);
  for (let row = solver.firstLink; kick.kind === OPENING && !kick.isPlain && row < solver.count; row++) {
    const link = linkRows.linkOf(row);
    if (table.kinds[link] === STIFF && linkRows.roleOf(row) === ALONG) stretchStiff(bodies, link, row);
  }
  if (kick.kind !== CLOSING) return;
  // An impulse that stops a sphere does not shrink with the step, so a very short step must not blow it up.
  const perSecond =
    1 / Math.max(kick.seconds, LINK.shortestReading * Math.min(subStep, bodies.clock.naturalSubStep));
  const kept = 1 - kick.seconds * perSecond;
  for (let row = solver.firstLink; row < solver.count; row++) {
    const at = linkAt(linkRows.linkOf(row));
    const role = linkRows.roleOf(row);
    const force = 0 - numbers[rowAt(row) + IMPULSE] * perSecond;
    if (role === ALONG) table.numbers[at + TENSION] = kept * table.numbers[at + TENSION] + force;
    else if (role === DRIVEN) {
      const arm = isTwist(row) ? 1 : table.numbers[at + KEPT_LENGTH];
      table.numbers[at + MOTOR_TORQUE] = kept * table.numbers[at + MOTOR_TORQUE] + force * arm;
    } else if (role === PINNED) {
      const other = numbers[rowAt(++row) + IMPULSE] * perSecond;
      table.numbers[at + TENSION] =
        kept * table.numbers[at + TENSION] + Math.sqrt(force * force + other * other);
    }
  }
}

/** Moves the motors' work from the links' account to their own. */
function bookMotors({ links: { table }, totals }: LinkedBodies): void {
  const { numbers } = solver;
  const places = ends.numbers;
  for (let row = solver.firstLink; row < solver.count; row++) {
    if (linkRows.roleOf(row) !== DRIVEN) continue;
    const at = rowAt(row);
    const end = endAt(table.endA[linkRows.linkOf(row)]);
    const speed = isTwist(row)
      ? places[end + SPIN]
      : numbers[at + JACOBIAN + ALONG_X] * places[end + VX] +
        numbers[at + JACOBIAN + ALONG_Y] * places[end + VY];
    totals.motorEnergy -= numbers[at + IMPULSE] * speed;
    totals.linkEnergy -= numbers[at + IMPULSE] * speed;
  }
}

/**
 * Books the links' work, which is each impulse times the mean of its end's velocities before and after, and what the
 * fixed ends have taken. The ends are left with those means.
 */
export function endKick(bodies: LinkedBodies): void {
  if (!hasLinks(bodies)) return;
  const { store, settings, totals, links } = bodies;
  const { slots } = links.table;
  const { path } = store;
  const places = ends.numbers;
  const falling = kick.kind === OPENING ? kick.seconds : 0;
  let work = 0;
  for (let end = 0; end < slots.length; end++) {
    const at = endAt(end);
    const x = places[at + IMPULSE_X];
    const y = places[at + IMPULSE_Y];
    if (places[at + GIVE] === 0) {
      if (!Number.isNaN(places[at])) totals.railMomentum.add(x, y);
      continue;
    }
    const slot = slots[end];
    places[at + VX] = (places[at + VX] + path[pathAt(slot) + VX] - settings.gravityX * falling) / 2;
    places[at + VY] = (places[at + VY] + path[pathAt(slot) + VY] - settings.gravityY * falling) / 2;
    work += x * places[at + VX] + y * places[at + VY];
    if (x !== 0 || y !== 0) links.isActive = true;
    if (places[at + TWIST] === 0) continue;
    places[at + SPIN] = (places[at + SPIN] + (movingClusterOf(bodies, slot)?.spin ?? store.spin[slot])) / 2;
    work += places[at + TWIST] * places[at + SPIN];
    links.isActive = true;
  }
  totals.linkEnergy -= work;
  if (kick.hasRows && !kick.isPlain) bookMotors(bodies);
}

/** Books what the springs have gained by the moves since their last kick in this sub-step. */
export function bookSprings(bodies: LinkedBodies): void {
  if (bodies.links.table.springs.length === 0) return;
  readEnds(bodies);
  const stored = storedEnergy(bodies);
  bodies.totals.linkEnergy += kick.stored - stored;
  kick.stored = stored;
}

/** Ends a sub-step early. Each linked body that does not lie on something gets its true velocity. */
export function leaveLinkChords(bodies: LinkedBodies, speeds: LastingSpeeds): void {
  if (!hasLinks(bodies)) return;
  const { store, clock, totals, links } = bodies;
  const { path } = store;
  const { sinceMiddle } = clock;
  const leaders = new Set<number>();
  readEnds(bodies);
  bookSprings(bodies);
  for (const slot of links.table.slots)
    if (slot !== NONE && isMovable(store, slot)) leaders.add(leaderOf(bodies, slot));
  for (const slot of leaders) {
    if (store.activity[slot] !== AWAKE || isBodyLying(bodies, slot, speeds)) continue;
    bringToNow(bodies, slot);
    const cluster = movingClusterOf(bodies, slot);
    const { x, y } = cluster === null ? pullOn(bodies, slot) : { x: cluster.pullX, y: cluster.pullY };
    const { vx, vy } = cluster ?? { vx: path[pathAt(slot) + VX], vy: path[pathAt(slot) + VY] };
    const perPull = (cluster?.mass ?? massOf(store, slot)) * sinceMiddle;
    totals.railMomentum.add(-perPull * x, -perPull * y);
    totals.linkEnergy -= perPull * (x * (vx + (x * sinceMiddle) / 2) + y * (vy + (y * sinceMiddle) / 2));
    if (cluster === null) {
      path[pathAt(slot) + VX] += x * sinceMiddle;
      path[pathAt(slot) + VY] += y * sinceMiddle;
      continue;
    }
    const turn = cluster.pullSpin * sinceMiddle;
    totals.linkEnergy -= cluster.inertia * turn * (cluster.spin + turn / 2);
    cluster.vx += x * sinceMiddle;
    cluster.vy += y * sinceMiddle;
    cluster.spin += turn;
    pose(bodies, cluster);
  }
}
