import type { Cluster } from './cluster.ts';
import { Contacts } from './contacts.ts';
import { Grid } from './grid.ts';
import { IntList } from './int-list.ts';
import { EventQueue } from './queue.ts';
import { Solver } from './solver.ts';
import { NONE, Spheres } from './spheres.ts';
import type { Collision } from './types.ts';

/** A hand, and the point that it pulls a sphere toward. */
export interface Hand {
  slot: number;
  x: number;
  y: number;
}

/** The motion that a parked sphere, or its cluster, gets back when the sub-step ends. */
export interface ParkedMotion {
  slot: number;
  vx: number;
  vy: number;
  spin: number;
}

/** The hit being resolved. Fields rather than arguments, since passing a fraction can allocate. */
export class Hit {
  a = NONE;
  /** A slot or a rail. */
  b = NONE;
  /** The unit vector from a to b. */
  normalX = 0;
  normalY = 0;
  /** m/s along the normal, before the hit. */
  approach = 0;
  /** What to add to `approach` for the true one at this instant, under tilt. */
  fall = 0;
  /** How much the hit takes off the approach. */
  change = 0;
  /** As a share of the smaller radius. */
  overlap = 0;
  restitution = 0;
  /** Of both bodies together, along the normal. */
  inverseMass = 0;
  /** N·s */
  impulse = 0;
  /** vx and vy of a, then of b, just before the hit; kept only while hits are recorded. */
  before = new Float64Array(4);
}

export class Totals {
  collisions = 0;
  railCollisions = 0;
  railImpulse = 0;
  railEnergy = 0;
  railMomentumX = 0;
  railMomentumY = 0;
  approximations = 0;
}

/**
 * All that a world is. It is a tree of plain fields with no shared references, and every class in it
 * can be built without arguments, so that one generic function can copy it.
 */
export class State {
  spheres = new Spheres();
  grid = new Grid();
  queue = new EventQueue();
  contacts = new Contacts();
  solver = new Solver();
  hit = new Hit();
  totals = new Totals();

  halfWidth = 0;
  halfHeight = 0;
  railRestitution = 0;
  friction = 0;
  gravityX = 0;
  gravityY = 0;
  /** The size of gravity. */
  tilt = 0;
  classic = false;

  /** The engine's own clock, in seconds. It is wound back now and then to keep it precise. */
  now = 0;
  /** Add this to the clock to get the scene's time. */
  clockOffset = 0;
  /** Seconds left of the caller's step. */
  remaining = 0;
  /** The present sub-step's length, and the clock at its end. */
  subStep = 0;
  subStepEnd = 0;
  /** Times a gap, the speed that closes it in this sub-step. It stays finite however short that is. */
  closingRate = 0;
  /** How long the present kick stands for. */
  kickTime = 0;
  /** The sub-step that the forces call for, however short the caller's steps are. */
  naturalSubStep = 0;
  /** m/s. Under tilt, a slower approach than this is rest rather than a bounce. */
  settleSpeed = 0;
  /** m/s. After inelastic collapse, a slower approach than this is left to the contact solver. */
  creepSpeed = 0;
  /** The same two by level of support, from PRESSED up. */
  lastingSpeeds = new Float64Array(6);
  /** At RESTING, the seconds of gravity along the normal that are still rest: inelastic, then elastic. */
  restingTimes = new Float64Array(2);
  /** Events that spheres may still take beyond their own share. */
  reserve = Infinity;

  /** The impulse that `applyImpulse` gives, in N·s. */
  impulseX = 0;
  impulseY = 0;

  smallestRadius = Infinity;
  sizesChanged = true;
  /** Whether anything was changed from outside since the last sub-step. */
  hasEdits = true;
  /** m² covered by free spheres. */
  coveredArea = 0;

  /** Spheres whose paths changed and that wait for a new prediction. */
  rerouted = new IntList();
  /** Spheres whose support is above FREE. */
  supported = new IntList();
  /** The answer of `findNearby`. */
  nearby = new IntList();

  clusters: (Cluster | null)[] = [];
  vacantClusters = new IntList();
  clusterByLabel = new Map<number, number>();
  nextLabel = 0;
  /** Spheres given a cluster number that touch no fellow yet; one may be added before the next step. */
  waitingLabels = new Map<number, number>();
  /** A member of each cluster that overlaps itself. */
  tangled = new IntList();

  hands: Hand[] = [];
  parked: ParkedMotion[] = [];
  /** Under classic rules, the magnetic pairs that have met and are still in contact. */
  metPairs = new Set<number>();

  /** Whether hits are written to `recorded`. */
  recording = false;
  recorded: Collision[] = [];

  traitsRevision = 0;
  clustersRevision = 0;

  /** Seconds since mid sub-step, whose velocity the paths carry. Times gravity, what the true one adds. */
  get sinceMiddle(): number {
    return this.subStep / 2 - (this.subStepEnd - this.now);
  }
}
