import { heldIds, heldWallIds, readSettings, readWall, stoppedHit } from '../../engine/readout.ts';
import type { Collision } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { WorkerFeature } from '../../runtime/worker/feature.ts';
import type { NoHit, Session } from '../../runtime/worker/session.ts';
import { chordOf, circleOf, isGate, isPiston } from '../../scene/parts.ts';
import type { Rules, SphereState, Vector, WallState } from '../../scene/types.ts';
import { magnitude, minus, sumOver, times } from '../../scene/vector.ts';
import { type Body, clusterMotions, type Motion, motionOf } from './bodies.ts';

/** A sphere, a sliding piston or a whole cluster in a hit. A cluster has the id and radius of the member that was hit. */
export interface Party extends Pick<Body, 'id' | 'mass' | 'radius' | 'fixed' | 'label' | 'isPiston'> {
  before: Motion;
  after: Motion;
  /** Only for a cluster: the ids and labels of its members that have a label. */
  labelled?: Pick<Body, 'id' | 'label'>[];
  /** The impulse on the party, in N·s. */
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
  /** What else takes part, so that the parties' momentum need not add up. A tie goes first. */
  outsider: 'rail' | 'wall' | 'track' | 'peg' | 'link' | 'hand' | 'cloth' | 'tie' | null;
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
/** Under links or friction, a smaller share than this of a velocity or an impulse is the sub-step's error. */
const STEP_ERROR = 1e-4;

/** A vector without a component that is only the links' error, beside the size `scale`. */
function steadied({ x, y }: Vector, scale: number): Vector {
  const kept = (part: number): number => (Math.abs(part) < STEP_ERROR * scale ? 0 : part);
  return { x: kept(x), y: kept(y) };
}

function steadiedParty(party: Party): Party {
  const scale =
    magnitude(party.before.velocity) +
    magnitude(party.after.velocity) +
    magnitude(party.impulse) / party.mass;
  const [before, after] = [party.before, party.after].map((motion) => ({
    ...motion,
    velocity: steadied(motion.velocity, scale),
    momentum: steadied(motion.momentum, scale * party.mass),
  }));
  return { ...party, before, after };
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
  const isWallHeld = wall !== null && heldWallIds(world).includes(wall.id);
  const slides = wall !== null && (!wall.fixed || isWallHeld);
  const bodies: Body[] = slides
    ? [...spheres, { ...wall, radius: 0, fixed: false, isPiston: true }]
    : spheres;
  const { before: earlier, isTied } = stoppedHit(world);
  const counted = ([x, y, upright]: number[]): number[] =>
    table.slidingFriction > 0 ? [x, y, upright] : [0, 0, upright];
  const memberIds = spheres.flatMap(({ id }, index) => earlier[index].cluster?.ids ?? id);
  const isHeld = isWallHeld || heldIds(world).some((id) => memberIds.includes(id));
  const isLinked = world.links().some(({ a, b = a }) => memberIds.includes(a) || memberIds.includes(b));

  const parties = bodies.map((body, index): Party => {
    const { id, mass, radius, label, isPiston, spinX = 0, spinY = 0, spin = 0 } = body;
    const push = times(hit.normal, index === 0 ? -hit.impulse : hit.impulse);
    const { cluster, velocity, spin: spinBefore } = earlier[index];
    const members = cluster?.ids.map((member) => world.get(member)) ?? [];
    // A cluster that holds a peg stands still, as a peg does.
    const fixed = body.fixed || members.some((member) => member.fixed);
    const impulseOn = (before: Motion, after: Motion): Vector =>
      fixed || isLinked || isTied ? push : minus(after.momentum, before.momentum);
    if (cluster && !fixed) {
      const whole = clusterMotions(members, cluster, hit.point);
      const labelled = members.flatMap(({ id, label }) => (label ? { id, label } : []));
      return { id, radius, fixed, label, labelled, ...whole, impulse: impulseOn(whole.before, whole.after) };
    }
    const arm = times(hit.normal, index === 0 ? -radius : radius);
    const before = motionOf(body, arm, velocity, counted(spinBefore));
    const after = motionOf(body, arm, { x: body.vx, y: body.vy }, counted([spinX, spinY, spin]));
    return { id, mass, radius, fixed, label, isPiston, before, after, impulse: impulseOn(before, after) };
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
  if (free.length < parties.length) outsider = 'peg';
  if (magnitude(momentumChange) > STEP_ERROR * hit.impulse) {
    if (isHeld && (!outsider || outsider === 'track')) outsider = 'hand';
    if (isLinked) outsider ??= 'link';
    if (rules === 'physical' && table.friction + table.slidingFriction > 0) outsider ??= 'cloth';
  }
  if (isTied) outsider = 'tie';
  const struck = wall && describeWall(wall, slides, hit);
  const report = { ...hit, parties, struck, rules, outsider, momentumChange };
  return isLinked
    ? { ...report, parties: parties.map(steadiedParty), normal: steadied(hit.normal, 1) }
    : report;
}

function inspect({ world, found }: Session): Inspection | null {
  if (!found) return null;
  if ('atRest' in found) return { hit: null, ...found };
  const ids = found.b === null ? [found.a] : [found.a, found.b];
  const members = stoppedHit(world).before.flatMap(({ cluster }) => cluster?.ids ?? []);
  if (![...ids, ...members].every((id) => world.has(id))) return { hit: null, pocketedAt: found.time };
  const spheres = ids.map((id) => world.get(id));
  return { hit: reportHit(world, found, spheres) };
}

export const inspectorWorker: WorkerFeature = ({ bench }) => ({
  status: () => ({ inspection: inspect(bench.session) }),
});
