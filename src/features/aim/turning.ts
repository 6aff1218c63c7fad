import type { Editor } from '../../editor/editor.ts';
import type { ToolPoint } from '../../editor/input/tool-point.ts';
import type { Stroke } from '../../editor/toolbox/tool.ts';
import { toPolar, wrapAngle } from '../../formats/polar.ts';
import { clamp, distance, minus, type Vector } from '../../scene/vector.ts';
import type { Cue } from './cue.ts';
import { freeBall } from './targets.ts';

/** A pointer this fast, in CSS pixels a millisecond, turns the cue as far as it goes round the ball itself. */
const FULL_GAIN_SPEED = 0.3;
/** The share of that for the slowest pointer, and with Shift. */
const GAIN = { slow: 0.2, shift: 0.1 };
/** CSS pixels from the ball. A pointer that is nearer turns the cue no faster than it would here. */
const SHORTEST_LEVER = 80;
/** With the camera behind the cue, the table turns under the pointer, so only its move across the screen counts. */
const DEGREES_PER_PIXEL = 0.15;

/** A drag anywhere turns a standing cue, finely while it is slow. A click points the cue at that place. */
export function turnCue({ view, state }: Editor, cue: Cue, start: ToolPoint): Stroke | null {
  const ball = freeBall(view.spheres, cue.id);
  const before = cue.stroke;
  if (!ball || !before) return null;
  const bearing = (point: Vector): number => toPolar(minus(point, ball)).angle;
  const sweep = (from: ToolPoint, to: ToolPoint): number => {
    if (state.current.isBehindCue) return (from.client.x - to.client.x) * DEGREES_PER_PIXEL;
    const lever = distance(to.raw, ball) / to.metresPerPixel;
    return wrapAngle(bearing(to.raw) - bearing(from.raw)) * Math.min(1, lever / SHORTEST_LEVER);
  };
  let { angle } = before;
  let last = { point: start, atMs: performance.now() };
  return {
    height: ball.radius,
    move(point) {
      const atMs = performance.now();
      const speed = distance(point.client, last.point.client) / Math.max(1, atMs - last.atMs);
      const gain = point.shift ? GAIN.shift : clamp(speed / FULL_GAIN_SPEED, GAIN.slow, 1);
      if (point.isDrag) angle += gain * sweep(last.point, point);
      last = { point, atMs };
      view.rig.isPointerBusy = false;
      cue.adjust({ angle });
    },
    commit({ isDrag, raw }) {
      if (!isDrag) cue.adjust({ angle: bearing(raw) });
    },
    cancel: () => cue.adjust(before),
    draw: () => undefined,
  };
}
