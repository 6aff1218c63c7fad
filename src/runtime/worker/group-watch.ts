import {
  type GroupSummary,
  type MixedField,
  type Selection,
  SHARED_FIELDS,
  type SharedField,
  sizeOf,
} from '../../document/commands/selection.ts';
import { hasSphere, readWall, revisions } from '../../engine/readout.ts';
import type { World } from '../../engine/world.ts';
import type { Vector } from '../../scene/types.ts';

/** Speeds that differ by a smaller share, or directions by fewer radians, are alike but for rounding. */
const ROUNDING = 1e-11;

/** The fields that time changes, and whether two velocities differ in each. */
const MOVING: [MixedField, (a: Vector, b: Vector) => boolean][] = [
  ['vx', (a, b) => a.x !== b.x],
  ['vy', (a, b) => a.y !== b.y],
  ['speed', (a, b) => Math.abs(speedOf(a) - speedOf(b)) > ROUNDING * speedOf(a)],
  [
    'angle',
    (a, b) =>
      (speedOf(a) === 0) !== (speedOf(b) === 0) ||
      Math.abs(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y + 0)) > ROUNDING,
  ],
];
const LASTING = SHARED_FIELDS.filter((field) => field !== 'vx' && field !== 'vy');

/** What holds until an edit, or until spheres come or go. */
interface Survey {
  world: World;
  stamp: string;
  first: number | undefined;
  /** Where the spheres are in the world's lists. */
  indices: number[];
  gone: Selection | null;
  mixed: SharedField[];
}

function speedOf({ x, y }: Vector): number {
  return Math.hypot(x, y);
}

/** The lasting fields in which the spheres are not all alike. */
function differing(world: World, ids: number[]): SharedField[] {
  if (ids.length === 0) return [];
  const first = world.get(ids[0]);
  const alike = new Set(LASTING);
  for (let at = 1; at < ids.length && alike.size > 0; at++) {
    const sphere = world.get(ids[at]);
    for (const field of alike) if (sphere[field] !== first[field]) alike.delete(field);
  }
  return LASTING.filter((field) => !alike.has(field));
}

/** Describes one selection of several things, status after status. */
export class GroupWatch {
  private survey: Survey | null = null;

  constructor(
    private readonly selection: Selection,
    private readonly serial: number,
  ) {}

  /** `edits` changes with every command. */
  summarize(world: World, edits: number): GroupSummary {
    const stamp = `${edits} ${revisions(world).traits}`;
    if (this.survey?.world !== world || this.survey.stamp !== stamp) this.survey = this.take(world, stamp);
    const { first, indices, gone, mixed } = this.survey;
    const velocities = world.velocities();
    const velocityAt = (index: number): Vector => ({
      x: velocities[2 * index],
      y: velocities[2 * index + 1],
    });
    const moving = MOVING.filter(([, differ]) =>
      indices.some((index) => differ(velocityAt(indices[0]), velocityAt(index))),
    );
    return {
      serial: this.serial,
      gone,
      first: first === undefined ? null : world.get(first),
      mixed: [...mixed, ...moving.map(([field]) => field)],
    };
  }

  private take(world: World, stamp: string): Survey {
    const { spheres, walls, zones } = this.selection;
    const zoneIds = new Set(zones.length > 0 ? world.zones().map(({ id }) => id) : []);
    const present = spheres.filter((id) => hasSphere(world, id));
    const gone = {
      spheres: present.length < spheres.length ? spheres.filter((id) => !hasSphere(world, id)) : [],
      walls: walls.filter((id) => !readWall(world, id)),
      zones: zones.filter((id) => !zoneIds.has(id)),
    };
    // Both lists rise.
    const indices: number[] = [];
    for (const [index, id] of world.ids().entries()) if (id === present[indices.length]) indices.push(index);
    return {
      world,
      stamp,
      first: present[0],
      indices,
      gone: sizeOf(gone) > 0 ? gone : null,
      mixed: differing(world, present),
    };
  }
}
