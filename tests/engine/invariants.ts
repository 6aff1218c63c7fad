import assert from 'node:assert/strict';
import { readMotion } from '../../src/engine/readout.ts';
import { MOTION_STRIDE } from '../../src/engine/types.ts';
import { stepperOf, World } from '../../src/engine/world.ts';
import { CaromError } from '../../src/scene/error.ts';
import { MOMENTA } from '../../src/scene/totals.ts';
import type { CompleteScene } from '../../src/scene/types.ts';
import type { Session } from './arbitraries.ts';
import { isValid, perform, simpleCalls } from './calls.ts';
import { books, totals } from './helpers.ts';
import { sceneStretch } from './linkages.ts';
import { sceneOverlap } from './overlap.ts';
import { besideCrowdedWalls, sidesOfFence } from './wall-geometry.ts';

/** Links that contradict each other pull some 10⁷ times harder than is seen, so their sums keep fewer digits. */
const LINKED_ROUNDING = 1e-6;

/** The share by which the energy of the stiffest spring that is followed can be off. */
const SPRING_ERROR = 0.05;

function observe(world: World) {
  const scene = world.toScene();
  const measured = world.measure();
  const { energy, px, py } = books(world);
  const { kinetic, angular } = totals(world);
  return {
    scene,
    overlap: sceneOverlap(scene),
    kinetic,
    angular,
    // What hits on rails and walls take may be lost, but never won back.
    energy: energy - (measured.railEnergy - measured.heatEnergy),
    stretch: sceneStretch(scene),
    px,
    py,
    measured,
    sides: sidesOfFence(world.walls(), world.spheres(), scene.table),
  };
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
  // Undoing overlap lifts spheres, and stretches springs. That aside, it may lift them by a hundredth of a radius.
  if ((tilt > 0 || before.scene.links) && isParting) return;
  const leverage = ({ scene }: Observation) => {
    const smallest = Math.min(...scene.spheres.map(({ radius }) => radius), scene.table.width);
    const pistons = (scene.walls ?? []).reduce((sum, { mass }) => sum + mass * smallest, 0);
    return pistons + sumOverFree(scene, ({ mass, radius }) => mass * radius);
  };
  const lift = 0.01 * tilt * Math.max(leverage(before), leverage(after));
  const { pocketEnergy, sourceEnergy, thermostatEnergy, handEnergy } = after.measured;
  const size = [
    ...[before, after].flatMap(({ measured }) => [
      measured.springEnergy,
      measured.motorEnergy,
      measured.linkEnergy,
      measured.heatEnergy,
    ]),
    pocketEnergy,
    sourceEnergy,
    thermostatEnergy,
    handEnergy,
    before.measured.kineticEnergy,
  ].reduce((sum, joules) => sum + Math.abs(joules), 0);
  // Where a lasting contact bears a spring, some of its work is booked with the spring's.
  const borne = SPRING_ERROR * Math.max(before.measured.springEnergy, after.measured.springEnergy);
  const gain = after.energy - before.energy - borne;
  assert.ok(
    gain <= lift + (before.scene.links ? LINKED_ROUNDING : 1e-9) * size,
    `energy rose by ${gain}, from ${before.kinetic} kinetic`,
  );
}

/** Whether a spring that is too stiff to follow has given up its energy, and is being brought to its length. */
function isEasing(before: Observation, after: Observation): boolean {
  return (
    after.measured.linkEnergy - before.measured.linkEnergy > before.measured.springEnergy / 2 &&
    before.measured.springEnergy > before.measured.kineticEnergy
  );
}

/** Links that were met stay so, and give no energy but the error of their steps. */
function checkLinks(before: Observation, after: Observation, isParting: boolean): void {
  if (!before.scene.links || before.stretch > 1e-3 || isParting) return;
  assert.ok(after.stretch < 0.01, `a link is off its length by ${after.stretch}`);
  const { gravity, table } = before.scene;
  const fall = Math.hypot(gravity.x, gravity.y) * Math.min(table.width, table.height);
  const size = [before, after].reduce(
    (sum, { measured }) => sum + measured.kineticEnergy + measured.springEnergy,
    fall * sumOverFree(before.scene, ({ mass }) => mass) +
      ['motorEnergy', 'sourceEnergy', 'thermostatEnergy', 'handEnergy', 'heatEnergy', 'pocketEnergy'].reduce(
        (sum, name) => sum + Math.abs(Reflect.get(after.measured, name) - Reflect.get(before.measured, name)),
        0,
      ),
  );
  const given = before.measured.linkEnergy - after.measured.linkEnergy;
  assert.ok(
    given <=
      SPRING_ERROR * size +
        1e-12 * sumOverFree(before.scene, ({ mass, radius }) => mass * radius * radius) +
        1e-12 * Math.abs(after.measured.linkEnergy),
    `links gave ${given} J, of ${size}`,
  );
}

/** Whether the cloth or a peg can take momentum, which the books leave out. */
function hasUnbookedForces({ table, spheres }: CompleteScene): boolean {
  return table.friction > 0 || table.slidingFriction > 0 || spheres.some(({ fixed }) => fixed);
}

