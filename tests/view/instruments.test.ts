import { expect, test } from 'vitest';
import { constrain } from '../../src/editor/input/snapping.ts';
import { chooseTrailed } from '../../src/runtime/protocol/frame.ts';
import { checkView } from '../../src/scene/check-view.ts';
import { DEFAULT_INSTRUMENTS } from '../../src/scene/view.ts';
import { centerOfMass } from '../../src/view/instruments/arrows.ts';
import { basisFor, caughtUp, readingsOf, roundNumber } from '../../src/view/instruments/scales.ts';
import { colorsOf } from '../../src/view/spheres/sphere-colors.ts';
import { SphereData } from '../../src/view/spheres/sphere-data.ts';
import { hexOf, LONE_COLOR, RAMP } from '../../src/view/theme/palette.ts';
import { frameOf, latticeFrame } from './frames.ts';

const ALL_ON = {
  ...DEFAULT_INSTRUMENTS,
  velocityArrows: true,
  momentumArrows: true,
  trails: true,
  colorBy: 'speed',
};

function showing(frame) {
  const data = new SphereData();
  data.accept(frame);
  return data;
}

const PEG = { x: 9, y: 5, mass: 1e6, fixed: true };

test('the centre of mass weighs the free spheres alone', () => {
  const spheres = [{ x: -4, y: 2, mass: 1 }, { x: 4, y: -2, mass: 3 }, PEG];
  expect(centerOfMass(showing(frameOf(spheres))).toArray()).toEqual([2, -1, 0.5]);
  expect(centerOfMass(showing(frameOf([PEG])))).toBeNull();
});

test('masses are coloured by ratio, and clusters alike', () => {
  const { traits } = frameOf([...[1, 10, 100].map((mass) => ({ x: 0, y: 0, mass })), PEG]);
  const clusters = { labels: Int32Array.of(3, 3, -1, 4), bonds: new Int32Array(0) };
  expect([0, 1, 2].map(colorsOf('mass', traits, clusters))).toEqual([RAMP[0], RAMP[2], RAMP[4]].map(hexOf));
  const [first, second, lone, other] = [0, 1, 2, 3].map(colorsOf('cluster', traits, clusters));
  expect([second, lone]).toEqual([first, hexOf(LONE_COLOR)]);
  expect(other).not.toBe(first);
});

test('scales are round numbers', () => {
  expect([0.0013, 0.3, 4, 8, 170].map(roundNumber)).toEqual([0.001, 0.2, 5, 10, 200]);
});

test.each([
  [1, 3, 1],
  [1e-3, 0.01, 1e-9],
  [1e4, 1e5, 1e8],
])('arrows fit a table scaled by %f, at %f m/s and %f kg', (size, vx, mass) => {
  const frame = frameOf([{ x: 0, y: 0, vx, mass, radius: size / 2 }], {
    width: 20 * size,
    height: 12 * size,
  });
  const scales = readingsOf(basisFor(showing(frame), frame), ALL_ON);
  for (const metres of [vx / scales.velocityPerMetre, (mass * vx) / scales.momentumPerMetre]) {
    expect(metres / size).toSatisfy((length: number) => length > 1.5 && length < 6);
  }
  expect(scales.topSpeed).toBeGreaterThan(vx);
});

test('colours follow a scene that cools, and arrows only one that speeds up', () => {
  const at = (vx: number) => showing(frameOf([{ x: 0, y: 0, vx }]));
  let basis = basisFor(at(3), frameOf([]));
  const after = (vx: number) => {
    basis = caughtUp(basis, at(vx));
    const scales = readingsOf(basis, ALL_ON);
    return [scales.topSpeed, scales.velocityPerMetre];
  };
  const [top, perMetre] = after(3);
  expect(after(5)).toEqual([top, perMetre]);
  expect(after(0.3)).toEqual([top / 10, perMetre]);
  expect(after(30)).toEqual([top * 10, perMetre * 10]);
});

test('trails on an empty table with a source are as short as in the crowd that it brings', () => {
  const secondsIn = (frame) => readingsOf(basisFor(showing(frame), frame), ALL_ON).trailSeconds;
  const stream = frameOf([], { zones: [{ kind: 'source', x: 0, y: 0, radius: 1, rate: 200 }] });
  expect(secondsIn(stream)).toBe(secondsIn(frameOf(Array(200).fill({ x: 0, y: 0 }))));
  expect(secondsIn(stream)).toBeLessThan(secondsIn(frameOf([])));
});

test('trails go to the heaviest free sphere, or to an even sample of a crowd', () => {
  const few = showing(frameOf([PEG, { x: 0, y: 0 }, { x: 2, y: 0, mass: 5 }]));
  expect(chooseTrailed(few, true, 2000).indices).toEqual([2]);
  expect(chooseTrailed(few, false, 2000).indices).toEqual([1, 2]);
  const { indices, stride } = chooseTrailed(showing(latticeFrame(100, 100)), false, 2000);
  expect([indices.length, stride, indices.at(-1)]).toEqual([2000, 5, 9995]);
});

test('snapping gives clean numbers, and the lock one line', () => {
  expect(constrain({ x: 0.31, y: -0.02 }, 0.1, false)).toEqual({ x: 0.3, y: 0 });
  expect(constrain({ x: 0.31, y: 4 }, null, true)).toEqual({ x: 0.31, y: 0 });
});

const POSE = { x: 0, y: 0, orbit: 0, tilt: 30, zoom: 1 };

test.each([
  [{ arrowLength: 0 }, 'view.arrowLength must be from 0.1 to 20, got 0'],
  [{ camera: { ...POSE, tilt: 120 } }, 'view.camera.tilt must be from 0 to 90, got 120'],
  [{ camera: { x: 0, y: 0, orbit: 0, tilt: 0 } }, 'view.camera.zoom is required'],
  [{ camera: 'top' }, 'view.camera must be an object, got "top"'],
])('the view %j is refused', (view, message) => {
  expect(() => checkView(view)).toThrow(message);
});
