// The geometry of a block of rows, from how far its bodies have come.

import {
  add,
  constant,
  div,
  firstOf,
  gather,
  gatherBack,
  gatherFront,
  type Int,
  least,
  most,
  mul,
  type Real,
  read,
  root,
  secondOf,
  sub,
  write,
} from './lanes.ts';
import {
  ARM_A_X,
  ARM_A_Y,
  ARM_B_X,
  ARM_B_Y,
  BODY_A,
  BODY_B,
  BODY_INVERSE_INERTIA,
  BODY_INVERSE_MASS,
  CURVATURE,
  GAP,
  INVERSE_INERTIA_A,
  INVERSE_INERTIA_B,
  INVERSE_MASS_A,
  INVERSE_MASS_B,
  LOAD_LEVER_A,
  LOAD_LEVER_B,
  NORMAL_MASS,
  NORMAL_X,
  NORMAL_Y,
  OFFSET_X,
  OFFSET_Y,
  PLAIN,
  RADIUS_A,
  RADIUS_B,
  REACH,
  SHEAR_LEVER_A,
  SHEAR_LEVER_B,
  SHEAR_MASS,
  SHIFT,
  TURN,
  WALL_FROM,
  WALL_TO,
  WALL_X,
  WALL_Y,
  WALLED,
} from './layout.ts';

export function dot(ax: Real, ay: Real, bx: Real, by: Real): Real {
  return add(mul(ax, bx), mul(ay, by));
}

export function cross(ax: Real, ay: Real, bx: Real, by: Real): Real {
  return sub(mul(ax, by), mul(ay, bx));
}

/** One term of the series of a sine or a cosine, which are good to five digits up to a radian. */
function term(square: Real, divisor: number, rest: Real): Real {
  return sub(constant(1), mul(mul(square, constant(1 / divisor)), rest));
}

function sine(angle: Real): Real {
  const square = mul(angle, angle);
  return mul(angle, term(square, 6, term(square, 20, term(square, 42, constant(1)))));
}

function cosine(angle: Real): Real {
  const square = mul(angle, angle);
  return term(square, 2, term(square, 12, term(square, 30, constant(1))));
}

function measureRound(row: Int, x: Real, y: Real): void {
  const distance = root(dot(x, y, x, y));
  const inverse = div(constant(1), most(distance, constant(1e-15)));
  write(row, NORMAL_X, mul(x, inverse));
  write(row, NORMAL_Y, mul(y, inverse));
  write(row, GAP, sub(distance, read(row, REACH)));
}

/** A straight wall is an arc with no curvature. Reckoning from a point on it keeps a nearly straight one precise. */
function measureWall(row: Int, x: Real, y: Real): void {
  const wallX = read(row, WALL_X);
  const wallY = read(row, WALL_Y);
  const curvature = read(row, CURVATURE);
  const along = sub(constant(0), dot(wallX, wallY, x, y));
  const above = cross(x, y, wallX, wallY);
  // The direction from the circle to the sphere, and the distance.
  const lean = mul(curvature, along);
  const rise = add(constant(1), mul(curvature, above));
  const scale = most(root(dot(lean, rise, lean, rise)), constant(1e-6));
  const height = div(
    add(add(above, above), mul(curvature, dot(along, above, along, above))),
    add(constant(1), scale),
  );
  const beyond = sub(
    along,
    least(most(along, mul(scale, read(row, WALL_FROM))), mul(scale, read(row, WALL_TO))),
  );
  const awayAlong = div(dot(height, beyond, lean, rise), scale);
  const awayAbove = div(cross(height, beyond, lean, rise), scale);
  measureRound(
    row,
    cross(awayAbove, awayAlong, wallX, wallY),
    sub(constant(0), dot(awayAbove, awayAlong, wallX, wallY)),
  );
}

/** What the bodies' turning adds to a pair's inverse mass. */
function easeOfTurning(row: Int, leverA: Real, leverB: Real): Real {
  return dot(
    mul(leverA, leverA),
    mul(leverB, leverB),
    read(row, INVERSE_INERTIA_A),
    read(row, INVERSE_INERTIA_B),
  );
}

function massOfPair(row: Int, inverseMassB: Real, turning: Real): Real {
  return div(constant(1), most(add(add(read(row, INVERSE_MASS_A), inverseMassB), turning), constant(1e-15)));
}

