// Where things are in the bed's memory, in bytes. Lengths are in metres, and time is counted in small steps.

import type { Int } from './lanes.ts';

// A lane that no row takes has the address 0 for its bodies, so the first 64 bytes stay empty.
// Then comes the header. First whole numbers: addresses, and counts.
export const BODIES_END: Int = 64;
/** For each kind of row, where its blocks start; and then where the last ends. */
export const BLOCKS: Int = 68;
/** Where the next bounce is logged, and the address past which the steps end early. */
export const LOG_END: Int = 84;
export const LOG_LIMIT: Int = 88;
/** Whether there is any friction. */
export const IS_ROUGH: Int = 92;
// Then single-precision numbers.
/** A slower approach does not bounce. */
export const SLOWEST_BOUNCE: Int = 96;
/** The highest speed at which overlap is pushed out. */
export const FASTEST_PUSH: Int = 100;
/** The share of an overlap that a row's spring pushes out in a step, and the share of a rigid row's impulse that it gives. */
export const PUSH_RATE: Int = 104;
export const FIRMNESS: Int = 108;
/** How far a body may go along x, along y and round, like a part of a body. */
export const FARTHEST: Int = 112;
/** Five fields in which a block's bounces are put together for the log. */
export const SCRATCH: Int = 128;
export const BODIES: Int = 256;

// A body. Each part has three numbers, for x, y and turning, and one to spare.
export const VELOCITY: Int = 0;
/** How far it has come since the first step. */
export const SHIFT: Int = 16;
/** What the next step adds to its velocity: its pull, and the impulses that its rows last had. */
export const KICK: Int = 32;
/** The acceleration from outside. */
export const PULL: Int = 48;
export const BODY_BYTES: Int = 64;
/** The offset of turning within a part. */
export const TURN: Int = 8;
/** Two of the spare numbers bring these in. The rows take them before the first step. */
export const BODY_INVERSE_MASS: Int = SHIFT + 12;
export const BODY_INVERSE_INERTIA: Int = KICK + 12;

// Kinds of row. Each has the fields of those before it.
/** Between lone spheres, or one and a peg. */
export const PLAIN: Int = 0;
/** With a cluster, or between magnets that stick. */
export const LEVERED: Int = 1;
/** With a rail or a wall. */
export const WALLED: Int = 2;
export const ROW_KINDS: Int = 3;

// A block is four rows that share no body, and each field is their four numbers.
export const FIELD: Int = 16;
/** The addresses of the bodies. */
export const BODY_A: Int = 0 * FIELD;
export const BODY_B: Int = 1 * FIELD;
/** From a's body to b's at the first step. For a wall, to the nearest point on its middle line. */
export const OFFSET_X: Int = 2 * FIELD;
export const OFFSET_Y: Int = 3 * FIELD;
/** The distance at which they touch. */
export const REACH: Int = 4 * FIELD;
export const INVERSE_MASS_A: Int = 5 * FIELD;
export const INVERSE_MASS_B: Int = 6 * FIELD;
export const NORMAL_MASS: Int = 7 * FIELD;
export const NORMAL_X: Int = 8 * FIELD;
export const NORMAL_Y: Int = 9 * FIELD;
export const GAP: Int = 10 * FIELD;
/** The impulse of one step along the normal. */
export const LOAD: Int = 11 * FIELD;
export const RESTITUTION: Int = 12 * FIELD;
/** The pair's place in the bed's list. */
export const PAIR: Int = 13 * FIELD;
const SMOOTH_END: Int = 14 * FIELD;

// With friction.
export const FRICTION: Int = SMOOTH_END + 0 * FIELD;
export const SHEAR: Int = SMOOTH_END + 1 * FIELD;
export const SHEAR_MASS: Int = SMOOTH_END + 2 * FIELD;
export const INVERSE_INERTIA_A: Int = SMOOTH_END + 3 * FIELD;
export const INVERSE_INERTIA_B: Int = SMOOTH_END + 4 * FIELD;
/** Friction's levers. For a lone sphere that is its radius, and negative on side b. */
export const SHEAR_LEVER_A: Int = SMOOTH_END + 5 * FIELD;
export const SHEAR_LEVER_B: Int = SMOOTH_END + 6 * FIELD;
const ROUGH_END: Int = SMOOTH_END + 7 * FIELD;

// Levered.
/** From a body's centre of mass to its sphere's centre, at the first step. */
export const ARM_A_X: Int = ROUGH_END + 0 * FIELD;
export const ARM_A_Y: Int = ROUGH_END + 1 * FIELD;
export const ARM_B_X: Int = ROUGH_END + 2 * FIELD;
export const ARM_B_Y: Int = ROUGH_END + 3 * FIELD;
export const RADIUS_A: Int = ROUGH_END + 4 * FIELD;
export const RADIUS_B: Int = ROUGH_END + 5 * FIELD;
export const LOAD_LEVER_A: Int = ROUGH_END + 6 * FIELD;
export const LOAD_LEVER_B: Int = ROUGH_END + 7 * FIELD;
/** The lower bound of the load once the pair has met: 0, or far below that for magnets, which then hold on. */
export const HOLD: Int = ROUGH_END + 8 * FIELD;
const LEVERED_END: Int = ROUGH_END + 9 * FIELD;

// Walled. The sphere is a quarter turn anticlockwise from the wall's direction.
export const WALL_X: Int = LEVERED_END + 0 * FIELD;
export const WALL_Y: Int = LEVERED_END + 1 * FIELD;
/** Where the wall's ends are, along that direction. */
export const WALL_FROM: Int = LEVERED_END + 2 * FIELD;
export const WALL_TO: Int = LEVERED_END + 3 * FIELD;
/** Of its middle line; negative in a hollow. */
export const CURVATURE: Int = LEVERED_END + 4 * FIELD;
/** All that the wall has taken: along the normal, and as a vector. */
export const TAKEN: Int = LEVERED_END + 5 * FIELD;
export const TAKEN_X: Int = LEVERED_END + 6 * FIELD;
export const TAKEN_Y: Int = LEVERED_END + 7 * FIELD;
const WALLED_END: Int = LEVERED_END + 8 * FIELD;

export function blockBytes(kind: Int, isRough: boolean): Int {
  return kind === WALLED ? WALLED_END : kind === LEVERED ? LEVERED_END : isRough ? ROUGH_END : SMOOTH_END;
}

// A bounce in the log. The numbers from LOGGED_LOAD on come from SCRATCH, in its order.
export const LOGGED_PAIR: Int = 0;
export const LOGGED_STEP: Int = 4;
export const LOGGED_LOAD: Int = 8;
export const LOGGED_SHEAR: Int = 12;
export const LOGGED_NORMAL_X: Int = 16;
export const LOGGED_NORMAL_Y: Int = 20;
/** The kinetic energy that it took. */
export const LOGGED_LOSS: Int = 24;
/** How far each body had come by then, along x and y. */
export const LOGGED_SHIFT_A: Int = 28;
export const LOGGED_SHIFT_B: Int = 36;
export const LOGGED_BYTES: Int = 44;
