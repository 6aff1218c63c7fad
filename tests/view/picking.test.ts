import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { slackFor } from '../../src/view/kind/sightline.ts';
import { SphereData } from '../../src/view/spheres/sphere-data.ts';
import { pickSphere } from '../../src/view/spheres/sphere-view.ts';
import { frameOf } from './frames.ts';

function pick(spheres, origin, direction, pointerType = 'mouse', cone = { atOrigin: 0.01, perMetre: 0 }) {
  const data = new SphereData();
  data.accept(frameOf(spheres));
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction));
  return pickSphere(data, { ray, cone, slack: slackFor(pointerType) });
}

const DOWN = [0, 0, -1];

test('picks a sphere inside its outline, and nothing outside it', () => {
  const spheres = [{ x: 3, y: 1 }];
  expect(pick(spheres, [3.3, 1.39, 9], DOWN)).toBe(0);
  expect(pick(spheres, [3.3, 1.43, 9], DOWN)).toBe(-1);
});

test('picks the first surface along the ray, which need not have the nearest centre', () => {
  // At height 1, the ray meets the large sphere at x = 2 − √3 and the small one at x = 0.5.
  const spheres = [
    { x: 1.5, y: 0, radius: 1 },
    { x: 2, y: 0, radius: 2 },
  ];
  expect(pick(spheres, [-9, 0, 1], [1, 0, 0])).toBe(1);
});

test('a speck can be picked from a few pixels off, and from further by touch', () => {
  const spheres = [{ x: 0, y: 0, radius: 1e-4 }];
  expect(pick(spheres, [0.05, 0, 9], DOWN)).toBe(0);
  expect(pick(spheres, [0.15, 0, 9], DOWN)).toBe(-1);
  expect(pick(spheres, [0.15, 0, 9], DOWN, 'touch')).toBe(0);
});

test('a hit wins over a near miss, and the nearest miss over the rest', () => {
  const speck = { x: 0.52, y: 0, radius: 1e-3 };
  expect(pick([speck, { x: 0, y: 0 }], [0.49, 0, 9], DOWN)).toBe(1);
  expect(pick([speck, { ...speck, x: 0.55 }], [0.54, 0, 9], DOWN)).toBe(1);
});

test('nothing behind the camera is picked', () => {
  const cone = { atOrigin: 0, perMetre: 1e-3 };
  expect(pick([{ x: -3, y: 0 }], [0, 0, 0.5], [1, 0, 0], 'mouse', cone)).toBe(-1);
  expect(pick([{ x: 3, y: 0 }], [0, 0, 0.5], [1, 0, 0], 'mouse', cone)).toBe(0);
});
