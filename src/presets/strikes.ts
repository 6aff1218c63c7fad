// Presets in which sphere 0 strikes the others.

import { ballColor, CORAL, IVORY, RAINBOW, TEAL } from './colors.ts';
import { growToHold, hexagon, triangle, USUAL_TABLE } from './layout.ts';
import { masses, radii } from './options.ts';
import { definePreset } from './preset.ts';
import { randomBuild } from './spheres.ts';

export const heap = definePreset({
  title: 'Throw into a heap',
  invites: ['x', 'y'],
  assumes: ['count', 'minMass', 'maxMass'],
  description:
    'Throw the heavy sphere into the heap, which has over three times its mass. It gives up most of its ' +
    'energy, and the lightest spheres fly off the fastest.',
  view: { colorBy: 'mass' },
  defaults: { count: 92, seed: 1, ...radii(0.26, 0.38), ...masses(0.2, 2), speed: 0, ...USUAL_TABLE },
  build(options, random) {
    const { count, maxRadius, maxMass, speed } = options;
    const { centres, reach } = hexagon(count - 1, 2.02 * maxRadius);
    const heavyRadius = 2.5 * maxRadius;
    const extent = Math.max(reach + maxRadius, heavyRadius);
    const table = growToHold(options, 4.5 * extent, 2.4 * extent);
    const heavy = { x: -table.width / 4, y: 0, vx: speed, radius: heavyRadius, mass: 15 * maxMass };
    const heapX = table.width / 5;
    const resting = centres.map(({ x, y }) => ({ x: x + heapX, y, ...randomBuild(options, random) }));
    return { table, spheres: [heavy, ...resting] };
  },
});

export const twoSpheres = definePreset({
  title: 'Two spheres',
  invites: ['mass', 'mode', 'restitution'],
  description:
    'A light sphere hits a heavy one at rest and bounces back. Change their masses or the collision mode: ' +
    'the hit never changes the total momentum.',
  view: { projection: 'top', velocityArrows: true, centerOfMass: true, labels: true, momentumDiagram: true },
  defaults: { ...radii(0.5, 0.8), ...masses(1, 3), speed: 3, width: 16, height: 8 },
  mainOptions: ['minMass', 'maxMass', 'speed'],
  build(options) {
    const { minRadius, maxRadius, minMass, maxMass, speed } = options;
    const table = growToHold(options, 10 * maxRadius, 3 * maxRadius);
    const light = { x: -table.width / 4, y: 0, vx: speed, radius: minRadius, mass: minMass, color: TEAL };
    const heavy = { x: 0, y: 0, radius: maxRadius, mass: maxMass, color: CORAL };
    return { table, spheres: [light, heavy] };
  },
});

export const newtonsCradle = definePreset({
  title: "Newton's cradle",
  invites: ['mass'],
  description:
    'One sphere strikes a touching row, and one leaves from the far end at the same speed. Give a sphere in ' +
    'the row another mass, and the pattern breaks.',
  view: { momentumArrows: true, lineLock: true },
  defaults: { count: 6, speed: 4, width: 16, height: 6 },
  mainOptions: ['speed'],
  build({ count, speed, width, height }) {
    // A diameter of 1 keeps every centre exact, so that the row touches without rounding.
    const radius = 0.5;
    const runUp = 3;
    const first = 1 - count / 2;
    const row = Array.from({ length: count - 1 }, (_, index) => ({
      x: first + index,
      y: 0,
      radius,
      color: RAINBOW[index % RAINBOW.length],
    }));
    return {
      table: { width: Math.max(width, count + 2 * runUp + 2), height: Math.max(height, 2) },
      spheres: [{ x: first - 1 - runUp, y: 0, vx: speed, radius, color: IVORY }, ...row],
    };
  },
});

export const pi = definePreset({
  title: 'Pi by collisions',
  invites: ['mass'],
  restartsOn: ['mass'],
  description:
    'With 10,000 times the mass of the light sphere, the heavy one leaves for the far rail after exactly ' +
    '314 hits. Each further factor of 100 in its mass gives the count the next digit of π.',
  view: { projection: 'top', collisionCounter: true, labels: true, lineLock: true },
  defaults: { ...masses(1, 10_000), speed: 1 },
  mainOptions: ['maxMass'],
  build({ minMass, maxMass, speed }) {
    // Long, so that the count stands for a good while before the far rail adds to it.
    const table = { width: 24, height: 6 };
    const heavy = { x: -7.5, y: 0, vx: 0 - speed, radius: 1, mass: maxMass, color: CORAL };
    return { table, spheres: [heavy, { x: -10.75, y: 0, radius: 0.5, mass: minMass, color: TEAL }] };
  },
});

/** The place of the black ball: the middle of the third row. */
const EIGHT_BALL = 4;

export const billiards = definePreset({
  title: 'Billiards break',
  description:
    'The cue ball breaks the rack, and friction brings every ball to rest. Another seed moves the balls by ' +
    'a hair, and the break comes out quite differently.',
  view: { trails: true, trailLength: 10 },
  defaults: { count: 16, seed: 1, speed: 28, width: 20, height: 10 },
  mainOptions: ['speed'],
  build(options, random) {
    const radius = 0.36;
    const slack = 0.004;
    const pitch = 2 * radius + 3 * slack;
    const rows = Math.ceil((Math.sqrt(8 * options.count - 7) - 1) / 2);
    const size = growToHold(options, 4.4 * (rows + 1) * pitch, 2 * (rows + 1) * pitch);
    const spot = size.width / 4;
    // A hit on the head ball runs down the rack's two edges and leaves its heart still, so aim at the flank.
    const aim = Math.min(2.9 * radius, ((rows - 1) * pitch) / 2);
    const cue = { x: -spot, y: aim + random.within(radius / 16), vx: options.speed, radius, color: IVORY };
    const racked = triangle(options.count - 1, pitch).map(({ x, y }, index) => ({
      x: spot + x + random.within(slack),
      y: y + random.within(slack),
      radius,
      color: ballColor(index === EIGHT_BALL ? 8 : 1 + (index % 7)),
    }));
    return { table: { ...size, restitution: 0.9, friction: 0.8 }, spheres: [cue, ...racked] };
  },
});
