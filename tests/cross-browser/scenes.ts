import { MODES, type Scene } from '../../src/scene/types.ts';
import { standardGas } from '../engine/standard-scenes.ts';
import type { Visitor } from './visitor.ts';

export const PLAIN_SCENE: Scene = {
  table: { width: 24, height: 14 },
  spheres: [
    { x: -6, y: 0, radius: 1.5, color: '#ff0000' },
    { x: 6, y: 0, radius: 1.5, color: '#0000ff' },
  ],
};

/** The colours on screen in the plain scene: of one sphere, the cloth between them, and the other sphere. */
export async function strongestChannels(visitor: Visitor) {
  const [red, blue] = [await visitor.position(0), await visitor.position(1)];
  // Each is the sum of four points 0.75 m from its middle, since a stripe may cross some.
  const reach = (blue.x - red.x) / 16;
  const around = (x: number) =>
    [-reach, reach].flatMap((step) => [
      { x: x + step, y: red.y },
      { x, y: red.y + step },
    ]);
  const samples = await visitor.colors([red.x, (red.x + blue.x) / 2, blue.x].flatMap(around));
  const colors = [0, 4, 8].map((first) =>
    samples.slice(first, first + 4).reduce((sum, rgb) => sum.map((value, at) => value + rgb[at])),
  );
  const stands = (value: number, rgb: number[]) => rgb.filter((other) => value > other + 40).length === 2;
  return colors.map((rgb) => ['red', 'green', 'blue'][rgb.findIndex((value) => stands(value, rgb))] ?? rgb);
}

/** All three modes, pegs, an arc, a piston, a source, a pocket, tilt and friction. */
export function mixedScene(): Scene {
  const { table, spheres } = standardGas({ count: 300, minMass: 0.5, maxMass: 5 });
  return {
    table: { ...table, restitution: 0.8, friction: 0.1 },
    gravity: { x: 1, y: -9.81 },
    spheres: spheres
      .filter(({ y }) => y > -2)
      .map((sphere, index) => ({
        ...sphere,
        mode: MODES[index % 3],
        ...(index % 50 === 49 && { fixed: true, vx: 0, vy: 0 }),
      })),
    walls: [
      { x1: -8, y1: -4, x2: 2, y2: -5, bulge: 0.6 },
      { x1: 4, y1: -4, x2: 9, y2: -6, fixed: false, mass: 10 },
    ],
    zones: [
      { kind: 'source', x: 0, y: 10, radius: 3, rate: 7, sphere: { radius: 0.2 } },
      { kind: 'pocket', x: -10, y: -5, radius: 1 },
    ],
  };
}
