import { hexOf } from '../../scene/colors.ts';
import { LIMITS } from '../../scene/limits.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import { MODES, type Settings, SIDES, type Sphere, type SphereState } from '../../scene/types.ts';
import { Cluster } from '../clusters/cluster.ts';
import { type Bodies, clusterOf, movingClusterOf, spinOf } from '../clusters/clusters.ts';
import { writePose } from '../clusters/motion.ts';
import { RAIL_SIDES } from '../shapes/rail.ts';
import { presentX, presentY, type Table } from '../store/paths.ts';
import { massOf, NONE, pathAt, radiusOf, VX, VY, X, Y } from '../store/store.ts';

// Reading changes nothing in the state, so that looking at a world never alters its future.

const presentBody = new Cluster();
const motion = new Float64Array(4);

/** Writes a sphere's exact present x, y, vx and vy into `out`. */
export function peek(bodies: Bodies, slot: number, out: Float64Array): void {
  const cluster = movingClusterOf(bodies, slot);
  if (cluster === null || cluster.posedAt === bodies.clock.now) {
    out[X] = presentX(bodies, slot);
    out[Y] = presentY(bodies, slot);
    out[VX] = bodies.store.path[pathAt(slot) + VX];
    out[VY] = bodies.store.path[pathAt(slot) + VY];
    return;
  }
  presentBody.copyMotion(cluster);
  presentBody.catchUp(bodies.clock);
  writePose(bodies.store, presentBody, slot, out, 0);
}

/** Adding 0 turns −0 into 0. */
export function within(value: number, limit: number): number {
  return Math.min(Math.max(value, -limit), limit) + 0;
}

export function readSphere(bodies: Bodies, slot: number): Sphere {
  const { store, settings } = bodies;
  const { hasSpin } = store;
  peek(bodies, slot, motion);
  const sphere: Sphere = {
    x: within(motion[X], settings.halfWidth),
    y: within(motion[Y], settings.halfHeight),
    vx: motion[VX] + 0,
    vy: motion[VY] + 0,
    radius: radiusOf(store, slot),
    mass: massOf(store, slot),
    mode: MODES[store.mode[slot]],
    restitution: store.restitution[slot],
    fixed: store.fixed[slot] === 1,
    contactFriction: hasSpin ? store.contactFriction[slot] : DEFAULT_SPHERE.contactFriction,
    inertia: hasSpin ? store.inertia[slot] : DEFAULT_SPHERE.inertia,
    spin: spinOf(bodies, slot) + 0,
    spinX: hasSpin ? store.spinX[slot] + 0 : 0,
    spinY: hasSpin ? store.spinY[slot] + 0 : 0,
  };
  if (store.color[slot] !== NONE) sphere.color = hexOf(store.color[slot]);
  const cluster = clusterOf(bodies, slot);
  if (cluster !== null) sphere.cluster = cluster.label;
  const label = store.labels.get(store.id[slot]);
  if (label !== undefined) sphere.label = label;
  return sphere;
}

export function stateOfSphere(id: number, sphere: Sphere): SphereState {
  return { id, ...sphere, inverseMass: sphere.fixed ? 0 : 1 / sphere.mass };
}

/** A hit can send a sphere faster than a scene can hold. Slows it to that, and says whether it had to. */
export function limitSpeed(sphere: Sphere): boolean {
  const { vx, vy, spin, spinX, spinY } = sphere;
  sphere.vx = within(vx, LIMITS.speed);
  sphere.vy = within(vy, LIMITS.speed);
  sphere.spin = within(spin, LIMITS.spin);
  sphere.spinX = within(spinX, LIMITS.spin);
  sphere.spinY = within(spinY, LIMITS.spin);
  const isSpunOut = Math.max(Math.abs(spin), Math.abs(spinX), Math.abs(spinY)) > LIMITS.spin;
  return sphere.vx !== vx || sphere.vy !== vy || isSpunOut;
}

/** The slot of the sphere that covers a point, or NONE. Of several, it is the one whose centre is nearest. */
export function slotAt(bodies: Bodies, x: number, y: number): number {
  const { store } = bodies;
  let found = NONE;
  let nearest = Infinity;
  for (let slot = store.firstSphere; slot < store.size; slot++) {
    peek(bodies, slot, motion);
    const square = (motion[X] - x) * (motion[X] - x) + (motion[Y] - y) * (motion[Y] - y);
    if (!(square <= radiusOf(store, slot) * radiusOf(store, slot)) || square > nearest) continue;
    if (square === nearest && store.id[slot] > store.id[found]) continue;
    found = slot;
    nearest = square;
  }
  return found;
}

export function settingsOf({ store, settings }: Table): Settings {
  const open = SIDES.filter((side) => store.removed[RAIL_SIDES.indexOf(side)]);
  return {
    table: {
      width: 2 * settings.halfWidth,
      height: 2 * settings.halfHeight,
      restitution: store.restitution[0],
      combineRestitution: settings.combinesRestitution,
      contactFriction: store.hasSpin ? store.contactFriction[0] : 0,
      friction: settings.friction,
      slidingFriction: settings.slidingFriction,
      spinFriction: settings.spinFriction,
      ...(open.length > 0 && { open }),
    },
    gravity: { x: settings.gravityX, y: settings.gravityY },
    rules: settings.classic ? 'classic' : 'physical',
    ...(settings.hasThermostat && { thermostat: settings.thermostat }),
  };
}
