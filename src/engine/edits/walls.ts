import { chordOf, circleOf, middleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall } from '../../scene/types.ts';
import { impulseOn, readWall } from '../readings/parts.ts';
import { settingsOf } from '../readings/spheres.ts';
import { Arc } from '../shapes/arc.ts';
import { Capsule } from '../shapes/capsule.ts';
import { Piston, pistonAt } from '../shapes/piston.ts';
import type { Obstacle } from '../shapes/shape.ts';
import type { WallRecord } from '../shapes/walls.ts';
import type { State } from '../state.ts';
import { resized } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { CLOCK, INVERSE_MASS, MASS, pathAt, RAIL_COUNT, VX, VY, writeSurface, X, Y } from '../store/store.ts';
import { PISTON_HAND } from '../tuning.ts';
import { sortStore } from '../upkeep/housekeeping.ts';
import { noteEdit } from './record.ts';

// Changes to walls from outside. Their input is valid already.

/** A shape, and the point of its path. */
type Piece = Vector & { shape: Obstacle };

/** What stands in a vacant slot. */
const NO_WALL: Obstacle = Object.freeze(new Capsule());
const LOOKS: readonly string[] = ['color', 'label', 'role', 'impulse'] satisfies (keyof Wall)[];

function piecesOf(id: number, wall: Wall, slides: boolean): Piece[] {
  const halfThickness = wall.thickness / 2;
  const halfLength = chordOf(wall) / 2;
  const middle = middleOf(wall);
  const normal = normalOf(wall);
  const circle = circleOf(wall);
  if (circle === null) {
    const sizes = [id, halfThickness, halfLength, 0 - normal.y, normal.x] as const;
    return [{ ...middle, shape: slides ? new Piston(...sizes) : Object.freeze(new Capsule(...sizes)) }];
  }
  // The bulge is the tangent of half the angle from the apex to an end.
  const { bulge } = wall;
  const side = Math.sign(bulge);
  const sin = (2 * Math.abs(bulge)) / (1 + bulge * bulge);
  const cos = (1 - bulge * bulge) / (1 + bulge * bulge);
  const arc = new Arc(id, halfThickness, circle.radius, side * normal.x, side * normal.y, sin, cos);
  const end = Object.freeze(new Capsule(id, halfThickness));
  const height = bulge * halfLength;
  return [
    { x: middle.x + height * normal.x, y: middle.y + height * normal.y, shape: Object.freeze(arc) },
    { x: wall.x1, y: wall.y1, shape: end },
    { x: wall.x2, y: wall.y2, shape: end },
  ];
}

/** Makes room for so many more obstacles. The spheres have to move up, so it makes room to spare if asked. */
function reserveSlots(state: State, wanted: number, withSpare: boolean): void {
  const { store, walls } = state;
  const first = store.firstSphere;
  const missing = wanted - walls.vacant.length;
  if (missing <= 0) return;
  sortStore(state, first + (withSpare ? Math.max(missing, first) : missing));
  walls.impulses = resized(walls.impulses, store.firstSphere);
  walls.temperatures = resized(walls.temperatures, store.firstSphere)
    .fill(Number.NaN, first)
    .fill(Number.NaN, 0, RAIL_COUNT);
  for (let slot = first; slot < store.firstSphere; slot++) state.obstacles[slot] = NO_WALL;
  walls.vacant = [
    ...Array.from({ length: store.firstSphere - first }, (_, index) => store.firstSphere - 1 - index),
    ...walls.vacant,
  ];
}

function noteWallEdit(state: State): void {
  noteEdit(state);
  state.walls.isStale = true;
  state.walls.revision++;
}

/** Gives a wall's slots its own restitution and friction, or else the table's. */
export function coatWall(state: State, { wall, slots }: WallRecord): void {
  const { table } = settingsOf(state);
  const { restitution = table.restitution, contactFriction = table.contactFriction } = wall;
  for (const slot of slots) writeSurface(state.store, slot, restitution, contactFriction);
}

/** Gives a wall its slots. A held one slides even if it is fixed. */
function build(state: State, id: number, { impulse = 0, ...given }: Wall, isHeld: boolean): void {
  const { store, walls, obstacles } = state;
  const slides = !given.fixed || isHeld;
  const wall = given.fixed ? { ...given, vx: 0, vy: 0 } : given;
  const pieces = piecesOf(id, wall, slides);
  reserveSlots(state, pieces.length, true);
  noteWallEdit(state);
  const slots = pieces.map(({ x, y, shape }) => {
    const slot = walls.vacant.pop() as number;
    const at = pathAt(slot);
    obstacles[slot] = shape;
    store.path[at + X] = x;
    store.path[at + Y] = y;
    store.path[at + CLOCK] = state.clock.now;
    store.path[at + MASS] = wall.mass;
    store.removed[slot] = +wall.open;
    walls.temperatures[slot] = wall.temperature ?? Number.NaN;
    return slot;
  });
  walls.byId.set(id, { wall, slots });
  walls.mayBeHeated ||= wall.temperature !== undefined;
  coatWall(state, { wall, slots });
  walls.impulses[slots[0]] = impulse;
  const piston = pistonAt(state, slots[0]);
  if (piston === null) return;
  piston.setSeat(state, slots[0], 0);
  piston.setSpeed(state, slots[0], given.vx * piston.axisX + given.vy * piston.axisY);
  piston.isHeld = isHeld;
  walls.heldCount += +isHeld;
  walls.pistons.splice(walls.pistons.findLastIndex((slot) => obstacles[slot].wall < id) + 1, 0, slots[0]);
}

