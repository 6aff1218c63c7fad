import type { World } from '../../engine/world.ts';
import type { Kind } from '../../scene/kinds.ts';
import { links } from './links.ts';
import type { PartModel } from './model.ts';
import { ATTACHED_KINDS, spheresNamedBy } from './references.ts';
import { joined, type Selection, selectionOf } from './selection.ts';
import { spheres } from './spheres.ts';
import { walls } from './walls.ts';
import { zones } from './zones.ts';

const MODELS: { [K in Kind]: PartModel<K> } = { spheres, walls, zones, links };

export function modelOf<K extends Kind>(kind: K): PartModel<K> {
  return MODELS[kind];
}

/** The selection, and the spheres that its parts are attached to. */
export function withTheirSpheres(world: World, selection: Selection): Selection {
  const named = ATTACHED_KINDS.flatMap((kind) =>
    modelOf(kind)
      .read(world, selection[kind])
      .flatMap((part) => spheresNamedBy(kind, part)),
  );
  return named.length > 0 ? joined(selection, selectionOf({ spheres: named })) : selection;
}

/** The selection, and the parts that are attached to its spheres alone. */
export function withAttached(world: World, selection: Selection): Selection {
  const selected = new Set(selection.spheres);
  const attached = ATTACHED_KINDS.map((kind) => [
    kind,
    world[kind]().flatMap((part) =>
      spheresNamedBy(kind, part).every((id) => selected.has(id)) ? part.id : [],
    ),
  ]);
  return { ...selection, ...Object.fromEntries(attached) };
}

/** `World`'s members for one part of each kind, which a script calls by these names. */
export const PART_MEMBERS = {
  spheres: { add: 'add', set: 'set', remove: 'remove' },
  walls: { add: 'addWall', set: 'setWall', remove: 'removeWall' },
  zones: { add: 'addZone', set: 'setZone', remove: 'removeZone' },
  links: { add: 'addLink', set: 'setLink', remove: 'removeLink' },
} as const satisfies Record<Kind, Record<'add' | 'set' | 'remove', keyof World>>;
