import type { Wall } from '../../scene/types.ts';
import { EMPTY_GRID, type PlaceGrid } from './place-grid.ts';

/** A wall as it was last set, and its obstacles: one for a straight wall, and for an arc its body and ends. */
export interface WallRecord {
  readonly wall: Readonly<Wall>;
  readonly slots: readonly number[];
}

/** A world's walls. Their shapes are among its obstacles, and their places and velocities in its store. */
export class Walls {
  /** In order of id. */
  byId = new Map<number, WallRecord>();
  nextId = 0;
  /** Rises with every edit. */
  revision = 0;
  /** The obstacles' slots that no wall has. */
  vacant: number[] = [];
  /** By slot: the summed size of the impulses on it, in N·s. */
  impulses = new Float64Array(0);
  /** By slot: its kT in joules, or NaN. */
  temperatures = new Float64Array(0);
  /** False until a wall has had a temperature. */
  mayBeHeated = false;
  /** The slots of those that slide, in order of id, and how many of them a hand holds. */
  pistons: number[] = [];
  heldCount = 0;
  /** The slots of those that are shut and stand still. After an edit it is stale until the next sub-step. */
  grid: PlaceGrid = EMPTY_GRID;
  isStale = false;

  /** Whether there is any that a sphere could meet. */
  get exist(): boolean {
    return !this.grid.isEmpty || this.pistons.length > 0;
  }
}
