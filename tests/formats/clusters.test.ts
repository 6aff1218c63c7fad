import { expect, test } from 'vitest';
import { Rig } from '../runtime/rig.ts';
import { spheresOf, warningsOf } from './helpers.ts';

const REASON = 'only spheres whose mode is "magnetic" stick together.';
const spheres = [
  { x: 0, y: 0, cluster: 0 },
  { x: 1, y: 0, cluster: 0, mode: 'inelastic' },
  { x: 3, y: 0, cluster: 1, mode: 'magnetic' },
  { x: 4, y: 0, cluster: 1, mode: 'magnetic' },
  { x: 6, y: 0, cluster: null },
];

test.each([undefined, 1, 2, 3])(
  'a scene file of version %s warns of a cluster that is not of magnets',
  (version) => {
    expect(warningsOf(JSON.stringify({ version, spheres }))).toEqual([
      `Ignored the cluster of spheres #0, #1: ${REASON}`,
    ]);
    expect(warningsOf(JSON.stringify({ version, spheres: spheres.slice(2) }))).toEqual([]);
  },
);

test('so does CSV, by row, and only of the instant that it reads', () => {
  const text = 'x,y,mode,cluster\n0,0,,0\n1,0,inelastic,0\n3,0,magnetic,1\n4,0,Magnetic,1\n6,0,,none\n8,0,,';
  expect(warningsOf(text)).toEqual([`Ignored the cluster of rows 2, 3: ${REASON}`]);
  expect(spheresOf(text).map(({ cluster }) => cluster)).toEqual([
    undefined,
    undefined,
    1,
    1,
    undefined,
    undefined,
  ]);
  expect(warningsOf('t,x,y,cluster\n1,0,0,7\n0,0,0,')).toEqual([expect.stringContaining('several instants')]);
});

test('the viewer says so once, of a file and of a scene that a script loads', () => {
  const file = new TextEncoder().encode(JSON.stringify({ spheres })).buffer;
  for (const source of [{ file, title: 'Pairs' }, { scene: { spheres } }]) {
    const { warnings } = new Rig({}).call({ type: 'load', source }).value;
    expect(warnings).toEqual([expect.stringContaining(REASON)]);
  }
});
