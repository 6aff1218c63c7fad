import {
  BODY_INVERSE_MASS,
  BODY_STRIDE,
  BODY_VX,
  BODY_VY,
  EFFECTIVE_MASS,
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  ROW_STRIDE,
  type Solver,
} from './solver.ts';
import type { State } from './state.ts';

// Spheres are frictionless, with one exception. A deep pile of perfectly smooth spheres goes on slipping
// from one packing to the next for minutes, so lasting contacts under a deep load get a trace of grip.

/** The most that a contact resists sliding, as a share of its load beyond the shallow one. */
const GRIP = 0.04;
/** In weights of the pair's reduced mass. For equal spheres, that is the load under four of them. */
const SHALLOW_LOAD = 8;
/** The share of the sliding that one correction takes on; the whole of it would overshoot. */
const CORRECTION = 0.5;

/** Pushes body a back along the tangent of a row, and body b forward. */
function pushAcross({ rows, rowBodies, bodies }: Solver, row: number, impulse: number): void {
  const a = rowBodies[2 * row];
  const b = rowBodies[2 * row + 1];
  const impulseX = -impulse * rows[row * ROW_STRIDE + NORMAL_Y];
  const impulseY = impulse * rows[row * ROW_STRIDE + NORMAL_X];
  bodies[a + BODY_VX] -= impulseX * bodies[a + BODY_INVERSE_MASS];
  bodies[a + BODY_VY] -= impulseY * bodies[a + BODY_INVERSE_MASS];
  bodies[b + BODY_VX] += impulseX * bodies[b + BODY_INVERSE_MASS];
  bodies[b + BODY_VY] += impulseY * bodies[b + BODY_INVERSE_MASS];
}

/** Applies the grip that each contact had last time, after the solver's warm start, and corrects it once. */
export function applyGrip(state: State): void {
  const { solver, kickTime } = state;
  const { rows, rowBodies, rowContact, bodies, rowCount } = solver;
  const { grip } = state.contacts;
  const plainEnd = solver.plainBodyCount * BODY_STRIDE;
  const shallow = SHALLOW_LOAD * state.tilt * kickTime;
  for (let row = 0; row < rowCount; row++) {
    const a = rowBodies[2 * row];
    const b = rowBodies[2 * row + 1];
    if (a === 0 || b === 0 || a >= plainEnd || b >= plainEnd) grip[rowContact[row]] = 0;
    else pushAcross(solver, row, grip[rowContact[row]] * rows[row * ROW_STRIDE + IMPULSE]);
  }
  for (let row = 0; row < rowCount; row++) {
    const at = row * ROW_STRIDE;
    const a = rowBodies[2 * row];
    const b = rowBodies[2 * row + 1];
    if (a === 0 || b === 0 || a >= plainEnd || b >= plainEnd) continue;
    const load = rows[at + IMPULSE];
    const deepLoad = load - shallow * rows[at + EFFECTIVE_MASS];
    const limit = 0.5 * GRIP * (deepLoad + Math.abs(deepLoad));
    const sliding =
      (bodies[a + BODY_VY] - bodies[b + BODY_VY]) * rows[at + NORMAL_X] -
      (bodies[a + BODY_VX] - bodies[b + BODY_VX]) * rows[at + NORMAL_Y];
    const applied = grip[rowContact[row]] * load;
    const wanted = applied + CORRECTION * sliding * rows[at + EFFECTIVE_MASS];
    // `wanted`, kept within ±limit without a branch.
    const impulse = 0.5 * (Math.abs(wanted + limit) - Math.abs(wanted - limit));
    pushAcross(solver, row, impulse - applied);
    grip[rowContact[row]] = impulse / (load + 1e-300);
  }
}
