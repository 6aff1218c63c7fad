import type { Table, Vector } from '../../scene/types.ts';
import type { TableView } from '../../view/table-view.ts';
import { roundUp } from '../text/format.ts';

export const ARROWS = ['arrowup', 'arrowleft', 'arrowdown', 'arrowright'];
export const LETTERS = ['w', 'a', 's', 'd'];
/** In the order of both lists of keys. */
const DIRECTIONS: Vector[] = [
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
];

export function withPrefix(prefix: 'shift+' | 'mod+', keys: string[]): string[] {
  return keys.map((key) => prefix + key);
}

/** Where a chord with an arrow or with W, A, S or D points: on the screen, with y up. */
export function directionOf(chord: string): Vector {
  const key = chord.slice(chord.lastIndexOf('+') + 1);
  return DIRECTIONS[[...ARROWS, ...LETTERS].indexOf(key) % DIRECTIONS.length];
}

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

/** The axis of the table that lies nearest to a direction on the screen, which has y up. */
export function axisToward(view: TableView, onScreen: Vector): Vector {
  return nearestAxis(view.tableDirection(onScreen.x, -onScreen.y));
}

/** The id after or before `id` in a rising list, going round at the ends; null if the list is empty. */
export function nextId(ids: Int32Array, id: number | null, step: 1 | -1): number | null {
  if (step > 0) return ids.find((other) => id === null || other > id) ?? ids[0] ?? null;
  return ids.findLast((other) => id === null || other < id) ?? ids.at(-1) ?? null;
}
