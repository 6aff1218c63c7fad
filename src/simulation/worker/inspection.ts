import { readClusters, readSettings, readTraits, stoppedHit } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { Rules, SphereState, Vector } from '../../scene/types.ts';

/** A change smaller than this share of the momenta is rounding. */
const ROUNDING = 1e-11;

export interface Motion {
  velocity: Vector;
  momentum: Vector;
  /** Kinetic, in joules. */
  energy: number;
}

/** A sphere in a hit. */
export interface Party extends Pick<SphereState, 'id' | 'mass' | 'radius' | 'fixed'> {
  before: Motion;
  after: Motion;
  /** What the hit gave this sphere, or its cluster, in N·s. */
  impulse: Vector;
}

/** A hit, at the instant of contact. */
export interface HitReport extends Collision {
  /** `a`, and then `b` unless it is a rail. */
  parties: Party[];
  rules: Rules;
  /** What else takes part, so that the two spheres' momentum need not add up. A tie or a cluster goes first. */
  outsider: 'rail' | 'peg' | 'cluster' | 'tie' | null;
  /** The parties' momentum after the hit, less that before. */
  momentumChange: Vector;
}

/** What a run to the next collision found. */
export type Inspection = { hit: HitReport } | { hit: null; atRest: boolean; searchedSeconds: number };

function motionOf({ mass, fixed }: SphereState, velocity: Vector): Motion {
  const moved = fixed ? 0 : mass;
  const { x, y } = velocity;
  return { velocity, momentum: { x: moved * x, y: moved * y }, energy: (moved * (x * x + y * y)) / 2 };
}

/** Whether either sphere is stuck to one that is not in the hit. */
function involvesCluster(world: World, spheres: SphereState[]): boolean {
  if (spheres.every(({ cluster }) => cluster === undefined)) return false;
  const { ids } = readTraits(world);
  const { labels } = readClusters(world);
  const indices = spheres.map(({ id }) => ids.indexOf(id));
  const own = indices.map((index) => labels[index]);
  return labels.some((label, index) => label >= 0 && own.includes(label) && !indices.includes(index));
}

/** Describes the hit that `stepToCollision` has just returned. */
export function reportHit(world: World, hit: Collision): HitReport {
  const { rules } = readSettings(world);
  const spheres = (hit.b === null ? [hit.a] : [hit.a, hit.b]).map((id) => world.get(id));
  const { before: velocitiesBefore, isTied } = stoppedHit(world);
  const velocities = Object.values(velocitiesBefore);
  const inCluster = involvesCluster(world, spheres);

  const parties = spheres.map((sphere, index): Party => {
    const { id, mass, radius, fixed } = sphere;
    const size = index === 0 ? -hit.impulse : hit.impulse;
    const push = { x: size * hit.normal.x, y: size * hit.normal.y };
    const { x, y } = velocities[index];
    const before = motionOf(sphere, { x, y });
    const after = motionOf(sphere, { x: sphere.vx, y: sphere.vy });
    const gain = { x: after.momentum.x - before.momentum.x, y: after.momentum.y - before.momentum.y };
    return { id, mass, radius, fixed, before, after, impulse: fixed || inCluster || isTied ? push : gain };
  });

  const sum = (read: (party: Party) => number): number =>
    parties.reduce((total, party) => total + (party.fixed ? 0 : read(party)), 0);
  const noise = sum(
    ({ before: { momentum } }) => ROUNDING * (hit.impulse + Math.hypot(momentum.x, momentum.y)),
  );
  const change = (axis: keyof Vector): number => {
    const value = sum(({ before, after }) => after.momentum[axis] - before.momentum[axis]);
    return Math.abs(value) > noise ? value : 0;
  };

  let outsider: HitReport['outsider'] = hit.b === null ? 'rail' : null;
  if (spheres.some(({ fixed }) => fixed)) outsider = 'peg';
  if (inCluster) outsider = 'cluster';
  if (isTied) outsider = 'tie';
  return { ...hit, parties, rules, outsider, momentumChange: { x: change('x'), y: change('y') } };
}
