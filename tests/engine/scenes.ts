import { MODES, type Scene, type SphereInput, type Vector, type WallInput } from '../../src/scene/types.ts';

/** The scene with the three modes in turn. */
export function mixed(scene: Scene): Scene {
  return {
    ...scene,
    spheres: scene.spheres?.map((sphere, index) => ({ ...sphere, mode: MODES[index % 3] })),
  };
}

/** The scene with this `contactFriction` on its rails and spheres. */
export function rough(scene: Scene, contactFriction: number): Scene {
  return {
    ...scene,
    table: { ...scene.table, contactFriction },
    spheres: scene.spheres?.map((sphere) => ({ ...sphere, contactFriction })),
  };
}

export const SHOT: SphereInput = { x: 0, y: 0, vx: 2 };
/** The shot meets it after 1.2 s. */
export const FIRST_WALL: WallInput = { x1: 3, y1: -2, x2: 3, y2: 2 };

/** Straight walls from each corner to the next. */
export function chain(...corners: [number, number][]): WallInput[] {
  return corners
    .slice(1)
    .map(([x2, y2], index) => ({ x1: corners[index][0], y1: corners[index][1], x2, y2 }));
}

/** Points in rows about the origin. */
export function lattice(columns: number, rows: number, stepX: number, stepY: number): Vector[] {
  return Array.from({ length: columns * rows }, (_, index) => ({
    x: ((index % columns) - (columns - 1) / 2) * stepX,
    y: (Math.floor(index / columns) - (rows - 1) / 2) * stepY,
  }));
}

/** Spheres of one speed, in directions that are spread evenly. */
export function warmGas(places: Vector[], radius: number, speed: number): SphereInput[] {
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  return places.map((place, index) => ({
    ...place,
    radius,
    vx: speed * Math.cos(index * goldenAngle),
    vy: speed * Math.sin(index * goldenAngle),
  }));
}