/** The mass that the pair puts up along a direction. A piston's track takes what is along the wall. */
function massAlong(row: Int, x: Real, y: Real, leverA: Real, leverB: Real, kind: Int): Real {
  let inverseMassB = read(row, INVERSE_MASS_B);
  if (kind === WALLED) {
    const share = cross(x, y, read(row, WALL_X), read(row, WALL_Y));
    inverseMassB = mul(inverseMassB, mul(share, share));
  }
  return massOfPair(row, inverseMassB, easeOfTurning(row, leverA, leverB));
}

/** Gives rows their bodies' masses. A plain row's levers never change, so its own masses are found here, once. */
export function weigh(row: Int, kind: Int, isRough: boolean): void {
  write(row, INVERSE_MASS_A, gather(row + BODY_A, BODY_INVERSE_MASS));
  write(row, INVERSE_MASS_B, gather(row + BODY_B, BODY_INVERSE_MASS));
  if (kind === PLAIN) write(row, NORMAL_MASS, massOfPair(row, read(row, INVERSE_MASS_B), constant(0)));
  if (kind === PLAIN && !isRough) return;
  write(row, INVERSE_INERTIA_A, gather(row + BODY_A, BODY_INVERSE_INERTIA));
  write(row, INVERSE_INERTIA_B, gather(row + BODY_B, BODY_INVERSE_INERTIA));
  if (kind !== PLAIN) return;
  const turning = easeOfTurning(row, read(row, SHEAR_LEVER_A), read(row, SHEAR_LEVER_B));
  write(row, SHEAR_MASS, massOfPair(row, read(row, INVERSE_MASS_B), turning));
}

/** Writes the normal and the gap, and for levered rows the levers and the masses. */
export function measure(row: Int, kind: Int, isRough: boolean): void {
  const front = sub(gatherFront(row + BODY_B, SHIFT), gatherFront(row + BODY_A, SHIFT));
  const back = sub(gatherBack(row + BODY_B, SHIFT), gatherBack(row + BODY_A, SHIFT));
  const x = add(read(row, OFFSET_X), firstOf(front, back));
  const y = add(read(row, OFFSET_Y), secondOf(front, back));
  if (kind === PLAIN) {
    measureRound(row, x, y);
    return;
  }
  // A lone sphere may turn by any angle, but has no arm.
  const angleA = least(most(gather(row + BODY_A, SHIFT + TURN), constant(-2)), constant(2));
  const angleB = least(most(gather(row + BODY_B, SHIFT + TURN), constant(-2)), constant(2));
  const sinA = sine(angleA);
  const cosA = cosine(angleA);
  const sinB = sine(angleB);
  const cosB = cosine(angleB);
  const armAX = cross(cosA, sinA, read(row, ARM_A_Y), read(row, ARM_A_X));
  const armAY = dot(cosA, sinA, read(row, ARM_A_Y), read(row, ARM_A_X));
  const armBX = cross(cosB, sinB, read(row, ARM_B_Y), read(row, ARM_B_X));
  const armBY = dot(cosB, sinB, read(row, ARM_B_Y), read(row, ARM_B_X));
  if (kind === WALLED) measureWall(row, sub(x, armAX), sub(y, armAY));
  else measureRound(row, add(x, sub(armBX, armAX)), add(y, sub(armBY, armAY)));
  const normalX = read(row, NORMAL_X);
  const normalY = read(row, NORMAL_Y);
  const leverA = cross(armAX, armAY, normalX, normalY);
  const leverB = cross(armBX, armBY, normalX, normalY);
  write(row, LOAD_LEVER_A, leverA);
  write(row, LOAD_LEVER_B, leverB);
  write(row, NORMAL_MASS, massAlong(row, normalX, normalY, leverA, leverB, kind));
  if (!isRough) return;
  const shearLeverA = add(dot(armAX, armAY, normalX, normalY), read(row, RADIUS_A));
  const shearLeverB = sub(dot(armBX, armBY, normalX, normalY), read(row, RADIUS_B));
  write(row, SHEAR_LEVER_A, shearLeverA);
  write(row, SHEAR_LEVER_B, shearLeverB);
  write(row, SHEAR_MASS, massAlong(row, sub(constant(0), normalY), normalX, shearLeverA, shearLeverB, kind));
}
