import { LIMITS } from '../scene/limits.ts';
import type { LinkInput, SphereInput, Vector, WallInput } from '../scene/types.ts';
import { clamp, plus } from '../scene/vector.ts';
import { BLUE, CORAL, OAK, ORANGE, rainbowAt, STONE, TEAL, VIOLET, YELLOW } from './colors.ts';
import { CLEARANCE, direction, ROW_SPACING } from './layout.ts';
import { masses } from './options.ts';
import { definePreset } from './preset.ts';

/** In m/s². The table stands for an upright plane. */
export const G = 9.81;

/** A diameter of 1 keeps every centre exact, so that the row touches without rounding. */
const CRADLE = { radius: 0.5, length: 4.5, top: 2.5, height: 6.8, margin: 4.5 };
/** The way from its post to the sphere that is let go. */
const LIFTED = direction(-140);

export const cradleOnStrings = definePreset({
  title: 'Cradle on strings',
  invites: ['x', 'y'],
  description:
    'Pause and Reset, drag the raised sphere along its arc, and play. The blow runs through the row, and ' +
    'only the far sphere swings out, just as high.',
  view: { trails: true },
  defaults: { count: 5 },
  build({ count }) {
    const { radius, length, top, height, margin } = CRADLE;
    const posts = Array.from({ length: count }, (_, index) => ({ x: index - (count - 1) / 2, y: top }));
    return {
      table: { width: count - 1 + 2 * margin, height },
      gravity: { x: 0, y: -G },
      spheres: posts.map((post, index) => ({
        ...plus(post, index === 0 ? LIFTED : { x: 0, y: -1 }, length),
        radius,
        color: rainbowAt(index / Math.max(count - 1, 1)),
      })),
      links: posts.map((post, a) => ({ kind: 'string', a, ...post, length })),
    };
  },
});

/** The block's middle rests at y = 0, so its y is its rise. Its short row leaves a notch for the bullet. */
const BLOCK = { x: 1, radius: 0.2, rows: [4, 3, 4], strings: 1.8 };
const BULLET_RADIUS = 0.1;
/** In metres. The breech and the muzzle are this far from the block, and the barrel clears the bullet by `play`. */
const GUN = { breech: 4.5, muzzle: 2.5, thickness: 0.14, play: 0.02 };
/** A slow bullet's gun is shorter and nearer, down to this share, to keep its flight within these seconds. */
const SLOW = { share: 0.35, flight: 0.45 };

function block(mass: number): SphereInput[] {
  const { x, radius, rows } = BLOCK;
  const pitch = (2 + CLEARANCE) * radius;
  const centres = rows.flatMap((count, row) =>
    Array.from({ length: count }, (_, place) => ({
      x: x + (place - (count - 1) / 2) * pitch,
      y: (1 - row) * pitch * ROW_SPACING,
    })),
  );
  return centres.map((centre, index) => ({
    ...centre,
    radius,
    mass: Math.max(mass / centres.length, LIMITS.mass.min),
    mode: 'magnetic',
    cluster: 0,
    ...(2 * index + 1 === centres.length ? { color: CORAL, label: 'Block' } : { color: OAK }),
  }));
}

