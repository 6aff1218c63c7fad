import assert from 'node:assert/strict';
import type { World } from '../../src/engine/world.ts';
import type { CompleteScene, Sphere, Table } from '../../src/scene/types.ts';
import type { Call } from './arbitraries.ts';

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

export function isValid({ table, spheres }: CompleteScene, held: number[], call: SimpleCall): boolean {
  const picked = 'pick' in call ? spheres[call.pick % spheres.length] : undefined;
  const isOnTable = ({ x, y }: Sphere) => Math.abs(x) <= table.width / 2 && Math.abs(y) <= table.height / 2;
  if ('pick' in call && !picked) return false;
  if (call.kind === 'grab') return !picked?.fixed;
  if (call.kind === 'release') return held.length > 0;
  if (call.kind === 'configure') return canStand(spheres, { ...table, ...call.changes.table });
  if (call.kind !== 'add' && call.kind !== 'set') return true;
  const sphere = (call.kind === 'add' ? call.sphere : { ...picked, ...call.changes }) as Sphere;
  return isOnTable(sphere) && canStand([...spheres.filter((other) => other !== picked), sphere], table);
}

/** Makes the call. `held` lists the ids in hand, and is kept up to date. */
export function perform(world: World, held: number[], call: SimpleCall): void {
  const id = 'pick' in call ? (world.ids()[call.pick % world.count] ?? -1) : -1;
  const letGo = (gone: number) => held.includes(gone) && held.splice(held.indexOf(gone), 1);
  const remove = (gone: number) => {
    world.remove(gone);
    letGo(gone);
  };
  if (call.kind === 'step') world.step(call.seconds);
  else if (call.kind === 'stepToCollision') world.stepToCollision(call.seconds);
  else if (call.kind === 'add') world.add(call.sphere);
  else if (call.kind === 'set') world.set(id, call.changes);
  else if (call.kind === 'applyImpulse') world.applyImpulse(id, call.impulse);
  else if (call.kind === 'configure') world.configure(call.changes);
  else if (call.kind === 'release') world.release(held.shift() ?? -1, call.velocity);
  else if (call.kind === 'remove') remove(id);
  else if (call.kind === 'stepRemoving') {
    let left = 3;
    const stopListening = world.onCollision(({ a, b }) => {
      const ids = [...world.ids()];
      assert.ok(ids.includes(a) && (b === null || ids.includes(b)), 'a removed sphere was heard of');
      if (left-- <= 0) return;
      remove(a);
      if (b !== null && call.removesBoth) remove(b);
    });
    world.step(call.seconds);
    stopListening();
  } else {
    world.grab(id);
    world.drag(id, call.x, call.y);
    letGo(id);
    held.push(id);
  }
}
