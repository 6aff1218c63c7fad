import { expect, test } from 'vitest';
import { validateScene } from '../../src/scene/validate.ts';
import { expectRefusal } from '../engine/helpers.ts';

test.each([
  [{ mass: -1 }, 'spheres[1].mass must be greater than 0, got -1'],
  [{ mass: 0 }, /spheres\[1\].mass .*got 0/],
  [{ mass: 1e300 }, /mass must be at most .*got 1e\+300/],
  [{ mass: '2' }, /mass .*number, got "2"/],
  [{ radius: -0.5 }, /radius .*got -0.5/],
  [{ radius: 1e-300 }, /radius must be at least/],
  [{ radius: 7 }, /radius .*fit.*got 7/],
  [{ x: Number.NaN }, /\.x .*got NaN/],
  [{ x: 10.5 }, /\.x .*table.*got 10.5/],
  [{ y: -6.5 }, /\.y .*table.*got -6.5/],
  [{ vx: Number.POSITIVE_INFINITY }, /vx .*got Infinity/],
  [{ vy: 1e200 }, /vy .*got 1e\+200/],
  [{ vx: null }, /vx .*got null/],
  [{ mode: 'sticky' }, /mode .*"elastic".*got "sticky"/],
  [{ restitution: 2 }, /restitution .*0 to 1, got 2/],
  [{ fixed: 1 }, /fixed .*got 1/],
  [{ color: 'reddish' }, /color .*got "reddish"/],
  [{ color: '#1122334' }, /color .*got "#1122334"/],
  [{ cluster: 'a' }, /cluster .*got "a"/],
  [{ raduis: 1 }, /spheres\[1\].raduis is not a known field/],
])('a sphere with %o is refused', (fields, message) => {
  expectRefusal(
    () =>
      validateScene({
        spheres: [
          { x: 3, y: 0 },
          { x: 0, y: 0, ...fields },
        ],
      }),
    message,
  );
});

test.each([
  [null, /scene must be an object, got null/],
  [[], /scene must be an object/],
  ['{}', /scene must be an object/],
  [{ version: 4, depth: 1 }, /version 4 is newer/],
  [{ version: '1' }, /version .*got "1"/],
  [{ name: 5 }, /name .*got 5/],
  [{ time: -1 }, /time .*got -1/],
  [{ tabel: {} }, /tabel is not a known field/],
  [{ table: { depth: 1 } }, /table.depth is not a known field/],
  [{ table: [] }, /table must be an object/],
  [{ table: { width: 0 } }, /table.width .*got 0/],
  [{ table: { restitution: 1.5 } }, /table.restitution .*got 1.5/],
  [{ table: { combineRestitution: 1 } }, /table.combineRestitution must be true or false, got 1/],
  [{ table: { friction: -1 } }, /table.friction .*got -1/],
  [{ gravity: 9.81 }, /gravity must be an object, got 9.81/],
  [{ gravity: { z: 1 } }, /gravity.z is not a known field/],
  [{ rules: 'house' }, /rules .*got "house"/],
  [{ view: 'top' }, /view must be an object/],
  [{ spheres: {} }, /spheres must be a list/],
  [{ spheres: [null] }, /spheres\[0\] must be an object, got null/],
  [{ spheres: new Array(1) }, /spheres\[0\] must be an object/],
  [{ spheres: [{ x: 0 }] }, /spheres\[0\].y is required/],
  [{ spheres: [{ X: 0, y: 0 }] }, /spheres\[0\].X is not a known field/],
  [JSON.parse('{"__proto__": {}}'), /__proto__ is not a known field/],
  [{ constructor: 1 }, /constructor is not a known field/],
])('the scene %j is refused', (scene, message) => {
  expectRefusal(() => validateScene(scene), message);
});

test('free spheres may cover 90% of the table and no more', () => {
  const heapOf = (count: number) => ({ spheres: new Array(count).fill({ x: 0, y: 0 }) });
  // 90% of 20 × 12 is the area of 275.02 spheres.
  expect(validateScene(heapOf(275)).spheres).toHaveLength(275);
  expectRefusal(() => validateScene(heapOf(276)), /cannot fit.*90%/);
});

test('too many spheres are refused before any is read', () => {
  expectRefusal(() => validateScene({ spheres: new Array(1e9) }), /at most .*got 1000000000/);
});

test('a view that holds itself is refused', () => {
  const view: Record<string, unknown> = {};
  view.inner = view;
  expectRefusal(() => validateScene({ view }), /view must nest/);
});

test('a long value is cut short in the message', () => {
  expectRefusal(() => validateScene({ rules: 'x'.repeat(1e6) }), /^rules .{1,200}$/);
});
