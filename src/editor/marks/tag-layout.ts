import { CORNERS } from '../../scene/parts.ts';
import type { Vector } from '../../scene/types.ts';
import { clamp, distance, lerp, sumOver, times } from '../../scene/vector.ts';
import { type Box, isClear, type Obstacle, overlaps, type Size, SPACING } from './obstacles.ts';

// All lengths are CSS pixels, with y down.

/** The corners of a convex shape, in order either way round. */
export type Outline = readonly Vector[];

/** Twice the signed area of the triangle that each edge makes with the point. */
function turnsTo(outline: Outline, { x, y }: Vector): number[] {
  return outline.map((from, at) => {
    const to = outline[(at + 1) % outline.length];
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x);
  });
}

/** Twice the area, with the sign of the way round. */
function signedArea(outline: Outline): number {
  return turnsTo(outline, outline[0]).reduce((sum, turn) => sum + turn, 0);
}

export function areaOf(outline: Outline): number {
  return Math.abs(signedArea(outline)) / 2;
}

function centreOf(outline: Outline): Vector {
  const mean = (axis: 'x' | 'y'): number => sumOver(outline, (point) => point[axis]) / outline.length;
  return { x: mean('x'), y: mean('y') };
}

/** For each point, whether it is on the inner side of each edge. */
function innerSides(outline: Outline, points: Outline): boolean[][] {
  const way = signedArea(outline);
  return points.map((point) => turnsTo(outline, point).map((turn) => turn * way > 0));
}

export function holds(outline: Outline, points: Outline): boolean {
  return innerSides(outline, points).flat().every(Boolean);
}

/** Two convex shapes meet unless one lies wholly beyond an edge of the other. */
export function meet(first: Outline, second: Outline): boolean {
  const isBeyond = (outline: Outline, points: Outline): boolean => {
    const sides = innerSides(outline, points);
    return outline.some((_, edge) => sides.every((inner) => !inner[edge]));
  };
  return !isBeyond(first, second) && !isBeyond(second, first);
}

export interface TagRequest {
  size: Size;
  /** What the tag names, and stands beside. */
  subject: Box;
  /** A zone's outline. The tag stands within it if there is room, and keeps out of other zones. */
  outline?: Outline;
  /** The unit vector from the subject toward the best place. */
  toward: Vector;
  /** The tag's last `choice`, which is kept unless the best place is free. */
  previous?: number;
  /** A moving tag keeps its last place for as long as that is free, so as not to flit. */
  isMoving?: boolean;
  /** What the tag covers only if it has no other place. */
  shuns?: readonly Obstacle[];
}

export interface PlacedTag extends Box {
  choice: number;
}

interface Zone {
  outline: Outline;
  bounds: Box;
}

/** The gap between a tag and its subject. */
const GAP = 5;
/** Beyond the places beside it, a tag tries this many ways, at each of these further distances. */
const FURTHER = { ways: 12, gaps: [0, 14, 30, 50, 76] };
/** From a zone's edge to a tag within it: clear of the handle there. */
const INSET = 12;
/** A zone narrower than this is a bin, whose contents a tag would hide. */
const LEAST_ROOM = 56;

function cornersOf({ x, y, width, height }: Box): Outline {
  return CORNERS.map((corner) => ({ x: x + (corner.x * width) / 2, y: y + (corner.y * height) / 2 }));
}

export function boxAround(points: readonly Vector[]): Box {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
}

/** The middle of a label that stands `gap` clear of the box, in the direction `heading`, in radians. */
export function placeBeside(box: Box, heading: number, gap: number, size: Size): Vector {
  const [x, y] = [Math.cos(heading), Math.sin(heading)];
  const distance = Math.min(
    ((box.width + size.width) / 2 + gap) / Math.abs(x),
    ((box.height + size.height) / 2 + gap) / Math.abs(y),
  );
  return { x: box.x + distance * x, y: box.y + distance * y };
}

