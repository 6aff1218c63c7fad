// What lies in a ball's way.

import {
  clamp,
  distance,
  dot,
  minus,
  normalized,
  perpendicular,
  plus,
  type Vector,
} from '../../../scene/vector.ts';
import type { Ball, Cushion, Disc, Layout } from './layout.ts';

/** A ball that cuts into a cushion by less than this share of its radius only glances off, and goes on much as before. */
const GLANCE = 0.35;

/** A range of directions, in radians to the left of a line. */
export interface Fan {
  least: number;
  most: number;
}

export function along(angle: number, length = 1): Vector {
  return { x: length * Math.cos(angle), y: length * Math.sin(angle) };
}

export function bearing(from: Vector, to: Vector): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}

/** The same direction, from −π to π. */
export function wrapped(angle: number): number {
  return Math.atan2(Math.sin(angle), Math.cos(angle));
}

/** Half the angle that a circle of this radius fills from so far away. */
export function halfAngle(radius: number, range: number): number {
  return Math.asin(Math.min(1, radius / range));
}

function shadowOf(ahead: number, left: number, reach: number): Fan {
  const middle = Math.atan2(left, ahead);
  const half = halfAngle(reach, Math.hypot(ahead, left));
  return { least: middle - half, most: middle + half };
}

/** The directions in which a ball meets something before it comes to `goal`, of those that pass within its radius. */
function shadowsOn({ balls, cushions }: Layout, ball: Disc, goal: Disc, passed: Ball): Fan[] {
  const forward = normalized(minus(goal, ball));
  const leftward = perpendicular(forward);
  const length = distance(ball, goal) - goal.radius;
  const aheadOf = ({ x, y }: Vector): number => (x - ball.x) * forward.x + (y - ball.y) * forward.y;
  const leftOf = ({ x, y }: Vector): number => (x - ball.x) * leftward.x + (y - ball.y) * leftward.y;
  const shadows: Fan[] = [];
  for (const other of balls) {
    const [ahead, left, reach] = [aheadOf(other), leftOf(other), ball.radius + other.radius];
    if (other === passed || ahead <= 0 || Math.abs(left) > reach + goal.radius) continue;
    if (ahead < length || Math.hypot(ahead - length, left) < reach)
      shadows.push(shadowOf(ahead, left, reach));
  }
  for (const { from, to, radius } of cushions) {
    const [start, end] = [aheadOf(from), aheadOf(to)];
    if (Math.max(start, end) <= 0 || Math.min(start, end) >= length) continue;
    const reach = radius + (1 - GLANCE) * ball.radius;
    // Only the stretch between the ball and its goal casts a shadow.
    const [first, second] = [
      [from, to],
      [to, from],
    ].map(([near, far]) => {
      const ahead = clamp(aheadOf(near), 0, length);
      const share = (ahead - aheadOf(near)) / (aheadOf(far) - aheadOf(near)) || 0;
      return { ahead, left: leftOf(near) + share * (leftOf(far) - leftOf(near)) };
    });
    if (
      first.left * second.left > 0 &&
      Math.min(Math.abs(first.left), Math.abs(second.left)) > reach + goal.radius
    )
      continue;
    const [one, other] = [first, second].map(({ ahead, left }) => shadowOf(ahead, left, reach));
    shadows.push({ least: Math.min(one.least, other.least), most: Math.max(one.most, other.most) });
  }
  return shadows;
}

/** Whether the cue ball could roll straight from one point to another, if `target` were not there. */
export function isClear(layout: Layout, from: Vector, to: Vector, target: Ball): boolean {
  const start = { x: from.x, y: from.y, radius: layout.cue.radius };
  return shadowsOn(layout, start, { x: to.x, y: to.y, radius: 0 }, target).every(
    ({ least, most }) => least > 0 || most < 0,
  );
}

/** The directions that take a ball into a pocket, about the line to its middle; null if there are none. */
export function wayIn(layout: Layout, ball: Ball, pocket: Disc): Fan | null {
  const half = halfAngle(pocket.radius, distance(ball, pocket));
  const way = { least: -half, most: half };
  for (const shadow of shadowsOn(layout, ball, pocket, ball)) {
    if (shadow.least - way.least > way.most - shadow.most) way.most = Math.min(way.most, shadow.least);
    else way.least = Math.max(way.least, shadow.most);
  }
  return way.least < way.most ? way : null;
}

/** Where a ball of this radius turns, to go from one point to another by a cushion that is a mirror; or null. */
export function bounceOn(cushion: Cushion, radius: number, from: Vector, to: Vector): Vector | null {
  const lengthwise = normalized(minus(cushion.to, cushion.from));
  const normal = perpendicular(lengthwise);
  const side = Math.sign(dot(minus(from, cushion.from), normal));
  const reach = radius + cushion.radius;
  const [before, after] = [from, to].map((point) => side * dot(minus(point, cushion.from), normal) - reach);
  if (before <= 0 || after <= 0) return null;
  const [start, end] = [from, to].map((point) => dot(minus(point, cushion.from), lengthwise));
  const at = start + ((end - start) * before) / (before + after);
  if (at < 0 || at > distance(cushion.from, cushion.to)) return null;
  return plus(plus(cushion.from, lengthwise, at), normal, side * reach);
}
