import fc from 'fast-check';
import { LINK_KINDS } from '../../src/scene/links.ts';
import {
  type LinkInput,
  MODES,
  RULES,
  type Scene,
  SIDES,
  type SphereInput,
  type Vector,
  type WallInput,
} from '../../src/scene/types.ts';
import { FENCE, gapToWall } from './wall-geometry.ts';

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
const contactFriction = mostly(0, fc.oneof(between(0, 1), between(0, 1), between(0, 10)), 1);
const spin = mostly(0, fc.oneof(between(-16, 16), between(-200, 200)));
const fields = {
  x: between(-4, 4),
  y: between(-4, 4),
  vx: speed,
  vy: speed,
  radius: mostly(0.5, between(0.1, 1.3)),
  mass: mostly(1, fc.oneof(between(0.1, 10), fc.constantFrom(0.1, 10))),
  mode: fc.constantFrom(...MODES),
  restitution,
  contactFriction,
  inertia: mostly(0.4, between(0.01, 1)),
  spin,
  spinX: spin,
  spinY: spin,
  fixed: mostly(false, fc.constant(true), 14),
  cluster: mostly<number | undefined>(undefined, fc.integer({ min: 0, max: 1 }), 1),
};
const sphere = fc.record(fields);
const gravity = mostly({ x: 0, y: 0 }, fc.record({ x: mostly(0, between(-10, 10)), y: between(-10, 10) }), 1);
const table = {
  width: between(8, 24),
  height: between(8, 16),
  restitution: mostly(1, restitution, 1),
  combineRestitution: mostly(false, fc.constant(true)),
  friction: mostly(0, between(0, 4), 3),
  contactFriction,
  slidingFriction: mostly(0, between(0, 8), 3),
  spinFriction: mostly(0, between(0, 4), 3),
  open: mostly([], fc.subarray([...SIDES]), 8),
};
const rules = mostly<(typeof RULES)[number]>('physical', fc.constantFrom(...RULES));

const thermostat = mostly(null, between(0, 30), 8);

const place = between(-4, 4);
const thickness = mostly(0, between(0, 0.6), 1);
const bulge = mostly(0, between(-1, 1), 1);
const wallFields = {
  x1: place,
  y1: place,
  x2: place,
  y2: place,
  thickness,
  bulge,
  restitution: mostly<number | undefined>(undefined, restitution),
  contactFriction: mostly<number | undefined>(undefined, contactFriction),
  open: mostly(false, fc.constant(true), 6),
  fixed: mostly(true, fc.constant(false), 3),
  mass: mostly(100, between(0.5, 20), 1),
  vx: mostly(0, between(-4, 4)),
  vy: mostly(0, between(-4, 4)),
};
const wall = fc.record(wallFields).map((wall) => (wall.fixed ? wall : { ...wall, bulge: 0 }));
const isLine = ({ x1, y1, x2, y2 }: WallInput) => x1 !== x2 || y1 !== y2;

/** Walls that part the table, so that a sphere on the other side has crossed one: a ring, or a tall piston. */
const fence = fc.oneof(
  fc
    .array(fc.record({ x: place, y: place, thickness, bulge, restitution }), { minLength: 2, maxLength: 5 })
    .map((corners): WallInput[] =>
      corners.map(({ x, y, ...rest }, index) => {
        const next = corners[(index + 1) % corners.length];
        return { ...rest, x1: x, y1: y, x2: next.x, y2: next.y, label: FENCE };
      }),
    ),
  fc
    .record({ x: place, thickness, mass: wallFields.mass, vx: wallFields.vx, restitution })
    .map(({ x, ...rest }): WallInput[] => [
      { ...rest, x1: x, x2: x, y1: -8, y2: 8, fixed: false, label: FENCE },
    ]),
);

const outline = fc.oneof(
  fc.record({ radius: between(0.2, 2) }),
  fc.record({ width: between(0.2, 4), height: between(0.2, 4) }),
);
const { x, y, fixed, cluster, ...sourceFields } = fields;
const zone = fc
  .tuple(
    fc.record({ x, y }),
    outline,
    fc.oneof(
      fc.record({ kind: fc.constantFrom('pocket' as const, 'counter' as const) }),
      fc.record({
        kind: fc.constant('source' as const),
        rate: between(1, 41),
        limit: fc.integer({ min: 1, max: 24 }),
        sphere: fc.record({ ...sourceFields, radius: between(0.1, 0.6) }),
      }),
    ),
  )
  .map(([middle, shape, rest]) => ({ ...middle, ...shape, ...rest }));