export const ballisticPendulum = definePreset({
  title: 'Ballistic pendulum',
  assumes: ['minMass', 'maxMass'],
  description:
    'Pause, read the block’s rise h on the chart, set another Start speed, and play. The bullet sticks, and ' +
    'its momentum now moves ten times the mass, so its speed was 10·√(2·g·h).',
  view: {
    projection: 'top',
    trails: true,
    trailLength: 5,
    motionChart: true,
    motionQuantity: 'y',
    playbackSpeed: 0.5,
  },
  defaults: { ...masses(0.2, 1.8), speed: 30 },
  mainOptions: ['minMass', 'maxMass', 'speed'],
  optionLabels: { minMass: 'Bullet (kg)', maxMass: 'Block (kg)' },
  build({ minMass, maxMass, speed }) {
    const { thickness, play } = GUN;
    const members = block(maxMass);
    const [topLeft, topRight] = [0, BLOCK.rows[0] - 1];
    const target = members[topRight + 1].x - BLOCK.radius - BULLET_RADIUS;
    const share = clamp((speed * SLOW.flight) / GUN.breech, SLOW.share, 1);
    const [breech, muzzle] = [GUN.breech, GUN.muzzle].map((distance) => target - share * distance);
    const start = breech + BULLET_RADIUS + thickness;
    // The gun aims upward, so that the bullet arrives level and in line with the block's middle.
    const flight = Math.min((target - start) / speed, SLOW.flight);
    const timeLeft = (x: number): number => (flight * (target - x)) / (target - start);
    const heightAt = (x: number): number => (-G * timeLeft(x) * timeLeft(x)) / 2;
    const bore = BULLET_RADIUS + thickness / 2 + play + (G * flight * flight) / 12;
    const sideOf = (offset: number): Vector[] =>
      [breech, muzzle].map((x) => ({ x, y: heightAt(x) + offset }));
    const [floor, roof] = [sideOf(-bore), sideOf(bore)];
    const barrel = [floor, roof, [floor[0], roof[0]]].map(
      ([from, to]): WallInput => ({ x1: from.x, y1: from.y, x2: to.x, y2: to.y, thickness, color: STONE }),
    );
    const bullet: SphereInput = {
      x: start,
      y: heightAt(start),
      vx: speed,
      vy: G * flight,
      radius: BULLET_RADIUS,
      mass: minMass,
      mode: 'magnetic',
      color: YELLOW,
      label: 'Bullet',
    };
    return {
      table: { width: 8.8, height: 5 },
      gravity: { x: 0, y: -G },
      walls: barrel,
      spheres: [bullet, ...members],
      // Two strings side by side keep the block from turning, so all of its energy goes into height.
      links: [topLeft, topRight].map((index) => ({
        kind: 'string',
        a: index + 1,
        x: members[index].x,
        y: members[index].y + BLOCK.strings,
        length: BLOCK.strings,
      })),
    };
  },
});

/** Each pendulum has a square of `pitch` to itself, since their spheres would collide. */
const DOUBLE = { arm: 1.5, elbowRadius: 0.22, bobRadius: 0.32, pitch: 6.8, columns: 3 };
const BOB_COLORS = [CORAL, ORANGE, YELLOW, TEAL, BLUE, VIOLET] as const;
/** Degrees between one pendulum's start and the next one's. */
const NUDGE = 0.001;

export const doublePendulum = definePreset({
  title: 'Double pendulums',
  description:
    'Change Seed to let them go from another pose. The six start a thousandth of a degree apart and swing as ' +
    'one, until the difference has grown and each goes its own way: that is chaos.',
  view: { projection: 'top', trails: true, trailLength: 3 },
  defaults: { seed: 1 },
  mainOptions: ['seed'],
  build(_, random) {
    const { arm, elbowRadius, bobRadius, pitch, columns } = DOUBLE;
    // From above the level there is the energy to tumble.
    const [upper, lower] = [random.between(30, 60), random.between(60, 120)];
    const spheres: SphereInput[] = [];
    const links: LinkInput[] = [];
    BOB_COLORS.forEach((color, index) => {
      const post: Vector = { x: ((index % columns) - 1) * pitch, y: (index < columns ? pitch : -pitch) / 2 };
      const elbow = plus(post, direction(upper + index * NUDGE), arm);
      const a = spheres.length;
      spheres.push(
        { ...elbow, radius: elbowRadius, color: STONE },
        { ...plus(elbow, direction(lower + index * NUDGE), arm), radius: bobRadius, color },
      );
      links.push({ kind: 'rod', a, ...post, length: arm }, { kind: 'rod', a: a + 1, b: a, length: arm });
    });
    return { table: { width: columns * pitch, height: 2 * pitch }, gravity: { x: 0, y: -G }, spheres, links };
  },
});
