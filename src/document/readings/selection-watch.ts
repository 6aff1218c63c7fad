import { foreseeTensions, readClusters, readTraits, readUnmetLink, revisions } from '../../engine/readout.ts';
import type { UnmetLink } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { namesIn } from '../../scene/field.ts';
import { byKind, type Kind, type PartState } from '../../scene/kinds.ts';
import { SPHERE_FIELDS } from '../../scene/spheres.ts';
import type { Sphere, Vector } from '../../scene/types.ts';
import { magnitude } from '../../scene/vector.ts';
import { modelOf } from '../parts/index.ts';
import { NOTHING_SELECTED, type Selection, sizeOf, without } from '../parts/selection.ts';

export type SharedField = keyof Sphere;
/** What spheres may differ in. */
export type MixedField = SharedField | 'speed' | 'angle';

/** Speeds that differ by a smaller share, or directions by fewer radians, are alike but for rounding. */
const ROUNDING = 1e-11;

/** The fields of the velocity, and whether two velocities differ in each. */
const MOVING: [MixedField, (a: Vector, b: Vector) => boolean][] = [
  ['vx', (a, b) => a.x !== b.x],
  ['vy', (a, b) => a.y !== b.y],
  ['speed', (a, b) => Math.abs(magnitude(a) - magnitude(b)) > ROUNDING * magnitude(a)],
  [
    'angle',
    (a, b) =>
      (magnitude(a) === 0) !== (magnitude(b) === 0) ||
      Math.abs(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y + 0)) > ROUNDING,
  ],
];
const LASTING = namesIn(SPHERE_FIELDS, 'trait', 'detail');
const OTHER_MOTION = namesIn(SPHERE_FIELDS, 'motion').filter(
  (name) => !MOVING.some(([field]) => field === name),
);

/** The spheres that are stuck together with one. */
export interface ClusterSummary {
  size: number;
  /** Kilograms. */
  mass: number;
  /** Whether a member is a peg. */
  isPinned: boolean;
}

/** What the worker says of the selection. */
export interface SelectionSummary {
  /** The number that the page gave this selection. */
  serial: number;
  /** The selected parts that are not on the table; null if all are. */
  gone: Selection | null;
  /** The first selected part of each kind, as it is now. */
  first: { [K in Kind]: PartState<K> | null };
  /** The fields in which the other selected spheres differ from the first. */
  mixed: MixedField[];
  /** Null unless all the selected spheres are in one cluster. */
  cluster: ClusterSummary | null;
  /** While links are selected: a rod or a string on the table that cannot have its length. */
  unmet: UnmetLink | null;
}

/** What holds until an edit, or until spheres come or go. */
interface Survey {
  world: World;
  stamp: string;
  /** The selected parts that are on the table. */
  present: Selection;
  /** Where the spheres are in the world's lists. Empty for a single one. */
  indices: number[];
  mixed: SharedField[];
}

/** The fields, of those given, in which the spheres are not all alike. */
function differing(world: World, ids: readonly number[], fields: SharedField[]): SharedField[] {
  if (ids.length === 0) return [];
  const first = world.get(ids[0]);
  const alike = new Set(fields);
  for (let at = 1; at < ids.length && alike.size > 0; at++) {
    const sphere = world.get(ids[at]);
    for (const field of alike) if (sphere[field] !== first[field]) alike.delete(field);
  }
  return fields.filter((field) => !alike.has(field));
}

/** The fields of the velocity in which the spheres at these indices are not all alike. */
function differingMotion(world: World, indices: number[]): MixedField[] {
  if (indices.length === 0) return [];
  const velocities = world.velocities();
  const velocityAt = (index: number): Vector => ({ x: velocities[2 * index], y: velocities[2 * index + 1] });
  return MOVING.filter(([, differ]) =>
    indices.some((index) => differ(velocityAt(indices[0]), velocityAt(index))),
  ).map(([field]) => field);
}

/** Null for a sphere on its own. */
function summarizeCluster(world: World, id: number): ClusterSummary | null {
  if (world.get(id).cluster === undefined) return null;
  const { ids, mass, fixed } = readTraits(world);
  const { labels } = readClusters(world);
  const own = labels[ids.indexOf(id)];
  const summary = { size: 0, mass: 0, isPinned: false };
  for (let index = 0; own >= 0 && index < labels.length; index++) {
    if (labels[index] !== own) continue;
    summary.size++;
    summary.mass += mass[index];
    summary.isPinned ||= fixed[index] === 1;
  }
  return summary.size > 1 ? summary : null;
}

/** Describes one selection, status after status. */
export class SelectionWatch {
  private survey: Survey | null = null;

  constructor(
    private readonly selection: Selection = NOTHING_SELECTED,
    private readonly serial = 0,
  ) {}

  /** Whether a sphere that is selected alone has left the table since the last summary. */
  hasLostSphere(world: World): boolean {
    const ids = this.survey?.present.spheres ?? [];
    return ids.length === 1 && !world.has(ids[0]);
  }

  /** `edits` changes with every command. */
  summarize(world: World, edits: number): SelectionSummary {
    const stamp = `${edits} ${revisions(world).traits}`;
    if (this.survey?.world !== world || this.survey.stamp !== stamp) this.survey = this.take(world, stamp);
    const { present, indices, mixed } = this.survey;
    const first = byKind(
      (kind) => modelOf(kind).read(world, present[kind].slice(0, 1))[0] ?? null,
    ) as SelectionSummary['first'];
    if (first.links) first.links.tension = foreseeTensions(world).get(first.links.id) ?? first.links.tension;
    return {
      serial: this.serial,
      gone: sizeOf(present) < sizeOf(this.selection) ? without(this.selection, present) : null,
      first,
      mixed: [
        ...mixed,
        ...differingMotion(world, indices),
        ...differing(world, present.spheres, OTHER_MOTION),
      ],
      cluster: first.spheres && !mixed.includes('cluster') ? summarizeCluster(world, first.spheres.id) : null,
      unmet: first.links && readUnmetLink(world),
    };
  }

  private take(world: World, stamp: string): Survey {
    const present = byKind((kind) => modelOf(kind).present(world, this.selection[kind]));
    const { spheres } = present;
    const indices: number[] = [];
    // Both lists rise.
    if (spheres.length > 1)
      for (const [index, id] of world.ids().entries())
        if (id === spheres[indices.length]) indices.push(index);
    return { world, stamp, present, indices, mixed: differing(world, spheres, LASTING) };
  }
}
