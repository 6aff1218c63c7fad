// Experiments on a gas that walls hold in one part of the table.

import type { SphereInput, WallInput } from '../scene/types.ts';
import { YELLOW } from './colors.ts';
import { type Size, scaleFor, scatter } from './layout.ts';
import { definePreset } from './preset.ts';
import type { Random } from './random.ts';
import { thermal } from './spheres.ts';

interface Gas {
  count: number;
  /** The root-mean-square speed, in m/s. */
  speed: number;
  radius: number;
}

/** Spheres of 1 kg, spread over so many metres from the left rail, with exactly the root-mean-square speed asked for. */
function fill(table: Size, width: number, { count, speed, radius }: Gas, random: Random): SphereInput[] {
  const middle = (width - table.width) / 2;
  const centres = scatter({ ...table, width }, count, radius, random);
  const spheres = centres.map(({ x, y }) => ({ x: x + middle, y, ...thermal(1, random), radius }));
  const factor = speed * Math.sqrt(count / spheres.reduce((sum, { vx, vy }) => sum + vx * vx + vy * vy, 0));
  return spheres.map((sphere) => ({ ...sphere, vx: sphere.vx * factor + 0, vy: sphere.vy * factor + 0 }));
}

/** The cylinder at the size at which `capacity` spheres cover 1.3% of the room behind the piston. */
const CYLINDER = { capacity: 160, radius: 0.065, width: 16, height: 12, pistonX: 5.75, thickness: 0.5 };
/** The hand's force is in proportion to the piston's mass. The mass is chosen so that the hand can squeeze the gas this many times. */
const MOST_SQUEEZE = 8;

export const piston = definePreset({
  title: 'Piston',
  invites: ['thermostat', 'fixed'],
  description:
    'Push the piston in, and let go. The temperature is held, so half the area gives twice the pressure: ' +
    "Boyle's law. Switch off Hold the temperature, and squeezing warms the gas as well.",
  view: { projection: 'top', colorBy: 'speed', pressureChart: true },
  defaults: { count: CYLINDER.capacity, seed: 1, speed: 8 },
  build({ count, speed }, random) {
    const scale = scaleFor(count, CYLINDER.capacity);
    const table = { width: CYLINDER.width * scale, height: CYLINDER.height * scale };
    const [x, thickness] = [CYLINDER.pistonX * scale, CYLINDER.thickness * scale];
    const roomWidth = table.width / 2 + x - thickness / 2;
    const temperature = (speed * speed) / 2;
    // A few spheres push less on the whole, but hit as hard.
    const push = (Math.max(count, CYLINDER.capacity) * temperature) / roomWidth;
    const mass = Math.max(Math.ceil((MOST_SQUEEZE * push) / table.width), 1);
    const end = table.height / 2;
    return {
      table,
      ...(temperature > 0 && { thermostat: temperature }),
      walls: [{ x1: x, y1: -end, x2: x, y2: end, thickness, mass, role: 'piston' }],
      spheres: fill(table, roomWidth, { count, speed, radius: CYLINDER.radius }, random),
    };
  },
});

/** The two rooms at the size that holds `capacity` spheres. */
const ROOMS = { capacity: 300, radius: 0.11, width: 20, height: 12, doorway: 3, thickness: 0.3 };

export const diffusion = definePreset({
  title: 'Diffusion',
  invites: ['open'],
  description:
    'Click the gate to open it. Nothing draws the spheres across, yet by chance alone the two rooms end up ' +
    'with about half each, and the gas never goes back.',
  view: { projection: 'top', countChart: true },
  defaults: { count: ROOMS.capacity, seed: 1, speed: 5 },
  build({ count, speed }, random) {
    const scale = scaleFor(count, ROOMS.capacity);
    const [width, height] = [ROOMS.width * scale, ROOMS.height * scale];
    const [post, thickness] = [(ROOMS.doorway * scale) / 2, ROOMS.thickness * scale];
    const across = (y1: number, y2: number): WallInput => ({ x1: 0, y1, x2: 0, y2, thickness });
    const half = { y: 0, width: width / 2, height };
    const gas = fill(
      { width, height },
      (width - thickness) / 2,
      { count, speed, radius: ROOMS.radius },
      random,
    );
    return {
      table: { width, height },
      walls: [across(-height / 2, -post), { ...across(-post, post), role: 'gate' }, across(post, height / 2)],
      zones: [
        { kind: 'counter', x: -width / 4, ...half, label: 'Left' },
        { kind: 'counter', x: width / 4, ...half, label: 'Right' },
      ],
      spheres: gas.map((sphere) => ({ ...sphere, color: YELLOW })),
    };
  },
});

/** The room between the walls at the size that holds `capacity` spheres. It is some forty free paths long. */
const SLAB = { capacity: 1200, radius: 0.075, width: 18, height: 10, thickness: 0.6 };
/** The walls' kT, in J. */
const [HOT, COLD] = [30, 2];

export const conduction = definePreset({
  title: 'Conduction',
  invites: ['temperature'],
  description:
    'Click a wall, and change its temperature. Hits pass heat from the hotter wall to the colder, so kT falls ' +
    'steadily between them, and the slow spheres crowd together.',
  view: { projection: 'top', colorBy: 'speed', tool: 'select', temperatureChart: true },
  defaults: { count: SLAB.capacity, seed: 1 },
  build({ count }, random) {
    const scale = scaleFor(count, SLAB.capacity);
    const [width, height, thickness] = [SLAB.width, SLAB.height, SLAB.thickness].map((size) => size * scale);
    const wall = (side: number, temperature: number): WallInput => {
      const x = (side * (width + thickness)) / 2;
      return { x1: x, y1: -height / 2, x2: x, y2: height / 2, thickness, temperature };
    };
    return {
      table: { width: width + 2 * thickness, height },
      walls: [wall(-1, HOT), wall(1, COLD)],
      spheres: fill({ width, height }, width, { count, speed: 5, radius: SLAB.radius }, random),
    };
  },
});
