// The bed's small steps. This folder is both TypeScript and AssemblyScript: `npm run kernel` compiles it, with
// simd.ts in place of lanes.ts, to ../kernel-code.ts. Every function is inlined there, so that `kind` and `isRough`
// are constants, and each kind of row gets code of its own.

import {
  add,
  addBoth,
  addThree,
  both,
  constant,
  div,
  firstOf,
  gather,
  gatherBack,
  gatherFront,
  type Int,
  inAnyLane,
  isAbove,
  isZero,
  least,
  lesser,
  most,
  mul,
  type Real,
  read,
  readInt,
  readShared,
  secondOf,
  size,
  sub,
  unless,
  WIDTH,
  where,
  write,
  writeInt,
} from './lanes.ts';
import {
  BLOCKS,
  BODIES,
  BODIES_END,
  BODY_A,
  BODY_B,
  BODY_BYTES,
  blockBytes,
  FARTHEST,
  FASTEST_PUSH,
  FIELD,
  FIRMNESS,
  FRICTION,
  GAP,
  HOLD,
  INVERSE_INERTIA_A,
  INVERSE_INERTIA_B,
  INVERSE_MASS_A,
  INVERSE_MASS_B,
  IS_ROUGH,
  KICK,
  LEVERED,
  LOAD,
  LOAD_LEVER_A,
  LOAD_LEVER_B,
  LOG_END,
  LOG_LIMIT,
  LOGGED_BYTES,
  LOGGED_LOAD,
  LOGGED_PAIR,
  LOGGED_SHIFT_A,
  LOGGED_SHIFT_B,
  LOGGED_STEP,
  NORMAL_MASS,
  NORMAL_X,
  NORMAL_Y,
  PAIR,
  PLAIN,
  PULL,
  PUSH_RATE,
  RESTITUTION,
  SCRATCH,
  SHEAR,
  SHEAR_LEVER_A,
  SHEAR_LEVER_B,
  SHEAR_MASS,
  SHIFT,
  SLOWEST_BOUNCE,
  TAKEN,
  TAKEN_X,
  TAKEN_Y,
  TURN,
  VELOCITY,
  WALL_X,
  WALL_Y,
  WALLED,
} from './layout.ts';
import { cross, dot, measure, weigh } from './measure.ts';

/** Adds to the velocities, or to the kicks, what an impulse along the normal and one across it do to both bodies. */
function give(row: Int, part: Int, load: Real, shear: Real, kind: Int, isRough: boolean): void {
  const normalX = read(row, NORMAL_X);
  const normalY = read(row, NORMAL_Y);
  let x = isRough ? cross(load, shear, normalY, normalX) : mul(load, normalX);
  let y = isRough ? dot(load, shear, normalY, normalX) : mul(load, normalY);
  const inverseMassA = sub(constant(0), read(row, INVERSE_MASS_A));
  const inverseMassB = read(row, INVERSE_MASS_B);
  if (kind === PLAIN && !isRough) {
    addBoth(row + BODY_A, part, mul(x, inverseMassA), mul(y, inverseMassA));
    addBoth(row + BODY_B, part, mul(x, inverseMassB), mul(y, inverseMassB));
    return;
  }
  const torqueA = torque(row, LOAD_LEVER_A, SHEAR_LEVER_A, load, shear, kind, isRough);
  const turnA = sub(constant(0), mul(torqueA, read(row, INVERSE_INERTIA_A)));
  addThree(row + BODY_A, part, mul(x, inverseMassA), mul(y, inverseMassA), turnA);
  if (kind === WALLED) {
    write(row, TAKEN, add(read(row, TAKEN), load));
    write(row, TAKEN_X, add(read(row, TAKEN_X), x));
    write(row, TAKEN_Y, add(read(row, TAKEN_Y), y));
    const onTrack = dot(x, y, read(row, WALL_X), read(row, WALL_Y));
    x = sub(x, mul(onTrack, read(row, WALL_X)));
    y = sub(y, mul(onTrack, read(row, WALL_Y)));
  }
  const torqueB = torque(row, LOAD_LEVER_B, SHEAR_LEVER_B, load, shear, kind, isRough);
  const turnB = mul(torqueB, read(row, INVERSE_INERTIA_B));
  addThree(row + BODY_B, part, mul(x, inverseMassB), mul(y, inverseMassB), turnB);
}

function torque(
  row: Int,
  loadLever: Int,
  shearLever: Int,
  load: Real,
  shear: Real,
  kind: Int,
  isRough: boolean,
): Real {
  if (kind === PLAIN) return mul(shear, read(row, shearLever));
  return isRough
    ? dot(load, shear, read(row, loadLever), read(row, shearLever))
    : mul(load, read(row, loadLever));
}

