import { fixedEndOf } from '../../scene/parts.ts';
import type { LinkState, Table, Vector } from '../../scene/types.ts';
import { clamp, distance, sumOver, ZERO } from '../../scene/vector.ts';
import { type Assembly, SLACK } from './assembly.ts';
import { isPinned, type Member, type Piece } from './room.ts';

// Where rods and strings let spheres be put. Each link in turn is brought to its length, until none is off.

/** One search mends links so many times at most, so that a drag stays lively. The engine takes up what is left. */
const MOST_WORK = 50_000;
const MOST_ROUNDS = 4000;
/** A search ends when nothing moves by more than this share of the table. */
const SETTLED = 1e-13;
/** The share of the table by which a pose that is stuck is put aside. */
const NUDGE = 1e-2;

/** A piece, and how far it has gone from where it stands. */
interface Body {
  members: Member[];
  middle: Vector;
  /** 1, or 0 for what stays. */
  mobility: number;
  /** The members' root mean square distance from the middle; 0 for what does not turn. */
  spread: number;
  dx: number;
  dy: number;
  angle: number;
}

/** A point of a body, where it is before the body has moved. */
interface End extends Vector {
  body: Body;
}

interface Tie {
  from: End;
  to: End;
  least: number;
  most: number;
  /** The metres by which it counts as met. */
  slack: number;
}

const GROUND: Body = { members: [], middle: ZERO, mobility: 0, spread: 0, dx: 0, dy: 0, angle: 0 };

function bodyOf(piece: Piece, isHeld: boolean): Body {
  const { members } = piece;
  const mean = (read: (member: Member) => number): number => sumOver(members, read) / members.length;
  const middle = { x: mean(({ x }) => x), y: mean(({ y }) => y) };
  const spread = isPinned(piece) ? 0 : Math.sqrt(mean((member) => distance(member, middle) ** 2));
  return { ...GROUND, members, middle, spread, mobility: Number(isHeld || !isPinned(piece)) };
}

function placeOf({ x, y, body: { middle, dx, dy, angle } }: End): Vector {
  if (angle === 0) return { x: x + dx, y: y + dy };
  const [cos, sin, armX, armY] = [Math.cos(angle), Math.sin(angle), x - middle.x, y - middle.y];
  return { x: middle.x + dx + cos * armX - sin * armY, y: middle.y + dy + sin * armX + cos * armY };
}

function errorOf({ from, to, least, most }: Tie): number {
  const span = distance(placeOf(from), placeOf(to));
  return span - clamp(span, least, most);
}

/** Radians that a body turns for each metre that it is pushed along `way` at a place, and that push's lever. */
function turnOf({ middle, dx, dy, spread }: Body, at: Vector, way: Vector): [turn: number, lever: number] {
  const lever = (at.x - middle.x - dx) * way.y - (at.y - middle.y - dy) * way.x;
  return [spread > 0 ? lever / (spread * spread) : 0, lever];
}

/** Moves a tie's two bodies until it is met, or by `farthest` metres. */
function mend({ from, to, least, most }: Tie, mayTurn: boolean, farthest = Infinity): void {
  const start = placeOf(from);
  const end = placeOf(to);
  const span = distance(start, end);
  const error = clamp(span - clamp(span, least, most), -farthest, farthest);
  if (error === 0) return;
  // A sphere that leaves its pivot hangs below it.
  const way = span > 0 ? { x: (end.x - start.x) / span, y: (end.y - start.y) / span } : { x: 0, y: 1 };
  const [fromTurn, fromLever] = mayTurn ? turnOf(from.body, start, way) : [0, 0];
  const [toTurn, toLever] = mayTurn ? turnOf(to.body, end, way) : [0, 0];
  const push = error / (from.body.mobility + to.body.mobility + fromTurn * fromLever + toTurn * toLever);
  shift(from.body, way, push, fromTurn);
  shift(to.body, way, -push, toTurn);
}

function shift(body: Body, way: Vector, push: number, turn: number): void {
  if (body.mobility === 0) return;
  body.dx += push * way.x;
  body.dy += push * way.y;
  body.angle += push * turn;
}

/** How far a coordinate is beyond its reach. A sphere that already leant into a rail may stay as far out as it `was`. */
function overshoot(at: number, was: number, reach: number): number {
  const farthest = Math.max(reach, Math.abs(was));
  return at - clamp(at, -farthest, farthest);
}

/** A sphere, and where it is wanted. */
export type Goal = [id: number, place: Vector];

export interface Leeway {
  /** A peg moves only with one of these spheres. */
  held?: ReadonlySet<number>;
  /** The strings that keep their whole length. */
  taut?: ReadonlySet<number>;
}

/** A model of an assembly, in which poses can be tried. */
export class Linkage {
  private readonly bodies: Body[];
  private readonly ends = new Map<number, End>();
  private readonly ties: Tie[];

