import { LIMITS } from '../scene/limits.ts';
import { MODES, type Settings, type Sphere } from '../scene/types.ts';
import { movingClusterOf, writePose } from './bodies.ts';
import { Cluster } from './cluster.ts';
import { presentX, presentY } from './paths.ts';
import { NONE, PATH_STRIDE, RADIUS, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import type { Measurement } from './types.ts';

// Reading changes nothing in the state, so that looking at a world never alters its future.

/** The x, y, vx and vy that `peek` found last. */
export const peeked = new Float64Array(4);
const presentBody = new Cluster();

/** Writes a sphere's exact present position and velocity into `peeked`. */
export function peek(state: State, slot: number): void {
  const cluster = movingClusterOf(state, slot);
  if (cluster === null || cluster.posedAt === state.now) {
    peeked[X] = presentX(state, slot);
    peeked[Y] = presentY(state, slot);
    peeked[VX] = state.spheres.path[slot * PATH_STRIDE + VX];
    peeked[VY] = state.spheres.path[slot * PATH_STRIDE + VY];
    return;
  }
  presentBody.copyMotion(cluster);
  presentBody.catchUp(state);
  writePose(state, presentBody, slot, peeked, 0);
}

/** What comes out has to go back in, even after classic rules have run away. Adding 0 turns −0 into 0. */
function within(value: number, limit: number): number {
  return Math.min(Math.max(value, -limit), limit) + 0;
}

export function readSphere(state: State, slot: number): Sphere {
  const { spheres, halfWidth, halfHeight } = state;
  peek(state, slot);
  const sphere: Sphere = {
    x: within(peeked[X], halfWidth),
    y: within(peeked[Y], halfHeight),
    vx: within(peeked[VX], LIMITS.speed),
    vy: within(peeked[VY], LIMITS.speed),
    radius: spheres.path[slot * PATH_STRIDE + RADIUS],
    mass: spheres.mass[slot],
    mode: MODES[spheres.mode[slot]],
    restitution: spheres.restitution[slot],
    fixed: spheres.fixed[slot] === 1,
  };
  if (spheres.color[slot] !== NONE) sphere.color = `#${spheres.color[slot].toString(16).padStart(6, '0')}`;
  if (spheres.cluster[slot] !== NONE)
    sphere.cluster = (state.clusters[spheres.cluster[slot]] as Cluster).label;
  return sphere;
}

/** What `read` gives for each sphere, in order of id. */
export function mapSpheres<T>(state: State, read: (slot: number) => T): T[] {
  const results: T[] = [];
  for (let slot = 0; slot < state.spheres.size; slot++)
    if (!state.spheres.removed[slot]) results.push(read(slot));
  return results;
}

export function settingsOf(state: State): Settings {
  return {
    table: {
      width: 2 * state.halfWidth,
      height: 2 * state.halfHeight,
      restitution: state.railRestitution,
      friction: state.friction,
    },
    gravity: { x: state.gravityX, y: state.gravityY },
    rules: state.classic ? 'classic' : 'physical',
  };
}

export function measure(state: State): Measurement {
  const { spheres, totals } = state;
  let totalMass = 0;
  let momentX = 0;
  let momentY = 0;
  let momentumX = 0;
  let momentumY = 0;
  let angularMomentum = 0;
  let kineticEnergy = 0;
  for (let slot = 0; slot < spheres.size; slot++) {
    if (spheres.removed[slot] || spheres.fixed[slot]) continue;
    peek(state, slot);
    const mass = spheres.mass[slot];
    totalMass += mass;
    momentX += mass * peeked[X];
    momentY += mass * peeked[Y];
    momentumX += mass * peeked[VX];
    momentumY += mass * peeked[VY];
    angularMomentum += mass * (peeked[X] * peeked[VY] - peeked[Y] * peeked[VX]);
    kineticEnergy += (mass * (peeked[VX] * peeked[VX] + peeked[VY] * peeked[VY])) / 2;
  }
  return {
    kineticEnergy,
    potentialEnergy: 0 - (state.gravityX * momentX + state.gravityY * momentY),
    momentum: { x: momentumX, y: momentumY },
    angularMomentum,
    centerOfMass: totalMass > 0 ? { x: momentX / totalMass, y: momentY / totalMass } : { x: 0, y: 0 },
    collisions: totals.collisions,
    railCollisions: totals.railCollisions,
    railImpulse: totals.railImpulse,
    railMomentum: { x: totals.railMomentumX, y: totals.railMomentumY },
    railEnergy: totals.railEnergy,
    approximations: totals.approximations,
  };
}
