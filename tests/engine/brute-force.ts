// The textbook method: try every pair, rail and wall, move everything to the first hit, and repeat. It works with
// plain vectors in space, so that it owes nothing to the engine.

export interface Ball {
  x: number;
  y: number;
  vx: number;
  vy: number;
  radius: number;
  mass: number;
  restitution: number;
  contactFriction: number;
  inertia: number;
  spin: number;
  spinX: number;
  spinY: number;
  fixed: boolean;
}

interface Surface {
  restitution: number;
  contactFriction: number;
}

export interface StraightWall extends Surface {
  x1: number;
  y1: number;
  x2: number;
  y2: number;
  thickness: number;
}

export interface PlainScene {
  /** A `slidingFriction` gives the cloth its hold in hits. It must be too small to bend a path. */
  table: Surface & { width: number; height: number; slidingFriction: number };
  spheres: Ball[];
  walls: StraightWall[];
}

type Vector = [x: number, y: number, z: number];

const plus = (a: Vector, b: Vector): Vector => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const times = (a: Vector, factor: number): Vector => [a[0] * factor, a[1] * factor, a[2] * factor];
const minus = (a: Vector, b: Vector): Vector => plus(a, times(b, -1));
const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const unit = (a: Vector): Vector => times(a, 1 / Math.hypot(...a));
const cross = (a: Vector, b: Vector): Vector => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

const STILL: Vector = [0, 0, 0];
const placeOf = ({ x, y }: Ball): Vector => [x, y, 0];
const velocityOf = ({ vx, vy }: Ball): Vector => [vx, vy, 0];

/** A free ball in a hit, and the unit vector from its centre to the point of contact. */
type Side = [ball: Ball, outward: Vector];

/** Resolves a hit between two free balls, or between one and something that cannot move. */
function collide(sides: Side[], { restitution, contactFriction }: Surface, hasHold: boolean): void {
  const normal = sides[0][1];
  let relative = STILL;
  let inverseMass = 0;
  let compliance = 0;
  for (const [ball, outward] of sides) {
    const turning: Vector = hasHold ? [ball.spinX, ball.spinY, ball.spin] : [0, 0, ball.spin];
    const surface = plus(velocityOf(ball), cross(turning, times(outward, ball.radius)));
    relative = outward === normal ? plus(relative, surface) : minus(relative, surface);
    inverseMass += 1 / ball.mass;
    compliance += (1 + 1 / ball.inertia) / ball.mass;
  }
  const approach = dot(relative, normal);
  const push = ((1 + restitution) * approach) / inverseMass;
  const slip = minus(relative, times(normal, approach));
  const slipSpeed = Math.hypot(...slip);
  const grip = Math.min(contactFriction * push, slipSpeed / compliance);
  const onSecond = plus(times(normal, push), grip > 0 ? times(slip, grip / slipSpeed) : STILL);
  for (const [ball, outward] of sides) {
    const impulse = outward === normal ? times(onSecond, -1) : onSecond;
    const turn = times(cross(outward, impulse), 1 / (ball.inertia * ball.mass * ball.radius));
    // The table takes the upright part of the impulse.
    ball.vx += impulse[0] / ball.mass;
    ball.vy += impulse[1] / ball.mass;
    ball.spinX += turn[0];
    ball.spinY += turn[1];
    ball.spin += turn[2];
  }
}

type Circle = Pick<Ball, 'x' | 'y' | 'vx' | 'vy' | 'radius'>;

/** Seconds until two circles touch. NaN if they never do. */
function timeToTouch(one: Circle, other: Circle): number {
  const dx = other.x - one.x;
  const dy = other.y - one.y;
  const dvx = other.vx - one.vx;
  const dvy = other.vy - one.vy;
  const a = dvx * dvx + dvy * dvy;
  const b = 2 * (dx * dvx + dy * dvy);
  const c = dx * dx + dy * dy - (one.radius + other.radius) ** 2;
  return b < 0 ? (-b - Math.sqrt(b * b - 4 * a * c)) / (2 * a) : Number.NaN;
}

