import { readTraits } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import { MODES, type Mode } from '../../scene/types.ts';

/** The modes that a scene had when they last differed, for Mixed to bring back. */
export interface Mix {
  /** By id: the mode's place in `MODES`, counted from 1; 0 for a sphere that was not there. */
  spheres: Uint8Array;
  /** Of what each source makes, in order. */
  sources: (Mode | undefined)[];
}

/** Undefined if all have one mode. */
export function mixOf(world: World): Mix | undefined {
  const { ids, mode } = readTraits(world);
  const sources = world.zones().flatMap(({ kind, sphere }) => (kind === 'source' ? [sphere?.mode] : []));
  if (mode.every((each) => each === mode[0]) && sources.every((each) => each === sources[0]))
    return undefined;
  const spheres = new Uint8Array((ids.at(-1) ?? -1) + 1);
  ids.forEach((id, index) => {
    spheres[id] = mode[index] + 1;
  });
  return { spheres, sources };
}

export function modeIn(mix: Mix | undefined, id: number): Mode | undefined {
  return MODES[(mix?.spheres[id] ?? 0) - 1];
}

/** For a world in which the spheres that had these ids are numbered from 0. */
export function renumberedMix(mix: Mix | undefined, ids: Int32Array): Mix | undefined {
  return mix && { ...mix, spheres: Uint8Array.from(ids, (id) => mix.spheres[id] ?? 0) };
}
