import type { Editor } from '../../editor/editor.ts';
import type { TagSubject } from '../../editor/marks/mark-board.ts';
import { MOST_TAGGED } from '../../editor/marks/mark-board.ts';
import { boxOfDisc } from '../../editor/marks/obstacles.ts';
import { boxAround, CORNERS } from '../../editor/marks/tag-layout.ts';
import { sphereColor } from '../../editor/parts/spheres.ts';
import { selectedId } from '../../editor/state/selection.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { sphereNameIn } from '../../editor/text/names.ts';
import type { ListedKind } from '../../scene/kinds.ts';
import { reachOf, zoneNames } from '../../scene/parts.ts';
import type { Vector, ZoneState } from '../../scene/types.ts';
import type { Projector } from '../../view/table-view.ts';
import { onTable } from '../../view/walls/bars.ts';
import type { DrawnWall } from '../../view/walls/wall-data.ts';
import { type DrawnSphere, drawnSpheres, measuredIndices } from './drawn-spheres.ts';

/** Among more spheres than this, all tags but the selected one's show only the name. */
const MOST_IN_FULL = 8;
const BELOW: Vector = { x: 0, y: 1 };
const COMPASS = Array.from({ length: 8 }, (_, at) => ({
  x: Math.cos((at * Math.PI) / 4),
  y: Math.sin((at * Math.PI) / 4),
}));
/** Among more counters than this, only one that is this many CSS pixels wide has room for its number. */
const NUMBERED = { most: 4, width: 100 };

function isSeen(points: (Vector | null)[]): points is Vector[] {
  return points.every((point) => point !== null);
}

function zoneSubject(
  zone: ZoneState,
  count: string | undefined,
  project: Projector,
  half: Vector,
): TagSubject | null {
  const reach = reachOf(zone);
  const outline = (zone.radius === undefined ? CORNERS : COMPASS).map(({ x, y }) =>
    project({
      x: Math.min(Math.max(zone.x + x * reach.x, -half.x), half.x),
      y: Math.min(Math.max(zone.y + y * reach.y, -half.y), half.y),
    }),
  );
  if (!isSeen(outline)) return null;
  const subject = boxAround(outline);
  if (zone.radius === undefined) {
    // In perspective a rectangle leans, and its tag belongs under the middle of its nearest edge.
    const [first, second] = outline.toSorted((one, other) => other.y - one.y);
    subject.x = (first.x + second.x) / 2;
  }
  const text = { label: zone.label, count };
  return { key: `zone ${zone.id}`, text, subject, toward: BELOW, outline };
}

/** The ids of the sources that have no room for all of their spheres. */
export function crampedSources({ status }: EditorState): number[] {
  return status?.shortfalls.flatMap(({ id, cause }) => (cause === 'room' ? id : [])) ?? [];
}

/** The zones that have a count to show, a label, or no room for their spheres. */
function* zoneSubjects({ view, state }: Editor, project: Projector): Generator<TagSubject> {
  const { list: zones, counts } = view.zones;
  const { width, height } = view.table;
  const names = zoneNames(zones);
  const counters = zones.filter(({ kind }) => kind === 'counter').length;
  const cramped = new Set(crampedSources(state.current));
  for (const [at, zone] of zones.entries()) {
    // A game with a look of its own shows its score elsewhere.
    const hasCount = zone.kind === 'counter' || (zone.kind === 'pocket' && !view.look);
    const want = cramped.has(zone.id) ? 'No room' : undefined;
    const count = hasCount ? counts[at].toLocaleString('en-US') : want;
    if (!count && !zone.label) continue;
    const subject = zoneSubject(zone, count, project, { x: width / 2, y: height / 2 });
    if (!subject) continue;
    const hasRoom = counters <= NUMBERED.most || subject.subject.width >= NUMBERED.width;
    if (zone.kind === 'counter' && counters > 1 && hasRoom) subject.text.label ||= `${names[at]}:`;
    yield subject;
  }
}

