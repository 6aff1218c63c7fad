import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { CameraRig } from '../../src/view/camera/camera-rig.ts';
import { Lens } from '../../src/view/camera/lens.ts';
import { directionOnTable, movedPose } from '../../src/view/camera/pose.ts';
import { railWidth } from '../../src/view/stage/rails.ts';
import { distance } from '../engine/helpers.ts';
import { frameOf } from './frames.ts';

const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

function framed(projection, [width, height], insets, settings) {
  const rig = new CameraRig(null);
  const radius = Math.min(settings.table.width, settings.table.height) / 24;
  rig.setProjection(projection);
  rig.setSize(width, height);
  rig.setInsets(insets);
  rig.setSubject(settings, radius, radius);
  rig.frame();
  const onScreen = (x, y, z = 0) => {
    const point = new Vector3(x, y, z).project(rig.camera);
    return { x: ((1 + point.x) * width) / 2, y: ((1 - point.y) * height) / 2, depth: point.z };
  };
  return { rig, onScreen };
}

describe.each(['perspective', 'top'])('the %s view', (projection) => {
  const screens = [
    [[1440, 900], { top: 60, right: 300, bottom: 80, left: 0 }],
    [[390, 844], { top: 120, right: 0, bottom: 70, left: 0 }],
    [[3000, 300], NO_INSETS],
  ];

  test.each([
    [20, 12],
    [1, 1],
    [1e-3, 2e-3],
    [1000, 2],
    [3, 90],
    [4e6, 3e6],
  ])('fills the free area with a %d × %d table, and clips nothing', (width, height) => {
    const { settings } = frameOf([], { width, height });
    const rail = railWidth(settings.table);
    for (const [size, insets] of screens) {
      const { onScreen } = framed(projection, size, insets, settings);
      const corners = [-1, 1].flatMap((x) =>
        [-1, 1].map((y) => onScreen(x * (width / 2 + rail), y * (height / 2 + rail))),
      );
      const xs = corners.map(({ x }) => (x - insets.left) / (size[0] - insets.left - insets.right));
      const ys = corners.map(({ y }) => (y - insets.top) / (size[1] - insets.top - insets.bottom));
      expect(Math.min(...xs, ...ys)).toBeGreaterThan(0);
      expect(Math.max(...xs, ...ys)).toBeLessThan(1);
      expect(Math.max(Math.max(...xs) - Math.min(...xs), Math.max(...ys) - Math.min(...ys))).toBeGreaterThan(
        0.8,
      );
      for (const { depth } of corners) expect(Math.abs(depth)).toBeLessThan(1);
    }
  });

  test('has x to the right and y up, and stays still when left alone', () => {
    const { rig, onScreen } = framed(projection, [800, 500], NO_INSETS, frameOf([]).settings);
    expect(onScreen(1, 0).x).toBeGreaterThan(onScreen(0, 0).x + 10);
    expect(onScreen(1, 0).y).toBeCloseTo(onScreen(0, 0).y, 3);
    expect(onScreen(0, 1).y).toBeLessThan(onScreen(0, 0).y - 10);
    expect([16, 32, 48].map((ms) => rig.update(ms))).toEqual([true, false, false]);
  });

  test('tells the size of a pixel anywhere on the table', () => {
    const { rig, onScreen } = framed(projection, ...screens[0], frameOf([]).settings);
    const lens = new Lens();
    lens.focus(rig.camera, 1440, 900);
    const pixelsPerMetre = onScreen(8, -5, 0.5).x - onScreen(7, -5, 0.5).x;
    expect(lens.pixelSize.distanceToPoint(new Vector3(7, -5, 0.5)) * pixelsPerMetre).toBeCloseTo(1, 6);
  });
});

test('an upright screen shows a wide table from its end, unless it is tilted', () => {
  const level = framed('perspective', [390, 844], NO_INSETS, frameOf([]).settings).onScreen;
  expect(level(-10, 0).y - level(10, 0).y).toBeGreaterThan(400);
  const { settings } = frameOf([], { gravity: { x: 0, y: -5 } });
  const tilted = framed('perspective', [390, 844], NO_INSETS, settings).onScreen;
  expect(tilted(0, -6).y - tilted(0, 6).y).toBeGreaterThan(150);
});

describe('a pose', () => {
  const { settings } = frameOf([]);
  const rigIn = (projection) => framed(projection, [800, 600], NO_INSETS, settings);

  test.each([
    ['perspective', { x: 3, y: -2, orbit: 90, tilt: 50, zoom: 2 }],
    ['top', { x: 3, y: -2, orbit: 0, tilt: 0, zoom: 2 }],
  ])('centres its point, zooms, and reads back in the %s view', (projection, pose) => {
    const { rig, onScreen } = rigIn(projection);
    const framedPixel = rig.metresPerPixel;
    expect(rig.placed).toBe(false);
    rig.setPose(pose);
    rig.update(16);
    expect(rig.placed).toBe(true);
    expect(distance(onScreen(3, -2), { x: 400, y: 300 })).toBeLessThan(0.01);
    expect(framedPixel / rig.metresPerPixel).toBeCloseTo(2);
    for (const field of Object.keys(pose)) expect(rig.pose[field]).toBeCloseTo(pose[field]);
  });

  test.each(['perspective', 'top'])(
    'opens as the picture that it was read from, after a chart or a resize, in the %s view',
    (projection) => {
      const chart = { ...NO_INSETS, left: 320 };
      const { rig } = rigIn(projection);
      rig.setPose({ x: 3, y: -2, orbit: 40, tilt: 50, zoom: 2 });
      const { pose } = rig;
      const expectSamePicture = (size) => {
        const reopened = framed(projection, size, chart, settings).rig;
        reopened.setPose(rig.pose);
        const [here, there] = [rig, reopened].map(({ camera }) => new Vector3(5, 1, 0).project(camera));
        expect(here.distanceTo(there)).toBeLessThan(1e-6);
        for (const field of Object.keys(pose)) expect(rig.pose[field]).toBeCloseTo(pose[field], 8);
      };
      rig.setInsets(chart);
      expectSamePicture([800, 600]);
      rig.setSize(1200, 500);
      expectSamePicture([1200, 500]);
    },
  );

  test('cannot lose the table or go under it', () => {
    const { rig } = rigIn('perspective');
    rig.setPose({ x: 1e9, y: -1e9, orbit: 0, tilt: 170, zoom: 1e-9 });
    const expected = { x: 10, y: -6, orbit: 0, tilt: 84, zoom: 0.25 };
    for (const field of Object.keys(expected)) expect(rig.pose[field]).toBeCloseTo(expected[field]);
  });

  test.each([
    [1, 0],
    [0, -1],
    [-0.6, 0.8],
  ])('tells which way (%f, %f) on screen runs on the table, and pans that way', (dx, dy) => {
    const { rig, onScreen } = rigIn('perspective');
    rig.setPose({ x: 0, y: 0, orbit: 130, tilt: 55, zoom: 1 });
    const { x, y } = directionOnTable(rig.pose, dx, dy);
    const seen = onScreen(0.01 * x, 0.01 * y);
    expect(Math.atan2(seen.y - 300, seen.x - 400)).toBeCloseTo(Math.atan2(dy, dx));
    rig.setPose(movedPose(rig.pose, { panX: 20 * dx, panY: 20 * dy }, rig.metresPerPixel));
    const centre = onScreen(0, 0);
    expect(Math.atan2(300 - centre.y, 400 - centre.x)).toBeCloseTo(Math.atan2(dy, dx));
  });
});
