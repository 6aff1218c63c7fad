import type { Cluster } from './cluster.ts';
import { pushInside } from './paths.ts';
import { detach } from './regroup.ts';
import {
  ALLOWED,
  BODY_SPIN,
  BODY_STRIDE,
  BODY_VX,
  BODY_VY,
  GAP,
  IMPULSE,
  NORMAL_X,
  NORMAL_Y,
  ROW_STRIDE,
} from './solver.ts';
import { NONE, PATH_STRIDE, RADIUS, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { SLOP, STRAINED } from './support.ts';

// Undoes overlap by moving bodies apart, which adds no velocity.

/**
 * Overlap that a contact under load may keep, as a share of the smaller radius. Working at less would keep
 * shifting a pile that is only just stable, and set off slides long after it should have settled.
 */
const LOADED_SLOP = 0.008;
/** The share of an overlap that one sub-step tries to undo. */
const PARTING_RATE = 0.7;
/** The farthest that undoing overlap moves a sphere in one sub-step, as a share of its radius. */
const LONGEST_SHOVE = 0.5;

/** Overlap with a cluster that stays past this for so many sub-steps is caught in it, and breaks it. */
const CAUGHT = 0.04;
const PATIENCE = 30;

/** The overlap that a contact may keep, as a share of the smaller radius. */
export function slopOf({ contacts }: State, contact: number): number {
  return contacts.other[contact] < 0 ? 0 : SLOP + (LOADED_SLOP - SLOP) * +(contacts.force[contact] > 0);
}

/** A straight row of spheres that is too long for its place has to be tipped before it can buckle. */
function tipNormal(rows: Float64Array, row: number): void {
  const at = row * ROW_STRIDE;
  const tip = (Math.imul(row + 1, 0x9e3779b1) >> 16) * 1e-6;
  const normalX = rows[at + NORMAL_X];
  rows[at + NORMAL_X] -= tip * rows[at + NORMAL_Y];
  rows[at + NORMAL_Y] += tip * normalX;
}

/** Solves the same rows for displacements that undo overlap. Velocities are left as they are. */
export function solvePositions(state: State): void {
  const { solver, contacts } = state;
  const { rows, bodies } = solver;
  const { path } = state.spheres;
  for (let at = 0; at < solver.bodyCount * BODY_STRIDE; at += BODY_STRIDE) {
    bodies[at + BODY_VX] = bodies[at + BODY_VY] = bodies[at + BODY_SPIN] = 0;
  }
  for (let row = 0; row < solver.rowCount; row++) {
    const at = row * ROW_STRIDE;
    const contact = solver.rowContact[row];
    const radius = path[contacts.owner[contact] * PATH_STRIDE + RADIUS];
    const isRail = contacts.other[contact] < 0;
    const room = rows[at + GAP] + slopOf(state, contact) * radius;
    rows[at + ALLOWED] = room > 0 ? room : Math.max(PARTING_RATE * room, -LONGEST_SHOVE * radius);
    rows[at + IMPULSE] = 0;
    if (solver.isWedged && !isRail && room < -10 * SLOP * radius) tipNormal(rows, row);
  }
  solver.exact = 0.01 * SLOP * state.smallestRadius;
  solver.acceptable = 5 * SLOP * state.smallestRadius;
  if (solver.isWedged) {
    solver.relax(solver.worstOverlap > STRAINED ? 32 : 8);
    solver.isWedged = solver.worstOverlap > STRAINED / 2;
    return;
  }
  solver.solve(2, solver.worstOverlap > STRAINED ? 32 : 8);
  solver.isWedged = solver.residual > solver.acceptable;
}

/** As a share of a radius. A body may be shoved into one that it has no row with, so never by much. */
function longestShove(state: State): number {
  return Math.min(LONGEST_SHOVE, STRAINED + state.solver.worstOverlap);
}

export function shoveCluster(state: State, cluster: Cluster, body: number): void {
  const { bodies, bodySlot } = state.solver;
  const dx = bodies[body * BODY_STRIDE + BODY_VX];
  const dy = bodies[body * BODY_STRIDE + BODY_VY];
  const angle = bodies[body * BODY_STRIDE + BODY_SPIN];
  const longest = longestShove(state) * state.spheres.path[bodySlot[body] * PATH_STRIDE + RADIUS];
  const length = Math.sqrt(dx * dx + dy * dy) + Math.abs(angle) * cluster.reach;
  const scale = Math.min(1, longest / length, 0.2 / Math.abs(angle));
  cluster.x += scale * dx;
  cluster.y += scale * dy;
  cluster.turn(scale * angle);
}

export function shoveSphere(state: State, body: number): void {
  const { bodies, bodySlot } = state.solver;
  const { path } = state.spheres;
  const at = bodySlot[body] * PATH_STRIDE;
  const dx = bodies[body * BODY_STRIDE + BODY_VX];
  const dy = bodies[body * BODY_STRIDE + BODY_VY];
  const longest = longestShove(state) * path[at + RADIUS];
  const scale = dx * dx + dy * dy > longest * longest ? longest / Math.sqrt(dx * dx + dy * dy) : 1;
  path[at + X] += scale * dx;
  path[at + Y] += scale * dy;
  pushInside(state, bodySlot[body]);
}

/** A cluster that is wedged where it cannot fit loses the members that are being forced off the table. */
export function shedStragglers(state: State, cluster: Cluster): void {
  const { path } = state.spheres;
  const { members } = cluster;
  for (let i = 0; i < members.length; i++) {
    const at = members[i] * PATH_STRIDE;
    if (Math.abs(path[at + X]) <= state.halfWidth && Math.abs(path[at + Y]) <= state.halfHeight) continue;
    detach(state, members[i]);
    pushInside(state, members[i]);
  }
}

/** A rigid cluster can close round a sphere, or hook into another. Only breaking it undoes that overlap. */
export function freeCaughtMember(state: State): void {
  const { solver, contacts } = state;
  const { path, cluster, fixed } = state.spheres;
  solver.wedgedFor = solver.worstOverlap > CAUGHT ? solver.wedgedFor + 1 : 0;
  if (solver.wedgedFor < PATIENCE || solver.wedgedFor % 4 !== 0 || state.clusters.length === 0) return;
  let deepest = CAUGHT;
  let caught = NONE;
  for (let row = 0; row < solver.rowCount; row++) {
    const a = contacts.owner[solver.rowContact[row]];
    const b = contacts.other[solver.rowContact[row]];
    const overlap = -solver.rows[row * ROW_STRIDE + GAP] / path[a * PATH_STRIDE + RADIUS];
    const member = cluster[a] !== NONE && !fixed[a] ? a : b;
    if (overlap <= deepest || member < 0 || cluster[member] === NONE || fixed[member]) continue;
    deepest = overlap;
    caught = member;
  }
  if (caught === NONE) return;
  state.totals.approximations++;
  detach(state, caught);
}
