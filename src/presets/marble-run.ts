import { BODIES, MATERIALS } from '../scene/materials.ts';
import type { SphereInput, Vector, WallInput, ZoneInput } from '../scene/types.ts';
import { BLUE, CORAL, IVORY, YELLOW } from './colors.ts';
import { definePreset } from './preset.ts';
import { track, UP } from './track.ts';

/** The track has the table's material. The marbles grip it, but not each other. */
const TABLE = { width: 22, height: 15, ...MATERIALS.Sand };
const MARBLE_RADIUS = 0.24;
const COLORS = [CORAL, YELLOW, BLUE, IVORY] as const;
/** Marbles a second, of each colour. The seed puts the sources out of step. */
const RATE = 0.38;
/** The table's tilt, in m/s². */
const TILT = 7;
const POCKET = { x: 6.5, y: -7.15, radius: 0.7 };

const right = (slope: number): Vector => ({ x: 1, y: slope });
const left = (slope: number): Vector => ({ x: -1, y: slope });

/**
 * A bowl with a hole at this height, above the pocket. Its left side rises to `entrySlope`. The hole's right lip is the
 * lower, for fast marbles to jump to.
 */
function bowl(y: number, entrySlope: number): WallInput[] {
  const [radius, lip] = [4, 0.62];
  return [
    ...track({ x: POCKET.x - lip, y }, left(0.03), [{ radius, heading: left(entrySlope) }]),
    ...track({ x: POCKET.x + lip, y: y - 0.08 }, right(0.05), [{ radius, heading: UP }]),
  ];
}

const FIRST_JUMP = track({ x: -11, y: 6.4 }, right(-0.14), [
  { length: 4.4 },
  { radius: 3, heading: right(-0.75) },
  { length: 1.3 },
  { radius: 4.6, heading: right(0.62) },
]);
/** It begins close behind the first bowl's hole, which leaves no slope for marbles to linger on. */
const WAVES = track({ x: 7.4, y: 1.45 }, left(-1.2), [
  { radius: 1.8, heading: left(-0.12) },
  { length: 0.7 },
  ...[4, 5.6].flatMap((radius) => [
    { radius, heading: left(-0.42) },
    { radius, heading: left(0.12) },
  ]),
  { radius: 7, heading: left(-0.3) },
  { length: 1 },
]);
/** The hairpin turns a marble's spin the wrong way for the track, so it skids, and needs a dive to regain its speed. */
const SECOND_JUMP = track({ x: -7.4, y: -0.35 }, left(-0.15), [
  { radius: 1.8, heading: left(-1.6) },
  { radius: 1.2, heading: right(-0.12) },
  { length: 3.4 },
  { radius: 3, heading: right(-0.8) },
  { length: 1.4 },
  { radius: 2.6, heading: right(0.85) },
]);
/** Takes strays to the pocket, and stops short of its rim on either side. */
const GUTTER = [-1, 1].map((side) => {
  const [rail, lip] = [(side * TABLE.width) / 2, POCKET.x + side * (POCKET.radius + 0.18)];
  return { x1: rail, y1: -7.38 + 0.07 * Math.abs(rail - lip), x2: lip, y2: -7.38 };
});

const WALLS: readonly WallInput[] = [
  ...FIRST_JUMP,
  ...bowl(2, 1.2),
  ...WAVES,
  ...SECOND_JUMP,
  ...bowl(-5.8, 0.6),
  ...GUTTER,
];

/** Marbles that are already on the waves, as fast as if they had rolled from the first bowl. */
function underWay(): SphereInput[] {
  return WAVES.slice(2).map(({ x1, y1 }, index) => {
    const speed = Math.sqrt((2 * TILT * (WAVES[1].y1 - y1)) / (1 + BODIES.Solid.inertia));
    const color = COLORS[index % COLORS.length];
    return { x: x1, y: y1 + 0.4, vx: -speed, spin: speed / MARBLE_RADIUS, radius: MARBLE_RADIUS, color };
  });
}

export const marbleRun = definePreset({
  title: 'Marble run',
  description:
    'Grab a marble, and drop it anywhere on the track. Marbles roll to the jumps, swing in the bowls until they ' +
    'drop through, and reach the pocket as fast as new ones arrive.',
  invites: ['x', 'y'],
  view: { projection: 'perspective', trails: true },
  defaults: { seed: 1 },
  build(_, random) {
    const sources = COLORS.map(
      (color, index): ZoneInput => ({
        kind: 'source',
        x: -10.4 + 0.85 * index,
        y: 7 - 0.12 * index,
        radius: 0.36,
        rate: RATE * random.between(0.8, 1.2),
        sphere: { radius: MARBLE_RADIUS, color },
      }),
    );
    return {
      table: { ...TABLE },
      gravity: { x: 0, y: -TILT },
      walls: WALLS.map((wall) => ({ ...wall })),
      zones: [...sources, { kind: 'pocket', label: 'Finish', ...POCKET }],
      spheres: [...sources.map(({ x, y, sphere }) => ({ x, y, ...sphere })), ...underWay()],
    };
  },
});
