import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { directionOnTable } from '../../src/view/camera/viewpoint.ts';
import { Lens } from '../../src/view/gpu/lens.ts';
import { railWidth } from '../../src/view/stage/rails.ts';
import { distance } from '../engine/helpers.ts';
import { frameOf } from './frames.ts';
import { framed, NO_INSETS } from './rigs.ts';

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
        0.93,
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

describe.each(['perspective', 'top'])('an upright screen, in the %s view,', (projection) => {
  const phone = (options = {}) => framed(projection, [390, 844], NO_INSETS, frameOf([], options).settings);

  test('shows a wide table from its end, unless it is tilted, nearly square, or not to be turned', () => {
    const level = phone().onScreen;
    expect(level(-10, 0).y - level(10, 0).y).toBeGreaterThan(480);
    const forbidden = phone();
    forbidden.rig.home.mayTurn = () => false;
    forbidden.rig.show(null);
    for (const { onScreen } of [
      phone({ gravity: { x: 0, y: -5 } }),
      phone({ width: 13, height: 12 }),
      forbidden,
    ])
      expect(onScreen(0, -6).y - onScreen(0, 6).y).toBeGreaterThan(150);
  });

  test('does not turn the table back for a tilt or a chart, and then has a pose that opens so', () => {
    const { rig, onScreen } = phone();
    const corner = onScreen(10, 6);
    const { settings } = frameOf([], { gravity: { x: -5, y: 0 } });
    rig.home.settle();
    rig.setSubject(settings, 0.5, 0.5);
    rig.update(16);
    expect(onScreen(10, 6)).toEqual(corner);
    const reopened = framed(projection, [390, 844], NO_INSETS, settings);
    reopened.rig.show(rig.home.pose);
    expect(distance(reopened.onScreen(10, 6), corner)).toBeLessThan(1e-3);
    rig.setInsets({ ...NO_INSETS, bottom: 500 });
    expect(onScreen(-10, 0).y - onScreen(10, 0).y).toBeGreaterThan(250);
  });
});

describe.each(['perspective', 'top'])(
  'the camera moves only when asked to, in the %s view:',
  (projection) => {
    const { settings } = frameOf([]);
    const chart = { ...NO_INSETS, left: 320 };
    const picture = ({ rig, onScreen }) => {
      for (const ms of [16, 32, 48]) rig.update(ms);
      return [onScreen(-3, 2), onScreen(4, -1)].flatMap(({ x, y }) => [x, y]);
    };
    const asBefore = (before) => before.map((value) => expect.closeTo(value, 3));

    test.each([
      [40, 30],
      [10, 8],
    ])('not for a table of %d × %d, which then opens as it looks', (width, height) => {
      const view = framed(projection, [1200, 800], NO_INSETS, settings);
      const before = picture(view);
      const resized = frameOf([], { width, height }).settings;
      view.rig.setSubject(resized, 0.5, 0.5);
      expect(picture(view)).toEqual(asBefore(before));
      const reopened = framed(projection, [1200, 800], NO_INSETS, resized, 0.5);
      reopened.rig.show(view.rig.home.pose);
      expect(picture(reopened)).toEqual(asBefore(before));
      view.rig.setInsets(chart);
      expect(picture(view)).toEqual(asBefore(before));
      view.rig.setSubject(settings, 0.5, 0.5);
      expect(view.rig.home.pose).toBeNull();
    });

    test('not for a table that shrinks to a speck, far from where it looks', () => {
      const view = framed(projection, [1200, 800], NO_INSETS, settings);
      view.rig.move({ panX: 300, zoom: 1.5 });
      const before = picture(view);
      view.rig.setSubject(frameOf([], { width: 0.2, height: 0.1 }).settings, 0.01, 0.01);
      expect(picture(view)).toEqual(asBefore(before));
    });

    test('not for a chart, once the user has moved it; the pose still opens as the picture', () => {
      const view = framed(projection, [1200, 800], NO_INSETS, settings);
      view.rig.move({ orbit: 30, panX: 50, zoom: 2 });
      const before = picture(view);
      view.rig.setInsets(chart);
      expect(picture(view)).toEqual(asBefore(before));
      const reopened = framed(projection, [1200, 800], chart, settings);
      reopened.rig.show(view.rig.home.pose);
      // In perspective the eye shifts with the middle of the free area, so only the row through that is exact.
      const { x, y } = reopened.rig.viewpoint;
      const along = directionOnTable(reopened.rig.viewpoint, 1, 0);
      for (const metres of [-2, 0, 3]) {
        const point = [x + metres * along.x, y + metres * along.y];
        expect(distance(reopened.onScreen(...point), view.onScreen(...point))).toBeLessThan(1e-3);
      }
    });

    test('a camera that frames the table makes room for a chart', () => {
      const { rig, onScreen } = framed(projection, [1200, 800], NO_INSETS, settings);
      rig.home.settle();
      rig.setInsets(chart);
      expect(onScreen(-10, -6).x).toBeGreaterThan(chart.left);
      expect(rig.home.pose).toBeNull();
    });
  },
);