/** The places beside its subject for a tag's middle, best first. */
function choicesFor({ size, subject, toward, outline }: TagRequest): Vector[] {
  const beside = ({ x, y }: Vector, row: number): Vector => {
    const extent = Math.abs(x) * size.width + Math.abs(y) * size.height;
    const clear = (Math.abs(x) * subject.width + Math.abs(y) * subject.height + extent) / 2 + GAP;
    const reach = clear + row * (extent + SPACING + 1);
    return { x: subject.x + x * reach, y: subject.y + y * reach };
  };
  const away = times(toward, -1);
  const sides = [1, -1].map((side) => beside({ x: side * toward.y, y: -side * toward.x }, 0));
  // A row of narrow zones reads best with its tags staggered along one side.
  if (outline) return [beside(toward, 0), beside(toward, 1), beside(away, 0), ...sides, beside(away, 1)];
  const ends = [beside(toward, 0), beside(away, 0)];
  const shifted = ends.flatMap(({ x, y }) =>
    [-1, 1].map((side) => ({
      x: x + (side * toward.y * size.width) / 2,
      y: y + (side * toward.x * size.height) / 2,
    })),
  );
  const heading = Math.atan2(toward.y, toward.x);
  const further = FURTHER.gaps.flatMap((gap) =>
    Array.from({ length: FURTHER.ways }, (_, at) => {
      // To each side in turn.
      const angle = heading + (Math.ceil(at / 2) * (-1) ** at * 2 * Math.PI) / FURTHER.ways;
      return placeBeside(subject, angle, GAP + gap, size);
    }),
  );
  return [...ends, ...sides, ...shifted, ...further];
}

export function movedInto(view: Box, { x, y }: Vector, size: Size): Box {
  const within = (value: number, middle: number, room: number): number =>
    Math.min(Math.max(value, middle - room / 2 + SPACING), middle + room / 2 - SPACING);
  return {
    width: size.width,
    height: size.height,
    x: within(x, view.x, view.width - size.width),
    y: within(y, view.y, view.height - size.height),
  };
}

/** The places in view at which a tag fits within its zone: at the top, at the foot and in the middle. */
function placesWithin({ size, subject, outline }: TagRequest, view: Box): Box[] {
  if (!outline) return [];
  const { x, y } = centreOf(outline);
  const reach = Math.max(0, (subject.height - size.height) / 2 - INSET);
  const width = Math.max(size.width + 2 * GAP, LEAST_ROOM);
  return [subject.y - reach, subject.y + reach, y]
    .map((level) => movedInto(view, { x, y: level }, size))
    .filter((box) => holds(outline, cornersOf({ ...box, width })));
}

/** Tells whether a box is in a zone other than the tag's own. A zone that encloses its own does not count. */
function trespassOf({ outline: own }: TagRequest, zones: readonly Zone[]): (box: Box) => boolean {
  if (!own) return () => false;
  const isAround = (other: Outline): boolean =>
    other === own || (areaOf(other) >= areaOf(own) && holds(other, [centreOf(own)]));
  return (box) =>
    zones.some(
      ({ bounds, outline }) => overlaps(box, bounds) && !isAround(outline) && meet(cornersOf(box), outline),
    );
}

/**
 * Gives each tag in turn a place in view that is clear of the tags before it and of `obstacles`.
 * A tag for which there is no such place gets null.
 */
export function layOutTags(
  requests: readonly TagRequest[],
  obstacles: readonly Obstacle[],
  view: Box,
): (PlacedTag | null)[] {
  const taken = [...obstacles];
  const zones = requests.flatMap(({ outline }) => (outline ? [{ outline, bounds: boxAround(outline) }] : []));
  const isFree = (box: Box): boolean => isClear(box, taken);
  return requests.map((request) => {
    const { size, outline, previous = 0, isMoving, shuns = [] } = request;
    const trespasses = trespassOf(request, zones);
    const choices = choicesFor(request);
    const placed = (at: Vector, choice = 0): PlacedTag => ({ ...movedInto(view, at, size), choice });
    const places = [
      ...placesWithin(request, view).map((box) => placed(box)),
      ...[isMoving ? previous : 0, previous, ...choices.keys()].map((choice) =>
        placed(choices[choice], choice),
      ),
    ];
    const isAllowed = (box: Box): boolean => isFree(box) && !trespasses(box);
    const place =
      places.find((box) => isAllowed(box) && isClear(box, shuns)) ??
      places.find(isAllowed) ??
      // A small zone that is hemmed in by others has only its own middle left.
      (outline ? [placed(centreOf(outline))] : []).find(isFree);
    if (place) taken.push(place);
    return place ?? null;
  });
}

/** The line from a tag to the edge of a round subject; null for a tag that is plainly beside it. */
export function threadOf(tag: Box, subject: Box): [from: Vector, to: Vector] | null {
  const nearest = (axis: 'x' | 'y', size: number): number =>
    clamp(subject[axis], tag[axis] - size / 2, tag[axis] + size / 2);
  const from = { x: nearest('x', tag.width), y: nearest('y', tag.height) };
  const [gap, radius] = [distance(from, subject), subject.width / 2];
  return gap - radius > 2 * GAP ? [from, lerp(subject, from, radius / gap)] : null;
}
