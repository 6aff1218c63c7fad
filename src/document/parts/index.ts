import type { World } from '../../engine/world.ts';
import type { Kind } from '../../scene/kinds.ts';
import { links } from './links.ts';
import type { PartModel } from './model.ts';
import { spheres } from './spheres.ts';
import { walls } from './walls.ts';
import { zones } from './zones.ts';

const MODELS: { [K in Kind]: PartModel<K> } = { spheres, walls, zones, links };

export function modelOf<K extends Kind>(kind: K): PartModel<K> {
  return MODELS[kind];
}

/** `World`'s members for one part of each kind, which a script calls by these names. */
export const PART_MEMBERS = {
  spheres: { add: 'add', set: 'set', remove: 'remove' },
  walls: { add: 'addWall', set: 'setWall', remove: 'removeWall' },
  zones: { add: 'addZone', set: 'setZone', remove: 'removeZone' },
  links: { add: 'addLink', set: 'setLink', remove: 'removeLink' },
} as const satisfies Record<Kind, Record<'add' | 'set' | 'remove', keyof World>>;
