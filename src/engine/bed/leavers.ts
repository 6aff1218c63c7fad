import type { Vector } from '../../scene/vector.ts';
import { findWayOut, hideExits, takeOut } from '../impacts/exits.ts';
import { Sweep } from '../shapes/places.ts';
import type { IntList } from '../store/arrays.ts';
import { CLOCK, isObstacle, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import type { BedWorld } from './bed.ts';

// A member that comes to a pocket or an open side stays in the bed until the sub-step ends. It is then reported as
// having left where and when its chord crossed the edge, or at its last hit if that is later.

export interface Leaver extends Vector {
  slot: number;
  zone: number;
  /** On the engine's clock. */
  time: number;
}

const sweep = new Sweep();
const leavers: Leaver[] = [];

/** Call while the members are still on their chords. The list is good until the next call. */
export function findLeavers(world: BedWorld, members: IntList): Leaver[] {
  const { store, clock } = world;
  const { path } = store;
  leavers.length = 0;
  for (let index = 0; index < members.size; index++) {
    const slot = members.items[index];
    const at = pathAt(slot);
    if (isObstacle(store, slot)) continue;
    sweep.halfTravelX = (path[at + VX] * clock.elapsed) / 2;
    sweep.halfTravelY = (path[at + VY] * clock.elapsed) / 2;
    sweep.x = path[at + X] + sweep.halfTravelX;
    sweep.y = path[at + Y] + sweep.halfTravelY;
    sweep.radius = path[at + RADIUS];
    const { time, zone } = findWayOut(world, slot, sweep);
    if (!(time <= clock.now)) continue;
    const lag = time - path[at + CLOCK];
    leavers.push({
      slot,
      zone,
      time,
      x: path[at + X] + path[at + VX] * lag,
      y: path[at + Y] + path[at + VY] * lag,
    });
  }
  return leavers;
}

/** Call once the members have their true motion. */
export function takeLeavers(world: BedWorld, found: readonly Leaver[]): void {
  if (found.length === 0) return;
  const { exits, clock } = world;
  const first = exits.length;
  for (const { slot, zone, time, x, y } of found) {
    takeOut(world, slot, zone);
    Object.assign(exits[exits.length - 1], { time: time + clock.offset, x, y });
  }
  hideExits(world, first);
  exits.sort((one, other) => one.time - other.time);
}