/** The speed of a's sphere, as b's sees it, along the normal or else across it. The halves hold a's velocity less b's. */
function speedOf(row: Int, front: Real, back: Real, isAcross: boolean, kind: Int): Real {
  const x = firstOf(front, back);
  const y = secondOf(front, back);
  const normalX = read(row, NORMAL_X);
  const normalY = read(row, NORMAL_Y);
  const speed = isAcross ? cross(normalX, normalY, x, y) : dot(normalX, normalY, x, y);
  if (kind === PLAIN && !isAcross) return speed;
  const leverA = read(row, isAcross ? SHEAR_LEVER_A : LOAD_LEVER_A);
  const leverB = read(row, isAcross ? SHEAR_LEVER_B : LOAD_LEVER_B);
  return add(speed, cross(gather(row + BODY_A, TURN), gather(row + BODY_B, TURN), leverB, leverA));
}

/** The load that a row wants, kept above its lower bound. */
function boundLoad(row: Int, wanted: Real, load: Real, kind: Int): Real {
  return most(wanted, kind === LEVERED ? unless(isZero(load), read(row, HOLD)) : constant(0));
}

/** The shear that a row wants, kept within what friction allows at a load. */
function boundShear(row: Int, wanted: Real, load: Real): Real {
  const limit = mul(read(row, FRICTION), size(load));
  return most(least(wanted, limit), sub(constant(0), limit));
}

/** Solves each row once, as a spring that pushes overlap out. A pair with a gap may close it, and no more. */
function push(row: Int, kind: Int, isRough: boolean): void {
  const front = sub(gatherFront(row + BODY_A, VELOCITY), gatherFront(row + BODY_B, VELOCITY));
  const back = sub(gatherBack(row + BODY_A, VELOCITY), gatherBack(row + BODY_B, VELOCITY));
  const gap = read(row, GAP);
  const before = read(row, LOAD);
  const allowed = most(
    gap,
    most(mul(gap, readShared(PUSH_RATE)), sub(constant(0), readShared(FASTEST_PUSH))),
  );
  const rigid = add(
    before,
    mul(read(row, NORMAL_MASS), sub(speedOf(row, front, back, false, kind), allowed)),
  );
  const load = boundLoad(row, mul(rigid, readShared(FIRMNESS)), before, kind);
  if (!inAnyLane(isAbove(add(size(load), size(before)), constant(0)))) return;
  let moreShear = constant(0);
  if (isRough) {
    const shear = boundShear(
      row,
      add(read(row, SHEAR), mul(read(row, SHEAR_MASS), speedOf(row, front, back, true, kind))),
      load,
    );
    moreShear = sub(shear, read(row, SHEAR));
    write(row, SHEAR, shear);
  }
  write(row, LOAD, load);
  give(row, VELOCITY, sub(load, before), moreShear, kind, isRough);
}

function logShift(at: Int, body: Int): void {
  writeInt(at, readInt(body + SHIFT));
  writeInt(at + 4, readInt(body + SHIFT + 4));
}

/** Logs the lanes of a block that have bounced. */
function logBounces(row: Int, step: Int, blow: Real, rub: Real, loss: Real): void {
  write(SCRATCH, 0 * FIELD, blow);
  write(SCRATCH, 1 * FIELD, rub);
  write(SCRATCH, 2 * FIELD, read(row, NORMAL_X));
  write(SCRATCH, 3 * FIELD, read(row, NORMAL_Y));
  write(SCRATCH, 4 * FIELD, loss);
  let end = readInt(LOG_END);
  for (let lane = 0; lane < WIDTH; lane += 4) {
    // As a whole number, a fraction has the same sign.
    if (readInt(SCRATCH + lane) <= 0) continue;
    writeInt(end + LOGGED_PAIR, readInt(row + PAIR + lane));
    writeInt(end + LOGGED_STEP, step);
    for (let field = 0; field < 5; field++)
      writeInt(end + LOGGED_LOAD + 4 * field, readInt(SCRATCH + FIELD * field + lane));
    logShift(end + LOGGED_SHIFT_A, readInt(row + BODY_A + lane));
    logShift(end + LOGGED_SHIFT_B, readInt(row + BODY_B + lane));
    end += LOGGED_BYTES;
  }
  writeInt(LOG_END, end);
}

/**
 * Solves each row once more after a move, without the spring, which takes out the speed that the spring added. A
 * pair that carries no load and is about to meet fast bounces instead, by the ordinary law. The impulses that last
 * go into the next step's kicks, as its warm start.
 */
