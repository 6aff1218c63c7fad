import { expect, test } from 'vitest';
import { validateSettings } from '../../src/scene/settings.ts';
import { validateSphereChanges } from '../../src/scene/spheres.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { NO_TOTALS } from '../formats/helpers.ts';

test('an empty scene gets every default', () => {
  expect(validateScene({ spheres: [{ x: 1, y: 2 }] })).toStrictEqual({
    version: 3,
    time: 0,
    totals: NO_TOTALS,
    table: {
      width: 20,
      height: 12,
      restitution: 1,
      combineRestitution: false,
      contactFriction: 0,
      friction: 0,
      slidingFriction: 0,
      spinFriction: 0,
    },
    gravity: { x: 0, y: 0 },
    rules: 'physical',
    spheres: [
      {
        x: 1,
        y: 2,
        vx: 0,
        vy: 0,
        radius: 0.5,
        mass: 1,
        mode: 'elastic',
        restitution: 0.5,
        fixed: false,
        contactFriction: 0,
        inertia: 0.4,
        spin: 0,
        spinX: 0,
        spinY: 0,
      },
    ],
  });
});

test('a full scene comes back as it went in, but as a copy', () => {
  const scene = {
    version: 3,
    name: '<b>Name</b>',
    description: '=1+1',
    time: 4,
    totals: { ...NO_TOTALS, collisions: 3, railMomentum: { x: 1, y: -2 } },
    table: {
      width: 5,
      height: 6,
      restitution: 0,
      combineRestitution: true,
      contactFriction: 0.3,
      friction: 0.25,
      slidingFriction: 2,
      spinFriction: 0.5,
    },
    gravity: { x: -1, y: 2 },
    rules: 'classic',
    view: { projection: 'top', camera: { at: [1, 2] } },
    spheres: [
      {
        x: 2.5,
        y: -3,
        vx: 1,
        vy: -1,
        radius: 1,
        mass: 9,
        mode: 'magnetic',
        restitution: 0,
        fixed: true,
        color: '#00ff7f',
        cluster: 0,
        contactFriction: 10,
        inertia: 1,
        spin: -3,
        spinX: 2,
        spinY: 1,
      },
    ],
  };
  const copy = validateScene(scene);
  expect(copy).toStrictEqual(scene);
  const before = structuredClone(scene);
  scene.view.camera.at[0] = scene.spheres[0].x = scene.table.width = 0;
  expect(copy).toStrictEqual(before);
});

test('id and inverseMass are ignored', () => {
  expect(validateScene({ spheres: [{ x: 0, y: 0, id: 7, inverseMass: 0 }] })).toStrictEqual(
    validateScene({ spheres: [{ x: 0, y: 0 }] }),
  );
});

test('changes keep what they do not name, and null clears a colour or a cluster', () => {
  const scene = validateScene({
    table: { friction: 1 },
    spheres: [{ x: 1, y: 2, mode: 'magnetic', color: '#112233', cluster: 3 }],
  });
  const [sphere] = scene.spheres;
  expect(validateSphereChanges(sphere, { vx: 4 }, scene.table, 'sphere')).toEqual({ ...sphere, vx: 4 });
  expect(validateSphereChanges(sphere, { color: null, cluster: null }, scene.table, 'sphere')).toEqual({
    ...sphere,
    color: undefined,
    cluster: undefined,
  });
  expect(validateSettings(scene, { table: { width: 9 } }).table).toEqual({ ...scene.table, width: 9 });
});

test('pegs may overlap each other and the rails, and cover the whole table', () => {
  const spheres = [
    { x: 0, y: 0, radius: 30, fixed: true },
    { x: 10, y: 6, fixed: true },
  ];
  expect(validateScene({ spheres }).spheres).toMatchObject(spheres);
});
