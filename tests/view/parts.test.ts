import { Ray, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { slackFor } from '../../src/view/kind/sightline.ts';
import { pickWall, WallData } from '../../src/view/walls/wall-data.ts';
import { frameOf } from './frames.ts';

function showing(...frames) {
  const parts = new WallData();
  for (const frame of frames) parts.accept(frame, 0.5);
  return parts;
}

/** From straight above, with pixels of a centimetre. */
function pick(walls, x, y, pointerType = 'mouse') {
  const ray = new Ray(new Vector3(x, y, 9), new Vector3(0, 0, -1));
  const cone = { atOrigin: 0.01, perMetre: 0 };
  return pickWall(showing(frameOf([], { walls })).all, { ray, cone, slack: slackFor(pointerType) });
}

const UPRIGHT = { x1: 2, y1: -3, x2: 2, y2: 3 };

test('a wall is picked within its thickness, round its ends too', () => {
  const walls = [{ ...UPRIGHT, thickness: 1 }];
  const picked = (x, y) => pick(walls, x, y) !== null;
  expect([picked(2.49, 1), picked(1.51, -2), picked(2.3, 3.39)]).toEqual([true, true, true]);
  expect([picked(2.53, 1), picked(2.3, 3.43), picked(2.3, -3.43)]).toEqual([false, false, false]);
});

test('a wall with no thickness is picked from a few pixels off, and from further by touch', () => {
  const walls = [{ ...UPRIGHT, thickness: 0 }];
  expect([pick(walls, 2.05, 0)?.id, pick(walls, 2.15, 0), pick(walls, 2.15, 0, 'touch')?.id]).toEqual([
    0,
    null,
    0,
  ]);
});

test.each([1, -1])('an arc of bulge %d is picked on its own half of the circle', (bulge) => {
  // Anticlockwise from (3, 0) to (−3, 0) is over the top.
  const walls = [{ x1: 3, y1: 0, x2: -3, y2: 0, bulge }];
  expect(pick(walls, 1.8, 2.4 * bulge)?.id).toBe(0);
  expect([pick(walls, 1.8, -2.4 * bulge), pick(walls, 0, 0)]).toEqual([null, null]);
});

test('an edit of one heated wall leaves the heat of another, and a new set of walls has its own scale', () => {
  const framesOf = (...sets) =>
    sets.map((set) => frameOf([], { walls: set.map((temperature) => ({ ...UPRIGHT, temperature })) }));
  const heats = (...sets) => showing(...framesOf(...sets)).all.map(({ bars }) => bars[0].heat);
  expect(heats([30, 3], [30, 60])).toEqual([1, 1.5]);
  expect(heats([30, 3], [15, 3])).toEqual([0.5, 0.1]);
  expect(heats([30, 3], [4, 8])).toEqual([0.5, 1]);
});

test.each([1, 1e-21])('heat is a share of the hottest wall, in units of %d J', (joules) => {
  const walls = [9, 3, 0, undefined].map((kT) => ({ ...UPRIGHT, temperature: kT && kT * joules }));
  const heats = (walls) => showing(frameOf([], { walls })).all.map(({ bars }) => bars[0].heat);
  expect(heats(walls)).toEqual([1, expect.closeTo(1 / 3), 0, undefined]);
  expect([heats([walls[1]]), heats([walls[2]]), heats([{ ...walls[0], open: true }])]).toEqual([
    [1],
    [0],
    [undefined],
  ]);
});

test('a piston is blended between frames, and not across a jump', () => {
  const first = frameOf([], {
    walls: [{ ...UPRIGHT, fixed: false }],
    pistons: Float64Array.of(0, 2, 0, 0, 0),
  });
  const drawnAt = (continuous) => {
    const parts = showing(first, { ...first, continuous, pistons: Float64Array.of(0, 6, 0, 1, 0) });
    parts.setBlend(0.25);
    return parts.wall(0);
  };
  expect(drawnAt(true)).toMatchObject({ x1: 3, x2: 3, y1: -3, y2: 3 });
  expect(drawnAt(false)).toMatchObject({ x1: 6, x2: 6 });
});
