import type { World } from '../../src/engine/world.ts';
import type { CompleteScene, Link, LinkInput, Scene, SphereInput, Vector } from '../../src/scene/types.ts';

export const G = 9.81;
export const TILT = { x: 0, y: -G };

/** Spheres in a level line from the origin, each linked to the one before. */
export function chain(count: number, length: number, kind: Link['kind'] = 'rod') {
  const spheres = Array.from(
    { length: count },
    (_, id): SphereInput => ({ x: length * (id + 1), y: 0, radius: length / 4 }),
  );
  const links = spheres.map((_, a): LinkInput => ({ kind, a, ...(a > 0 ? { b: a - 1 } : { x: 0, y: 0 }) }));
  return { spheres, links };
}

/** Metres by which a link is longer than its length, with its spheres by their places in a list. */
export function stretchOf({ a, b, x = 0, y = 0, length }: Link, spheres: Vector[]): number {
  const end = b === undefined ? { x, y } : spheres[b];
  return Math.hypot(spheres[a].x - end.x, spheres[a].y - end.y) - length;
}

/** The most by which a rod is off its length or a string past it, as a share of that. */
export function worstStretch(world: World): number {
  return sceneStretch(world.toScene());
}

export function sceneStretch({ links = [], spheres }: Pick<CompleteScene, 'links' | 'spheres'>): number {
  return links.reduce((worst, link) => {
    const share = stretchOf(link, spheres) / (link.length || spheres[link.a].radius);
    return Math.max(worst, link.kind === 'spring' ? 0 : link.kind === 'rod' ? Math.abs(share) : share);
  }, 0);
}

/** Of the smooth spheres' motion and height, and in the springs. It does not lean on `measure()`. */
export function mechanicalEnergy(world: World): number {
  const { links = [], spheres, gravity } = world.toScene();
  const springs = links.filter(({ kind }) => kind === 'spring');
  return spheres.reduce(
    (sum, { x, y, vx, vy, mass }) => sum + mass * ((vx * vx + vy * vy) / 2 - gravity.x * x - gravity.y * y),
    springs.reduce((sum, link) => sum + (link.stiffness * stretchOf(link, spheres) ** 2) / 2, 0),
  );
}

/** Runs the world, and returns the mean time between the falls of a reading through 0. */
export function periodOf(world: World, seconds: number, read: () => number, step = 1 / 60): number {
  const times: number[] = [];
  for (let before = read(); world.time < seconds; ) {
    world.step(step);
    const now = read();
    if (before > 0 && now <= 0) times.push(world.time + (step * now) / (before - now));
    before = now;
  }
  return (times[times.length - 1] - times[0]) / (times.length - 1);
}

/** A square net with a mesh of 2 m, which hangs under tilt from its top row or its top corners, and is shaken. */
export function net(
  columns: number,
  rows: number,
  traits: Pick<LinkInput, 'kind' | 'stiffness'>,
  held: 'row' | 'corners',
): Scene {
  const spheres: SphereInput[] = [];
  const links: LinkInput[] = [];
  for (let a = 0; a < columns * rows; a++) {
    const [column, row] = [a % columns, Math.floor(a / columns)];
    const [x, y] = [2 * column - columns, -2 * row];
    spheres.push({ x, y, vx: 2 * Math.sin(row / 3) });
    if (column > 0) links.push({ ...traits, a, b: a - 1 });
    if (row > 0) links.push({ ...traits, a, b: a - columns });
    else if (held === 'row' || column % (columns - 1) === 0) links.push({ ...traits, a, x, y: 2 });
  }
  return { table: { width: 8 * columns, height: 16 * rows }, gravity: TILT, spheres, links };
}
