import { MATERIALS } from '../scene/materials.ts';
import type { LinkInput, SphereInput, Vector } from '../scene/types.ts';
import { perpendicular, plus, times, ZERO } from '../scene/vector.ts';
import { RAINBOW, SILVER } from './colors.ts';
import { CLEARANCE, direction } from './layout.ts';
import { definePreset } from './preset.ts';
import type { Random } from './random.ts';
import { velocity } from './spheres.ts';
import { track } from './track.ts';

// The run lies inside the wheel, more than a marble clear of its scoops. So no marble can be pinched, or get out.

/** The ramps have the table's material. The marbles grip them, but not each other or the wheel. */
const TABLE = { width: 14.2, height: 14.2, ...MATERIALS.Sand };
/** In m/s². */
const TILT = 4;
const WHEEL = { radius: 6.5, beads: 96, scoops: 12, spokes: 6 };
const DRIVE = { motor: 0.25, torque: 5000 };
const PITCH = 2 * WHEEL.radius * direction(180 / WHEEL.beads).y;
/** From each bead of a scoop to the next, in degrees from straight out. A scoop curls the way the wheel turns. */
const CURL = [180, 170, 155, 140];
const MARBLE = { radius: 0.27, mode: 'inelastic', restitution: 0.2 } as const;
/** Where a scoop's marbles start: so many degrees ahead of it, and so far from the hub. */
const LOAD = { degrees: [5.2, 10.6, 16], radius: 5.98 };

/** Three ramps, downhill all the way, so that no marble can stay on one. */
const RUN = [
  ...track({ x: -2.5, y: 3.1 }, { x: -0.15, y: -1 }, [
    { radius: 1.3, heading: { x: 1, y: -0.25 } },
    { radius: 3, heading: { x: 1, y: -0.06 } },
    { length: 2.9 },
  ]),
  ...track({ x: 3.35, y: 1.95 }, { x: 0.6, y: -1 }, [
    { radius: 1.8, heading: { x: -1, y: -0.3 } },
    { radius: 3, heading: { x: -1, y: -0.06 } },
    { length: 3.5 },
  ]),
  ...track({ x: -3.45, y: -0.6 }, { x: -0.4, y: -1 }, [
    { radius: 1.6, heading: { x: 1, y: -0.55 } },
    { radius: 4, heading: { x: 1, y: -0.2 } },
    { length: 1.2 },
  ]),
];

const degreesOf = (scoop: number): number => (360 * scoop) / WHEEL.scoops;
/** The velocity of the wheel at a point. */
const carried = (point: Vector): ReturnType<typeof velocity> => velocity(perpendicular(point), DRIVE.motor);

/** The rim's beads, and then the scoops'. */
function wheel(): SphereInput[] {
  const { radius, beads, scoops } = WHEEL;
  const centres = Array.from({ length: beads }, (_, bead) => times(direction((360 * bead) / beads), radius));
  for (let scoop = 0; scoop < scoops; scoop++) {
    let centre = centres[(scoop * beads) / scoops];
    for (const turn of CURL) {
      centre = plus(centre, direction((degreesOf(scoop) + turn) % 360), PITCH);
      centres.push(centre);
    }
  }
  const bead = { radius: PITCH / (2 + CLEARANCE), mode: 'magnetic', cluster: 0, color: SILVER } as const;
  return centres.map((centre) => ({ ...centre, ...carried(centre), ...bead }));
}

/** A load of one colour for each scoop, back from the one that is about to pour. */
function marbles(random: Random): SphereInput[] {
  return [...RAINBOW, ...RAINBOW.slice(0, 2)].flatMap((color, scoop) =>
    LOAD.degrees.map((ahead) => {
      const centre = times(direction(degreesOf(2 - scoop) + ahead), LOAD.radius + random.within(0.02));
      return { ...centre, ...carried(centre), ...MARBLE, color };
    }),
  );
}

export const mill = definePreset({
  title: 'Mill',
  invites: ['x', 'y'],
  description:
    'Pause, drag a marble onto any ramp, and play. The scoops bring it back up for ever, since the motor ' +
    'makes up what the hits lose.',
  view: { projection: 'top' },
  defaults: { seed: 1 },
  build(_, random) {
    const loose = marbles(random);
    const spokes = Array.from(
      { length: WHEEL.spokes },
      (_, spoke): LinkInput => ({
        kind: 'rod',
        a: loose.length + (spoke * WHEEL.beads) / WHEEL.spokes,
        ...ZERO,
        ...(spoke === 0 && DRIVE),
      }),
    );
    return {
      table: { ...TABLE },
      gravity: { x: 0, y: -TILT },
      walls: RUN.map((wall) => ({ ...wall })),
      spheres: [...loose, ...wheel()],
      links: spokes,
    };
  },
});