/** Seconds until a ball touches the face that is `distance` from the origin along `outward`. NaN if it never does. */
function timeToFace(ball: Ball, outward: Vector, distance: number): number {
  const approach = dot(velocityOf(ball), outward);
  const gap = distance - dot(placeOf(ball), outward) - ball.radius;
  return approach > 0 && gap >= 0 ? gap / approach : Number.NaN;
}

interface Hit {
  time: number;
  surface: Surface;
  /** Call once the balls have moved to the hit. */
  sides: () => Side[];
}

function* hitsOnRails(ball: Ball, table: PlainScene['table']): Generator<Hit> {
  const rails: [Vector, number][] = [
    [[Math.sign(ball.vx), 0, 0], table.width / 2],
    [[0, Math.sign(ball.vy), 0], table.height / 2],
  ];
  for (const [outward, distance] of rails)
    yield { time: timeToFace(ball, outward, distance), surface: table, sides: () => [[ball, outward]] };
}

/** A wall is two faces and two round ends. */
function* hitsOnWall(ball: Ball, wall: StraightWall): Generator<Hit> {
  const start: Vector = [wall.x1, wall.y1, 0];
  const end: Vector = [wall.x2, wall.y2, 0];
  const along = minus(end, start);
  for (const up of [1, -1]) {
    const outward = unit(cross(along, [0, 0, up]));
    const time = timeToFace(ball, outward, dot(start, outward) - wall.thickness / 2);
    const place = plus(placeOf(ball), times(velocityOf(ball), time));
    const share = dot(minus(place, start), along) / dot(along, along);
    if (share >= 0 && share <= 1) yield { time, surface: wall, sides: () => [[ball, outward]] };
  }
  for (const tip of [start, end]) {
    const time = timeToTouch(ball, { x: tip[0], y: tip[1], vx: 0, vy: 0, radius: wall.thickness / 2 });
    yield { time, surface: wall, sides: () => [[ball, unit(minus(tip, placeOf(ball)))]] };
  }
}

function hitOfPair(a: Ball, b: Ball, time: number): Hit {
  const outward = (from: Ball, to: Ball): Side => [from, unit(minus(placeOf(to), placeOf(from)))];
  return {
    time,
    surface: {
      restitution: (a.restitution + b.restitution) / 2,
      contactFriction: Math.sqrt(a.contactFriction * b.contactFriction),
    },
    sides: () => [outward(a, b), outward(b, a)].filter(([ball]) => !ball.fixed),
  };
}

function* comingHits(balls: Ball[], { table, walls }: PlainScene): Generator<Hit> {
  for (const [index, ball] of balls.entries()) {
    yield* hitsOnRails(ball, table);
    for (const wall of walls) yield* hitsOnWall(ball, wall);
    for (const other of balls.slice(index + 1)) {
      const time = timeToTouch(ball, other);
      if (!Number.isNaN(time)) yield hitOfPair(ball, other, time);
    }
  }
}

/** The balls after this many seconds, and the number of hits. Either all are inelastic, or all have restitution 1. */
export function bruteForce(scene: PlainScene, seconds: number): { balls: Ball[]; hits: number } {
  const balls = scene.spheres.map((ball) => ({ ...ball }));
  for (let hits = 0, left = seconds; ; hits++) {
    let first: Hit | undefined;
    for (const hit of comingHits(balls, scene)) if (hit.time < (first?.time ?? left)) first = hit;
    const wait = first?.time ?? left;
    for (const ball of balls) [ball.x, ball.y] = [ball.x + ball.vx * wait, ball.y + ball.vy * wait];
    if (!first) return { balls, hits };
    collide(first.sides(), first.surface, scene.table.slidingFriction > 0);
    left -= wait;
  }
}
