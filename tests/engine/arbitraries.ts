import fc from 'fast-check';
import { MODES, RULES, type Scene, type SphereInput } from '../../src/scene/types.ts';

// Random scenes and calls. Lengths are drawn for a 20 × 12 table, and multiplied by the scene's scale.

/** Round numbers come up often, since exact ties and touches are where faults hide. */
const between = (min: number, max: number) =>
  fc.oneof(
    fc.integer({ min: 0, max: 1e6 }).map((part) => min + ((max - min) * part) / 1e6),
    fc.integer({ min: 0, max: 8 }).map((part) => min + ((max - min) * part) / 8),
  );
const mostly = <T>(usual: T, other: fc.Arbitrary<T>, weight = 2) =>
  fc.oneof({ arbitrary: fc.constant(usual), weight }, other);

const speed = mostly(
  0,
  fc.oneof(between(-8, 8), between(-8, 8), between(-0.01, 0.01), between(-120, 120)),
  1,
);
const restitution = between(0, 1);
const fields = {
  x: between(-4, 4),
  y: between(-4, 4),
  vx: speed,
  vy: speed,
  radius: mostly(0.5, between(0.1, 1.3)),
  mass: mostly(1, fc.oneof(between(0.1, 10), fc.constantFrom(0.1, 10))),
  mode: fc.constantFrom(...MODES),
  restitution,
  fixed: mostly(false, fc.constant(true), 14),
  cluster: mostly<number | undefined>(undefined, fc.integer({ min: 0, max: 1 }), 1),
};
const sphere = fc.record(fields);
const gravity = mostly({ x: 0, y: 0 }, fc.record({ x: mostly(0, between(-10, 10)), y: between(-10, 10) }), 1);
const table = {
  width: between(8, 24),
  height: between(8, 16),
  restitution: mostly(1, restitution, 1),
  friction: mostly(0, between(0, 4), 3),
};
const rules = mostly<(typeof RULES)[number]>('physical', fc.constantFrom(...RULES));

const LENGTHS = ['x', 'y', 'vx', 'vy', 'radius', 'width', 'height', 'friction'];

function scaled<T>(value: T, scale: number): T {
  if (Array.isArray(value)) return value.map((item) => scaled(item, scale)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    LENGTHS.includes(key) ? item * scale : scaled(item, scale),
  ]);
  return Object.fromEntries(entries);
}

function withoutOverlaps(spheres: (SphereInput & { radius: number })[], width: number, height: number) {
  const kept: typeof spheres = [];
  for (const one of spheres) {
    const isInside = Math.abs(one.x) + one.radius <= width / 2 && Math.abs(one.y) + one.radius <= height / 2;
    const isClear = kept.every(
      (other) => Math.hypot(one.x - other.x, one.y - other.y) >= one.radius + other.radius,
    );
    if (isInside && isClear) kept.push(one);
  }
  return kept;
}

const scene = fc
  .record({
    table: fc.record(table),
    gravity,
    rules,
    spheres: fc.array(sphere, { minLength: 1, maxLength: 36, size: 'max' }),
    isTidy: mostly(true, fc.constant(false), 3),
  })
  .map(({ isTidy, spheres, ...settings }) => ({
    ...settings,
    spheres: isTidy
      ? withoutOverlaps(spheres, settings.table.width, settings.table.height)
      : spheres.slice(0, 16),
  }));

/** Which sphere, or which of the held ones, counted round the list. */
const pick = fc.nat(40);
const seconds = fc.oneof(fc.constant(1 / 60), between(0, 0.4), between(0, 0.4), between(0, 1e-4));
const kind = <Name extends string>(name: Name) => fc.constant(name);
const call = fc.oneof(
  { arbitrary: fc.record({ kind: kind('step'), seconds }), weight: 8 },
  fc.record({ kind: kind('stepToCollision'), seconds }),
  fc.record({ kind: kind('stepRemoving'), seconds, removesBoth: fc.boolean() }),
  fc.record({
    kind: kind('shrink'),
    side: fc.constantFrom('width' as const, 'height' as const),
    share: between(0.85, 0.99),
    times: fc.integer({ min: 2, max: 12 }),
  }),
  fc.record({ kind: kind('applyImpulse'), pick, impulse: fc.record({ x: speed, y: speed }) }),
  fc.record({ kind: kind('add'), sphere }),
  fc.record({ kind: kind('remove'), pick }),
  fc.record({ kind: kind('set'), pick, changes: fc.record(fields, { requiredKeys: [] }) }),
  fc.record({ kind: kind('set'), pick, changes: fc.record({ vx: speed, vy: speed }) }),
  fc.record({
    kind: kind('configure'),
    changes: fc.record(
      { table: fc.record(table, { requiredKeys: [] }), gravity, rules },
      { requiredKeys: [] },
    ),
  }),
  fc.record({ kind: kind('grab'), pick, x: between(-40, 40), y: between(-40, 40) }),
  fc.record({
    kind: kind('release'),
    velocity: fc.option(fc.record({ x: speed, y: speed }), { nil: undefined }),
  }),
);

export type Call = typeof call extends fc.Arbitrary<infer Value> ? Value : never;

export const session: fc.Arbitrary<{ scene: Scene; calls: Call[] }> = fc
  .record({
    scale: mostly(1, fc.constantFrom(2e-4, 1 / 64, 100, 2e4), 3),
    scene,
    calls: fc.array(call, { minLength: 1, maxLength: 30, size: 'max' }),
  })
  .map(({ scale, ...rest }) => scaled(rest, scale));
