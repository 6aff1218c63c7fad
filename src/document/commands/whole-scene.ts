import { nextIds, readClusters, readSettings, readTraits } from '../../engine/readout.ts';
import type { SphereTraits } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { between, check } from '../../scene/schema.ts';
import { MODES, type Mode, type SourceSphere } from '../../scene/types.ts';

// The commands that change every sphere at once.

const heatFactorSchema = between(0, 1e6);

/** One mode for every sphere, or else the scene's own modes: the three in turn, if it has had only one. */
export type ModeChoice = Mode | 'mixed';

/** The modes that a scene had when they last differed, for Mixed to bring back. */
export interface Mix {
  /** By id: the mode's place in `MODES`, counted from 1; 0 for a sphere that was not there. */
  spheres: Uint8Array;
  /** The mode of what each source makes, in order. */
  sources: (Mode | undefined)[];
}

/**
 * The spheres that take the table's mode, with their modes' places in `MODES`. A cluster that a link holds is left out:
 * it is a plank or a wheel, and would fall apart.
 */
export function looseModes(world: World): Pick<SphereTraits, 'ids' | 'mode'> {
  const { ids, mode } = readTraits(world);
  const labels = nextIds(world).links > 0 ? readClusters(world).labels : new Int32Array(0);
  if (labels.every((label) => label < 0)) return { ids, mode };
  const ends = new Set(world.links().flatMap(({ a, b = a }) => [a, b]));
  const held = new Set(labels.filter((label, at) => label >= 0 && ends.has(ids[at])));
  const isLoose = (_: number, at: number): boolean => !held.has(labels[at]);
  return { ids: ids.filter(isLoose), mode: mode.filter(isLoose) };
}

/** Undefined if all spheres have one mode. */
export function mixOf(world: World): Mix | undefined {
  const { ids, mode } = looseModes(world);
  const sources = world.zones().flatMap(({ kind, sphere }) => (kind === 'source' ? [sphere?.mode] : []));
  if (mode.every((each) => each === mode[0]) && sources.every((each) => each === sources[0]))
    return undefined;
  const spheres = new Uint8Array((ids.at(-1) ?? -1) + 1);
  ids.forEach((id, index) => {
    spheres[id] = mode[index] + 1;
  });
  return { spheres, sources };
}

function modeIn(mix: Mix | undefined, id: number): Mode | undefined {
  return MODES[(mix?.spheres[id] ?? 0) - 1];
}

/** The mix for a world in which the spheres that had these ids are numbered from 0. */
export function renumberedMix(mix: Mix | undefined, ids: Int32Array): Mix | undefined {
  return mix && { ...mix, spheres: Uint8Array.from(ids, (id) => mix.spheres[id] ?? 0) };
}

/** Changes the spheres that sources will make. `changesFor` takes the source's place among them. */
function setSources(world: World, changesFor: (index: number) => Partial<SourceSphere>): void {
  const sources = world.zones().filter(({ kind }) => kind === 'source');
  for (const [index, { id }] of sources.entries()) world.setZone(id, { sphere: changesFor(index) });
}

export function setAllModes(world: World, { mode: choice, mix }: { mode: ModeChoice; mix?: Mix }): void {
  const { ids, mode: modes } = looseModes(world);
  const modeAt = (index: number, own?: Mode): Mode =>
    choice === 'mixed' ? (own ?? MODES[index % MODES.length]) : choice;
  ids.forEach((id, index) => {
    const mode = modeAt(index, modeIn(mix, id));
    if (mode !== MODES[modes[index]]) world.set(id, { mode });
  });
  setSources(world, (index) => ({ mode: modeAt(index, mix?.sources[index]) }));
}

export function setAllRestitutions(world: World, { restitution }: { restitution: number }): void {
  for (const id of readTraits(world).ids) world.set(id, { restitution });
  setSources(world, () => ({ restitution }));
}

/** Multiplies the spheres' kinetic energy by `factor`: the thermostat's, if there is one. */
export function heat(world: World, { factor }: { factor: number }): void {
  const scale = Math.sqrt(check(heatFactorSchema, factor, 'factor'));
  const { thermostat } = readSettings(world);
  if (thermostat === undefined) world.setVelocities(world.velocities().map((part) => part * scale));
  else world.configure({ thermostat: thermostat * factor });
}