/** A wall's tag stands square to the wall's middle: outside an arc, or else to the right or below. */
function wallSubject({ wall, bars }: DrawnWall, project: Projector): TagSubject | null {
  const [bar] = bars;
  const top = Math.max(...bars.map((each) => each.top));
  const points = [
    project(onTable(bar, 0, bar.halfThickness)),
    project(onTable(bar, 0, -bar.halfThickness)),
    project(bar.origin, top),
    project(bar.origin),
    project(onTable(bar, 0.01 * bar.halfChord, 0)),
  ];
  if (!isSeen(points)) return null;
  const [, , , middle, onward] = points;
  const length = Math.hypot(onward.x - middle.x, onward.y - middle.y) || 1;
  const outward = { x: (onward.y - middle.y) / length, y: (middle.x - onward.x) / length };
  const side = bar.curvature === 0 && outward.x + outward.y < 0 ? -1 : 1;
  const toward = { x: side * outward.x, y: side * outward.y };
  return {
    key: `wall ${wall.id}`,
    text: { label: wall.label },
    subject: boxAround(points),
    toward,
  };
}

function* wallSubjects({ view }: Editor, project: Projector): Generator<TagSubject> {
  for (const walls of [view.walls.sliding, view.walls.still]) {
    for (const drawn of walls) {
      const subject = drawn.wall.label ? wallSubject(drawn, project) : null;
      if (subject) yield subject;
    }
  }
}

/** What has a tag among the parts of each kind but spheres. An earlier kind gets the better places. */
export const PART_SUBJECTS: Record<ListedKind, (editor: Editor, project: Projector) => Iterable<TagSubject>> =
  {
    zones: zoneSubjects,
    walls: wallSubjects,
  };

/**
 * The spheres with labels of their own, those that the Labels instrument describes, and those with the ids in
 * `mentioned`. The mentioned ones come first, and then the selected one.
 */
export function sphereSubjects(
  editor: Editor,
  project: Projector,
  mentioned: readonly number[],
): TagSubject[] {
  const { instruments } = editor.state.current;
  const selected = selectedId(editor.state.current, 'spheres');
  const { spheres } = editor.view;
  const measured = instruments.labels ? measuredIndices(editor) : [];
  const indices = new Set([
    ...measured,
    ...mentioned.map((id) => spheres.indexOf(id)).filter((index) => index >= 0),
  ]);
  const rank = ({ id }: DrawnSphere): number => (mentioned.includes(id) ? 2 : Number(id === selected));
  // A sphere that the look marks wears its label.
  const needsTag = (id: number): boolean =>
    spheres.labels.has(id) && spheres.markingOf(spheres.labels.get(id)) === null;
  if (needsTag(selected ?? -1)) indices.add(spheres.indexOf(selected ?? -1));
  for (const id of spheres.labels.keys()) {
    if (indices.size >= MOST_TAGGED) break;
    if (needsTag(id)) indices.add(spheres.indexOf(id));
  }
  return drawnSpheres(editor, [...indices], project)
    .sort((first, second) => rank(second) - rank(first))
    .map((sphere) => {
      const { id, mass, velocity } = sphere;
      const exact = Math.hypot(velocity.x, velocity.y);
      // A fourth digit would only flicker, unless it is one of the whole part.
      const speed = exact < 1000 ? Number(exact.toPrecision(3)) : exact;
      const inFull =
        measured.includes(spheres.indexOf(id)) && (measured.length <= MOST_IN_FULL || id === selected);
      const text = {
        id: sphereNameIn(spheres.labels, id),
        ...(inFull && { mass: ` ${formatNumber(mass)} kg`, speed: `${formatNumber(speed)} m/s` }),
      };
      return {
        key: `sphere ${id}`,
        text,
        color: sphereColor(editor, id),
        subject: boxOfDisc(sphere.disc),
        toward: BELOW,
      };
    });
}
