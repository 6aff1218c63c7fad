import type { Collision } from '../../engine/types.ts';
import type { NoHit } from '../../runtime/worker/session.ts';
import type { Rules, SphereState, Vector } from '../../scene/types.ts';

export interface Motion {
  velocity: Vector;
  momentum: Vector;
  /** Kinetic, in joules. */
  energy: number;
}

export type Body = Pick<SphereState, 'id' | 'mass' | 'radius' | 'fixed' | 'vx' | 'vy' | 'label'> & {
  /** A piston has a wall's id, and a radius of 0. */
  isPiston?: boolean;
};

/** A sphere or a sliding piston in a hit. */
export interface Party extends Omit<Body, 'vx' | 'vy'> {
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
