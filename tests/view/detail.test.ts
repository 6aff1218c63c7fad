import { Frustum, Plane, Triangle, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createHull } from '../../src/view/spheres/bodies.ts';
import { Detail, MESH_LEVELS } from '../../src/view/spheres/detail.ts';
import { SphereData } from '../../src/view/spheres/sphere-data.ts';
import { chooseGrid } from '../../src/view/stage/cloth.ts';
import { frameOf } from './frames.ts';

/** Seen from above at 100 pixels a metre, out to 10 m from the centre. */
function choose(spheres, limits = {}) {
  const sides = [-1, 1].flatMap((sign) => [new Vector3(sign, 0, 0), new Vector3(0, sign, 0)]);
  const frustum = new Frustum(...sides.map((normal) => new Plane(normal, 10)));
  const sight = { frustum, pixelSize: new Plane(new Vector3(), 0.01) };
  const data = new SphereData();
  data.accept(frameOf(spheres));
  const detail = new Detail();
  detail.choose(data, sight, { meshes: 10, impostorRadius: 200, ...limits }, 50, 50);
  return detail;
}

const withRadii = (radii) => radii.map((radius) => ({ x: 0, y: 0, radius }));

test('larger spheres on screen get finer meshes, and specks none', () => {
  const detail = choose(withRadii([3, 0.01, 0.2, 1]));
  expect(detail.meshes).toEqual([0, 2, 3]);
  expect(detail.hasImpostors).toBe(true);
  expect([detail.fitsPoints, detail.impostors(4)]).toEqual([false, [1]]);
  expect([[0.2], [1], [3], [3, 1]].map((radii) => choose(withRadii(radii)).level)).toEqual([0, 1, 2, 1]);
});

test('a sphere is left out only when it and its shadow are out of view', () => {
  const detail = choose([10.2, 30].map((x) => ({ x, y: 0, radius: 0.3 })));
  expect(detail.meshes).toEqual([0]);
  expect(detail.hasImpostors).toBe(false);
});

test('in a crowd only the largest are meshes, unless the device cannot draw such impostors', () => {
  const crowd = withRadii([...Array(50).fill(0.1), 0.4]);
  expect(choose(crowd).meshes).toEqual([50]);
  expect(choose(crowd, { impostorRadius: 6 }).meshes).toHaveLength(51);
});

test.each(MESH_LEVELS)(
  'a hull of $subdivisions subdivisions encloses the sphere closely',
  ({ subdivisions }) => {
    const { index, attributes } = createHull(subdivisions);
    for (let at = 0; at < index.count; at += 3) {
      const face = new Triangle().setFromAttributeAndIndices(
        attributes.position,
        ...index.array.slice(at, at + 3),
      );
      expect(face.closestPointToPoint(new Vector3(), new Vector3()).length()).toBeGreaterThan(1 - 1e-6);
      expect(face.a.length()).toBeLessThan(1.08);
    }
  },
);

test('the grid goes in powers of ten, and a finer one fades in from nothing', () => {
  expect(chooseGrid(1 / 50)).toEqual({ spacing: 1, strength: 1 });
  expect(chooseGrid(1000 / 50).spacing).toBe(1000);
  expect(chooseGrid(1e-4 / 50).spacing).toBeCloseTo(1e-4, 12);
  expect(chooseGrid(1 / 109)).toEqual({ spacing: 1, strength: 1 });
  expect(chooseGrid(1 / 111).spacing).toBeCloseTo(0.1, 12);
  expect(chooseGrid(1 / 111).strength).toBeLessThan(0.01);
});
