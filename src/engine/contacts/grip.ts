import {
  BODY_INVERSE_INERTIA,
  BODY_INVERSE_MASS,
  BODY_VX,
  BODY_VY,
  EFFECTIVE_MASS,
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  rowAt,
} from '../solver/rows.ts';
import { solver } from '../solver/solver.ts';
import { INDEX_MASK } from '../store/arrays.ts';
import { GRIP, GRIP_CORRECTION, SHALLOW_LOAD } from '../tuning.ts';
import { CONTACT_GRIP, type ContactWorld, contactAt } from './contacts.ts';
import { contactRows } from './rows.ts';

// Spheres are frictionless, with one exception. A deep pile of perfectly smooth spheres goes on slipping
// from one packing to the next for minutes, so lasting contacts under a deep load get a trace of grip.

/** Pushes a row's body a back, and b forward, by impulses along its normal and along its tangent. */
function pushSlanted(row: number, along: number, across: number): void {
  const { rows, bodies } = solver;
  const a = solver.bodyA[row] & INDEX_MASK;
  const b = solver.bodyB[row] & INDEX_MASK;
  const normalX = rows[rowAt(row) + NORMAL_X];
  const normalY = rows[rowAt(row) + NORMAL_Y];
  const impulseX = along * normalX - across * normalY;
  const impulseY = along * normalY + across * normalX;
  const weightA = bodies[a + BODY_INVERSE_MASS];
  const weightB = bodies[b + BODY_INVERSE_MASS];
  bodies[a + BODY_VX] -= impulseX * weightA;
  bodies[a + BODY_VY] -= impulseY * weightA;
  bodies[b + BODY_VX] += impulseX * weightB;
  bodies[b + BODY_VY] += impulseY * weightB;
}

/** Applies the impulses that the rows start with, and the grip that went with them. */
export function warmStart(world: ContactWorld): void {
  const { rows, bodies, rowCount, turns } = solver;
  const { numbers } = world.contacts.list;
  const { contact } = contactRows;
  for (let row = 0; row < rowCount; row++) {
    const impulse = rows[rowAt(row) + IMPULSE];
    const grip = numbers[contactAt(contact[row]) + CONTACT_GRIP];
    if (turns && grip === 0) solver.pushApart(row, impulse, bodies);
    else pushSlanted(row, impulse, grip * impulse);
  }
}

/**
 * Corrects each contact's grip once, after the warm start. Only two lone spheres that can both move have any.
 */
export function correctGrip(world: ContactWorld): void {
  const { rows, bodyA, bodyB, bodies, rowCount } = solver;
  const { contact } = contactRows;
  const { numbers } = world.contacts.list;
  const shallow = SHALLOW_LOAD * world.settings.tilt * contactRows.kickTime;
  for (let row = 0; row < rowCount; row++) {
    const at = rowAt(row);
    const a = bodyA[row] & INDEX_MASK;
    const b = bodyB[row] & INDEX_MASK;
    if (bodies[a + BODY_INVERSE_MASS] === 0 || bodies[b + BODY_INVERSE_MASS] === 0) continue;
    if (solver.turns && bodies[a + BODY_INVERSE_INERTIA] + bodies[b + BODY_INVERSE_INERTIA] > 0) continue;
    const gripAt = contactAt(contact[row]) + CONTACT_GRIP;
    const load = rows[at + IMPULSE];
    const mass = rows[at + EFFECTIVE_MASS];
    const deepLoad = load - shallow * mass;
    const limit = 0.5 * GRIP * (deepLoad + Math.abs(deepLoad));
    const sliding =
      (bodies[a + BODY_VY] - bodies[b + BODY_VY]) * rows[at + NORMAL_X] -
      (bodies[a + BODY_VX] - bodies[b + BODY_VX]) * rows[at + NORMAL_Y];
    const applied = numbers[gripAt] * load;
    const wanted = applied + GRIP_CORRECTION * sliding * mass;
    // `wanted`, kept within ±limit without a branch.
    const impulse = 0.5 * (Math.abs(wanted + limit) - Math.abs(wanted - limit));
    pushSlanted(row, 0, impulse - applied);
    numbers[gripAt] = impulse / (load + 1e-300);
  }
}
