import type { Vector } from '../../scene/types.ts';

/** The totals of the free spheres at one instant. Pistons count in momentum and energy. */
export interface RunTotals {
  time: number;
  count: number;
  momentum: Vector;
  kineticEnergy: number;
  /** The part of that which is in the spheres' own turning. Left out if it is 0. */
  spinEnergy?: number;
  /** What springs hold. Left out if it is 0. */
  springEnergy?: number;
  /** 0 without spheres. */
  meanSpeed: number;
}

export interface RunSphere {
  id: number;
  label?: string;
  mass: number;
  /** Velocities. Null while it was not on the table. */
  before: Vector | null;
  after: Vector | null;
}

/** The way that one sphere's centre went, with a point at each hit and wherever it bends. */
export interface RunPath {
  radius: number;
  /** x, y, x, y… */
  points: number[];
}

/** What can change the total momentum, as a sentence names it. */
export type Outsider =
  | 'rails'
  | 'walls'
  | 'rails or walls'
  | 'fixed ends of links'
  | 'pegs'
  | 'the tilt'
  | 'friction'
  | 'spheres that left'
  | 'sources'
  | 'the thermostat'
  | 'the hand'
  | 'the classic rules';

/** What happened between a change to the table and the present, or else the cut. */
export interface RunSummary {
  before: RunTotals;
  after: RunTotals;
  hits: Record<'spheres' | 'rails' | 'walls', number>;
  /** Where "after" is taken just before a bounce: on what, and the time and the hits of the whole run. */
  cut?: { obstacle: 'rail' | 'wall'; playedTo: number; hitsInAll: number };
  /** What has changed the total momentum. */
  outsiders?: Outsider[];
  /** Empty for a crowd. */
  spheres: RunSphere[];
  paths: RunPath[];
}

export interface KeptRun extends RunSummary {
  /** A document numbers its kept runs from 1. */
  number: number;
  name: string;
  showsGhosts: boolean;
}
