// AssemblyScript: lanes.ts, four rows at a time.

export type Int = i32;
export type Real = v128;
export type Mask = v128;

export const WIDTH: Int = 16;

export function lesser(a: Int, b: Int): Int {
  return min(a, b);
}

export function readInt(at: Int): Int {
  return load<i32>(at);
}

export function read(base: Int, offset: Int): Real {
  return v128.load(base + offset);
}

export function readShared(at: Int): Real {
  return v128.load32_splat(at);
}

export function writeInt(at: Int, value: Int): void {
  store<i32>(at, value);
}

export function write(base: Int, offset: Int, value: Real): void {
  v128.store(base + offset, value);
}

export function gather(pointers: Int, offset: Int): Real {
  let lanes = v128.load32_zero(load<i32>(pointers) + offset);
  lanes = v128.load32_lane(load<i32>(pointers, 4) + offset, lanes, 1);
  lanes = v128.load32_lane(load<i32>(pointers, 8) + offset, lanes, 2);
  return v128.load32_lane(load<i32>(pointers, 12) + offset, lanes, 3);
}

export function gatherFront(pointers: Int, offset: Int): Real {
  return v128.load64_lane(load<i32>(pointers, 4) + offset, v128.load64_zero(load<i32>(pointers) + offset), 1);
}

export function gatherBack(pointers: Int, offset: Int): Real {
  return gatherFront(pointers + 8, offset);
}

export function firstOf(front: Real, back: Real): Real {
  return v128.shuffle<f32>(front, back, 0, 2, 4, 6);
}

export function secondOf(front: Real, back: Real): Real {
  return v128.shuffle<f32>(front, back, 1, 3, 5, 7);
}

export function addBoth(pointers: Int, offset: Int, first: Real, second: Real): void {
  const front = f32x4.add(gatherFront(pointers, offset), v128.shuffle<f32>(first, second, 0, 4, 1, 5));
  const back = f32x4.add(gatherBack(pointers, offset), v128.shuffle<f32>(first, second, 2, 6, 3, 7));
  v128.store64_lane(load<i32>(pointers) + offset, front, 0);
  v128.store64_lane(load<i32>(pointers, 4) + offset, front, 1);
  v128.store64_lane(load<i32>(pointers, 8) + offset, back, 0);
  v128.store64_lane(load<i32>(pointers, 12) + offset, back, 1);
}

function addAt(at: Int, value: Real): void {
  v128.store(at, f32x4.add(v128.load(at), value));
}

export function addThree(pointers: Int, offset: Int, first: Real, second: Real, third: Real): void {
  const front = v128.shuffle<f32>(first, second, 0, 4, 1, 5);
  const back = v128.shuffle<f32>(first, second, 2, 6, 3, 7);
  const frontRest = v128.shuffle<f32>(third, f32x4.splat(0), 0, 4, 1, 5);
  const backRest = v128.shuffle<f32>(third, f32x4.splat(0), 2, 6, 3, 7);
  addAt(load<i32>(pointers) + offset, v128.shuffle<f64>(front, frontRest, 0, 2));
  addAt(load<i32>(pointers, 4) + offset, v128.shuffle<f64>(front, frontRest, 1, 3));
  addAt(load<i32>(pointers, 8) + offset, v128.shuffle<f64>(back, backRest, 0, 2));
  addAt(load<i32>(pointers, 12) + offset, v128.shuffle<f64>(back, backRest, 1, 3));
}

export function constant(value: f64): Real {
  return f32x4.splat(<f32>value);
}

export function add(a: Real, b: Real): Real {
  return f32x4.add(a, b);
}

export function sub(a: Real, b: Real): Real {
  return f32x4.sub(a, b);
}

export function mul(a: Real, b: Real): Real {
  return f32x4.mul(a, b);
}

export function div(a: Real, b: Real): Real {
  return f32x4.div(a, b);
}

export function least(a: Real, b: Real): Real {
  return f32x4.pmin(a, b);
}

export function most(a: Real, b: Real): Real {
  return f32x4.pmax(a, b);
}

export function root(a: Real): Real {
  return f32x4.sqrt(a);
}

export function size(a: Real): Real {
  return f32x4.abs(a);
}

export function isAbove(a: Real, b: Real): Mask {
  return f32x4.gt(a, b);
}

export function isZero(a: Real): Mask {
  return f32x4.eq(a, f32x4.splat(0));
}

export function both(a: Mask, b: Mask): Mask {
  return v128.and(a, b);
}

export function inAnyLane(mask: Mask): boolean {
  return v128.any_true(mask);
}

export function where(mask: Mask, value: Real): Real {
  return v128.and(value, mask);
}

export function unless(mask: Mask, value: Real): Real {
  return v128.andnot(value, mask);
}
