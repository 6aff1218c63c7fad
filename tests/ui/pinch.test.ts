import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Fingers } from '../../src/editor/input/pinch.ts';
import { pointThrough } from '../../src/view/kind/sightline.ts';
import { distance } from '../engine/helpers.ts';
import { frameOf } from '../view/frames.ts';
import { framed, NO_INSETS } from '../view/rigs.ts';

const BOUNDS = { left: 0, top: 0, width: 390, height: 844 };

/** A phone's screen. `heard` is what reaches the hand, the tools and the handles. */
function phone(projection = 'top', mayPinch = () => true) {
  const { rig, onScreen } = framed(projection, [390, 844], NO_INSETS, frameOf([]).settings, 0.01);
  const heard = [];
  const fingers = new Fingers({
    mayPinch,
    replay: ({ pointerId }) => heard.push(`move ${pointerId}`),
    cancel: ({ pointerId }) => heard.push(`cancel ${pointerId}`),
    pinch: (slides) => rig.pinch(slides),
  });
  const touch = (way, pointerId, { x, y }, timeStamp) => {
    const event = { pointerId, clientX: x, clientY: y, timeStamp, isPrimary: pointerId === 1 };
    if (fingers[way](event)) heard.push(`${way} ${pointerId}`);
  };
  const cloth = (point) => pointThrough(rig.camera, BOUNDS, point, 0);
  return { rig, heard, touch, cloth, shown: ({ x, y }) => onScreen(x, y) };
}

const between = (min, max) => fc.double({ min, max, noNaN: true });
const toward = (from, angle, pixels) => ({
  x: from.x + pixels * Math.cos(angle),
  y: from.y + pixels * Math.sin(angle),
});

test.each(['perspective', 'top'])(
  'in the %s view, fingers that land apart and sliding are a pinch, and the cloth stays under them',
  (projection) => {
    const tries = fc.record({
      middle: fc.record({ x: between(150, 240), y: between(300, 540) }),
      pan: fc.record({ x: between(-40, 40), y: between(-40, 40) }),
      angle: between(0, 7),
      twist: between(-0.4, 0.4),
      reach: between(25, 70),
      factor: between(0.6, 2.5),
      gapMs: between(0, 150),
      slide: between(0, 25),
      tilt: between(5, 60),
    });
    fc.assert(
      fc.property(tries, ({ middle, pan, angle, twist, reach, factor, gapMs, slide, tilt }) => {
        const { rig, heard, touch, cloth, shown } = phone(projection);
        rig.show({ x: 0, y: 0, orbit: -90, tilt, zoom: 4 });
        const placesAt = (share) =>
          [1, -1].map((side) =>
            toward(
              { x: middle.x + share * pan.x, y: middle.y + share * pan.y },
              angle + (projection === 'top' ? 0 : share * twist),
              side * reach * factor ** share,
            ),
          );
        const [first, second] = placesAt(0);
        touch('land', 1, toward(first, 3 * angle, slide), 0);
        touch('move', 1, toward(first, 3 * angle, slide / 2), gapMs / 2);
        touch('move', 1, first, gapMs);
        touch('land', 2, second, gapMs);
        const held = [first, second].map(cloth);
        for (let step = 1; step <= 10; step++) {
          const places = placesAt(step / 10);
          for (const at of [0, 1]) touch('move', at + 1, places[at], gapMs + 16 * step);
          for (const at of [0, 1]) expect(distance(shown(held[at]), places[at])).toBeLessThan(0.01);
        }
        // The finger that is left only pans.
        const [last, lifted] = placesAt(1);
        const { metresPerPixel } = rig;
        touch('lift', 2, lifted, 400);
        expect(distance(shown(held[0]), last)).toBeLessThan(0.01);
        touch('move', 1, toward(last, angle, 20), 416);
        expect(distance(shown(held[0]), toward(last, angle, 20))).toBeLessThan(0.01);
        expect(rig.metresPerPixel).toBe(metresPerPixel);
        touch('lift', 1, last, 432);
        expect(heard).toEqual(['land 1', 'cancel 1']);
      }),
      { numRuns: 100, seed: 1 },
    );
  },
);

test.each([
  ['has gone far', ['move', 1, { x: 140, y: 100 }, 40], 2],
  ['has been down for a while', ['move', 1, { x: 112, y: 100 }, 200], 2],
  ['lifts', ['lift', 1, { x: 110, y: 100 }, 60], 1],
])('a single finger loses none of its moves once it %s', (_, next, moves) => {
  const { heard, touch } = phone();
  touch('land', 1, { x: 100, y: 100 }, 0);
  touch('move', 1, { x: 110, y: 100 }, 20);
  expect(heard).toEqual(['land 1']);
  touch(...next);
  expect(heard).toEqual(['land 1', ...Array(moves).fill('move 1')]);
});

test('beside a finger that drags a sphere, a second is the hand’s too', () => {
  let isDragging = false;
  const { rig, heard, touch } = phone('top', () => !isDragging);
  touch('land', 1, { x: 100, y: 100 }, 0);
  touch('move', 1, { x: 150, y: 100 }, 50);
  isDragging = true;
  touch('land', 2, { x: 200, y: 300 }, 80);
  touch('move', 2, { x: 205, y: 300 }, 90);
  expect(heard).toEqual(['land 1', 'move 1', 'land 2', 'move 2']);
  expect(rig.home.pose).toBeNull();
});

test('a third finger does nothing until one of the two lifts, and the next touch starts afresh', () => {
  const { rig, heard, touch } = phone();
  for (const id of [1, 2, 3]) touch('land', id, { x: 100 * id, y: 400 }, id);
  touch('move', 3, { x: 250, y: 400 }, 20);
  expect(rig.home.pose).toBeNull();
  const { metresPerPixel } = rig;
  touch('lift', 1, { x: 100, y: 400 }, 30);
  touch('move', 3, { x: 300, y: 400 }, 40);
  expect(metresPerPixel / rig.metresPerPixel).toBeCloseTo(2);
  touch('land', 1, { x: 100, y: 400 }, 1000);
  expect(heard).toEqual(['land 1', 'cancel 1', 'land 1']);
});