// Where the first release shows the cloth's (5, 1), for this pose over a table of 20 × 12.
test.each([
  ['perspective', [1440, 900], { x: 970.45, y: 389.132 }],
  ['perspective', [390, 844], { x: 291.567, y: 390.076 }],
  ['top', [1440, 900], { x: 859.639, y: 200.541 }],
  ['top', [390, 844], { x: 221.067, y: 342.899 }],
])('a stored pose shows what it always has: %s, %j', (projection, size, seen) => {
  const insets = { top: 60, right: 40, bottom: 80, left: 0 };
  const { rig, onScreen } = framed(projection, size, insets, frameOf([]).settings);
  rig.show({ x: 3, y: -2, orbit: 40, tilt: 50, zoom: 1.5 });
  expect(distance(onScreen(5, 1), seen)).toBeLessThan(0.01);
});

describe('a pose', () => {
  const { settings } = frameOf([]);
  const rigIn = (projection) => framed(projection, [800, 600], NO_INSETS, settings);

  test.each([
    ['perspective', { x: 3, y: -2, orbit: 90, tilt: 50, zoom: 2 }],
    ['top', { x: 3, y: -2, orbit: 0, tilt: 0, zoom: 2 }],
  ])('centres its point, zooms, and reads back in the %s view', (projection, pose) => {
    const { rig, onScreen } = rigIn(projection);
    expect(rig.home.pose).toBeNull();
    rig.show({ ...pose, zoom: 1 });
    const framedPixel = rig.metresPerPixel;
    rig.show(pose);
    rig.update(16);
    expect(distance(onScreen(3, -2), { x: 400, y: 300 })).toBeLessThan(0.01);
    expect(framedPixel / rig.metresPerPixel).toBeCloseTo(2);
    for (const field of Object.keys(pose)) expect(rig.home.pose[field]).toBeCloseTo(pose[field]);
  });

  test.each(['perspective', 'top'])(
    'stays as it was given while the page is laid out, and after a resize, in the %s view',
    (projection) => {
      const chart = { ...NO_INSETS, left: 320 };
      const { rig } = rigIn(projection);
      rig.show({ x: 3, y: -2, orbit: 40, tilt: 50, zoom: 2 });
      const { pose } = rig.home;
      const expectSamePicture = (size) => {
        const reopened = framed(projection, size, chart, settings).rig;
        reopened.show(rig.home.pose);
        const [here, there] = [rig, reopened].map(({ camera }) => new Vector3(5, 1, 0).project(camera));
        expect(here.distanceTo(there)).toBeLessThan(1e-6);
        for (const field of Object.keys(pose)) expect(rig.home.pose[field]).toBeCloseTo(pose[field], 8);
      };
      rig.setInsets(chart);
      expectSamePicture([800, 600]);
      rig.setSize(1200, 500);
      expectSamePicture([1200, 500]);
    },
  );

  test('cannot lose the table or go under it', () => {
    const { rig } = rigIn('perspective');
    rig.show({ x: 1e9, y: -1e9, orbit: 0, tilt: 170, zoom: 1e-9 });
    const expected = { x: 10, y: -6, orbit: 0, tilt: 84, zoom: 0.25 };
    for (const field of Object.keys(expected)) expect(rig.home.pose[field]).toBeCloseTo(expected[field]);
  });

  test.each([
    [1, 0],
    [0, -1],
    [-0.6, 0.8],
  ])('tells which way (%f, %f) on screen runs on the table, and pans that way', (dx, dy) => {
    const { rig, onScreen } = rigIn('perspective');
    rig.show({ x: 0, y: 0, orbit: 130, tilt: 55, zoom: 1 });
    const { x, y } = directionOnTable(rig.home.pose, dx, dy);
    const seen = onScreen(0.01 * x, 0.01 * y);
    expect(Math.atan2(seen.y - 300, seen.x - 400)).toBeCloseTo(Math.atan2(dy, dx));
    rig.move({ panX: 20 * dx, panY: 20 * dy });
    const centre = onScreen(0, 0);
    expect(Math.atan2(300 - centre.y, 400 - centre.x)).toBeCloseTo(Math.atan2(dy, dx));
  });
});

test.each(['perspective', 'top'])('the %s view comes as close as single precision allows', (projection) => {
  const { view, ...settings } = parseScene('x (µm),y (µm),r (µm)\n5,40,1.5\n45,30,1.5');
  const { rig, onScreen } = framed(projection, [800, 600], NO_INSETS, settings, 1.5e-6);
  rig.show(view.camera);
  expect(distance(onScreen(5e-6, 40e-6), onScreen(45e-6, 30e-6))).toBeGreaterThan(400);
  // Between 8 and 16, single precision has steps of 2^−20.
  rig.show({ ...view.camera, x: 9.9 });
  expect(distance(onScreen(9.9, view.camera.y), onScreen(9.9 + 2 ** -20, view.camera.y))).toBeLessThan(1);
});
