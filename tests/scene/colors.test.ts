import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';

const WALL = { x1: 1, y1: 1, x2: 2, y2: 2 };
const SOURCE = { kind: 'source', x: 5, y: 0, radius: 1, rate: 1 };

function colorsIn({ spheres, walls, zones }) {
  return [...spheres, ...walls, ...zones.map(({ sphere }) => sphere)].map(({ color }) => color);
}

test.each([
  ['tomato', '#ff6347'],
  ['SkyBlue', '#87ceeb'],
  ['#A0f', '#aa00ff'],
  ['#AB12CD', '#ab12cd'],
  ['0xff8000', '#ff8000'],
  [0xff0000, '#ff0000'],
  [0xff, '#0000ff'],
  [0, '#000000'],
])('%s reads back as %s wherever a colour is given', (color, hex) => {
  const scene = {
    spheres: [{ x: 0, y: 0, color }],
    walls: [{ ...WALL, color }],
    zones: [{ ...SOURCE, sphere: { color } }],
  };
  const world = new World(scene);
  world.add({ x: 0, y: 2, color });
  world.addWall({ ...WALL, color });
  world.addZone({ ...SOURCE, rate: 0, sphere: { color } });
  world.set(world.add({ x: 0, y: -2 }), { color });
  world.setWall(world.addWall(WALL), { color });
  world.setZone(world.addZone({ ...SOURCE, rate: 0 }), { sphere: { color } });
  world.step(1.5);
  expect(colorsIn(world.toScene())).toEqual(Array(10).fill(hex));
  for (const read of [JSON.parse(stringifyScene(scene)), parseScene(JSON.stringify(scene))])
    expect(colorsIn(read)).toEqual(Array(3).fill(hex));
});

test.each([-1, 0x1000000, 0.5, Number.NaN, '#12', '', 'reddish', true, [[255, 0, 0]]])(
  '%s is no colour',
  (color) => {
    expect(() => new World().add({ x: 0, y: 0, color })).toThrow('sphere.color must be a colour like');
  },
);
