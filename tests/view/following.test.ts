import { describe, expect, test, vi } from 'vitest';
import { wrapAngle } from '../../src/formats/polar.ts';
import { distance } from '../engine/helpers.ts';
import { frameOf } from './frames.ts';
import { framed, NO_INSETS } from './rigs.ts';

const SIZE = [1200, 800];
const MIDDLE = { x: 600, y: 400 };
const FRAME_MS = 1000 / 60;

/** A sphere that bounces between the rails of a 20 × 12 table, and a camera that follows it. */
function following(vantage, start, { projection = 'perspective', cuts = false } = {}) {
  const { rig, ball, onScreen } = framed(projection, SIZE, NO_INSETS, frameOf([]).settings, 0.2);
  let nowMs = 0;
  Object.assign(ball, start);
  rig.cuts = cuts;
  rig.update(0);
  const home = rig.viewpoint;
  const onEnd = vi.fn();
  rig.pursuit.onEnd = onEnd;
  rig.pursuit.follow({ id: 7, vantage });
  const play = (seconds) =>
    Array.from({ length: Math.round(60 * seconds) }, () => {
      ball.moving = ball.vx !== 0 || ball.vy !== 0;
      ball.x += ball.vx / 60;
      ball.y += ball.vy / 60;
      if (Math.abs(ball.x) > 9.8) ball.vx = -Math.sign(ball.x) * Math.abs(ball.vx);
      if (Math.abs(ball.y) > 5.8) ball.vy = -Math.sign(ball.y) * Math.abs(ball.vy);
      nowMs += FRAME_MS;
      const changed = rig.update(nowMs);
      return { ...rig.viewpoint, changed, seen: onScreen(ball.x, ball.y) };
    });
  return { rig, ball, onScreen, home, onEnd, play };
}

const steps = (values) => values.slice(1).map((value, at) => value - values[at]);
const largest = (values) => Math.max(...values.map(Math.abs));

describe.each([
  ['above', 'perspective'],
  ['above', 'top'],
  ['behind', 'perspective'],
  ['behind', 'top'],
])('following from %s, in the %s view,', (vantage, projection) => {
  test.each([1, 6, 20])('keeps a sphere at %d m/s in view, and is smooth through its bounces', (speed) => {
    const { play } = following(vantage, { x: 8, y: -4, vx: 0.8 * speed, vy: 0.6 * speed }, { projection });
    const shots = play(20).slice(30);
    expect(largest(shots.map(({ seen }) => seen.x - MIDDLE.x))).toBeLessThan(550);
    expect(largest(shots.map(({ seen }) => seen.y - MIDDLE.y))).toBeLessThan(350);
    // A bounce changes the sphere's step by 1.6 steps at once. The camera takes it a little at a time.
    expect(largest(steps(steps(shots.slice(60).map(({ x }) => x))))).toBeLessThan((0.1 * speed) / 60);
    expect(60 * largest(steps(shots.map(({ orbit }) => orbit)))).toBeLessThan(55);
  });

  test('closes in on a sphere at rest, and then draws nothing, though the sphere trembles', () => {
    const { play, ball, home } = following(vantage, { x: 5, y: 3 }, { projection });
    const last = play(5).at(-1);
    expect(last.metresPerPixel).toBeLessThan(home.metresPerPixel / 1.7);
    expect(last.seen.x).toBeCloseTo(MIDDLE.x, 0);
    expect(last.tilt === 0).toBe(vantage === 'above' && projection === 'top');
    ball.x += last.metresPerPixel;
    expect(play(1).some(({ changed }) => changed)).toBe(false);
  });

  test('keeps the pose of the view that it left, and glides back to that', () => {
    const { rig, play, home, onEnd } = following(vantage, { vx: 3, vy: -1 }, { projection });
    play(3);
    rig.move({ zoom: 2, orbit: 20, panX: 30 });
    expect(rig.home.pose).toBeNull();
    rig.pursuit.follow(null);
    const shots = play(1.5);
    expect(largest(steps(shots.map(({ x }) => x)))).toBeLessThan(0.4);
    expect(rig.viewpoint).toEqual(home);
    expect(onEnd).not.toHaveBeenCalled();
  });
});

