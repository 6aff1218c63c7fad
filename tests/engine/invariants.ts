import assert from 'node:assert/strict';
import { readMotion } from '../../src/engine/readout.ts';
import { MOTION_STRIDE } from '../../src/engine/types.ts';
import { World } from '../../src/engine/world.ts';
import { CaromError } from '../../src/scene/error.ts';
import type { CompleteScene, Scene } from '../../src/scene/types.ts';
import type { Call } from './arbitraries.ts';
import { isValid, perform, simpleCalls } from './calls.ts';
import { totals } from './helpers.ts';
import { sceneOverlap } from './overlap.ts';

function observe(world: World) {
  const scene = world.toScene();
  return { scene, overlap: sceneOverlap(scene), ...totals(world), measured: world.measure() };
}

type Observation = ReturnType<typeof observe>;

function sumOverFree({ spheres }: CompleteScene, term: (sphere: CompleteScene['spheres'][number]) => number) {
  return spheres.reduce((sum, sphere) => sum + (sphere.fixed ? 0 : term(sphere)), 0);
}

function checkPlaces(world: World, { scene }: Observation): void {
  // A scene's numbers are clamped to what is allowed, so an escape would show only in the raw ones.
  const motion = new Float64Array(MOTION_STRIDE * world.count);
  readMotion(world, motion);
  assert.ok(motion.every(Number.isFinite), 'a number is not finite');
  for (let at = 0; at < motion.length; at += MOTION_STRIDE) {
    const isOnTable =
      Math.abs(motion[at]) <= scene.table.width / 2 && Math.abs(motion[at + 1]) <= scene.table.height / 2;
    assert.ok(isOnTable, 'a centre is off the table');
  }
  assert.doesNotThrow(() => new World(scene), 'what comes out does not go back in');
}

function checkEnergy(before: Observation, after: Observation, isParting: boolean): void {
  const tilt = Math.hypot(before.scene.gravity.x, before.scene.gravity.y);
  // Undoing overlap lifts spheres. That aside, it may lift them by a hundredth of a radius.
  if (tilt > 0 && isParting) return;
  const lift = 0.01 * tilt * sumOverFree(before.scene, ({ mass, radius }) => mass * radius);
  const gain = after.energy - before.energy;
  assert.ok(gain <= lift + 1e-9 * before.kinetic, `energy rose by ${gain}, from ${before.kinetic} kinetic`);
}

function checkMomentum(before: Observation, after: Observation): void {
  const { scene } = before;
  if (scene.table.friction > 0 || scene.spheres.some(({ fixed }) => fixed)) return;
  if (scene.gravity.x !== 0 || scene.gravity.y !== 0) return;
  const size =
    sumOverFree(scene, ({ mass, vx, vy }) => mass * Math.hypot(vx, vy)) + after.measured.railImpulse;
  const gained = (axis: 'x' | 'y') =>
    after[`p${axis}`] +
    after.measured.railMomentum[axis] -
    before[`p${axis}`] -
    before.measured.railMomentum[axis];
  assert.ok(
    Math.hypot(gained('x'), gained('y')) <= 1e-9 * size,
    `momentum changed by ${gained('x')}, ${gained('y')}`,
  );
}

/** Makes the calls one by one, and after each checks all that must hold whatever is done to a world. */
export function checkSession(scene: Scene, calls: Call[]): void {
  const world = new World(scene);
  const held: number[] = [];
  let twin: { world: World; held: number[] } | undefined;
  let before = observe(world);
  // From an edit that makes an overlap until that is undone.
  let isParting = before.overlap > 0.01;

  for (const [index, compound] of calls.entries()) {
    if (index === calls.length >> 1) twin = { world: world.clone(), held: [...held] };
    for (const call of simpleCalls(compound, () => before.scene)) {
      if (isValid(before.scene, held, call)) {
        perform(world, held, call);
        if (twin) perform(twin.world, twin.held, call);
      } else {
        assert.throws(() => perform(world, held, call), CaromError, 'a bad call was not refused');
        assert.deepEqual(world.toScene(), before.scene, 'a refused call changed the world');
      }
      const after = observe(world);
      checkPlaces(world, after);
      if (call.kind.startsWith('step')) {
        assert.ok(isParting || after.overlap < 0.05, `overlap reached ${after.overlap}`);
        const isClosed = held.length === 0 && after.scene.spheres.length === before.scene.spheres.length;
        if (isClosed && after.scene.rules === 'physical') {
          checkEnergy(before, after, isParting);
          checkMomentum(before, after);
        }
        isParting &&= after.overlap > 0.01;
      } else isParting ||= after.overlap > Math.max(0.01, before.overlap);
      before = after;
    }
  }
  assert.deepEqual(twin?.world.toScene(), before.scene, 'the clone went another way');

  // Pegs can trap a sphere where it does not fit. Without them, every overlap has to be undone.
  if (!isParting) return;
  for (const id of held) world.release(id);
  for (const { id, fixed } of world.spheres()) if (fixed) world.remove(id);
  world.step(2);
  const { overlap } = observe(world);
  assert.ok(overlap < 0.05, `overlap of ${overlap} was not undone`);
}