function relax(row: Int, step: Int, isLast: boolean, kind: Int, isRough: boolean): void {
  const front = sub(gatherFront(row + BODY_A, VELOCITY), gatherFront(row + BODY_B, VELOCITY));
  const back = sub(gatherBack(row + BODY_A, VELOCITY), gatherBack(row + BODY_B, VELOCITY));
  const approach = speedOf(row, front, back, false, kind);
  const mass = read(row, NORMAL_MASS);
  const room = most(read(row, GAP), constant(0));
  const before = read(row, LOAD);
  // Many blocks carry nothing, and are not about to.
  if (!inAnyLane(isAbove(most(size(before), sub(approach, room)), constant(0)))) return;
  const slip = isRough ? speedOf(row, front, back, true, kind) : constant(0);
  const shearBefore = isRough ? read(row, SHEAR) : constant(0);
  const bounces = both(isZero(before), isAbove(approach, most(room, readShared(SLOWEST_BOUNCE))));
  let load = before;
  let shear = shearBefore;
  // Before the first step there is no spring to undo.
  if (step > 0) {
    load = unless(bounces, boundLoad(row, add(before, mul(mass, sub(approach, room))), before, kind));
    if (isRough) shear = boundShear(row, add(shearBefore, mul(read(row, SHEAR_MASS), slip)), load);
  }
  let moreLoad = sub(load, before);
  let moreShear = sub(shear, shearBefore);
  if (inAnyLane(bounces)) {
    const restitution = read(row, RESTITUTION);
    const blow = where(bounces, mul(mul(mass, approach), add(constant(1), restitution)));
    let loss = mul(mul(blow, approach), sub(constant(1), restitution));
    let rub = constant(0);
    if (isRough) {
      rub = boundShear(row, mul(read(row, SHEAR_MASS), slip), blow);
      loss = add(loss, mul(rub, sub(add(slip, slip), div(rub, read(row, SHEAR_MASS)))));
    }
    logBounces(row, step, blow, rub, mul(loss, constant(0.5)));
    moreLoad = add(moreLoad, blow);
    moreShear = add(moreShear, rub);
    // A trace of load marks magnets that have met.
    if (kind === LEVERED)
      load = add(load, where(both(bounces, isAbove(constant(0), read(row, HOLD))), constant(1e-20)));
  }
  write(row, LOAD, load);
  if (isRough) write(row, SHEAR, shear);
  give(row, VELOCITY, moreLoad, moreShear, kind, isRough);
  if (!isLast) give(row, KICK, load, shear, kind, isRough);
}

// What a pass does to each row.
const WEIGH: Int = 0;
const PUSH: Int = 1;
const RELAX: Int = 2;

/** Blocks that are measured before any of them is relaxed. The processor overlaps the turns of a short loop. */
const BATCH: Int = 48;

function passOverKind(job: Int, step: Int, isLast: boolean, kind: Int, isRough: boolean): void {
  const bytes = blockBytes(kind, isRough);
  const end = readInt(BLOCKS + 4 * kind + 4);
  for (let first = readInt(BLOCKS + 4 * kind); first < end; first += BATCH * bytes) {
    const last = lesser(first + BATCH * bytes, end);
    for (let block = first; job === RELAX && block < last; block += bytes) {
      for (let lane = 0; lane < FIELD; lane += WIDTH) measure(block + lane, kind, isRough);
    }
    for (let block = first; block < last; block += bytes) {
      for (let lane = 0; lane < FIELD; lane += WIDTH) {
        if (job === WEIGH) weigh(block + lane, kind, isRough);
        else if (job === PUSH) push(block + lane, kind, isRough);
        else relax(block + lane, step, isLast, kind, isRough);
      }
    }
  }
}

/** Walls come last, so that they are met best. */
function pass(job: Int, step: Int, isLast: boolean): void {
  if (readInt(IS_ROUGH) === 0) {
    passOverKind(job, step, isLast, PLAIN, false);
    passOverKind(job, step, isLast, LEVERED, false);
  } else {
    passOverKind(job, step, isLast, PLAIN, true);
    passOverKind(job, step, isLast, LEVERED, true);
  }
  passOverKind(job, step, isLast, WALLED, true);
}

/** Adds the kicks to the velocities, unless there are none yet, and starts the next from the pulls. */
function kick(hasKicks: boolean): void {
  const end = readInt(BODIES_END);
  for (let body = BODIES; body < end; body += BODY_BYTES) {
    for (let at = body; at < body + FIELD; at += WIDTH) {
      if (hasKicks) write(at, VELOCITY, add(read(at, VELOCITY), read(at, KICK)));
      write(at, KICK, read(at, PULL));
    }
  }
}

/** Says whether any body has gone farther than it may. */
function move(): boolean {
  const end = readInt(BODIES_END);
  let farthest = constant(0);
  for (let body = BODIES; body < end; body += BODY_BYTES) {
    for (let lane = 0; lane < FIELD; lane += WIDTH) {
      const shift = add(read(body + lane, SHIFT), read(body + lane, VELOCITY));
      write(body + lane, SHIFT, shift);
      farthest = most(farthest, sub(size(shift), read(FARTHEST, lane)));
    }
  }
  return inAnyLane(isAbove(farthest, constant(0)));
}

/** Takes so many small steps, and returns how many. That is fewer if a body outruns its rows, or the log fills. */
export function run(steps: Int): Int {
  let step = 0;
  let isLast = false;
  pass(WEIGH, step, isLast);
  kick(false);
  for (;;) {
    pass(RELAX, step, isLast);
    if (isLast) break;
    kick(true);
    pass(PUSH, step, false);
    step++;
    isLast = move() || step === steps || readInt(LOG_END) > readInt(LOG_LIMIT);
  }
  return step;
}