test('from behind, the course runs up the screen, before a bounce and after it', () => {
  const { play, ball, onScreen } = following('behind', { x: 0, vx: 1 });
  for (const seconds of [6, 14]) {
    play(seconds);
    const [here, ahead] = [onScreen(ball.x, ball.y), onScreen(ball.x + ball.vx, ball.y)];
    expect(Math.abs(ahead.x - here.x)).toBeLessThan(0.05 * (here.y - ahead.y));
  }
  expect(ball.vx).toBe(-1);
});

test('from behind, a sphere that rattles to and fro does not swing the camera', () => {
  const { play, ball } = following('behind', { vy: 4 });
  const orbits = Array.from({ length: 50 }, () => {
    const { orbit } = play(0.2).at(-1);
    ball.vy *= -1;
    return wrapAngle(orbit);
  });
  expect(largest(orbits)).toBeLessThan(1);
});

test('zoom, orbit and pinch work while following, and last', () => {
  const { rig, play } = following('behind', { y: -5, vy: 0.3 });
  const before = play(5).at(-1);
  rig.move({ zoom: 1.5, orbit: 40, tilt: -15 });
  rig.pinch([
    { from: { x: 100, y: 400 }, to: { x: 100, y: 400 } },
    { from: { x: 200, y: 400 }, to: { x: 300, y: 400 } },
  ]);
  const after = play(5).at(-1);
  expect(before.metresPerPixel / after.metresPerPixel).toBeGreaterThan(2.8);
  expect(after.orbit - before.orbit).toBeCloseTo(40, 0);
  expect(after.tilt - before.tilt).toBeCloseTo(-15, 1);
  expect(Math.abs(after.seen.x - MIDDLE.x)).toBeLessThan(50);
});

test.each([
  ['the hand', (rig, isBusy) => rig.setEnabled(!isBusy)],
  ['a tool', (rig, isBusy) => Object.assign(rig, { isPointerBusy: isBusy })],
])('the camera waits while %s is at work, so nothing runs away, and then catches up', (_, setBusy) => {
  const { rig, play, ball } = following('above', { vx: 2 });
  play(1);
  setBusy(rig, true);
  expect(play(1).some(({ changed }) => changed)).toBe(false);
  setBusy(rig, false);
  ball.vx = 0;
  expect(distance(play(3).at(-1).seen, MIDDLE)).toBeLessThan(3);
});

test('when the sphere has gone, the camera watches the place for a moment, and goes back', () => {
  const { rig, play, ball, home, onEnd } = following('above', { x: 8, y: 5 });
  const { x } = play(4).at(-1);
  ball.isGone = true;
  expect(play(0.5).at(-1).x).toBe(x);
  expect(onEnd.mock.calls).toEqual([[true]]);
  play(1.5);
  expect(rig.viewpoint).toEqual(home);
});

test.each([
  ['Reset camera, or a load', (rig) => rig.show(null)],
  ['a change of projection', (rig) => rig.setProjection('top')],
])('%s ends it at once', (_, act) => {
  const { rig, play, onEnd } = following('behind', { vx: 2 });
  play(1);
  act(rig);
  expect(onEnd.mock.calls).toEqual([[false]]);
  expect(play(1).filter(({ changed }) => changed)).toHaveLength(1);
});

test('with reduced motion, the camera never glides or turns: it cuts, and seldom', () => {
  const { play } = following('behind', { vx: 2.4, vy: 1.8 }, { cuts: true });
  const shots = play(30);
  const cuts = shots.flatMap(({ changed }, frame) => (changed ? frame : []));
  expect(cuts.length).toBeGreaterThan(3);
  expect(Math.min(...steps(cuts))).toBeGreaterThanOrEqual(89);
  expect(new Set(shots.map(({ orbit }) => orbit)).size).toBe(1);
  expect(largest(shots.map(({ seen }) => seen.x - MIDDLE.x))).toBeLessThan(600);
});
