import { expect, test } from 'vitest';
import { PARTS, partAt } from '../../src/editor/parts/index.ts';

const ON = { id: 1, x: 0, y: 0, radius: 0.5 };
const BESIDE = { ...ON, x: 0.6 };
const SPECK = { ...ON, radius: 0.01 };
const WALL = { id: 2, onHandle: false };
const ZONE = { id: 3 };

const pointOver = (under) => ({
  raw: { x: 0, y: 0 },
  metresPerPixel: 0.025,
  pick: (kind) => under[kind] ?? null,
});

test.each([
  ['a sphere before a wall', { spheres: ON, walls: WALL, zones: ZONE }, 'spheres'],
  ['a wall before a sphere that is only near', { spheres: BESIDE, walls: WALL }, 'walls'],
  ['a wall before a speck', { spheres: SPECK, walls: WALL }, 'walls'],
  ['a piston’s handle before a sphere', { spheres: ON, walls: { ...WALL, onHandle: true } }, 'walls'],
  ['a near sphere before a zone', { spheres: BESIDE, zones: ZONE }, 'spheres'],
  ['a zone by itself', { zones: ZONE }, 'zones'],
])('a point means %s', (_, under, kind) => {
  expect(partAt(pointOver(under))).toMatchObject({ kind, id: under[kind].id });
});

test('a point means only a part of the kinds that are asked for', () => {
  const point = pointOver({ spheres: ON, zones: ZONE });
  expect(partAt(point, ['zones'])?.id).toBe(3);
  expect(partAt(point, ['walls'])).toBeNull();
});

test('the eraser takes a zone at its edge, and not from inside', () => {
  const view = {
    zones: {
      list: [
        { id: 0, x: 0, y: 0, radius: 2 },
        { id: 1, x: 0, y: 0, width: 8, height: 8 },
      ],
    },
  };
  const rubTo = (x) => PARTS.zones.swept(view, { from: { x: 0, y: 0 }, to: { x, y: 0 }, radius: 0.2 });
  expect([1.7, 1.9, 3.9].map(rubTo)).toEqual([[], [0], [0, 1]]);
});

test('screen readers hear which zone is selected', () => {
  const zone = { id: 4, kind: 'pocket', label: 'corner', x: 1, y: -2, radius: 0.5 };
  expect(PARTS.zones.announce(zone)).toBe('Pocket 4, corner, selected: radius 0.5 m. At x 1, y -2 metres.');
});
