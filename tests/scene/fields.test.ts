import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { spheresToCsv } from '../../src/formats/csv-writing.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { SPHERE_FIELDS } from '../../src/scene/spheres.ts';
import { WALL_FIELDS } from '../../src/scene/walls.ts';

// These follow the tables, so they name any field that has an entry but that the engine does not yet keep.

/** Each field that has a slider, with a value a little way along it. */
const samples = (fields) =>
  Object.entries(fields).flatMap(([name, { slider }]) =>
    slider ? [[name, slider[0] + 0.137 * (slider[1] - slider[0])]] : [],
  );

test.each(samples(SPHERE_FIELDS))('a sphere keeps its %s through an edit, JSON and CSV', (name, value) => {
  const stuck = [0, 1].map((x) => ({ x, y: 0, mode: 'magnetic', cluster: 0 }));
  const world = new World({ spheres: [...stuck, { x: 5, y: 0 }, { x: -5, y: 0, [name]: value }] });
  for (const id of [1, 2]) world.set(id, { [name]: value });
  for (const text of [stringifyScene(world.toScene()), spheresToCsv(world.toScene())])
    expect(parseScene(text).spheres.slice(1)).toMatchObject(Array(3).fill({ [name]: value }));
});

test.each(samples(WALL_FIELDS))('a wall keeps its %s through an edit and JSON', (name, value) => {
  const along = (y) => ({ x1: 0, y1: y, x2: 2, y2: y });
  const world = new World({ walls: [along(-3), { ...along(3), [name]: value }] });
  world.setWall(0, { [name]: value });
  expect(parseScene(stringifyScene(world.toScene())).walls).toMatchObject(Array(2).fill({ [name]: value }));
});