const LENGTHS =
  'x y x1 y1 x2 y2 vx vy radius width height thickness length friction slidingFriction spinFriction'.split(
    ' ',
  );

const SQUARES = ['joules', 'thermostat', 'temperature', 'torque'];

function scaled<T>(value: T, scale: number): T {
  if (Array.isArray(value)) return value.map((item) => scaled(item, scale)) as T;
  if (typeof value !== 'object' || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [
    key,
    LENGTHS.includes(key) && item
      ? item * scale
      : SQUARES.includes(key) && item
        ? item * scale * scale
        : scaled(item, scale),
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

const SMOOTH = { contactFriction: 0, spin: 0, spinX: 0, spinY: 0 };

const sceneFields = {
  table: fc.record(table),
  gravity,
  rules,
  spheres: fc.array(sphere, { minLength: 1, maxLength: 36, size: 'max' }),
  thermostat,
  fence: mostly([], fence, 1),
  walls: mostly([], fc.array(wall, { maxLength: 4 }), 1),
  zones: mostly([], fc.array(zone, { maxLength: 3 })),
  isTidy: mostly(true, fc.constant(false), 3),
  isSmooth: mostly(false, fc.constant(true)),
};

const sceneOf = (parts: typeof sceneFields) =>
  fc.record(parts).map(({ isTidy, isSmooth, fence, ...settings }) => {
    // The engine has paths of its own for a world without spin.
    const spheres = settings.spheres.map((sphere) => (isSmooth ? { ...sphere, ...SMOOTH } : sphere));
    const walls = [...fence, ...settings.walls].filter(isLine);
    const clear = spheres.filter((sphere) => walls.every((wall) => gapToWall(wall, sphere) >= sphere.radius));
    const { width, height } = settings.table;
    return {
      ...settings,
      table: isSmooth ? { ...settings.table, contactFriction: 0, slidingFriction: 0 } : settings.table,
      walls,
      spheres: isTidy ? withoutOverlaps(clear, width, height) : spheres.slice(0, 16),
    };
  });

/** A small table with a steep tilt and dull rails, on which the spheres soon lie in a heap. */
const heapScene = sceneOf({
  ...sceneFields,
  table: fc.record({ ...table, width: between(8, 10), height: between(8, 9), restitution: between(0, 0.5) }),
  gravity: fc.record({ x: mostly(0, between(-10, 10)), y: between(-30, -10) }),
});

/** Which sphere, or which of the held ones, counted round the list. */
const pick = fc.nat(40);
const seconds = fc.oneof(fc.constant(1 / 60), between(0, 0.4), between(0, 0.4), between(0, 1e-4));
const kind = <Name extends string>(name: Name) => fc.constant(name);
const call = fc.oneof(
  { arbitrary: fc.record({ kind: kind('step'), seconds }), weight: 11 },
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
      { table: fc.record(table, { requiredKeys: [] }), gravity, rules, thermostat },
      { requiredKeys: [] },
    ),
  }),
  fc.record({ kind: kind('burst'), pick, joules: between(0, 50) }),
  fc.oneof(
    fc.record({ kind: kind('addWall'), wall }),
    fc.record({
      kind: kind('setWall'),
      wallPick: pick,
      changes: fc.record(wallFields, { requiredKeys: [] }),
    }),
    fc.record({ kind: kind('setWall'), wallPick: pick, changes: fc.record({ open: fc.boolean() }) }),
    fc.record({ kind: kind('removeWall'), wallPick: pick }),
  ),
  fc.oneof(
    fc.record({ kind: kind('grabWall'), wallPick: pick, x: between(-40, 40), y: between(-40, 40) }),
    fc.record({ kind: kind('releaseWall'), wallPick: pick }),
  ),
  fc.oneof(
    fc.record({ kind: kind('addZone'), zone }),
    fc.record({ kind: kind('setZone'), zonePick: pick, changes: fc.record({ x, y }) }),
    fc.record({ kind: kind('removeZone'), zonePick: pick }),
  ),
  fc.record({ kind: kind('grab'), pick, x: between(-40, 40), y: between(-40, 40) }),
  fc.record({
    kind: kind('release'),
    velocity: fc.option(fc.record({ x: speed, y: speed }), { nil: undefined }),
  }),
);

