import {
  hasSphere,
  heldWallIds,
  nextSphereId,
  readClusters,
  readSettings,
  readTraits,
  readWall,
  stoppedHit,
} from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { chordOf, circleOf, isGate, isPiston } from '../../scene/parts.ts';
import type { Rules, SphereState, Vector, WallState } from '../../scene/types.ts';

/** A change smaller than this share of the momenta is rounding. */
const ROUNDING = 1e-11;

export interface Motion {
  velocity: Vector;
  momentum: Vector;
  /** Kinetic, in joules. */
  energy: number;
}

type Body = Pick<SphereState, 'id' | 'mass' | 'radius' | 'fixed' | 'vx' | 'vy' | 'label'> & {
  /** Its id is then a wall's, and its radius 0. */
  isPiston?: boolean;
};

/** A sphere or a sliding piston in a hit. */
export interface Party extends Omit<Body, 'vx' | 'vy'> {
  before: Motion;
  after: Motion;
  /** What the hit gave it, or its cluster, in N·s. */
  impulse: Vector;
}

export interface StruckWall {
  kind: 'wall' | 'arc' | 'gate' | 'locked piston' | 'piston';
  label?: string;
  /** Whether the sphere met one of its round ends. */
  isAtEnd: boolean;
}

/** A hit, at the instant of contact. */
export interface HitReport extends Collision {
  /** `a`, and then `b` or the piston, if there is either. */
  parties: Party[];
  struck: StruckWall | null;
  rules: Rules;
  /** What else takes part, so that the parties' momentum need not add up. A tie or a cluster goes first. */
  outsider: 'rail' | 'wall' | 'track' | 'peg' | 'cluster' | 'tie' | null;
  /** The parties' momentum after the hit, less that before. */
  momentumChange: Vector;
}

/** What a run to the next collision found. */
export type Inspection =
  | { hit: HitReport }
  /** A hit whose sphere left the table at that same instant, and so has no velocity after it. */
  | { hit: null; pocketedAt: number }
  /** `pocketed` counts the spheres that leave the table meanwhile. */
  | { hit: null; atRest: boolean; searchedSeconds: number; pocketed: number };

/** The spheres that the world has had, and has no more. */
export function countGone(world: World): number {
  return nextSphereId(world) - world.count;
}

function motionOf({ mass, fixed }: Body, velocity: Vector): Motion {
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

function describeWall(wall: WallState, slides: boolean, { point, normal }: Collision): StruckWall {
  let kind: StruckWall['kind'] = circleOf(wall) ? 'arc' : 'wall';
  if (isGate(wall)) kind = 'gate';
  if (isPiston(wall)) kind = 'locked piston';
  if (slides) kind = 'piston';
  // The point of the wall's middle line that is nearest to the sphere.
  const [x, y] = [point.x + (normal.x * wall.thickness) / 2, point.y + (normal.y * wall.thickness) / 2];
  const toEnd = Math.min(Math.hypot(x - wall.x1, y - wall.y1), Math.hypot(x - wall.x2, y - wall.y2));
  return { kind, label: wall.label, isAtEnd: toEnd <= ROUNDING * (chordOf(wall) + Math.hypot(x, y)) };
}

/** Describes the hit that `stepToCollision` has just returned. */
export function inspectHit(world: World, hit: Collision): Inspection {
  const ids = hit.b === null ? [hit.a] : [hit.a, hit.b];
  if (!ids.every((id) => hasSphere(world, id))) return { hit: null, pocketedAt: hit.time };
  return {
    hit: reportHit(
      world,
      hit,
      ids.map((id) => world.get(id)),
    ),
  };
}

function reportHit(world: World, hit: Collision, spheres: SphereState[]): HitReport {
  const { rules } = readSettings(world);
  const wall = hit.wall === null ? null : readWall(world, hit.wall);
  const slides = wall !== null && (!wall.fixed || heldWallIds(world).includes(wall.id));
  const bodies: Body[] = slides
    ? [...spheres, { ...wall, radius: 0, fixed: false, isPiston: true }]
    : spheres;
  const { before: velocitiesBefore, isTied } = stoppedHit(world);
  const velocities = [velocitiesBefore.a, velocitiesBefore.b];
  const inCluster = involvesCluster(world, spheres);

  const parties = bodies.map((body, index): Party => {
    const { id, mass, radius, fixed, label, isPiston } = body;
    const size = index === 0 ? -hit.impulse : hit.impulse;
    const push = { x: size * hit.normal.x, y: size * hit.normal.y };
    const { x, y } = velocities[index];
    const before = motionOf(body, { x, y });
    const after = motionOf(body, { x: body.vx, y: body.vy });
    const gain = { x: after.momentum.x - before.momentum.x, y: after.momentum.y - before.momentum.y };
    const impulse = fixed || inCluster || isTied ? push : gain;
    return { id, mass, radius, fixed, label, isPiston, before, after, impulse };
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

  const momentumChange = { x: change('x'), y: change('y') };
  let outsider: HitReport['outsider'] = hit.b === null ? 'rail' : null;
  if (wall) outsider = 'wall';
  if (slides) outsider = momentumChange.x === 0 && momentumChange.y === 0 ? null : 'track';
  if (spheres.some(({ fixed }) => fixed)) outsider = 'peg';
  if (inCluster) outsider = 'cluster';
  if (isTied) outsider = 'tie';
  return {
    ...hit,
    parties,
    struck: wall && describeWall(wall, slides, hit),
    rules,
    outsider,
    momentumChange,
  };
}
