// What the computer means to do with the cue, and the commands that do it.

import type { PutDown, Shot } from '../../../document/commands/motion.ts';
import type { Offset } from '../../../engine/types.ts';
import type { Table } from '../../../scene/types.ts';
import type { Vector } from '../../../scene/vector.ts';
import type { Skill } from './levels.ts';
import { along } from './sight.ts';
import { topSpeedOn } from './speeds.ts';

export interface Stroke {
  /** Where the cue ball is put down first, with ball in hand. */
  place?: Vector;
  /** In radians, from +x toward +y. */
  angle: number;
  /** In m/s. */
  speed: number;
  tip?: Offset;
}

export interface Plan {
  putDown?: PutDown;
  shot: Shot;
}

/** How far the arm strays in one stroke, in standard deviations. */
export interface Slip {
  aim: number;
  speed: number;
}

export function slipped(stroke: Stroke, slip: Slip, skill: Skill, table: Table): Stroke {
  return {
    ...stroke,
    angle: stroke.angle + slip.aim * skill.aimError,
    speed: Math.min(stroke.speed * Math.exp(slip.speed * skill.speedError), topSpeedOn(table)),
  };
}

/** `id` is the cue ball's. */
export function planOf({ place, angle, speed, tip }: Stroke, id: number): Plan {
  return {
    ...(place && { putDown: { type: 'putDown', id, x: place.x, y: place.y } }),
    shot: { type: 'shoot', id, velocity: along(angle, speed), ...(tip && { tip }) },
  };
}
