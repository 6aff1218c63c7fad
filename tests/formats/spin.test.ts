import { expect, test } from 'vitest';
import { spheresToCsv } from '../../src/formats/csv-writing.ts';
import { parseScene, stringifyScene } from '../../src/formats/index.ts';
import { decodeLink, encodeLink } from '../../src/formats/link.ts';
import { validateScene } from '../../src/scene/validate.ts';
import { refusal, spheresOf, warningsOf } from './helpers.ts';

const SPUN = { contactFriction: 0.1 + 0.2, inertia: 2 / 3, spin: -1 / 3, spinX: 1e-20, spinY: Math.PI };
const source = (sphere) => ({ kind: 'source', x: 0, y: 3, radius: 1, rate: 1, sphere });

test('a scene with no friction or spin is written without their fields', () => {
  const text = stringifyScene({
    spheres: [{ x: 0, y: 0 }],
    walls: [{ x1: 0, y1: 2, x2: 1, y2: 2 }],
    zones: [source({})],
  });
  expect(text).not.toMatch(/spin|inertia|contactFriction|slidingFriction/);
});

test('every digit of them survives a file, a link and CSV', async () => {
  const scene = validateScene({
    table: { contactFriction: 0.7, slidingFriction: 2, spinFriction: 0.3 },
    spheres: [
      { x: 0, y: 0, ...SPUN },
      { x: 2, y: 0 },
    ],
    // A smooth wall among rough rails has to say that it is smooth.
    walls: [{ x1: 0, y1: 2, x2: 1, y2: 2, contactFriction: 0 }],
    zones: [source(SPUN)],
  });
  expect(parseScene(stringifyScene(scene))).toEqual(scene);
  expect(await decodeLink(await encodeLink({ scene }))).toEqual({ scene });
  expect(spheresOf(spheresToCsv(scene))).toEqual(scene.spheres);
});

test('CSV has a column for each only if some sphere uses it, after the others', () => {
  const headerOf = (sphere) =>
    spheresToCsv({
      spheres: [
        { x: 0, y: 0 },
        { x: 2, y: 0, ...sphere },
      ],
    }).split('\n')[0];
  const usual = 'x,y,vx,vy,radius,mass,mode,restitution,fixed,color,cluster,label';
  expect(headerOf({})).toBe(usual);
  expect(headerOf({ spin: 1, contactFriction: 1 })).toBe(`${usual},contactFriction,spin`);
});

test.each([
  ['Friction', 'contactFriction', 0.5],
  ['µ', 'contactFriction', 0.5],
  ['Coefficient of friction (%)', 'contactFriction', 0.005],
  ['Inertia', 'inertia', 0.5],
  ['omega', 'spin', 0.5],
  ['ω (1/s)', 'spin', 0.5],
  ['Angular velocity [rad s^-1]', 'spin', 0.5],
  ['Spin (°/s)', 'spin', Math.PI / 360],
  ['spin_rpm', 'spin', Math.PI / 60],
  ['Spin (rev/s)', 'spin', Math.PI],
  ['omegaz', 'spin', 0.5],
  ['omega_x', 'spinX', 0.5],
  ['wy', 'spinY', 0.5],
])('0.5 under "%s" is read as %s', (heading, name, value) => {
  expect(spheresOf(`x,y,${heading}\n0,0,0.5`)[0][name]).toBeCloseTo(value, 14);
});

test.each([
  ['x,y,Friction (N)', 'Friction (N)'],
  ['x,y,inertia (kg m^2)', 'inertia (kg m^2)'],
  // Tracker's ω is about the origin.
  ['x,y,ω,t', 'ω'],
])('in %s, the third column is another quantity', (header, heading) => {
  const text = `${header}\n${header.split(',').map(() => 0.5)}`;
  expect(spheresOf(text)).toMatchObject([{ contactFriction: 0, inertia: 0.4, spin: 0 }]);
  expect(warningsOf(text).join()).toContain(`"${heading}"`);
});

test('a title that speaks of friction and spin is no header', () => {
  expect(spheresOf('Friction, spin\n1\n0.5 0.5 0 0 0.1 1 0 0 0')).toHaveLength(1);
});

test('a bad value is refused, and a peg’s spin gets a warning', () => {
  expect(refusal('x,y,inertia\n0,0,2')).toBe(
    'row 2, column 3 (inertia): inertia must be from 0.01 to 1, got 2',
  );
  expect(warningsOf('x,y,fixed,spin\n0,0,yes,2')).toEqual([
    'Ignored the spin of sphere #0: a peg is fixed, and never turns.',
  ]);
});
