import { linePath, ringPath } from '../../editor/display/svg-paths.ts';
import { hexOf } from '../../scene/colors.ts';
import type { Vector } from '../../scene/types.ts';
import { distance, lerp, sumOver } from '../../scene/vector.ts';
import type { Disc, Projector, TableView } from '../../view/table-view.ts';
import type { Contact, Track } from './messages.ts';

/** One SVG path, in client pixels. Its class is `carom-aim-LOOK`. */
export interface Shape {
  look: string;
  outline: string;
  opacity?: number;
  /** The path's `currentColor`. */
  color?: string;
}

export interface Future {
  tracks: readonly Track[];
  /** The shot's first hit, if the game forbids it. */
  foul?: Contact;
}

/** Each hit leaves this much of a line's opacity, down to the least. */
const FADE = { perHit: 0.72, least: 0.3 };
/** The opacity of the line of a sphere that the shot strikes, and of one that is struck in turn. */
const STRUCK = { directly: 0.9, inTurn: 0.7 };
/** A line that was cut short fades out over so many radii, in so many steps. */
const TAIL = { radii: 12, steps: 8 };
/** In CSS pixels. */
const SMALLEST_GHOST = 2.5;
const POCKET_HALO = 7;

/** The line from where it first leaves the disc, so that the sphere itself stays clear. */
function beyond(disc: Disc | null, points: Vector[]): Vector[] {
  if (!disc) return points;
  const first = points.findIndex((point) => distance(point, disc) > disc.radius);
  if (first <= 0) return first < 0 ? [] : points;
  const [inside, outside] = points.slice(first - 1);
  const [near, far] = [inside, outside].map((point) => distance(point, disc));
  return [lerp(inside, outside, (disc.radius - near) / (far - near)), ...points.slice(first)];
}

/** The pieces of a line that are in front of the camera, in client pixels. */
function visiblePieces(points: Vector[], place: (point: Vector) => Vector | null): Vector[][] {
  const pieces: Vector[][] = [[]];
  const edgeBetween = (seen: Vector, hidden: Vector): Vector[] => {
    const shares = [0.98, 0.9, 0.75, 0.5, 0.25, 0.1];
    return shares.flatMap((share) => place(lerp(seen, hidden, share)) ?? []).slice(0, 1);
  };
  for (const [index, point] of points.entries()) {
    const [placed, before] = [place(point), points[index - 1]];
    const wasSeen = before && place(before) !== null;
    if (placed && before && !wasSeen) pieces.push(edgeBetween(point, before));
    pieces[pieces.length - 1].push(...(placed ? [placed] : wasSeen ? edgeBetween(before, point) : []));
  }
  return pieces;
}

/** A line, and its tail of this length in so many pieces of one length. */
function withTail(points: Vector[], tail: number, count: number): Vector[][] {
  const lengths = points.slice(1).map((point, at) => distance(point, points[at]));
  const whole = sumOver(lengths, (length) => length);
  const pieceLength = Math.min(tail, whole) / count;
  const pieces = [[points[0]]];
  let left = whole - count * pieceLength;
  for (const [at, length] of lengths.entries()) {
    for (; left < length && pieces.length <= count; left += pieceLength) {
      const joint = lerp(points[at], points[at + 1], left / length);
      pieces[pieces.length - 1].push(joint);
      pieces.push([joint]);
    }
    left -= length;
    pieces[pieces.length - 1].push(points[at + 1]);
  }
  return pieces;
}

/** Splits a line at its contacts. */
function stretchesOf({ points, contacts, radius }: Track): Vector[][] {
  const stretches: Vector[][] = [[]];
  for (const [index, point] of points.entries()) {
    const stretch = stretches[stretches.length - 1];
    stretch.push(point);
    const isApart = distance(point, stretch[0]) >= radius;
    if (isApart && contacts.some(({ reached }) => reached === index)) stretches.push([point]);
  }
  return stretches.filter((stretch) => stretch.length > 1);
}

