import { heldWallIds, readClusters, readSettings, readWall, stoppedHit } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import { SPIN_STRIDE } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { NoHit, Session } from '../../runtime/worker/session.ts';
import { chordOf, circleOf, isGate, isPiston } from '../../scene/parts.ts';
import type { Rules, SphereState, Vector, WallState } from '../../scene/types.ts';
import { dot, magnitude, minus, perpendicular, sumOver, times } from '../../scene/vector.ts';

export interface Motion {
  velocity: Vector;
  momentum: Vector;
  /** About x, y and the upright axis, in rad/s. The first two are 0 unless the cloth has hold. */
  spin: number[];
  /** About the point of contact, anticlockwise, in kg·m²/s. */
  angularMomentum: number;
  /** Kinetic, in joules, and the part of that which is in turning. */
  energy: number;
  spinEnergy: number;
}

export type Body = Pick<SphereState, 'id' | 'mass' | 'radius' | 'fixed' | 'vx' | 'vy' | 'label'> & {
  /** A piston has a wall's id, and a radius of 0. */
  isPiston?: boolean;
} & Partial<Pick<SphereState, 'inertia' | 'spin' | 'spinX' | 'spinY'>>;

/** A sphere or a sliding piston in a hit. */
export interface Party extends Pick<Body, 'id' | 'mass' | 'radius' | 'fixed' | 'label' | 'isPiston'> {
  before: Motion;
  after: Motion;
  /** The impulse on the party, or on its cluster, in N·s. */
  impulse: Vector;
}

export interface StruckWall {
  kind: 'wall' | 'arc' | 'gate' | 'locked piston' | 'piston';
  label?: string;
  /** Whether the sphere met one of the wall's round ends. */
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
  | ({ hit: null } & NoHit);

declare module '../../runtime/protocol/messages.ts' {
  interface FeatureStatus {
    /** What the last run to a collision found, until the world changes. */
    inspection: Inspection | null;
  }
}

/** A change smaller than this share of the momenta is rounding. */
const ROUNDING = 1e-11;

/** `arm` runs from the point of contact to the body's centre. */
function motionOf(
  { mass, fixed, radius, inertia = 0 }: Body,
  arm: Vector,
  velocity: Vector,
  spin: number[],
): Motion {
  const moved = fixed ? 0 : mass;
  const momentum = times(velocity, moved);
  const moment = inertia * moved * radius * radius;
  const spinEnergy = (moment * sumOver(spin, (part) => part * part)) / 2;
  const angularMomentum = dot(perpendicular(arm), momentum) + moment * spin[2];
  return {
    velocity,
    momentum,
    spin,
    angularMomentum,
    energy: (moved * dot(velocity, velocity)) / 2 + spinEnergy,
    spinEnergy,
  };
}

/** Whether either sphere is stuck to one that is not in the hit. */
function involvesCluster(world: World, spheres: SphereState[]): boolean {
  if (spheres.every(({ cluster }) => cluster === undefined)) return false;
  const ids = world.ids();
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

function reportHit(world: World, hit: Collision, spheres: SphereState[]): HitReport {
  const { rules, table } = readSettings(world);
  const wall = hit.wall === null ? null : readWall(world, hit.wall);
  const slides = wall !== null && (!wall.fixed || heldWallIds(world).includes(wall.id));
  const bodies: Body[] = slides
    ? [...spheres, { ...wall, radius: 0, fixed: false, isPiston: true }]
    : spheres;
  const { before: velocitiesBefore, spinsBefore, isTied } = stoppedHit(world);
  const velocities = [velocitiesBefore.a, velocitiesBefore.b];
  const counted = ([x, y, upright]: number[]): number[] =>
    table.slidingFriction > 0 ? [x, y, upright] : [0, 0, upright];
  const inCluster = involvesCluster(world, spheres);

  const parties = bodies.map((body, index): Party => {
    const { id, mass, radius, fixed, label, isPiston, spinX = 0, spinY = 0, spin = 0 } = body;
    const push = times(hit.normal, index === 0 ? -hit.impulse : hit.impulse);
    const { x, y } = velocities[index];
    const arm = times(hit.normal, index === 0 ? -radius : radius);
    const before = motionOf(body, arm, { x, y }, counted(spinsBefore.slice(SPIN_STRIDE * index)));
    const after = motionOf(body, arm, { x: body.vx, y: body.vy }, counted([spinX, spinY, spin]));
    const impulse = fixed || inCluster || isTied ? push : minus(after.momentum, before.momentum);
    return { id, mass, radius, fixed, label, isPiston, before, after, impulse };
  });

  const free = parties.filter(({ fixed }) => !fixed);
  const noise = sumOver(free, ({ before }) => ROUNDING * (hit.impulse + magnitude(before.momentum)));
  const change = (axis: keyof Vector): number => {
    const value = sumOver(free, ({ before, after }) => after.momentum[axis] - before.momentum[axis]);
    return Math.abs(value) > noise ? value : 0;
  };

  const momentumChange = { x: change('x'), y: change('y') };
  let outsider: HitReport['outsider'] = hit.b === null ? 'rail' : null;
  if (wall) outsider = 'wall';
  if (slides) outsider = momentumChange.x === 0 && momentumChange.y === 0 ? null : 'track';
  if (spheres.some(({ fixed }) => fixed)) outsider = 'peg';
  if (inCluster) outsider = 'cluster';
  if (isTied) outsider = 'tie';
  const struck = wall && describeWall(wall, slides, hit);
  return { ...hit, parties, struck, rules, outsider, momentumChange };
}

function inspect({ world, found }: Session): Inspection | null {
  if (!found) return null;
  if ('atRest' in found) return { hit: null, ...found };
  const ids = found.b === null ? [found.a] : [found.a, found.b];
  if (!ids.every((id) => world.has(id))) return { hit: null, pocketedAt: found.time };
  const spheres = ids.map((id) => world.get(id));
  return { hit: reportHit(world, found, spheres) };
}

export const inspectorWorker: WorkerFeature = ({ bench }) => ({
  status: () => ({ inspection: inspect(bench.session) }),
});
