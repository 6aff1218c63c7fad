import { expect, test } from 'vitest';
import { FloorPlan } from '../../src/document/readings/floor-plan.ts';
import { DEFAULT_TABLE } from '../../src/scene/settings.ts';
import { DEFAULT_WALL } from '../../src/scene/walls.ts';

const wall = (x1, y1, x2, y2, rest = {}) => ({ ...DEFAULT_WALL, x1, y1, x2, y2, ...rest });
/** On the table of 20 by 12, for spheres of radius 0.4: a centre keeps 0.5 from a wall's middle line. */
const planOf = ({ walls = [], pegs = [], piston, open }) =>
  new FloorPlan(
    { table: { ...DEFAULT_TABLE, open }, walls: piston ? [piston, ...walls] : walls, pegs, piston },
    0.4,
  );
const offBy = (value, expected) => Math.abs(value / expected - 1);

test('a piston across the table makes two rectangles', () => {
  const { besidePiston } = planOf({ piston: wall(2, -6, 2, 6) });
  expect(besidePiston).toEqual(
    [11.1, 7.1].map((width) => ({
      area: expect.closeTo(width * 11.2, 9),
      perimeter: expect.closeTo(2 * (width + 11.2), 9),
      isOpen: false,
    })),
  );
});

test.each([0, 0.5, Math.PI / 2])('a cylinder of walls, turned by %f, has its own area', (angle) => {
  const turned = (x, y) => [
    x * Math.cos(angle) - y * Math.sin(angle),
    x * Math.sin(angle) + y * Math.cos(angle),
  ];
  const line = (x1, y1, x2, y2) => wall(...turned(x1, y1), ...turned(x2, y2));
  const walls = [line(-4, -2, 4, -2), line(-4, 2, 4, 2), line(-4, -2, -4, 2)];
  const [inside, outside] = planOf({ walls, piston: line(1, -2, 1, 2) }).besidePiston;
  expect(inside).toMatchObject({ area: expect.closeTo(12, 6), perimeter: expect.closeTo(14, 6) });
  expect(outside).not.toBe(inside);
});

test('two half circles make a disc, less the peg in it', () => {
  const walls = [wall(-5, 0, 5, 0, { bulge: 1 }), wall(-5, 0, 5, 0, { bulge: -1 })];
  const plan = planOf({ walls, pegs: [{ x: 1, y: 1, radius: 0.6 }] });
  const { area, perimeter } = plan.roomAt(-2, 0);
  expect(offBy(area, Math.PI * (4.5 ** 2 - 1))).toBeLessThan(0.003);
  expect(offBy(perimeter, 2 * Math.PI * 5.5)).toBeLessThan(0.01);
  expect(plan.roomAt(8, 0)).not.toBe(plan.roomAt(-2, 0));
});

test('a gap lets the gas round only if a sphere fits through it', () => {
  const isSealed = (gap) => new Set(planOf({ piston: wall(0, -6, 0, 5.9 - gap) }).besidePiston).size === 2;
  expect([0.7, 0.9].map(isSealed)).toEqual([true, false]);
});

test('only the room at an open side is open', () => {
  const { besidePiston } = planOf({ piston: wall(0, -6, 0, 6), open: ['right'] });
  expect(besidePiston.map(({ isOpen }) => isOpen)).toEqual([false, true]);
});

test('a sphere that touches a wall is in the room on its own side', () => {
  const plan = planOf({ walls: [wall(-10, 1, 10, 1)] });
  expect(plan.roomAt(3, 1.5 - 1e-9)).toBe(plan.roomAt(0, 4));
  expect(plan.roomAt(3, 0.5 + 1e-9)).toBe(plan.roomAt(0, -4));
});
