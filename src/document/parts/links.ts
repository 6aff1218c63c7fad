import { readLink } from '../../engine/readout.ts';
import { compact } from '../../scene/field.ts';
import { LINK_FIELDS } from '../../scene/links.ts';
import { fixedEndOf } from '../../scene/parts.ts';
import { spans } from '../placing/assembly.ts';
import { meetLinks } from '../placing/linked.ts';
import { movedPoint } from '../placing/points.ts';
import { idsOf } from '../placing/room.ts';
import type { PartModel } from './model.ts';

/** The fields that say where a link lets its spheres be. */
export const SHAPING = ['kind', 'a', 'b', 'x', 'y', 'length'];

export const links: PartModel<'links'> = {
  ids: (world) => idsOf(world.links()),
  present: (world, ids) => ids.filter((id) => readLink(world, id)),
  read: (world, ids) => ids.flatMap((id) => readLink(world, id) ?? []),
  // The spheres follow at once, so that a new length is seen during a pause.
  set(world, ids, changes) {
    const before = links.read(world, ids);
    const taut = 'length' in changes ? before.filter((link) => spans(world, link, link.length)) : [];
    for (const id of ids) world.setLink(id, changes);
    if (!SHAPING.some((name) => name in changes)) return;
    const after = links.read(world, ids);
    // A fixed end draws even a peg along, since nothing else could give.
    const held = new Set(after.flatMap(({ kind, a, b }) => (kind !== 'spring' && b === undefined ? a : [])));
    meetLinks(
      world,
      after.map(({ a }) => a),
      { held, taut: new Set(idsOf(taut)) },
    );
  },
  // A link may have gone with its sphere.
  remove(world, ids) {
    for (const id of links.present(world, ids)) world.removeLink(id);
  },
  extents: (link) => [fixedEndOf(link) ?? []].flat(),
  moved(link, by, table) {
    const end = fixedEndOf(link);
    return end ? movedPoint(end, by, table) : {};
  },
  asNew: ({ id, tension, ...link }) => compact(LINK_FIELDS, link),
  // A length of null is the distance in the run.
  outcome: ({ length }, changes) => (changes.length === null ? { ...changes, length } : changes),
};
