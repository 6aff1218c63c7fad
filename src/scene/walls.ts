import { applyFields } from './check-fields.ts';
import type { WithAnyColor } from './colors.ts';
import { COLOR, CONTACT_FRICTION, LABEL, MASS, POSITION, RESTITUTION, VELOCITY } from './common-fields.ts';
import { CaromError } from './error.ts';
import { type Changes, type Complete, defaultsOf, field } from './field.ts';
import { checkOnTable } from './fit.ts';
import { LIMITS } from './limits.ts';
import { chordOf, isGate, isPiston, middleOf } from './parts.ts';
import type { Table } from './settings.ts';

const WALL_ROLES = ['gate', 'piston'] as const;

export const WALL_FIELDS = {
  x1: field({ ...POSITION, label: 'End 1 x' }),
  y1: field({ ...POSITION, label: 'End 1 y' }),
  x2: field({ ...POSITION, label: 'End 2 x' }),
  y2: field({ ...POSITION, label: 'End 2 y' }),
  thickness: field({
    type: 'number',
    default: 0.2,
    limits: { min: 0, max: 2 * LIMITS.radius.max },
    isSize: true,
    unit: 'm',
    label: 'Thickness',
    slider: [0, 2],
  }),
  /** An arc's height over half its chord, from −1 to 1. A positive one runs anticlockwise from end 1. */
  bulge: field({
    type: 'number',
    default: 0,
    limits: { min: -1, max: 1 },
    label: 'Bulge',
    slider: [-1, 1],
    group: 'detail',
    when: (wall: Wall): boolean => !isPiston(wall),
  }),
  /** A wall with no restitution of its own has the table's. */
  restitution: field({ ...RESTITUTION, clearable: true, inherits: true }),
  /** Likewise. */
  contactFriction: field({ ...CONTACT_FRICTION, clearable: true, inherits: true }),
  /** kT. The wall sends back each lone sphere as a body at this temperature would. */
  temperature: field({
    type: 'number',
    clearable: true,
    limits: { min: 0, max: LIMITS.energy },
    isSize: true,
    unit: 'J',
    label: 'Temperature',
    tooltip: 'It sends spheres back as a body at this kT would.',
    slider: [0, 30],
    group: 'detail',
  }),
  /** Lets everything through. */
  open: field({ type: 'boolean', default: false, label: 'Open', when: isGate }),
  /** False makes a straight wall a piston, which slides along its normal. */
  fixed: field({
    type: 'boolean',
    default: true,
    label: 'Locked',
    tooltip: 'A locked piston moves only under the hand.',
    when: isPiston,
  }),
  mass: field({ ...MASS, default: 100, slider: [1, 10_000], when: isPiston }),
  vx: field({
    ...VELOCITY,
    label: 'Velocity x',
    when: (wall: Wall): boolean => !wall.fixed && wall.y1 !== wall.y2,
  }),
  vy: field({
    ...VELOCITY,
    label: 'Velocity y',
    when: (wall: Wall): boolean => !wall.fixed && wall.x1 !== wall.x2,
  }),
  /** What the hand takes a shut, fixed wall for: a gate to click open, or a locked piston to push. */
  role: field({ type: 'choice', options: WALL_ROLES, clearable: true }),
  color: field(COLOR),
  label: field(LABEL),
  /** The summed size of the impulses on the wall so far, in N·s. A scene leaves out 0. */
  impulse: field({ type: 'number', isSize: true, group: 'total' }),
};

/** Every point within half its thickness of a line or an arc, with every default filled in. */
export interface Wall extends Complete<typeof WALL_FIELDS> {}

export interface WallState extends Wall {
  id: number;
  impulse: number;
}

/** Only the ends are required. `id` is ignored, and so is `impulse` outside a scene. */
export type WallInput = Pick<Wall, 'x1' | 'y1' | 'x2' | 'y2'> & Partial<WithAnyColor<WallState>>;

export interface WallChanges extends Changes<typeof WALL_FIELDS> {
  id?: number;
}

export const DEFAULT_WALL: Readonly<Omit<Wall, 'x1' | 'y1' | 'x2' | 'y2'>> = defaultsOf(WALL_FIELDS);

const CHANGES = { ignored: ['id'] };
const NEW = { ...CHANGES, isNew: true };
const NEW_WALL: Wall = { x1: 0, y1: 0, x2: 0, y2: 0, ...DEFAULT_WALL };
/** A shorter wall has no direction that can be computed. */
const SHORTEST_WALL = LIMITS.radius.min / 1000;

function checkWall(wall: Wall, { width, height }: Table, owner: string): Wall {
  const middle = middleOf(wall);
  // A slanted piston carries its ends off the table before its middle comes to a stop.
  if (!(isPiston(wall) && 2 * Math.abs(middle.x) <= width && 2 * Math.abs(middle.y) <= height)) {
    for (const end of ['x1', 'x2'] as const) checkOnTable(wall[end], width, owner, end);
    for (const end of ['y1', 'y2'] as const) checkOnTable(wall[end], height, owner, end);
  }
  const chord = chordOf(wall);
  if (chord < SHORTEST_WALL) {
    const rule = 'must be another point than x1, y1';
    throw new CaromError(`${owner}.x2, y2 ${rule}, got (${wall.x2}, ${wall.y2}) for both ends`);
  }
  if (chord > 2 * LIMITS.tableSize.max) {
    throw new CaromError(`${owner}.x1, y1 and x2, y2 must be on the table, got ends ${chord} m apart`);
  }
  if (isPiston(wall) && wall.bulge !== 0) {
    const reason = wall.fixed ? 'its role is "piston"' : 'fixed is false';
    throw new CaromError(`${owner}.bulge must be 0 when ${reason}: a piston is straight, got ${wall.bulge}`);
  }
  return wall;
}

/** A new wall with its defaults filled in. Errors call it `owner`. */
export function validateWall(input: unknown, table: Table, owner: string): Wall {
  return checkWall(applyFields<Wall>(WALL_FIELDS, NEW_WALL, input, owner, NEW), table, owner);
}

/** What a wall becomes after some changes. */
export function validateWallChanges(wall: Wall, changes: unknown, table: Table, owner: string): Wall {
  return checkWall(applyFields<Wall>(WALL_FIELDS, wall, changes, owner, CHANGES), table, owner);
}
