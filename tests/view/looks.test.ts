import { PerspectiveCamera, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { POOL_LOOK } from '../../src/features/pool/look.ts';
import { aimKeyLight } from '../../src/view/gpu/environment.ts';
import { LOOK_FINISH, PEG_FINISH, SphereData } from '../../src/view/spheres/sphere-data.ts';
import { channelsOf, hexOf, INKS } from '../../src/view/theme/palette.ts';
import { frameOf } from './frames.ts';

/** WCAG's relative luminance. */
function luminance(color) {
  const [r, g, b] = channelsOf(color).map((level) =>
    level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * r + 0.7152 * g + 0.0722 * b;
}

test.each(['dark', 'light'])('the %s ramp gets lighter at every stop, so it reads in greyscale', (theme) => {
  const levels = INKS[theme].ramp.map(luminance);
  expect(levels).toEqual(levels.toSorted((a, b) => a - b));
});

test.each([
  ['dark', '#135a41'],
  ['light', '#c4d9cc'],
])('arrows and ghosts have a contrast of 3 to 1 on the %s cloth', (theme, cloth) => {
  const { velocity, momentum, ghosts } = INKS[theme];
  for (const ink of [velocity, momentum, ...ghosts]) {
    const [darker, lighter] = [ink, cloth].map(luminance).sort((a, b) => a - b);
    expect((lighter + 0.05) / (darker + 0.05), ink).toBeGreaterThan(3);
  }
});

test('labels make pool balls only while the switch is on, and never of pegs', () => {
  const labels = ['Cue', '9', '16', '3'];
  const data = new SphereData();
  data.accept(
    frameOf(labels.map((label, x) => ({ x, y: 0, id: 10 + x, label, mode: 'inelastic', fixed: x === 3 }))),
  );
  const finishes = () => labels.map((_, index) => data.uniforms.sphereTraits.value.image.data[4 * index + 2]);
  const falling = () => data.paintOf({ id: 11, mode: 'inelastic', label: '9' }).finish;
  data.setLook(POOL_LOOK);
  expect([finishes(), falling()]).toEqual([[LOOK_FINISH, LOOK_FINISH + 9, 1, PEG_FINISH], LOOK_FINISH + 9]);
  expect(Math.min(...channelsOf(`#${data.color(0).toString(16)}`))).toBeGreaterThan(220);
  data.setLook(null);
  expect([finishes(), falling()]).toEqual([[1, 1, 1, PEG_FINISH], 1]);
});

test('masses are coloured afresh when the theme brings another ramp', () => {
  const data = new SphereData();
  data.accept(frameOf([1, 5].map((mass) => ({ x: mass, y: 0, mass }))));
  for (const { ramp } of [INKS.dark, INKS.light]) {
    data.setColoring('mass', ramp);
    expect([data.color(0), data.color(1)]).toEqual([ramp[0], ramp.at(-1)].map(hexOf));
  }
});

test('on a tall canvas, the lamp is to the left of a table that is seen from its end', () => {
  const onScreen = (from, isTall) => {
    const camera = new PerspectiveCamera();
    camera.up.set(0, 0, 1);
    camera.position.set(...from);
    camera.lookAt(0, 0, 0);
    camera.updateMatrixWorld();
    const direction = new Vector3();
    aimKeyLight(direction, camera, isTall);
    return direction.transformDirection(camera.matrixWorldInverse);
  };
  const fromSide = onScreen([0, -1, 2], false);
  expect(fromSide.x).toBeLessThan(-0.4);
  expect(onScreen([0, -1, 2], true).distanceTo(fromSide)).toBeCloseTo(0, 12);
  expect(onScreen([-1, 0, 2], true).distanceTo(fromSide)).toBeCloseTo(0, 12);
});