function checkMomentum(before: Observation, after: Observation): void {
  const { scene } = before;
  if (hasUnbookedForces(scene)) return;
  // A body that is out of events stands still for a moment, and the tilt gives it nothing meanwhile.
  const hasTilt = scene.gravity.x !== 0 || scene.gravity.y !== 0;
  if (hasTilt && after.measured.approximations > before.measured.approximations) return;
  const vectors = [before, after].flatMap(({ measured }) => MOMENTA.map((name) => measured[name]));
  const size =
    sumOverFree(scene, ({ mass, vx, vy }) => mass * Math.hypot(vx, vy)) +
    after.measured.railImpulse +
    (after.scene.walls ?? []).reduce(
      (sum, { impulse = 0, mass, vx, vy }) => sum + impulse + mass * Math.hypot(vx, vy),
      0,
    ) +
    vectors.reduce((sum, { x, y }) => sum + Math.hypot(x, y), 0);
  const leeway = scene.links
    ? LINKED_ROUNDING * (size + sumOverFree(scene, ({ mass, radius }) => mass * radius))
    : 1e-9 * size;
  const gained = (axis: 'x' | 'y') => after[`p${axis}`] - before[`p${axis}`];
  assert.ok(
    Math.hypot(gained('x'), gained('y')) <= leeway,
    `momentum changed by ${gained('x')}, ${gained('y')}`,
  );
}

/** Spheres that touch only each other keep their angular momentum, however rough they are. */
function checkAngularMomentum(before: Observation, after: Observation): void {
  const { scene } = before;
  const { table, gravity, thermostat, walls = [], zones = [], links = [] } = scene;
  const hasForces = hasUnbookedForces(scene) || table.spinFriction > 0 || gravity.x !== 0 || gravity.y !== 0;
  const hasParts = walls.length + zones.length + links.length > 0 || typeof thermostat === 'number';
  const hasMetEdge =
    after.measured.railImpulse !== before.measured.railImpulse ||
    after.scene.spheres.length !== scene.spheres.length;
  // Undoing overlap moves spheres sideways with no change of velocity.
  if (hasForces || hasParts || hasMetEdge || before.overlap > 1e-9) return;
  const size = sumOverFree(
    scene,
    ({ x, y, mass, radius, vx, vy, spin }) =>
      mass * ((Math.hypot(x, y) + radius) * Math.hypot(vx, vy) + radius * radius * Math.abs(spin)),
  );
  const gain = after.angular - before.angular;
  assert.ok(Math.abs(gain) <= 1e-9 * size, `angular momentum changed by ${gain}, of ${size}`);
}

/**
 * A sphere that an edit has laid across a wall may leave by either side. Until that overlap is undone, the `crowded`
 * beside the wall go to its far side if they do not fit. Every other sphere keeps to its side.
 */
function checkCrossings(before: Observation, after: Observation, crowded: Set<number>): void {
  for (const [id, now] of after.sides) {
    const earlier = before.sides.get(id);
    if (earlier === undefined || earlier.isAcross || crowded.has(id)) continue;
    assert.ok(now.side === earlier.side, `sphere ${id} has crossed a wall`);
    now.isAcross = false;
  }
}

/** Makes the calls one by one, and after each checks all that must hold whatever is done to a world. */
export function checkSession({ scene, calls, fewestInBed }: Session): void {
  const world = new World(scene);
  if (fewestInBed !== undefined) stepperOf(world).state.bed.fewest = fewestInBed;
  const held: number[] = [];
  let twin: { world: World; held: number[] } | undefined;
  let before = observe(world);
  // From an edit that makes an overlap until that is undone.
  let isParting = before.overlap > 0.01;
  const findCrowded = () => besideCrowdedWalls(world.walls(), world.spheres(), before.scene.table);
  const crowded = new Set(findCrowded());

  for (const [index, compound] of calls.entries()) {
    if (index === calls.length >> 1) twin = { world: world.clone(), held: [...held] };
    for (const call of simpleCalls(compound, () => before.scene)) {
      const wasEmptyHanded = held.length === 0;
      if (isValid(world, held, call)) {
        perform(world, held, call);
        if (twin) perform(twin.world, twin.held, call);
      } else {
        assert.throws(() => perform(world, held, call), CaromError, 'a bad call was not refused');
        assert.deepEqual(world.toScene(), before.scene, 'a refused call changed the world');
      }
      const after = observe(world);
      checkPlaces(world, after);
      if (call.kind.startsWith('step')) {
        // A link that is being brought to its length shoves spheres into each other.
        isParting ||= before.stretch > 0.01 || isEasing(before, after);
        assert.ok(isParting || after.overlap < 0.05, `overlap reached ${after.overlap}`);
        checkCrossings(before, after, crowded);
        const isClosed = wasEmptyHanded && call.kind !== 'stepRemoving';
        if (isClosed && after.scene.rules === 'physical') {
          checkEnergy(before, after, isParting);
          checkLinks(before, after, isParting);
          checkMomentum(before, after);
          checkAngularMomentum(before, after);
        }
        isParting &&= after.overlap > 0.01;
      } else isParting ||= after.overlap > Math.max(0.01, before.overlap);
      before = after;
      if (!isParting) crowded.clear();
      else if (!call.kind.startsWith('step')) for (const id of findCrowded()) crowded.add(id);
    }
  }
  assert.deepEqual(twin?.world.toScene(), before.scene, 'the clone went another way');

  // Pegs, walls and links can trap a sphere where it does not fit. Without them, every overlap has to be undone.
  if (!isParting) return;
  for (const id of held) world.release(id);
  for (const { id, fixed } of world.spheres()) if (fixed) world.remove(id);
  for (const { id } of world.walls()) world.removeWall(id);
  for (const { id } of world.links()) world.removeLink(id);
  world.step(2);
  const { overlap } = observe(world);
  assert.ok(overlap < 0.05, `overlap of ${overlap} was not undone`);
}
