import { reasonOf } from '../../editor/state/core.ts';
import {
  ARRAY_WIDTHS,
  type ArrayReader,
  PROPERTIES,
  READERS,
  WORLD_EDITS,
  type WorldRequest,
} from '../../runtime/protocol/requests.ts';
import { CaromError } from '../../scene/error.ts';
import type { ViewerWorld } from './types.ts';

/** Takes a request to a world, and resolves to what that returns. */
export type Ask = (request: WorldRequest) => Promise<unknown>;

function isTypedArray(value: unknown): value is Float64Array {
  return ArrayBuffer.isView(value) && !(value instanceof DataView);
}

/** A copy, so that the caller may change its objects straight after the call. */
function copyOf(member: string, args: unknown[]): unknown[] {
  if (args.some((value) => value instanceof Promise))
    throw new CaromError(`${member} was given a promise: await it first, as in await world.add(…)`);
  try {
    return args.map((value) => (Object(value) === value ? structuredClone(value) : value));
  } catch (error) {
    throw new CaromError(`${member} takes only plain data: ${reasonOf(error)}`);
  }
}

/** `World`'s members, each of which asks a world that is somewhere else. */
export function remoteWorld(ask: Ask): ViewerWorld {
  const call = async (member: WorldRequest['member'], args: unknown[]): Promise<unknown> =>
    ask({ member, args: copyOf(member, args) });
  const fill = async (member: ArrayReader, out: Float64Array): Promise<unknown> => {
    out.set((await ask({ member, args: [out.slice(0, 0)], outLength: out.length })) as Float64Array);
    return out;
  };
  const world: Record<string, unknown> = {};
  for (const member of [...READERS, ...WORLD_EDITS])
    world[member] = (...args: unknown[]) => call(member, args);
  for (const member of Object.keys(ARRAY_WIDTHS) as ArrayReader[])
    world[member] = (out: unknown) => (isTypedArray(out) ? fill(member, out) : call(member, [out]));
  for (const member of PROPERTIES) Object.defineProperty(world, member, { get: () => call(member, []) });
  return world as unknown as ViewerWorld;
}
