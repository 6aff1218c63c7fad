import { expect, test } from 'vitest';
import { World } from '../../src/engine/world.ts';
import { spheresToCsv } from '../../src/formats/csv-writing.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { labelOf, namesIn } from '../../src/scene/field.ts';
import { SPHERE_FIELDS } from '../../src/scene/spheres.ts';
import { WALL_FIELDS } from '../../src/scene/walls.ts';

// These follow the tables, so they name any field that has an entry but that the engine does not yet keep.

/** A value that is not the default, and that any part can take. */
function sampleOf({ type, slider, limits, default: usual, options }) {
  if (type === 'boolean') return !usual;
  if (type === 'choice') return options.at(-1);
  if (type !== 'number') return { color: '#123456', text: 'Some text' }[type];
  const [low, high] = slider ?? [Math.max(limits?.min ?? 0, 0), Math.min(limits?.max ?? 1, 1)];
  return low + 0.137 * (high - low);
}

/** Each field that a user can set, but for where a part is and how it moves. */
const samples = (fields) =>
  namesIn(fields, 'trait', 'detail').flatMap((name) =>
    fields[name].label ? [[name, sampleOf(fields[name])]] : [],
  );

test.each(samples(SPHERE_FIELDS))('a sphere keeps its %s through an edit, JSON and CSV', (name, value) => {
  const stuck = [0, 1].map((x) => ({ x, y: 0, mode: 'magnetic', cluster: 0 }));
  const world = new World({ spheres: [...stuck, { x: 5, y: 0 }, { x: -5, y: 0, [name]: value }] });
  for (const id of [1, 2]) world.set(id, { [name]: value });
  for (const text of [stringifyScene(world.toScene()), spheresToCsv(world.toScene())])
    expect(parseScene(text).spheres.slice(1)).toMatchObject(Array(3).fill({ [name]: value }));
});

test('a column of CSV may be headed by its field’s label', () => {
  const names = Object.keys(SPHERE_FIELDS).filter(
    (name) => SPHERE_FIELDS[name].label && SPHERE_FIELDS[name].type === 'number',
  );
  const sphere = Object.fromEntries(names.map((name) => [name, sampleOf(SPHERE_FIELDS[name])]));
  const text = `${names.map((name) => labelOf(SPHERE_FIELDS[name]))}\n${Object.values(sphere)}`;
  expect(parseScene(text).spheres).toMatchObject([sphere]);
});

test.each(samples(WALL_FIELDS))('a wall keeps its %s through an edit and JSON', (name, value) => {
  const along = (y) => ({ x1: 0, y1: y, x2: 2, y2: y });
  const world = new World({ walls: [along(-3), { ...along(3), [name]: value }] });
  world.setWall(0, { [name]: value });
  expect(parseScene(stringifyScene(world.toScene())).walls).toMatchObject(Array(2).fill({ [name]: value }));
});
