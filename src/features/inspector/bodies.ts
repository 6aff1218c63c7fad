// The motion of what takes part in a hit: a sphere, a piston or a whole cluster.
import type { StruckCluster } from '../../engine/types.ts';
import type { SphereState, Vector } from '../../scene/types.ts';
import { dot, minus, perpendicular, plus, sumOver, times, ZERO } from '../../scene/vector.ts';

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

/** `arm` runs from the point of contact to the body's centre. */
export function motionOf(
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

/** Turning with less than this share of a cluster's energy is only the error of its links. */
const LEAST_TURNING = 1e-8;

/** The spheres that were one cluster before a hit at `point`, as one body. They are read just after it. */
export function clusterMotions(
  members: SphereState[],
  { velocity, spin }: StruckCluster,
  point: Vector,
): { mass: number; before: Motion; after: Motion } {
  const mass = sumOver(members, (member) => member.mass);
  const meanOf = (read: (member: SphereState) => Vector): Vector =>
    members.reduce((sum, member) => plus(sum, read(member), member.mass / mass), ZERO);
  const centre = meanOf((member) => member);
  const velocityOf = ({ vx, vy }: SphereState): Vector => ({ x: vx, y: vy });
  /** A member's velocity for each rad/s of the cluster. */
  const swingOf = (member: SphereState): Vector => perpendicular(minus(member, centre));
  const weighted = (read: (member: SphereState) => Vector): number =>
    sumOver(members, (member) => member.mass * dot(swingOf(member), read(member)));

  const energyAfter = sumOver(members, ({ mass, vx, vy }) => (mass * (vx * vx + vy * vy)) / 2);

  const moving = (whole: Vector, turning: number): Motion => {
    const parts = members.map((member) => {
      // A rough member turns with its cluster, and a smooth one keeps its own spin.
      const own = [0, 0, member.contactFriction > 0 ? turning : member.spin];
      return motionOf(member, minus(member, point), plus(whole, swingOf(member), turning), own);
    });
    const energy = sumOver(parts, (part) => part.energy);
    const spinEnergy = energy - (mass * dot(whole, whole)) / 2;
    const turns = spinEnergy > LEAST_TURNING * Math.max(energy, energyAfter);
    return {
      velocity: whole,
      momentum: times(whole, mass),
      spin: [0, 0, turns ? turning : 0],
      angularMomentum: sumOver(parts, (part) => part.angularMomentum),
      energy,
      spinEnergy: turns ? spinEnergy : 0,
    };
  };
  const after = moving(meanOf(velocityOf), weighted(velocityOf) / (weighted(swingOf) || 1));
  return { mass, before: moving(velocity, spin), after };
}
