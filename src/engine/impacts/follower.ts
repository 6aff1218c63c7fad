import { Point } from '../shapes/places.ts';
import { ZERO } from '../store/arrays.ts';
import { presentX, presentY, type Table } from '../store/paths.ts';

/** Where a sphere is at an instant. */
export class Waypoint extends Point {
  /** On the engine's clock. */
  time = ZERO;
}

/** Follows every sphere along its straight paths through a sub-step. It must only read. */
export interface Follower {
  /** Every sphere has the slot and the place from which it sets off. */
  setOff(): void;
  /** A sphere's path turns or ends here. Each sphere's waypoints come in order of time. */
  pass(slot: number, waypoint: Waypoint): void;
  /** The clock is at the end of a window, where any path may turn. */
  endWindow(): void;
}

/** Scratch, shared by all worlds in a thread: the present sub-step's follower, which few worlds have. */
export const following: { follower: Follower | null } = { follower: null };

const turn = new Waypoint();

/** Tells the follower, if there is one, that a sphere's path turns or ends now. */
export function noteTurn(table: Table, slot: number): void {
  if (following.follower === null) return;
  turn.x = presentX(table, slot);
  turn.y = presentY(table, slot);
  turn.time = table.clock.now;
  following.follower.pass(slot, turn);
}
