import type { LinkState, Mode, SphereState, Totals, Vector } from '../scene/types.ts';

/** One hit, between two spheres or between a sphere and a rail or a wall. */
export interface Collision {
  /** Simulated seconds. */
  time: number;
  a: number;
  /** Null for a rail or a wall. */
  b: number | null;
  /** The wall's id, or else null. */
  wall: number | null;
  /** Where they touched. */
  point: Vector;
  /** The unit vector from a toward b, or toward the rail or wall. */
  normal: Vector;
  /** The size of the impulse along the normal, in N·s. */
  impulse: number;
  /** The size of friction's impulse, in N·s. */
  frictionImpulse: number;
}

/** Where a blow lands, in shares of the radius. */
export interface Offset {
  /** To the right of the blow's line through the centre. */
  side: number;
  /** Above the middle. */
  height: number;
}

/** What the bulk readers can fill. */
export type FloatArray = Float64Array | Float32Array;
export type IdArray = Int32Array | Uint32Array | Float64Array;

export type CollisionListener = (collision: Collision) => void;

/** A sphere that has left the table. */
export interface Pocketing {
  /** Simulated seconds. */
  time: number;
  /** The pocket's id, or null at an open side. */
  zone: number | null;
  /** As it was at that instant. */
  sphere: SphereState;
}

export type PocketListener = (pocketing: Pocketing) => void;

/** The centre of a free sphere has entered a counter, or left it. */
export interface ZoneCrossing {
  /** Simulated seconds. */
  time: number;
  /** The counter's id. */
  zone: number;
  /** The sphere's id. */
  sphere: number;
  entered: boolean;
}

export type ZoneListener = (crossing: ZoneCrossing) => void;

/** The ids of what a sphere touches, in rising order. */
export interface Touching {
  spheres: number[];
  walls: number[];
}

export interface RayOptions {
  /** Of the disc that is cast, in metres. 0 by default, which casts a point. */
  radius?: number;
}

/** The first thing that a ray meets. At a rail, `sphere` and `wall` are both null. */
export interface RayHit {
  /** Metres that the point, or the disc's centre, has travelled. */
  distance: number;
  /** Where they touch, on the surface that is met. */
  point: Vector;
  /** The unit vector out of that surface, back toward the ray. */
  normal: Vector;
  sphere: number | null;
  wall: number | null;
}

/** Totals over the free spheres and the pistons; pegs and fixed walls are left out. */
export interface Measurement extends Totals {
  kineticEnergy: number;
  /** The part of `kineticEnergy` that is in spheres' own turning. */
  spinEnergy: number;
  /** −Σ m·g·x: zero at the table's centre. */
  potentialEnergy: number;
  /** Σ k·x²/2, of the springs. */
  springEnergy: number;
  momentum: Vector;
  /** About the table's centre, anticlockwise, with the spheres' spin. */
  angularMomentum: number;
  centerOfMass: Vector;
}

// The rest is for Carom's own simulation and view, and is not exported from the package.
// Every array below lists the spheres in order of id.

export interface Ray {
  origin: Vector;
  /** A unit vector. */
  direction: Vector;
  radius: number;
}

/** A cluster as it was just before a hit: its members' ids, the velocity of its centre of mass, and its rad/s. */
export interface StruckCluster {
  ids: number[];
  velocity: Vector;
  spin: number;
}

/** A rod or a string that cannot have its length, and the metres that it spans. */
export interface UnmetLink {
  link: LinkState;
  span: number;
}

/** How a body moved just before a hit. A rail's or a fixed wall's velocity is zero. */
export interface StruckBody {
  velocity: Vector;
  /** rad/s about x, y and the upright. */
  spin: number[];
  /** Null for one that was on its own. */
  cluster: StruckCluster | null;
}

/** A hit at which `stepToCollision` stopped. */
export interface StoppedHit {
  collision: Collision;
  /** For a, and then for b. */
  before: StruckBody[];
  /** Whether one of its bodies was in another hit at the same instant. */
  isTied: boolean;
}

/** The impulse in N·s, or the jolt: the change in the lighter sphere's speed, in smaller radii per second. */
export type Hardness = 'impulse' | 'jolt';

export interface HardHit extends Vector {
  hardness: number;
  /** The smaller of the two. */
  radius: number;
  modeA: Mode;
  /** Null for a rail or a wall. */
  modeB: Mode | null;
}

/** What only an edit can change. */
export interface SphereTraits {
  ids: Int32Array;
  radius: Float32Array;
  mass: Float32Array;
  /** Both are empty while the world has no spin. */
  inertia: Float32Array;
  contactFriction: Float32Array;
  /** An index into MODES. */
  mode: Uint8Array;
  /** 1 for a peg. */
  fixed: Uint8Array;
  /** 0xrrggbb, or −1 for none. */
  color: Int32Array;
  /** By id, for the few that have one. */
  labels: Map<number, string>;
}

/** Which spheres are stuck to which. */
export interface ClusterBonds {
  /** Per sphere, a number that its cluster's members share, or −1 when it is on its own. */
  labels: Int32Array;
  /** Pairs of indices into the list of spheres. */
  bonds: Int32Array;
}

/** Counters that rise when the matching readout has changed. They compare only within one world. */
export interface Revisions {
  traits: number;
  clusters: number;
  /** Edits alone: a piston that slides, an impulse or a count changes neither. */
  walls: number;
  zones: number;
  /** Also when links go with their spheres. */
  links: number;
}

/** Numbers per sphere in a motion array: x, y, vx, vy. */
export const MOTION_STRIDE = 4;
/** Numbers per sphere in an array of spins: spinX, spinY and spin. */
export const SPIN_STRIDE = 3;
/** Numbers per piston in `readPistons`: its id, and x, y, vx, vy of its middle. */
export const PISTON_STRIDE = 5;
