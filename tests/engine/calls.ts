import assert from 'node:assert/strict';
import { heldWallIds } from '../../src/engine/readout.ts';
import type { World } from '../../src/engine/world.ts';
import { renumberedLink } from '../../src/scene/links.ts';
import type { CompleteScene, Sphere, Table, Vector, Wall } from '../../src/scene/types.ts';
import { type Call, linkAmong } from './arbitraries.ts';

// Making the random calls, and telling from the documented limits alone which of them have to be refused.

type SimpleCall = Exclude<Call, { kind: 'shrink' }>;

function coverage(spheres: Sphere[], { width, height }: Table): number {
  const free = spheres.filter(({ fixed }) => !fixed);
  return free.reduce((area, { radius }) => area + Math.PI * radius ** 2, 0) / (width * height);
}

/** A shrink is small changes with a step after each, for as long as the spheres have ample room. */
export function* simpleCalls(call: Call, present: () => CompleteScene): Generator<SimpleCall> {
  if (call.kind !== 'shrink') {
    yield call;
    return;
  }
  for (let left = call.times; left > 0; left--) {
    const { table, spheres } = present();
    const size = table[call.side] * call.share;
    const isTight = spheres.some(({ radius }) => 6 * radius > size) || spheres.length === 0;
    if (isTight || coverage(spheres, { ...table, [call.side]: size }) > 0.35) return;
    yield { kind: 'configure', changes: { table: { [call.side]: size } } };
    yield { kind: 'step', seconds: 1 / 60 };
  }
}

function canStand(spheres: Sphere[], table: Table): boolean {
  const fits = ({ radius, fixed }: Sphere) => fixed || 2 * radius <= Math.min(table.width, table.height);
  return spheres.every(fits) && coverage(spheres, table) <= 0.9;
}

function isOn({ width, height }: Table, { x, y }: Vector): boolean {
  return Math.abs(x) <= width / 2 && Math.abs(y) <= height / 2;
}

function isWallValid({ x1, y1, x2, y2, fixed, role, bulge }: Wall, table: Table): boolean {
  const slides = !fixed || role === 'piston';
  const hasEndsOn = isOn(table, { x: x1, y: y1 }) && isOn(table, { x: x2, y: y2 });
  const isPlaced = hasEndsOn || (slides && isOn(table, { x: (x1 + x2) / 2, y: (y1 + y2) / 2 }));
  return isPlaced && Math.hypot(x2 - x1, y2 - y1) >= 1e-9 && !(slides && bulge !== 0);
}

/** For a call on a wall or a zone, and otherwise undefined. */
function isValidOnPart(world: World, table: Table, call: SimpleCall): boolean | undefined {
  if (call.kind === 'addWall') return isWallValid(call.wall as Wall, table);
  if (call.kind === 'addZone')
    return (
      isOn(table, call.zone) &&
      (!('sphere' in call.zone) || 2 * call.zone.sphere.radius <= Math.min(table.width, table.height))
    );
  if ('zonePick' in call)
    return world.zones().length > 0 && (call.kind !== 'setZone' || isOn(table, call.changes));
  if (!('wallPick' in call)) return undefined;
  const wall = pickFrom(world.walls(), call.wallPick);
  if (!wall) return false;
  if (call.kind === 'setWall') return isWallValid({ ...wall, ...call.changes }, table);
  if (call.kind === 'grabWall') return wall.bulge === 0;
  return call.kind === 'removeWall' || heldWallIds(world).includes(wall.id);
}

function pickFrom<Item>(list: Item[], pick: number): Item | undefined {
  return list[pick % list.length];
}

