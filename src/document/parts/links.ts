import { readLink } from '../../engine/readout.ts';
import { compact } from '../../scene/field.ts';
import { LINK_FIELDS } from '../../scene/links.ts';
import type { Link, Vector } from '../../scene/types.ts';
import { movedPoint } from '../placing/points.ts';
import type { PartModel } from './model.ts';

/** Null for a link between two spheres. */
export function fixedEndOf({ x, y }: Pick<Link, 'x' | 'y'>): Vector | null {
  return x === undefined || y === undefined ? null : { x, y };
}

export const links: PartModel<'links'> = {
  ids: (world) => world.links().map(({ id }) => id),
  present: (world, ids) => ids.filter((id) => readLink(world, id)),
  read: (world, ids) => ids.flatMap((id) => readLink(world, id) ?? []),
  extents: (link) => [fixedEndOf(link) ?? []].flat(),
  moved(link, by, table) {
    const end = fixedEndOf(link);
    return end ? movedPoint(end, by, table) : {};
  },
  asNew: ({ id, tension, ...link }) => compact(LINK_FIELDS, link),
};
