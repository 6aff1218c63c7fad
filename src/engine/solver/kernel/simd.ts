// AssemblyScript: lanes.ts, with a pair in one register.

export type Int = i32;
export type Real = f64;
export type Pair = v128;

export function readInt(at: Int): Int {
  return load<i32>(at);
}

export function read(at: Int): Real {
  return load<f64>(at);
}

export function readPair(at: Int): Pair {
  return v128.load(at);
}

export function write(at: Int, value: Real): void {
  store<f64>(at, value);
}

export function writePair(at: Int, pair: Pair): void {
  v128.store(at, pair);
}

export function greater(a: Real, b: Real): Real {
  return max(a, b);
}

export function twice(value: Real): Pair {
  return f64x2.splat(value);
}

export function sumOf(pair: Pair): Real {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function add(a: Pair, b: Pair): Pair {
  return f64x2.add(a, b);
}

export function sub(a: Pair, b: Pair): Pair {
  return f64x2.sub(a, b);
}

export function mul(a: Pair, b: Pair): Pair {
  return f64x2.mul(a, b);
}
