import { ALONG_X, ALONG_Y, FREEDOMS, TURNING } from '../solver/bodies.ts';
import { ALLOWED, EFFECTIVE_MASS, IMPULSE, JACOBIAN, rowAt } from '../solver/rows.ts';
import { solver, type Tolerances } from '../solver/solver.ts';
import { atLeast, ZERO } from '../store/arrays.ts';
import { X, Y } from '../store/store.ts';
import { DIRECT, LINK } from '../tuning.ts';
import { ARM_X, ARM_Y, endAt, ends } from './ends.ts';
import { DAMPED, KEPT_LENGTH, type LinkedBodies, linkAt, STIFF, STRING } from './links.ts';
import { ALONG, DRIVEN, linkRows, PINNED } from './rows.ts';
import { recoilOf } from './springs.ts';

// The opening kick aims each body's chord so that its links have their lengths again when the sub-step ends, and the
// closing kick takes away what speed is left along them. That is RATTLE, which keeps the energy of a swing.

/** The mean velocity of a's end over the sub-step, as b's sees it. */
class Chord {
  vx = ZERO;
  vy = ZERO;
  /** The part of that which comes from the curve of a cluster's member, and is not in its velocity now. */
  curveX = ZERO;
  curveY = ZERO;

  find({ links: { table }, clusters, clock }: LinkedBodies, row: number): void {
    const { speeds } = solver.bodies;
    const a = solver.firstA[row];
    const b = solver.firstB[row];
    this.vx = speeds[a + ALONG_X] - speeds[b + ALONG_X];
    this.vy = speeds[a + ALONG_Y] - speeds[b + ALONG_Y];
    this.curveX = this.curveY = 0;
    if (clusters.list.length === 0) return;
    const link = linkRows.linkOf(row);
    for (let side = 1; side >= -1; side -= 2) {
      const end = endAt(side > 0 ? table.endA[link] : table.endB[link]);
      const armX = side * ends.numbers[end + ARM_X];
      const armY = side * ends.numbers[end + ARM_Y];
      if (armX === 0 && armY === 0) continue;
      const spin = speeds[(side > 0 ? a : b) + TURNING];
      const square = Math.min(1, spin * spin * clock.subStep * clock.subStep);
      const inward = (Math.abs(spin) * Math.sqrt(square) * (1 - (square / 12) * (1 - square / 30))) / 2;
      const behind = (spin * square * (1 - (square / 20) * (1 - square / 42))) / 6;
      this.curveX += behind * armY - inward * armX;
      this.curveY -= behind * armX + inward * armY;
      this.vx -= spin * armY;
      this.vy += spin * armX;
    }
    this.vx += this.curveX;
    this.vy += this.curveY;
  }
}

const chord = new Chord();
/** By island: joules of motion before the solver's impulses, and what the links' aims have added. */
let energies = new Float64Array(0);
let gains = new Float64Array(0);

/**
 * Sets the speeds that the rows allow, going by the solver's present speeds, and returns the largest change as a share
 * of a link's length in a sub-step. A link that is off its length comes back no faster than it turns: at rest, links
 * that contradict each other then strain at nothing.
 */
export function aimRows(bodies: LinkedBodies): number {
  const { table } = bodies.links;
  const { numbers } = solver;
  const places = ends.numbers;
  const seconds = Math.max(bodies.clock.subStep, 1e-30);
  const perSecond = 1 / seconds;
  const fastestTurn = LINK.widestTurn * perSecond;
  let change = 0;
  for (let row = solver.firstLink; row < solver.count; row++) {
    const role = linkRows.roleOf(row);
    if (role !== ALONG && role !== PINNED) continue;
    const link = linkRows.linkOf(row);
    const at = rowAt(row);
    const normalX = numbers[at + JACOBIAN + ALONG_X];
    const normalY = numbers[at + JACOBIAN + ALONG_Y];
    const a = endAt(table.endA[link]);
    const b = endAt(table.endB[link]);
    const distance = (places[b + X] - places[a + X]) * normalX + (places[b + Y] - places[a + Y]) * normalY;
    const misfit = table.kinds[link] === DAMPED ? 0 : distance - table.numbers[linkAt(link) + KEPT_LENGTH];
    chord.find(bodies, row);
    const across =
      role === PINNED
        ? 0
        : Math.min(Math.abs(chord.vy * normalX - chord.vx * normalY), fastestTurn * distance);
    const swerve = across === 0 ? 0 : (seconds * across * across) / distance;
    const most = LINK.mending * (swerve + Math.abs(chord.curveX) + Math.abs(chord.curveY));
    const isSlack = table.kinds[link] === STRING && role === ALONG && misfit < 0;
    let approach = isSlack ? misfit * perSecond : Math.min(Math.max(misfit * perSecond, -most), most);
    const length = distance - approach * seconds;
    const ahead = Math.sqrt(Math.max(0, length * length - seconds * seconds * across * across));
    // This is (distance − ahead) ÷ seconds, in a form that keeps its digits in a short sub-step.
    if (swerve > 0) approach = (approach * (distance + length) + swerve * distance) / (distance + ahead);
    if (table.kinds[link] === STIFF) approach += recoilOf(bodies, link);
    const allowed = approach - (chord.curveX * normalX + chord.curveY * normalY);
    const size = role === PINNED ? Math.abs(places[a + ARM_X]) + Math.abs(places[a + ARM_Y]) : distance;
    if (Math.abs(allowed - numbers[at + ALLOWED]) > change * size && size > 0)
      change = Math.abs(allowed - numbers[at + ALLOWED]) / size;
    numbers[at + ALLOWED] = allowed;
  }
  return change * seconds;
}

