import { UprightFriction } from '../forces/rolling.ts';
import { Touch } from '../shapes/shape.ts';
import { ZERO } from '../store/arrays.ts';
import type { StruckBody } from '../types.ts';

// How a hit ends.
/** With no impulse: another hit at the same instant has stopped its approach, or comes first. */
export const NOTHING = 0;
export const COLLISION = 1;
/** As a lasting contact: under tilt, or in sliding round a hollow. */
export const SETTLED = 2;
/** As a lasting contact, to end a collapse, or at the cost of an elastic pair's energy. It counts as an approximation. */
export const ABSORBED = 3;

/** A hit that is being resolved. Sphere a has the lower id. */
export class Hit extends Touch {
  a = 0;
  b = 0;
  /** Whether either is a member of a cluster, a piston or linked, and so does not simply move as it is pushed. */
  isCoupled = false;
  outcome = NOTHING;
  restitution = ZERO;
  /** What to add to `approach` for the true one at this instant, under tilt or links; and the links' part of that. */
  fall = ZERO;
  lead = ZERO;
  /** Whether a heated wall has sent the sphere back. */
  isHeated = false;
  /** Whether a motor has stalled, and so takes the bounce. */
  isStalled = false;
  /** How much the law takes off the approach. */
  change = ZERO;
  /** N·s along the normal. */
  impulse = ZERO;
  /** Friction's impulse on b, in N·s: its level part, and the size of the whole. */
  frictionX = ZERO;
  frictionY = ZERO;
  frictionImpulse = ZERO;
  /** The joules that friction took. */
  frictionLoss = ZERO;
  /** m/s of level slip before friction. */
  slip = ZERO;
  readonly upright = new UprightFriction();
  /** How a and b moved just before. Both are kept only on the way to a stop at a collision. */
  before: StruckBody[] = [];
  beforeIfLying: StruckBody[] = [];

  /** Whether the law takes off the approach and no more, so that the pair does not part. */
  get onlyStops(): boolean {
    return this.change === this.approach;
  }
}

/** A list whose hits are used again, so that filling it allocates nothing. */
export class HitList {
  readonly items: Hit[] = [];
  size = 0;

  add(a: number, b: number): Hit {
    if (this.size === this.items.length) this.items.push(new Hit());
    const hit = this.items[this.size++];
    hit.a = a;
    hit.b = b;
    hit.outcome = NOTHING;
    hit.isHeated = hit.isStalled = false;
    hit.impulse = hit.fall = hit.lead = hit.change = 0;
    hit.frictionX = hit.frictionY = hit.frictionImpulse = hit.frictionLoss = 0;
    return hit;
  }
}
