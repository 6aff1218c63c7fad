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
