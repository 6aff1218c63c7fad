import { linePath, ringPath } from '../../editor/display/svg-paths.ts';
import { cssColor } from '../../editor/text/format.ts';
import type { Vector } from '../../scene/types.ts';
import type { Disc, Projector, TableView } from '../../view/table-view.ts';
import type { Track } from './messages.ts';
import { between } from './pull.ts';
import type { Shape } from './shapes.ts';

/** Each hit leaves this much of a line's opacity, down to the least. */
const FADE = { perHit: 0.72, least: 0.3 };
/** Of the line of a sphere that the shot strikes, and of one that is struck in turn. */
const STRUCK = { directly: 0.9, inTurn: 0.7 };
/** In CSS pixels. */
const SMALLEST_GHOST = 2.5;
const POCKET_HALO = 7;

/** The line from where it first leaves the disc, so that the sphere itself stays clear. */
function beyond(disc: Disc | null, points: Vector[]): Vector[] {
  if (!disc) return points;
  const first = points.findIndex(({ x, y }) => Math.hypot(x - disc.x, y - disc.y) > disc.radius);
  if (first <= 0) return first < 0 ? [] : points;
  const [inside, outside] = points.slice(first - 1);
  const [near, far] = [inside, outside].map(({ x, y }) => Math.hypot(x - disc.x, y - disc.y));
  return [between(inside, outside, (disc.radius - near) / (far - near)), ...points.slice(first)];
}

/** Splits a line at its contacts. */
function stretchesOf({ points, contacts, radius }: Track): Vector[][] {
  const stretches: Vector[][] = [[]];
  for (const [index, point] of points.entries()) {
    const stretch = stretches[stretches.length - 1];
    stretch.push(point);
    const isApart = Math.hypot(point.x - stretch[0].x, point.y - stretch[0].y) >= radius;
    if (isApart && contacts.some(({ reached }) => reached === index)) stretches.push([point]);
  }
  return stretches.filter((stretch) => stretch.length > 1);
}

/** A line for each sphere's future, with its outline wherever it hits something or ends. */
export function trackShapes(view: TableView, tracks: readonly Track[], project: Projector): Shape[] {
  const { spheres } = view;
  const hasOwnColors = view.instruments.key.ramp === null;
  const under: Shape[] = [];
  const over: Shape[] = [];
  for (const track of tracks.toReversed()) {
    const { id, radius, by, contacts, ending, end, approach } = track;
    const index = spheres.indexOf(id);
    const color = by === null || index < 0 || !hasOwnColors ? '' : cssColor(spheres.color(index));
    const kind = by === null ? 'own' : 'struck';
    const strength = by === null ? 1 : by === tracks[0].id ? STRUCK.directly : STRUCK.inTurn;
    const faded = (hits: number): number => Math.max(FADE.least, strength * FADE.perHit ** hits);
    const line = (points: Vector[], isFirst: boolean): string => {
      const placed = points.flatMap((point) => project(point, radius) ?? []);
      return linePath(beyond(isFirst ? ghost(points[0]) : null, placed));
    };
    const ghost = (at: Vector, size = radius): Disc | null => {
      const disc = view.screenDisc(at, size, project);
      return disc && { ...disc, radius: Math.max(disc.radius, SMALLEST_GHOST) };
    };
    const add = (look: string, outline: string, opacity: number): void => {
      under.push({ look: 'casing', outline, opacity });
      over.push({ look, outline, opacity, color });
    };
    const addGhost = (look: string, disc: Disc | null, opacity: number): void => {
      if (disc) add(look, ringPath(disc), opacity);
    };

    if (approach.length > 0) {
      over.push({ look: 'approach', outline: line(approach, true), opacity: faded(1), color });
      addGhost('ghost', ghost(track.points[0]), strength);
    }
    const stretches = stretchesOf(track);
    for (const [hits, stretch] of stretches.entries()) add(kind, line(stretch, hits === 0), faded(hits));
    let [from, hits] = [track.points[0], 0];
    for (const contact of contacts) {
      // One outline stands for all the hits of one blow.
      if (contact.id === id && Math.hypot(contact.x - from.x, contact.y - from.y) < radius) continue;
      // Another member of its cluster touches, and a dotted line ties that one to the track.
      if (contact.id !== id)
        over.push({
          look: 'approach',
          outline: line([contact, track.points[contact.reached]], true),
          opacity: faded(hits),
        });
      addGhost('ghost', ghost(contact, contact.radius), faded(hits++));
      from = contact;
    }
    const last = ghost(end);
    if (ending === 'rest' && Math.hypot(end.x - track.points[0].x, end.y - track.points[0].y) > 2 * radius)
      addGhost('rest', last, faded(hits));
    if ((ending === 'pocket' || ending === 'edge') && last) {
      addGhost('sunk', last, 1);
      over.push({ look: 'pocket', outline: ringPath({ ...last, radius: last.radius + POCKET_HALO }) });
    }
  }
  return [...under, ...over];
}
