import { applyFields } from '../scene/check-fields.ts';
import { CaromError, describeValue } from '../scene/error.ts';
import { defaultsOf, field } from '../scene/field.ts';
import { LIMITS } from '../scene/limits.ts';
import { between, check, finiteSchema, speedSchema, vectorSchema } from '../scene/schema.ts';
import type { Vector } from '../scene/types.ts';
import type { Offset, Ray } from './types.ts';

// Checks on what `World` is given, where a scene's schema does not say it all. Passing one allocates nothing.

function checkLength(length: number, count: number, width: number, name: string, isExact: boolean): void {
  if (isExact ? length === count * width : length >= count * width) return;
  const wanted = `${isExact ? '' : 'at least '}${count * width} numbers, ${width} for each sphere`;
  throw new CaromError(`${name} must hold ${wanted}, got ${length}`);
}

/** An array that can take `width` fractions for each of `count` spheres. */
export function checkFloats(out: unknown, count: number, width: number): void {
  if (!(out instanceof Float64Array || out instanceof Float32Array)) {
    throw new CaromError(`out must be a Float64Array or a Float32Array, got ${describeValue(out)}`);
  }
  checkLength(out.length, count, width, 'out', false);
}

export function checkIds(out: unknown, count: number): void {
  if (!(out instanceof Int32Array || out instanceof Uint32Array || out instanceof Float64Array)) {
    throw new CaromError(
      `out must be an Int32Array, a Uint32Array or a Float64Array, got ${describeValue(out)}`,
    );
  }
  checkLength(out.length, count, 1, 'out', false);
}

export function checkVelocities(velocities: ArrayLike<number>, count: number): void {
  if (typeof velocities !== 'object' || typeof velocities?.length !== 'number') {
    throw new CaromError(`velocities must be an array of numbers, got ${describeValue(velocities)}`);
  }
  checkLength(velocities.length, count, 2, 'velocities', true);
  for (let at = 0; at < velocities.length; at++) {
    const value = velocities[at];
    if (typeof value !== 'number' || !(Math.abs(value) <= LIMITS.speed))
      check(speedSchema, value, `velocities[${at}]`);
  }
}

/** An impulse on a body of this mass, which is infinite for one that cannot move. */
export function checkImpulse(impulse: unknown, mass: number): Vector {
  const vector = check(vectorSchema, impulse, 'impulse');
  for (const axis of ['x', 'y'] as const) {
    if (Math.abs(vector[axis]) <= LIMITS.speed * mass) continue;
    const rule = `must change the speed by at most ${LIMITS.speed.toExponential().replace('+', '')} m/s`;
    throw new CaromError(`impulse.${axis} ${rule}, got ${vector[axis]} N·s on ${mass} kg`);
  }
  return vector;
}

/** An id that is asked about. A number need not be any sphere's, and null is what a hit has for none. */
export function checkAskedId(id: unknown): void {
  if (typeof (id ?? 0) !== 'number') throw new CaromError(`id must be a number, got ${describeValue(id)}`);
}

const placeSchema = between(-LIMITS.tableSize.max, LIMITS.tableSize.max);
const RAY_FIELDS = {
  radius: field({ type: 'number', default: 0, isSize: true, limits: { min: 0, max: LIMITS.radius.max } }),
};

/** The x and y of any object that has them, such as a sphere. */
function checkPair(input: unknown, schema: typeof finiteSchema, name: string): Vector {
  if (typeof input !== 'object' || input === null)
    throw new CaromError(`${name} must be an object with x and y, got ${describeValue(input)}`);
  const { x, y } = input as Vector;
  return { x: check(schema, x, `${name}.x`), y: check(schema, y, `${name}.y`) };
}

export function checkRay(from: unknown, toward: unknown, options: unknown): Ray {
  const origin = checkPair(from, placeSchema, 'origin');
  const given = checkPair(toward, finiteSchema, 'direction');
  const { radius } = applyFields<Pick<Ray, 'radius'>>(RAY_FIELDS, defaultsOf(RAY_FIELDS), options, 'options');
  // It is scaled first, so that no square overflows or vanishes.
  const scale = Math.max(Math.abs(given.x), Math.abs(given.y));
  if (scale === 0) throw new CaromError('direction must have a length, got { x: 0, y: 0 }');
  const [x, y] = [given.x / scale, given.y / scale];
  const length = Math.sqrt(x * x + y * y);
  return { origin, direction: { x: x / length, y: y / length }, radius };
}

const SHARE = field({ type: 'number', default: 0, limits: { min: -1, max: 1 } });
const OFFSET_FIELDS = { side: SHARE, height: SHARE };

/** Where a blow lands. It has to be on the sphere. */
export function checkOffset(input: unknown): Offset {
  const { side, height } = applyFields<Offset>(OFFSET_FIELDS, defaultsOf(OFFSET_FIELDS), input, 'offset');
  if (side * side + height * height <= 1 + 4 * Number.EPSILON) return { side, height };
  throw new CaromError(
    `offset.side and height must be a point on the sphere, within 1 of its middle, got ${side} and ${height}`,
  );
}
