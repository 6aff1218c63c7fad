import type { Bodies } from '../clusters/clusters.ts';
import { rubUpright, uprightSlip } from '../forces/rolling.ts';
import { relativeFall } from '../forces/tilt.ts';
import type { LinkedBodies } from '../links/links.ts';
import { measureTouch } from '../shapes/pairs.ts';
import { Touch } from '../shapes/shape.ts';
import { ALLOWED, EFFECTIVE_MASS, IMPULSE, LOWER, rowAt, UPPER } from '../solver/rows.ts';
import { solver, Tolerances } from '../solver/solver.ts';
import { SOLVER_ROUNDING } from '../tuning.ts';
import type { Hit } from './hit.ts';
import { frictionOf } from './laws.ts';
import { linkage, UNCHANGED } from './linkage.ts';

// Coulomb's law in a hit. Friction acts against the slip of the two surfaces at their equators, with the smaller of
// μ times the hit's impulse and what would stop the slip.

const touch = new Touch();
const tolerances = new Tolerances();
/** By row. */
const rubbing: Hit[] = [];

/** Gives a hit its row, whose bounds are the level part of what friction can do. */
function addRow(bodies: Bodies, hit: Hit, limit: number): void {
  // A hit that grazes has had its normal turned.
  measureTouch(bodies, hit.a, hit.b, touch);
  const row = solver.addSlip(bodies, hit.a, hit.b, touch);
  const fall = relativeFall(bodies, hit.a, hit.b);
  const { numbers } = solver;
  const at = rowAt(row);
  const { upright } = hit;
  upright.normalX = touch.normalX;
  upright.normalY = touch.normalY;
  // A hit that has become a lasting contact acts on the chords, as that will.
  if (!hit.onlyStops) numbers[at + ALLOWED] = fall.x * touch.normalY - fall.y * touch.normalX;
  const level = solver.speedOf(row, solver.bodies.speeds) - numbers[at + ALLOWED];
  const uprightPart = uprightSlip(bodies, hit.a, hit.b, touch);
  const slip = Math.sqrt(level * level + uprightPart * uprightPart);
  numbers[at + UPPER] = uprightPart === 0 ? limit : (limit * Math.abs(level)) / slip;
  numbers[at + LOWER] = -numbers[at + UPPER];
  hit.slip = level;
  upright.mass = numbers[at + EFFECTIVE_MASS];
  upright.limit = uprightPart === 0 ? 0 : (limit * Math.abs(uprightPart)) / slip;
  rubbing[row] = hit;
}

/** Adds friction to hits that fall at one instant, once they have had their impulses along the normal. */
export function rub(bodies: LinkedBodies, hits: readonly Hit[], count: number): void {
  solver.reset(bodies);
  tolerances.exact = 0;
  for (let index = 0; index < count; index++) {
    const hit = hits[index];
    const limit = frictionOf(bodies.store, hit.a, hit.b) * hit.impulse;
    if (!(limit > 0) || hit.isHeated) continue;
    addRow(bodies, hit, limit);
    tolerances.exact = Math.max(tolerances.exact, SOLVER_ROUNDING * (Math.abs(hit.slip) + hit.speeds));
  }
  const rubbed = solver.count;
  if (rubbed === 0) return;
  linkage.addRows(bodies, UNCHANGED);
  tolerances.acceptable = tolerances.exact;
  solver.solve(tolerances);
  if (linkage.isEmpty) solver.bodies.writeAll(bodies);
  else linkage.finish(bodies);
  for (let row = 0; row < rubbed; row++) {
    const hit = rubbing[row];
    const { upright } = hit;
    const level = solver.numbers[rowAt(row) + IMPULSE];
    const slipLeft = solver.speedOf(row, solver.bodies.speeds) - solver.numbers[rowAt(row) + ALLOWED];
    rubUpright(bodies, hit.a, hit.b, upright);
    hit.frictionX = -level * upright.normalY;
    hit.frictionY = level * upright.normalX;
    hit.frictionImpulse = Math.sqrt(level * level + upright.impulse * upright.impulse);
    hit.frictionLoss = (level * (hit.slip + slipLeft)) / 2 + upright.loss;
  }
}
