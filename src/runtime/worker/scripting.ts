import type { Action } from '../../document/history/entry.ts';
import type { World } from '../../engine/world.ts';
import { check, durationSchema } from '../../scene/schema.ts';
import {
  ARRAY_WIDTHS,
  type ArrayReader,
  type Editor,
  isEditor,
  type WorldRequest,
} from '../protocol/requests.ts';
import type { Workbench } from './workbench.ts';

/** Each of `World`'s edits as the log holds it. A step is checked here, before it can cut a recorded future. */
const ACTIONS: { [Name in Editor]: (...args: Parameters<World[Name]>) => Action } = {
  step: (seconds) => ({ type: 'step', seconds: check(durationSchema, seconds, 'seconds'), isWhole: true }),
  stepToCollision: (most) => ({
    type: 'stepToCollision',
    seconds: check(durationSchema, most, 'maxSeconds'),
  }),
  add: (sphere) => ({ type: 'add', sphere }),
  remove: (id) => ({ type: 'remove', id }),
  set: (id, changes) => ({ type: 'set', id, changes }),
  applyImpulse: (id, impulse) => ({ type: 'applyImpulse', id, impulse }),
  setVelocities: (velocities) => ({ type: 'setVelocities', velocities }),
  burst: (id, joules) => ({ type: 'burst', id, joules }),
  configure: (changes) => ({ type: 'configure', changes }),
  grab: (id) => ({ type: 'grab', id }),
  drag: (id, x, y) => ({ type: 'drag', id, x, y }),
  release: (id, velocity) => ({ type: 'release', id, velocity }),
  addWall: (wall) => ({ type: 'addWall', wall }),
  setWall: (id, changes) => ({ type: 'setWall', id, changes, isLiteral: true }),
  removeWall: (id) => ({ type: 'removeWall', id }),
  grabWall: (id) => ({ type: 'grabWall', id }),
  dragWall: (id, x, y) => ({ type: 'dragWall', id, x, y }),
  releaseWall: (id) => ({ type: 'releaseWall', id }),
  addZone: (zone) => ({ type: 'addZone', zone }),
  setZone: (id, changes) => ({ type: 'setZone', id, changes }),
  removeZone: (id) => ({ type: 'removeZone', id }),
};

/** Fills an array like the page's `out`, but no longer than it has to be, so that `World` judges that one. */
function readArray(world: World, member: ArrayReader, empty: Float64Array, length: number): Float64Array {
  const Kind = empty.constructor as Float64ArrayConstructor;
  const read: (out: Float64Array) => Float64Array = world[member];
  return read.call(world, new Kind(Math.min(length, ARRAY_WIDTHS[member] * world.count)));
}

/** Returns or throws what `World` does. */
export function serve(bench: Workbench, { member, args, outLength }: WorldRequest): unknown {
  if (isEditor(member)) {
    const outcome = bench.applyForScript(Reflect.apply(ACTIONS[member], undefined, args));
    return member === 'stepToCollision' ? (outcome ?? null) : outcome;
  }
  const { world } = bench.session;
  if (member === 'time' || member === 'count') return world[member];
  if (outLength === undefined) return Reflect.apply(world[member], world, args);
  return readArray(world, member as ArrayReader, args[0] as Float64Array, outLength);
}