/**
 * Links that are nearly in line may be met only at great speed. This takes the aim from each island to which it has
 * given much energy, and says whether there was any.
 */
function dropWildAims(world: LinkedBodies): boolean {
  const { islands, bodies, freeSpeeds, numbers } = solver;
  const { speeds, inverseMasses } = bodies;
  energies = atLeast(energies, islands.count).fill(0, 0, islands.count);
  gains = atLeast(gains, islands.count).fill(0, 0, islands.count);
  for (let body = 1; body < bodies.count; body++) {
    if (!bodies.canMove(body)) continue;
    const island = islands.islandOf(body);
    for (let freedom = body * FREEDOMS; freedom < (body + 1) * FREEDOMS; freedom++) {
      const halfMass = inverseMasses[freedom] > 0 ? 0.5 / inverseMasses[freedom] : 0;
      energies[island] += halfMass * freeSpeeds[freedom] * freeSpeeds[freedom];
      gains[island] +=
        halfMass * (speeds[freedom] * speeds[freedom] - freeSpeeds[freedom] * freeSpeeds[freedom]);
    }
  }
  // A contact that an aim pushes straight into gives no speed, but a vast impulse.
  for (let row = 0; row < solver.firstLink; row++) {
    const island = islands.islandOfRow(solver, row);
    const impulse = numbers[rowAt(row) + IMPULSE];
    if (impulse * impulse > LINK.wildLoad * numbers[rowAt(row) + EFFECTIVE_MASS] * energies[island])
      gains[island] = Infinity;
  }
  let hasDropped = false;
  for (let island = 0; island < islands.count; island++) {
    if (!(gains[island] > LINK.wildGain * energies[island])) continue;
    const { rows, first, end } = islands.rowsOf(island);
    for (let index = first; index < end; index++) {
      const row = rows[index];
      if (row < solver.firstLink) continue;
      // A motor or a stiff spring may rightly give up to its impulse times its speed.
      const speed =
        linkRows.roleOf(row) === DRIVEN ? solver.speedOf(row, speeds) : recoilOf(world, linkRows.linkOf(row));
      gains[island] -= Math.abs(numbers[rowAt(row) + IMPULSE] * speed);
    }
    for (let index = first; index < end && gains[island] > LINK.wildGain * energies[island]; index++) {
      const row = rows[index];
      if (row < solver.firstLink || (linkRows.roleOf(row) !== ALONG && linkRows.roleOf(row) !== PINNED))
        continue;
      const at = rowAt(row);
      // A slack string, whose row has a bound, may still take up its slack.
      numbers[at + ALLOWED] = solver.hasBounds(row)
        ? Math.min(0, numbers[at + ALLOWED])
        : recoilOf(world, linkRows.linkOf(row));
      hasDropped = true;
    }
  }
  return hasDropped;
}

/** Call once the opening kick is solved. The aims depend on the speeds, so the two are improved in turn. */
export function improveAims(bodies: LinkedBodies, tolerances: Tolerances): void {
  const passes = solver.count > DIRECT.manyRows ? LINK.aimsIfLarge : LINK.aims;
  for (let pass = 0; ; pass++) {
    const isWild = dropWildAims(bodies);
    if (!isWild && (pass === passes || aimRows(bodies) <= LINK.exact)) return;
    solver.solveAgain(tolerances);
    if (!isWild) continue;
    bodies.totals.approximations++;
    return;
  }
}