  constructor(
    { pieces, links }: Assembly,
    private readonly table: Table,
    { held = new Set(), taut = new Set() }: Leeway = {},
  ) {
    const radii = new Map<number, number>();
    this.bodies = pieces.map((piece) => {
      const body = bodyOf(
        piece,
        piece.members.some(({ id }) => held.has(id)),
      );
      for (const { id, x, y, radius } of piece.members) {
        this.ends.set(id, { x, y, body });
        radii.set(id, radius);
      }
      return body;
    });
    const tieOf = (link: LinkState): Tie => ({
      from: this.endOf(link.a),
      to: link.b === undefined ? { ...(fixedEndOf(link) as Vector), body: GROUND } : this.endOf(link.b),
      least: link.kind === 'rod' || taut.has(link.id) ? link.length : 0,
      most: link.length,
      slack: SLACK * (radii.get(link.a) as number),
    });
    this.ties = links
      .map(tieOf)
      .filter(({ from, to }) => from.body !== to.body && from.body.mobility + to.body.mobility > 0);
  }

  /** The bodies that have moved, each as its members at their new places. */
  get moved(): { members: Member[]; hasTurned: boolean }[] {
    return this.bodies
      .filter(({ dx, dy, angle }) => dx !== 0 || dy !== 0 || angle !== 0)
      .map(({ members, angle }) => ({
        members: members.map((member) => ({ ...member, ...placeOf(this.endOf(member.id)) })),
        hasTurned: angle !== 0,
      }));
  }

  /** Whether all links are met when these spheres, with their clusters, go straight to their goals. */
  allows(goals: readonly Goal[] = []): boolean {
    this.restart();
    for (const pull of this.pullsTo(goals)) mend(pull, false);
    return this.areMet(this.ties);
  }

  /** Finds a pose in which the links are met, and the spheres as near to their goals as that allows. */
  solve(goals: readonly Goal[] = []): void {
    const pulls = this.pullsTo(goals);
    this.restart();
    this.search(pulls);
    if (pulls.length > 0 || this.areMet(this.ties)) return;
    // A rod that stands square on a rail has no reason to lean either way, until it is given one.
    for (const body of this.bodies)
      shift(
        body,
        { x: body.middle.x > 0 ? -1 : 1, y: body.middle.y > 0 ? -1 : 1 },
        NUDGE * this.table.width,
        0,
      );
    this.search([]);
    if (this.areMet(this.ties)) return;
    this.restart();
    this.search([]);
  }

  private search(pulls: Tie[]): void {
    // Clusters turn only where sliding is not enough.
    for (const mayTurn of [false, true]) {
      if (pulls.length > 0) this.relax(pulls, mayTurn);
      this.relax([], mayTurn);
      if (this.areMet([...this.ties, ...pulls]) || this.bodies.every(({ spread }) => spread === 0)) return;
    }
  }

  private endOf(id: number): End {
    return this.ends.get(id) as End;
  }

  private restart(): void {
    for (const body of this.bodies) body.dx = body.dy = body.angle = 0;
  }

  private areMet(ties: Tie[]): boolean {
    return ties.every((tie) => Math.abs(errorOf(tie)) <= tie.slack);
  }

  private pullsTo(goals: readonly Goal[]): Tie[] {
    return goals.map(([id, { x, y }]) => {
      const from = this.endOf(id);
      return {
        from,
        to: { x, y, body: GROUND },
        least: 0,
        most: 0,
        slack: SLACK * from.body.members[0].radius,
      };
    });
  }

  private relax(pulls: Tie[], mayTurn: boolean): void {
    const { ties, bodies, table } = this;
    const rounds = clamp(MOST_WORK / (ties.length + pulls.length), 1, MOST_ROUNDS);
    const before = bodies.map(({ dx, dy, angle }) => ({ dx, dy, angle }));
    for (let round = 0; round < rounds; round++) {
      // A long pull would turn a cluster too far.
      for (const pull of pulls) mend(pull, mayTurn, (mayTurn && pull.from.body.spread / 2) || Infinity);
      for (const tie of ties) mend(tie, mayTurn);
      let farthest = 0;
      bodies.forEach((body, at) => {
        this.keepOnTable(body);
        const was = before[at];
        const turned = Math.abs(body.angle - was.angle) * body.spread;
        farthest = Math.max(farthest, Math.abs(body.dx - was.dx), Math.abs(body.dy - was.dy), turned);
        [was.dx, was.dy, was.angle] = [body.dx, body.dy, body.angle];
      });
      if (farthest <= SETTLED * table.width) return;
    }
  }

  private keepOnTable(body: Body): void {
    if (body.mobility === 0) return;
    for (const { x, y, radius, fixed } of body.members) {
      const place = placeOf({ x, y, body });
      const margin = fixed ? 0 : radius;
      body.dx -= overshoot(place.x, x, this.table.width / 2 - margin);
      body.dy -= overshoot(place.y, y, this.table.height / 2 - margin);
    }
  }
}
