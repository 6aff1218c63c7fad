import type { Frame } from '../../runtime/protocol/frame.ts';
import { isPivot, LINK_KINDS, type Link } from '../../scene/links.ts';
import { DataTable, RECORD_SIZE } from '../gpu/data-table.ts';
import { areAlike, indexIn } from '../gpu/lists.ts';
import type { Highlights } from '../kind/kind-view.ts';
import type { SphereData } from '../spheres/sphere-data.ts';
import { hexOf } from '../theme/palette.ts';

/** What one quad draws. A link's body has the role of its kind. A rod ends in joints, and the others in knots. */
export const ROLES = [...LINK_KINDS, 'post', 'joint', 'knot'] as const;
export type Role = (typeof ROLES)[number];
/** A link's mark is its place here plus one, or 0. Later ones win. */
export const MARKS = ['hovered', 'selected', 'held'] as const;
export const [PIVOT_FLAG, MOTOR_FLAG, STRING_FLAG] = [1, 2, 4];

/** Strings share this many quads, each within the limits. */
const STRING_QUADS = { all: 30_000, least: 2, most: 48 };
/** More links than this have no joints. */
const MOST_JOINTED = 20_000;
const MARK_FIELD = 3;

/** The links where shaders can read them. They are written when edited, and never as they move. */
export class LinkData {
  /** In order of id. */
  list: Frame['links'] = [];
  /** For each link: its spheres' indices (−1 for none) and its fixed end; its length, colour, flags and mark. */
  readonly records: DataTable;
  /** For each quad: its link's index, its role, and which part of how many it is. They are in order of role. */
  readonly pieces: DataTable;
  /** How many quads there are of each role. */
  counts = noPieces();
  hasMotors = false;
  private ids = new Int32Array(0);
  private sphereIds: Int32Array = new Int32Array(0);
  /** How many spheres there are up to the last that has a link. */
  private linkedSpheres = 0;
  private marks?: Highlights;

  constructor(
    private readonly spheres: SphereData,
    createTable: () => DataTable = () => new DataTable(),
  ) {
    this.records = createTable();
    this.pieces = createTable();
  }

  /** Call it once the spheres have taken the frame. Says whether the list is new. */
  accept({ links }: Pick<Frame, 'links'>): boolean {
    const isNew = links !== this.list && links.length + this.list.length > 0;
    const [before, now] = [this.sphereIds, this.spheres.ids];
    this.list = links;
    this.sphereIds = now;
    // A stream of other spheres leaves the linked ones at their indices.
    const linked = (ids: Int32Array): Int32Array => ids.subarray(0, this.linkedSpheres);
    if (isNew || (now !== before && !areAlike(linked(now), linked(before)))) this.writeRecords();
    if (isNew) this.writePieces();
    return isNew;
  }

  /** The index of the sphere at one of a link's ends; −1 at a fixed end. */
  sphereAt(link: number, end: 0 | 1): number {
    return this.records.numbers[2 * link * RECORD_SIZE + end];
  }

  mark(highlights: Highlights): void {
    if (highlights === this.marks) return;
    const write = (marks: Highlights, isOn: boolean): void => {
      for (const [at, name] of MARKS.entries()) {
        for (const id of [marks[name] ?? []].flat()) {
          const index = indexIn(this.ids, id);
          if (index >= 0) this.records.setField(2 * index + 1, MARK_FIELD, isOn ? at + 1 : 0);
        }
      }
    };
    if (this.marks) write(this.marks, false);
    write(highlights, true);
    this.marks = highlights;
  }

  private writeRecords(): void {
    const { list, records, spheres } = this;
    this.ids = Int32Array.from(list, ({ id }) => id);
    this.marks = undefined;
    this.linkedSpheres = 0;
    records.reserve(2 * list.length);
    list.forEach((link, index) => {
      const [a, b] = [spheres.indexOf(link.a), link.b === undefined ? -1 : spheres.indexOf(link.b)];
      const flags =
        (isPivot(link) ? PIVOT_FLAG : 0) +
        (link.kind === 'string' ? STRING_FLAG : 0) +
        (link.motor === undefined ? 0 : MOTOR_FLAG);
      records.set(2 * index, a, b, link.x ?? 0, link.y ?? 0);
      records.set(2 * index + 1, link.length, link.color ? hexOf(link.color) : -1, flags, 0);
      this.linkedSpheres = Math.max(this.linkedSpheres, a + 1, b + 1);
    });
  }

  private writePieces(): void {
    const { list, pieces } = this;
    const strings = list.reduce((sum, { kind }) => sum + Number(kind === 'string'), 0);
    const { all, least, most } = STRING_QUADS;
    const perString = Math.max(Math.min(Math.floor(all / strings), most), least);
    const partsOf = (link: Link, role: Role): number => {
      if (role === 'post') return Number(link.b === undefined);
      if (isPivot(link)) return 0;
      if (role === (link.kind === 'rod' ? 'joint' : 'knot') && list.length <= MOST_JOINTED)
        return link.b === undefined ? 1 : 2;
      return role !== link.kind ? 0 : role === 'string' ? perString : 1;
    };
    this.hasMotors = list.some(({ motor }) => motor !== undefined);
    this.counts = noPieces();
    for (const role of ROLES) for (const link of list) this.counts[role] += partsOf(link, role);
    pieces.reserve(Object.values(this.counts).reduce((sum, count) => sum + count));
    let quad = 0;
    ROLES.forEach((role, number) => {
      for (let index = 0; this.counts[role] > 0 && index < list.length; index++) {
        const parts = partsOf(list[index], role);
        for (let part = 0; part < parts; part++) pieces.set(quad++, index, number, part, parts);
      }
    });
  }
}

function noPieces(): Record<Role, number> {
  return { rod: 0, string: 0, spring: 0, post: 0, joint: 0, knot: 0 };
}
