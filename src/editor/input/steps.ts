import type { Table, Vector } from '../../scene/types.ts';
import { roundUp } from '../text/format.ts';

/** What one key adds to a place (m) and to a velocity (m/s): round numbers that suit the table. */
export function strides(
  { width, height }: Table,
  playbackSpeed: number,
): { distance: number; speed: number } {
  return {
    distance: roundUp(Math.min(width, height) / 100),
    speed: roundUp(Math.max(width, height) / 30 / Math.max(1, playbackSpeed)),
  };
}

/** The keys keep to the table's axes from any camera, so that head-on set-ups stay exact. */
export function nearestAxis({ x, y }: Vector): Vector {
  return Math.abs(x) >= Math.abs(y) ? { x: Math.sign(x), y: 0 } : { x: 0, y: Math.sign(y) };
}

/** The id after or before `id` in a rising list, going round at the ends; null if the list is empty. */
export function nextId(ids: Int32Array, id: number | null, step: 1 | -1): number | null {
  if (step > 0) return ids.find((other) => id === null || other > id) ?? ids[0] ?? null;
  return ids.findLast((other) => id === null || other < id) ?? ids.at(-1) ?? null;
}