/** A line for each sphere's future, with its outline wherever it hits something or ends. */
export function trackShapes(view: TableView, { tracks, foul }: Future, project: Projector): Shape[] {
  const { spheres } = view;
  const hasOwnColors = view.instruments.key.ramp === null;
  const under: Shape[] = [];
  const over: Shape[] = [];
  for (const track of tracks.toReversed()) {
    const { id, radius, by, contacts, ending, end, approach } = track;
    const index = spheres.indexOf(id);
    const color = by === null || index < 0 || !hasOwnColors ? '' : hexOf(spheres.color(index));
    const kind = by === null ? 'own' : 'struck';
    const strength = by === null ? 1 : by === tracks[0].id ? STRUCK.directly : STRUCK.inTurn;
    const faded = (hits: number): number => Math.max(FADE.least, strength * FADE.perHit ** hits);
    const line = (points: Vector[], isFirst: boolean): string => {
      const [first, ...others] = visiblePieces(points, (point) => project(point, radius));
      return [beyond(isFirst ? ghost(points[0]) : null, first), ...others].map(linePath).join('');
    };
    const ghost = (at: Vector, size = radius): Disc | null => {
      const disc = view.screenDisc(at, size, project);
      return disc && { ...disc, radius: Math.max(disc.radius, SMALLEST_GHOST) };
    };
    const add = (look: string, outline: string, opacity: number, joint = ''): void => {
      under.push({ look: `casing${joint}`, outline, opacity });
      over.push({ look: look + joint, outline, opacity, color });
    };
    const addGhost = (look: string, disc: Disc | null, opacity: number): void => {
      if (disc) add(look, ringPath(disc), opacity);
    };

    if (approach.length > 0) {
      over.push({ look: 'approach', outline: line(approach, true), opacity: faded(1), color });
      addGhost('ghost', ghost(track.points[0]), strength);
    }
    const stretches = stretchesOf(track);
    // The shot's first hit is what the player aims by, so it always shows in full.
    const isCutShort = ending === 'onward' || (ending === 'hit' && (by !== null || stretches.length > 1));
    for (const [hits, stretch] of stretches.entries()) {
      const fades = isCutShort && hits === stretches.length - 1;
      const [body, ...tail] = fades ? withTail(stretch, TAIL.radii * radius, TAIL.steps) : [stretch];
      add(kind, line(body, hits === 0), faded(hits));
      for (const [step, piece] of tail.entries()) {
        const outline = line(piece, hits === 0 && distance(piece[0], stretch[0]) < radius);
        add(kind, outline, faded(hits) * (1 - (step + 1) / (TAIL.steps + 1)), ' carom-aim-tail');
      }
    }
    let [from, hits] = [track.points[0], 0];
    for (const contact of isCutShort && ending === 'hit' ? contacts.slice(0, -1) : contacts) {
      // One outline stands for all the hits of one blow.
      if (contact.id === id && distance(contact, from) < radius) continue;
      // Another member of its cluster touches, and a dotted line ties that one to the track.
      const tie = [contact, track.points[contact.reached]];
      if (contact.id !== id) over.push({ look: 'approach', outline: line(tie, true), opacity: faded(hits) });
      const look = contact === foul ? 'foul' : 'ghost';
      addGhost(look, ghost(contact, contact.radius), look === 'foul' ? 1 : faded(hits));
      hits++;
      from = contact;
    }
    const last = ghost(end);
    if (ending === 'rest' && distance(end, track.points[0]) > 2 * radius) addGhost('rest', last, faded(hits));
    if ((ending === 'pocket' || ending === 'edge') && last) {
      addGhost('sunk', last, 1);
      over.push({ look: 'pocket', outline: ringPath({ ...last, radius: last.radius + POCKET_HALO }) });
    }
  }
  return [...under, ...over];
}