function demolish(state: State, { slots }: WallRecord): void {
  const { store, walls } = state;
  noteWallEdit(state);
  const piston = pistonAt(state, slots[0]);
  if (piston !== null) {
    walls.heldCount -= +piston.isHeld;
    walls.pistons.splice(walls.pistons.indexOf(slots[0]), 1);
  }
  for (const slot of slots.toReversed()) {
    for (const field of [VX, VY, INVERSE_MASS]) store.path[pathAt(slot) + field] = 0;
    state.obstacles[slot] = NO_WALL;
    store.removed[slot] = 1;
    walls.impulses[slot] = 0;
    walls.vacant.push(slot);
  }
}

function recordOf(state: State, id: number): WallRecord {
  return state.walls.byId.get(id) as WallRecord;
}

function rebuild(state: State, id: number, wall: Wall, isHeld: boolean): void {
  const record = recordOf(state, id);
  const impulse = impulseOn(state, record);
  demolish(state, record);
  build(state, id, { ...wall, impulse }, isHeld);
}

/** Returns its id. */
export function addWall(state: State, wall: Wall): number {
  const id = state.walls.nextId++;
  build(state, id, wall, false);
  return id;
}

/** For a table that has no walls yet. */
export function loadWalls(state: State, walls: readonly Wall[]): void {
  reserveSlots(
    state,
    walls.reduce((slots, wall) => slots + (circleOf(wall) === null ? 1 : 3), 0),
    false,
  );
  for (const wall of walls) addWall(state, wall);
}

export function removeWall(state: State, id: number): void {
  demolish(state, recordOf(state, id));
  state.walls.byId.delete(id);
}

export function heldPiston(state: State, id: number): Piston | null {
  const piston = pistonAt(state, recordOf(state, id).slots[0]);
  return piston?.isHeld ? piston : null;
}

/** `before` is the wall as it reads now. A hand keeps its hold unless the wall is bent. */
export function changeWall(state: State, id: number, before: Wall, after: Wall): void {
  const { impulse, ...wall } = after;
  const fields = Object.keys({ ...before, ...after }) as (keyof Wall)[];
  if (fields.every((field) => LOOKS.includes(field) || after[field] === before[field])) {
    state.walls.byId.set(id, { wall, slots: recordOf(state, id).slots });
    state.walls.revision++;
    return;
  }
  const held = wall.bulge === 0 ? heldPiston(state, id) : null;
  rebuild(state, id, wall, held !== null);
  if (held !== null) (heldPiston(state, id) as Piston).hand = held.hand;
}

/** A locked wall is in the books only while a hand slides it, so the hand brings it in and takes it out. */
function bookLocking(state: State, slot: number, sign: number): void {
  const { store, settings, totals } = state;
  const [vx, vy, mass] = [VX, VY, MASS].map((field) => store.path[pathAt(slot) + field]);
  const descent = settings.gravityX * presentX(state, slot) + settings.gravityY * presentY(state, slot);
  totals.handEnergy += sign * mass * ((vx * vx + vy * vy) / 2 - descent);
  totals.handMomentum.add(sign * mass * vx, sign * mass * vy);
}

/** For a straight wall. The hand starts where its middle is. */
export function grabWall(state: State, id: number): void {
  const wall = readWall(state, recordOf(state, id));
  const isNew = heldPiston(state, id) === null;
  rebuild(state, id, wall, true);
  Object.assign((heldPiston(state, id) as Piston).hand, middleOf(wall));
  if (wall.fixed && isNew) bookLocking(state, recordOf(state, id).slots[0], 1);
}

/**
 * A pointer moves by whole pixels, and keys by strides. Following each at once would shake a gas warm, so the hand
 * takes as long over a move as its point had rested before it.
 */
export function dragWall(state: State, id: number, to: Vector): void {
  const piston = heldPiston(state, id) as Piston;
  const [slot] = recordOf(state, id).slots;
  const { hand } = piston;
  const ahead = piston.aheadTo(state, slot, to);
  if (ahead === piston.aheadTo(state, slot, hand)) return;
  const movedAt = state.clock.sceneTime;
  if (movedAt > hand.movedAt) hand.rested = Math.min(movedAt - hand.movedAt, PISTON_HAND.longestMove);
  Object.assign(hand, to, { movedAt, pace: Math.abs(ahead) / hand.rested });
}

export function releaseWall(state: State, id: number): void {
  const record = recordOf(state, id);
  if (record.wall.fixed) bookLocking(state, record.slots[0], -1);
  rebuild(state, id, readWall(state, record), false);
}
