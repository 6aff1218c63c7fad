import { OUT_OF_RANGE, SKIN, WITHIN_REACH } from './contact-search.ts';
import {
  ALLOWED,
  BODY_STRIDE,
  EFFECTIVE_MASS,
  GAP,
  IMPULSE,
  LEVER_A,
  LEVER_B,
  NORMAL_X,
  NORMAL_Y,
  ROW_STRIDE,
} from './solver.ts';
import { INVERSE_MASS, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';

/**
 * Adds rows for as long as the contacts are between two of the solver's plain bodies, which is nearly all
 * of a pile. It is `measureContact` and `addRow` with every question answered beforehand. Returns the first
 * contact that needs them after all.
 */
export function addPlainRows(state: State, first: number): number {
  const { solver, contacts, kickTime, settleSpeed, closingRate } = state;
  const { path, body } = state.spheres;
  const { rows, rowBodies, rowContact, plainBodyCount } = solver;
  const { owner, other, force, expired, size } = contacts;
  let { rowCount, worstOverlap } = solver;
  let contact = first;
  for (; contact < size; contact++) {
    if (expired[contact]) continue;
    if (other[contact] < 0) break;
    const bodyA = body[owner[contact]];
    const bodyB = body[other[contact]];
    if (bodyA === 0 || bodyB === 0 || bodyA >= plainBodyCount || bodyB >= plainBodyCount) break;
    const a = owner[contact] * PATH_STRIDE;
    const b = other[contact] * PATH_STRIDE;
    const dx = path[b + X] - path[a + X];
    const dy = path[b + Y] - path[a + Y];
    const radius = path[a + RADIUS];
    const distance = Math.sqrt(dx * dx + dy * dy);
    const gap = distance - radius - path[b + RADIUS];
    if (gap > WITHIN_REACH * radius) {
      if (gap > OUT_OF_RANGE * radius) break;
      force[contact] = 0;
      continue;
    }
    const closing = (path[a + VX] - path[b + VX]) * dx + (path[a + VY] - path[b + VY]) * dy;
    if (closing >= 2 * settleSpeed * distance) break;
    if (-gap > worstOverlap * radius) worstOverlap = -gap / radius;
    const at = rowCount * ROW_STRIDE;
    const room = gap - SKIN * radius * +(force[contact] > 0);
    rows[at + NORMAL_X] = dx / distance;
    rows[at + NORMAL_Y] = dy / distance;
    rows[at + LEVER_A] = rows[at + LEVER_B] = 0;
    rows[at + EFFECTIVE_MASS] = 1 / (path[a + INVERSE_MASS] + path[b + INVERSE_MASS]);
    rows[at + ALLOWED] = 0.5 * (room + Math.abs(room)) * closingRate;
    rows[at + IMPULSE] = force[contact] * kickTime;
    rows[at + GAP] = gap;
    rowBodies[2 * rowCount] = bodyA * BODY_STRIDE;
    rowBodies[2 * rowCount + 1] = bodyB * BODY_STRIDE;
    rowContact[rowCount++] = contact;
  }
  solver.rowCount = rowCount;
  solver.worstOverlap = worstOverlap;
  return contact;
}