export function isValid(world: World, held: number[], call: SimpleCall): boolean {
  const { table, spheres, zones = [] } = world.toScene();
  const onPart = isValidOnPart(world, table, call);
  if (onPart !== undefined) return onPart;
  if ('linkPick' in call) return world.links().length > 0;
  if (call.kind === 'addLink') {
    const { a, b, x = 0, y = 0 } = linkAmong(spheres, call.link);
    return spheres.length > 0 && a !== b && isOn(table, { x, y });
  }
  const picked = 'pick' in call ? spheres[call.pick % spheres.length] : undefined;
  if ('pick' in call && !picked) return false;
  if (call.kind === 'grab') return !picked?.fixed;
  if (call.kind === 'release') return held.length > 0;
  if (call.kind === 'burst') {
    const members = spheres.filter(({ cluster }) => cluster !== undefined && cluster === picked?.cluster);
    const isPoint = members.every(({ x, y }) => x === picked?.x && y === picked.y);
    return members.length > 1 && !members.some(({ fixed }) => fixed) && !(isPoint && call.joules > 0);
  }
  if (call.kind === 'configure') {
    const changed = { ...table, ...call.changes.table };
    const fits = (radius = 0) => 2 * radius <= Math.min(changed.width, changed.height);
    return canStand(spheres, changed) && zones.every(({ sphere }) => fits(sphere?.radius));
  }
  if (call.kind !== 'add' && call.kind !== 'set') return true;
  const sphere = (call.kind === 'add' ? call.sphere : { ...picked, ...call.changes }) as Sphere;
  return isOn(table, sphere) && canStand([...spheres.filter((other) => other !== picked), sphere], table);
}

/** Makes the call. `held` lists the ids in hand, and is kept up to date. */
export function perform(world: World, held: number[], call: SimpleCall): void {
  const id = 'pick' in call ? (world.ids()[call.pick % world.count] ?? -1) : -1;
  const letGo = (gone: number) => held.includes(gone) && held.splice(held.indexOf(gone), 1);
  const remove = (gone: number) => {
    world.remove(gone);
    letGo(gone);
  };
  const wall = 'wallPick' in call ? (pickFrom(world.walls(), call.wallPick)?.id ?? -1) : -1;
  const zone = 'zonePick' in call ? (pickFrom(world.zones(), call.zonePick)?.id ?? -1) : -1;
  const link = 'linkPick' in call ? (pickFrom(world.links(), call.linkPick)?.id ?? -1) : -1;
  const pocketed: number[] = [];
  const stopWatching = world.onPocket(({ sphere }) => {
    pocketed.push(sphere.id);
    letGo(sphere.id);
  });
  if (call.kind === 'step') world.step(call.seconds);
  else if (call.kind === 'stepToCollision') world.stepToCollision(call.seconds);
  else if (call.kind === 'add') world.add(call.sphere);
  else if (call.kind === 'set') world.set(id, call.changes);
  else if (call.kind === 'applyImpulse') world.applyImpulse(id, call.impulse);
  else if (call.kind === 'configure') world.configure(call.changes);
  else if (call.kind === 'release') world.release(held.shift() ?? -1, call.velocity);
  else if (call.kind === 'remove') remove(id);
  else if (call.kind === 'burst') world.burst(id, call.joules);
  else if (call.kind === 'addWall') world.addWall(call.wall);
  else if (call.kind === 'setWall') world.setWall(wall, call.changes);
  else if (call.kind === 'removeWall') world.removeWall(wall);
  else if (call.kind === 'releaseWall') world.releaseWall(wall);
  else if (call.kind === 'addZone') world.addZone(call.zone);
  else if (call.kind === 'setZone') world.setZone(zone, call.changes);
  else if (call.kind === 'removeZone') world.removeZone(zone);
  else if (call.kind === 'setLink') world.setLink(link, call.changes);
  else if (call.kind === 'removeLink') world.removeLink(link);
  else if (call.kind === 'addLink')
    world.addLink(renumberedLink(linkAmong(world.spheres(), call.link), (place) => world.ids()[place] ?? -1));
  else if (call.kind === 'grabWall') {
    world.grabWall(wall);
    world.dragWall(wall, call.x, call.y);
  } else if (call.kind === 'stepRemoving') {
    const removed: (number | null)[] = [];
    let left = 3;
    const stopListening = world.onCollision(({ a, b }) => {
      const gone = [...removed, ...pocketed];
      assert.ok(!gone.includes(a) && !gone.includes(b), 'a removed sphere was heard of');
      if (left-- <= 0) return;
      for (const id of call.removesBoth ? [a, b] : [a]) {
        if (id === null || !world.ids().includes(id)) continue;
        remove(id);
        removed.push(id);
      }
    });
    world.step(call.seconds);
    stopListening();
  } else {
    world.grab(id);
    world.drag(id, call.x, call.y);
    letGo(id);
    held.push(id);
  }
  stopWatching();
}
