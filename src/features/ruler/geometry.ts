import { type Box, isClear, type Line, type Obstacle, type Size } from '../../editor/marks/obstacles.ts';
import { movedInto, placeBeside } from '../../editor/marks/tag-layout.ts';
import type { RulerEnds } from '../../editor/state/state.ts';
import { formatAngle, formatPolar } from '../../editor/text/format.ts';
import { fromPolar, toPolar, wrapAngle } from '../../formats/polar.ts';
import type { Vector } from '../../scene/types.ts';
import { minus, plus, ZERO } from '../../scene/vector.ts';

const ARC_STEPS = 24;
/** The arc's radius, as a share of the shorter arm. */
const ARC_SHARE = 0.3;

export type End = RulerEnds[number];

/** Calls `visit` with each point that the ruler's ends snap to. */
export type Landmarks = (visit: (x: number, y: number, height: number) => void) => void;

/** From the first arm to the second, the short way round; null while either has no length. */
function sweepOf(ends: RulerEnds): { from: number; turn: number; shorter: number } | null {
  const [first, second] = [ends[1], ends[2]].map((end) => toPolar(minus(end, ends[0])));
  const shorter = Math.min(first.size, second.size);
  return shorter > 0 ? { from: first.angle, turn: wrapAngle(second.angle - first.angle), shorter } : null;
}

/** What each end says: the angle between the arms at the corner, and an arm's length and direction at its end. */
export function readingsOf(ends: RulerEnds): string[] {
  const sweep = sweepOf(ends);
  const arms = [ends[1], ends[2]].map((end) => formatPolar(minus(end, ends[0]), 'm'));
  return [sweep ? formatAngle(Math.abs(sweep.turn)) : '–', ...arms];
}

/** Points along the arc that marks the angle. */
export function arcOf(ends: RulerEnds): Vector[] {
  const sweep = sweepOf(ends);
  if (!sweep) return [];
  return Array.from({ length: ARC_STEPS + 1 }, (_, step) => {
    const angle = sweep.from + (sweep.turn * step) / ARC_STEPS;
    return plus(ends[0], fromPolar({ size: ARC_SHARE * sweep.shorter, angle }));
  });
}

/**
 * The landmark nearest to a line of sight, if one is within `reach` metres. The line meets the cloth at `point`,
 * and moves by `lean` for each metre of height.
 */
export function nearestLandmark(landmarks: Landmarks, point: Vector, reach: number, lean = ZERO): End | null {
  let nearest: End | null = null;
  let least = reach ** 2;
  landmarks((x, y, height) => {
    const squared = (x - point.x - lean.x * height) ** 2 + (y - point.y - lean.y * height) ** 2;
    if (squared < least) [nearest, least] = [{ x, y, height }, squared];
  });
  return nearest;
}

// The labels are laid out in CSS pixels, on the screen.

/** What a label keeps from a handle's middle, from the arms and the arc, and from other labels and the viewer's sides. */
const CLEARANCE = { handle: 16, line: 4, label: 4 };
/** The gaps between a label and its end that are tried, in turn. */
const GAPS = [18, 32, 48, 72, 104, 144, 200, 270, 350, 440];
/** A label goes no further than the first this many gaps to keep off a sphere. */
const NEAR_GAPS = 4;
/** The turns from a label's best direction that are tried, in radians. */
const TURNS = [0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6].map((step) => (step * Math.PI) / 6);

/** The corner's label lies behind the angle, and an end's beyond it, to the side away from the other arm. */
function waysOf([corner, ...ends]: Vector[]): { heading: number; outward: number }[] {
  const [first, second] = ends.map(({ x, y }) => Math.atan2(y - corner.y, x - corner.x));
  const turn = Math.atan2(Math.sin(second - first), Math.cos(second - first));
  const side = turn < 0 ? -1 : 1;
  return [
    { heading: first + turn / 2 + Math.PI, outward: side },
    { heading: first - (side * Math.PI) / 4, outward: -side },
    { heading: second + (side * Math.PI) / 4, outward: side },
  ];
}

/** The box at a gap from the point in that direction, moved into the viewer if need be. */
function boxBeside(point: Vector, heading: number, gap: number, size: Size, viewer: Box): Box {
  const into = (box: Box, margin: number): Box =>
    movedInto({ ...viewer, width: viewer.width - 2 * margin, height: viewer.height - 2 * margin }, box, box);
  // An end that is out of view has its label at the nearest side.
  const from = into({ ...point, width: 0, height: 0 }, 0);
  return into({ ...size, ...placeBeside(from, heading, gap, size) }, CLEARANCE.label);
}

/** The handles, the arms and the arc. */
export function outlineOf(ends: Vector[], arc: Vector[]): Line[] {
  return [
    ...ends.map((end) => ({ from: end, to: end, margin: CLEARANCE.handle })),
    ...ends.map((end) => ({ from: ends[0], to: end, margin: CLEARANCE.line })),
    ...arc.map((from, at) => ({ from, to: arc[at + 1] ?? from, margin: CLEARANCE.line })),
  ];
}

/**
 * The labels of the corner and the two ends, clear of the ruler, of each other and of what is `taken`, and of
 * `spheres` if there is room nearby. `viewer` is the part of the screen that they keep within.
 */
export function placeLabels(
  ends: Vector[],
  arc: Vector[],
  sizes: Size[],
  viewer: Box,
  { taken = [], spheres = [] }: { taken?: Obstacle[]; spheres?: Box[] } = {},
): Box[] {
  const obstacles = [...outlineOf(ends, arc), ...taken];
  return waysOf(ends).map(({ heading, outward }, index) => {
    const boxAt = (gap: number, turn: number): Box =>
      boxBeside(ends[index], heading + outward * turn, gap, sizes[index], viewer);
    const firstClear = (gaps: number[], also: Box[]): Box | undefined => {
      for (const gap of gaps) {
        for (const turn of TURNS) {
          const box = boxAt(gap, turn);
          if (isClear(box, obstacles) && isClear(box, also)) return box;
        }
      }
      return undefined;
    };
    const box = firstClear(GAPS.slice(0, NEAR_GAPS), spheres) ?? firstClear(GAPS, []) ?? boxAt(GAPS[0], 0);
    const room = 2 * CLEARANCE.label;
    obstacles.push({ ...box, width: box.width + room, height: box.height + room });
    return box;
  });
}
