import { CaromError, describeValue } from '../../scene/error.ts';
import { checkCount } from '../../scene/kinds.ts';
import { LIMITS } from '../../scene/limits.ts';
import { type LinkTargets, validateLink, validateLinkChanges } from '../../scene/links.ts';
import { check, energySchema } from '../../scene/schema.ts';
import type { Wall } from '../../scene/types.ts';
import { validateWall, validateWallChanges } from '../../scene/walls.ts';
import { validateZone, validateZoneChanges } from '../../scene/zones.ts';
import { clusterOf } from '../clusters/clusters.ts';
import { linksById } from '../links/links.ts';
import { readWall } from '../readings/parts.ts';
import { readSphere, settingsOf } from '../readings/spheres.ts';
import type { State } from '../state.ts';
import { NONE } from '../store/store.ts';
import { addLink, putLink } from './links.ts';
import { burst, burstRate } from './motion.ts';
import { addWall, changeWall, grabWall, heldPiston } from './walls.ts';
import { addZone, putZone } from './zones.ts';

// `World`'s calls on walls, zones, links and clusters. Each checks all of its input before it changes anything.

export function checkedSlot({ store }: State, id: number): number {
  const slot = Number.isInteger(id) ? store.slotOf(id) : NONE;
  if (slot === NONE)
    throw new CaromError(`id must be that of a sphere on the table, got ${describeValue(id)}`);
  return slot;
}

export function recordOf<Entry>(
  byId: ReadonlyMap<number, Entry>,
  id: number,
  kind: 'wall' | 'zone' | 'link',
): Entry {
  const record = byId.get(id);
  if (record === undefined)
    throw new CaromError(`id must be that of a ${kind} on the table, got ${describeValue(id)}`);
  return record;
}

function wallOf(state: State, id: number): Wall {
  return readWall(state, recordOf(state.walls.byId, id, 'wall'));
}

export function addCheckedWall(state: State, input: unknown): number {
  const { impulse, ...wall } = validateWall(input, settingsOf(state).table, 'wall');
  checkCount('walls', state.walls.byId.size + 1);
  return addWall(state, wall);
}

export function setCheckedWall(state: State, id: number, changes: unknown): void {
  const before = wallOf(state, id);
  changeWall(
    state,
    id,
    before,
    validateWallChanges(before, changes, settingsOf(state).table, `walls[${id}]`),
  );
}

export function grabCheckedWall(state: State, id: number): void {
  if (wallOf(state, id).bulge !== 0)
    throw new CaromError(`wall ${id} is curved, and only a straight wall can slide`);
  grabWall(state, id);
}

export function checkHeld(state: State, id: number): void {
  recordOf(state.walls.byId, id, 'wall');
  if (heldPiston(state, id) === null) throw new CaromError(`wall ${id} is not held; grab it first`);
}

export function addCheckedZone(state: State, input: unknown): number {
  const zone = validateZone(input, settingsOf(state).table, 'zone');
  checkCount('zones', state.zones.byId.size + 1);
  return addZone(state, zone);
}

export function setCheckedZone(state: State, id: number, changes: unknown): void {
  const { zone } = recordOf(state.zones.byId, id, 'zone');
  putZone(state, id, validateZoneChanges(zone, changes, settingsOf(state).table, `zones[${id}]`));
}

function targetsOf(state: State): LinkTargets {
  return {
    table: settingsOf(state).table,
    centreOf(id) {
      const slot = state.store.slotOf(id);
      return slot === NONE ? undefined : readSphere(state, slot);
    },
    rule: 'the id of a sphere on the table',
  };
}

export function addCheckedLink(state: State, input: unknown): number {
  const link = validateLink(input, targetsOf(state), 'link');
  checkCount('links', linksById(state).size + 1);
  return addLink(state, link);
}

export function setCheckedLink(state: State, id: number, changes: unknown): void {
  const link = recordOf(linksById(state), id, 'link');
  putLink(state, id, validateLinkChanges(link, changes, targetsOf(state), `links[${id}]`));
}

export function removeCheckedLink(state: State, id: number): void {
  recordOf(linksById(state), id, 'link');
  putLink(state, id, null);
}

export function burstChecked(state: State, slot: number, joules: number): void {
  const cluster = clusterOf(state, slot);
  const name = `sphere ${state.store.id[slot]}`;
  check(energySchema, joules, 'joules');
  if (cluster === null) throw new CaromError(`${name} is on its own, and only a cluster can burst`);
  if (cluster.pinned) throw new CaromError(`${name} is in a cluster on a peg, which cannot burst`);
  if (!(burstRate(cluster, joules) * cluster.reach <= LIMITS.speed)) {
    throw new CaromError(
      `joules must add at most ${LIMITS.speed.toExponential().replace('+', '')} m/s to a member, got ${joules} for ${cluster.mass} kg`,
    );
  }
  burst(state, cluster, joules);
}
