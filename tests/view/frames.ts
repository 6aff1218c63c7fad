import { DEFAULT_SPHERE } from '../../src/scene/spheres.ts';
import { MODES } from '../../src/scene/types.ts';
import { DEFAULT_WALL } from '../../src/scene/walls.ts';

/** A frame of spheres given as in a scene, with ids 0, 1, 2… unless they have their own. */
export function frameOf(
  spheres,
  {
    width = 20,
    height = 12,
    open,
    gravity = { x: 0, y: 0 },
    bonds = [],
    walls = [],
    zones = [],
    links = [],
    ...rest
  } = {},
) {
  const motion = new Float32Array(4 * spheres.length);
  for (const [index, { x, y, vx = 0, vy = 0 }] of spheres.entries()) motion.set([x, y, vx, vy], 4 * index);
  return {
    time: 0,
    count: spheres.length,
    motion,
    spins: null,
    traits: {
      ids: new Int32Array(spheres.map(({ id }, index) => id ?? index)),
      radius: new Float32Array(spheres.map(({ radius = 0.5 }) => radius)),
      mass: new Float32Array(spheres.map(({ mass = 1 }) => mass)),
      inertia: new Float32Array(spheres.map(({ inertia = 0.4 }) => inertia)),
      contactFriction: new Float32Array(spheres.map(({ contactFriction = 0 }) => contactFriction)),
      mode: new Uint8Array(spheres.map(({ mode = 'elastic' }) => MODES.indexOf(mode))),
      fixed: new Uint8Array(spheres.map(({ fixed }) => (fixed ? 1 : 0))),
      color: new Int32Array(spheres.map(({ color = -1 }) => color)),
      labels: new Map(spheres.flatMap(({ id, label }, index) => (label ? [[id ?? index, label]] : []))),
    },
    clusters: { labels: new Int32Array(spheres.length).fill(-1), bonds: Int32Array.from(bonds) },
    settings: { table: { width, height, restitution: 1, friction: 0, open }, gravity, rules: 'physical' },
    walls: walls.map((wall, id) => ({ ...DEFAULT_WALL, id, ...wall })),
    zones: zones.map((zone, id) => ({
      id,
      ...zone,
      ...(zone.kind === 'source' && { limit: 5000, sphere: { ...DEFAULT_SPHERE, ...zone.sphere } }),
    })),
    links: links.map((link, id) => ({ id, ...link })),
    tensions: new Float32Array(links.length),
    pistons: new Float64Array(0),
    zoneCounts: new Float64Array(zones.length),
    pocketed: [],
    waypoints: [],
    rate: 1,
    impacts: new Float32Array(0),
    continuous: false,
    ...rest,
  };
}

/** The frame after `frame`, with every sphere moved alike. */
export function movedBy(frame, dx, dy) {
  const motion = frame.motion.map((value, at) => value + [dx, dy, 0, 0][at % 4]);
  return { ...frame, motion, continuous: true };
}

/** Spheres of radius 0.5 and all modes, in rows 2 m apart, on a table that just holds them. */
export function latticeFrame(columns, rows) {
  const spheres = Array.from({ length: columns * rows }, (_, index) => ({
    x: 2 * (index % columns) - columns + 1,
    y: 2 * Math.floor(index / columns) - rows + 1,
    mode: MODES[index % 3],
  }));
  return frameOf(spheres, { width: 2 * columns, height: 2 * rows });
}
