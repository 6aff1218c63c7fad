import { BODIES, MATERIALS } from '../scene/materials.ts';
import type { SphereInput, WallInput } from '../scene/types.ts';
import { clamp } from '../scene/vector.ts';
import { BLUE, CORAL, TEAL, VIOLET, YELLOW } from './colors.ts';
import { CLEARANCE } from './layout.ts';
import { masses, radii } from './options.ts';
import { definePreset } from './preset.ts';
import { randomBuild } from './spheres.ts';

/** The course, in metres, for racers of up to `radius`. It grows with larger ones, and so does the tilt. */
const COURSE = {
  radius: 0.8,
  width: 17,
  height: 13.6,
  lane: 2.3,
  thickness: 0.24,
  start: -7.3,
  length: 12.5,
};
/** The ramps' slope and the tilt, in m/s², give a slider an acceleration of 1 m/s². */
const SINE = 0.25;
const TILT = 4;
const COSINE = Math.sqrt(1 - SINE * SINE);
const SLOPE = SINE / COSINE;

/** A wall's friction counts whatever touches it, so the slider needs a ramp of its own. */
const ICE = { ...MATERIALS.Smooth, color: BLUE };
const { contactFriction } = MATERIALS.Sand;

/** From the top lane down. */
const RACERS = [
  { racer: { label: 'Slider', color: TEAL }, ramp: ICE },
  { racer: { label: 'Ball', color: YELLOW, contactFriction, ...BODIES.Solid } },
  { racer: { label: 'Shell', color: CORAL, contactFriction, ...BODIES.Shell } },
  { racer: { label: 'Ring', color: VIOLET, contactFriction, ...BODIES.Ring } },
];

export const rollingRace = definePreset({
  title: 'Rolling race',
  description:
    'Press Reset to race again, or change Seed for other masses and sizes. The slider always wins, then come ball, ' +
    'shell and ring: the nearer its mass is to the rim, the more of a racer’s energy goes into turning.',
  invites: ['mass', 'open'],
  restartsOn: ['mass'],
  view: { projection: 'top' },
  defaults: { seed: 1, ...radii(0.55, COURSE.radius), ...masses(1, 10) },
  mainOptions: ['seed'],
  build(options, random) {
    const scale = Math.max(1, options.maxRadius / COURSE.radius);
    const [width, height, thickness] = [COURSE.width, COURSE.height, COURSE.thickness].map(
      (length) => length * scale,
    );
    const start = COURSE.start * scale;
    const finish = start + COURSE.length * COSINE * scale;
    /** The height of a lane's ramp. The lowest ends in the table's corner. */
    const rampAt = (lane: number, x: number): number =>
      (RACERS.length - 1 - lane) * COURSE.lane * scale + (width / 2 - x) * SLOPE + (thickness - height) / 2;
    const ramps = RACERS.map(
      ({ ramp }, lane): WallInput => ({
        x1: -width / 2,
        y1: rampAt(lane, -width / 2),
        x2: width / 2,
        y2: rampAt(lane, width / 2),
        thickness,
        ...ramp,
      }),
    );
    const tape = { x1: finish, y1: -height / 2, x2: finish, y2: height / 2, thickness, open: true };
    const spheres = RACERS.map(({ racer }, lane): SphereInput => {
      const { radius, mass } = randomBuild(options, random);
      // The legend lists the masses.
      const tidyMass = clamp(Number(mass.toPrecision(2)), options.minMass, options.maxMass);
      const lift = (thickness / 2 + radius * (1 + CLEARANCE)) / COSINE;
      return { x: start, y: rampAt(lane, start) + lift, radius, mass: tidyMass, ...racer };
    });
    return {
      table: { width, height, ...MATERIALS.Sand },
      gravity: { x: 0, y: -TILT * scale },
      walls: [...ramps, tape],
      zones: [
        {
          kind: 'counter',
          label: 'Finish',
          x: (finish + width / 2) / 2,
          y: 0,
          width: width / 2 - finish,
          height,
        },
      ],
      spheres,
    };
  },
});