const linkTraits = {
  kind: fc.constantFrom(...LINK_KINDS),
  length: mostly<number | undefined>(undefined, fc.oneof(fc.constant(0), between(0, 8)), 12),
  stiffness: mostly(100, fc.oneof(between(0, 400), fc.constantFrom(1e4, 1e7, 1e13)), 1),
  damping: mostly(0, fc.oneof(between(0, 8), fc.constant(1e4))),
  torque: mostly(1000, between(0, 40), 1),
};
/** Its spheres are picks. A pivot is put where its sphere is. */
const link = fc.record({
  ...linkTraits,
  pick,
  end: fc.oneof(
    { arbitrary: fc.record({ pick }), weight: 4 },
    { arbitrary: fc.record({ x, y }), weight: 2 },
    fc.constant('pivot' as const),
  ),
  motor: mostly<number | undefined>(undefined, between(-6, 6)),
});
const linkCall = fc.oneof(
  fc.record({ kind: kind('addLink'), link }),
  fc.record({ kind: kind('setLink'), linkPick: pick, changes: fc.record(linkTraits, { requiredKeys: [] }) }),
  fc.record({ kind: kind('removeLink'), linkPick: pick }),
  fc.record({ kind: kind('setWall'), wallPick: pick, changes: fc.record({ temperature: between(0, 30) }) }),
);
const anyCall = fc.oneof({ arbitrary: call, weight: 8 }, linkCall);

/** The link for these spheres, which it names by their places. */
export function linkAmong(spheres: Vector[], drawn: DrawnLink): LinkInput {
  const { pick, end, motor, ...traits } = drawn;
  const a = pick % spheres.length;
  if (end !== 'pivot' && 'pick' in end) return { ...traits, a, b: end.pick % spheres.length };
  const { x, y } = end === 'pivot' ? (spheres[a] ?? { x: 0, y: 0 }) : end;
  return { ...traits, a, x, y, ...(traits.kind === 'rod' && { motor }) };
}

type DrawnLink = typeof link extends fc.Arbitrary<infer Value> ? Value : never;
export type Call = typeof anyCall extends fc.Arbitrary<infer Value> ? Value : never;

export interface Session {
  scene: Scene;
  calls: Call[];
  /** How many grains make a bed, if not the usual number, which these scenes are too small to reach. */
  fewestInBed?: number;
}

const calls = fc.array(call, { minLength: 1, maxLength: 30, size: 'max' });
const FALL: Call = { kind: 'step', seconds: 1 };

export const session: fc.Arbitrary<Session> = fc
  .tuple(
    fc.oneof(
      { arbitrary: fc.record({ scene: sceneOf(sceneFields), calls }), weight: 3 },
      fc.record({
        scene: heapScene,
        calls: calls.map((rest) => [FALL, ...rest]),
        fewestInBed: fc.integer({ min: 1, max: 4 }),
      }),
    ),
    mostly(1, fc.constantFrom(2e-4, 1 / 64, 100, 2e4), 3),
  )
  .map(([drawn, scale]) => scaled(drawn, scale));

/** The same scenes and calls, with links and heated walls. */
export const linkedSession: fc.Arbitrary<Session> = fc
  .record({
    scene: fc.oneof({ arbitrary: sceneOf(sceneFields), weight: 2 }, heapScene),
    drawn: fc.array(link, { minLength: 1, maxLength: 12, size: 'max' }),
    rest: fc.array(anyCall, { minLength: 1, maxLength: 24, size: 'max' }),
    // A heap needs this long to fall asleep.
    lead: mostly(1 / 60, fc.constant(2.5), 3),
    fewestInBed: mostly<number | undefined>(undefined, fc.integer({ min: 1, max: 4 })),
    scale: mostly(1, fc.constantFrom(2e-4, 1 / 64, 100, 2e4), 3),
  })
  .map(({ scene, drawn, rest, lead, fewestInBed, scale }) => {
    const links = drawn.map((one) => linkAmong(scene.spheres, one)).filter(({ a, b }) => a >= 0 && a !== b);
    const calls: Call[] = [{ kind: 'step', seconds: lead }, ...rest];
    return scaled({ scene: { ...scene, links }, calls, fewestInBed }, scale);
  });

/** Free spheres that fly together, far from any rail and with no force from outside. */
export const isolatedSession: fc.Arbitrary<Session> = fc
  .record({
    spheres: fc.array(sphere, { minLength: 2, maxLength: 36, size: 'max' }),
    steps: fc.array(seconds, { minLength: 4, maxLength: 10 }),
  })
  .map(({ spheres, steps }) => ({
    scene: {
      table: { width: 2000, height: 2000 },
      spheres: withoutOverlaps(spheres, 2000, 2000).map((one) => ({
        ...one,
        vx: one.vx - 2 * one.x,
        vy: one.vy - 2 * one.y,
        fixed: false,
        cluster: undefined,
      })),
    },
    calls: steps.map((seconds) => ({ kind: 'step', seconds })),
  }));
