import type { Editor } from '../../editor/editor.ts';
import type { MarkBoard, MarkContext } from '../../editor/marks/mark-board.ts';
import { MOST_TAGGED, TAG_PARTS, type TagSubject } from '../../editor/marks/mark-board.ts';
import { type Box, boxOfDisc, offsetIn, overlaps, type Size } from '../../editor/marks/obstacles.ts';
import { boxAround, layOutTags, type PlacedTag, threadOf } from '../../editor/marks/tag-layout.ts';
import { drawnSpan } from '../../editor/parts/links.ts';
import { sphereColor } from '../../editor/parts/spheres.ts';
import { selectedId } from '../../editor/state/selection.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { isBareCanvas } from '../../editor/state/state.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { sphereNameIn } from '../../editor/text/names.ts';
import { element, setText, showDot } from '../../editor/widgets/dom.ts';
import { fromPolar } from '../../formats/polar.ts';
import type { ListedKind } from '../../scene/kinds.ts';
import { CORNERS, reachOf, zoneNames } from '../../scene/parts.ts';
import type { Table } from '../../scene/settings.ts';
import type { Vector, ZoneState } from '../../scene/types.ts';
import { clamp, distance, lerp, minus, normalized, perpendicular, times } from '../../scene/vector.ts';
import { changeDetector } from '../../view/gpu/lists.ts';
import type { DrawnSphere } from '../../view/spheres/sphere-data.ts';
import type { Disc, Projector } from '../../view/table-view.ts';
import { onTable } from '../../view/walls/bars.ts';
import type { DrawnWall } from '../../view/walls/wall-data.ts';

/** A sphere as drawn, with its outline on the screen. */
export type SeenSphere = DrawnSphere & { disc: Disc };

/** The spheres that get a handle, and a label with their mass and speed. */
export function measuredIndices({ view, state }: Editor): number[] {
  const { spheres } = view;
  const free: number[] = [];
  for (let index = 0; index < spheres.count && free.length <= MOST_TAGGED; index++) {
    if (!spheres.fixed[index]) free.push(index);
  }
  if (free.length <= MOST_TAGGED) return free;
  const selected = spheres.indexOf(selectedId(state.current, 'spheres') ?? -1);
  return selected < 0 || spheres.fixed[selected] ? [] : [selected];
}

/** The spheres at these indices, but for those behind the camera. */
export function seenSpheres({ view }: Editor, indices: number[], project = view.projector()): SeenSphere[] {
  return indices.flatMap((index) => {
    const sphere = view.spheres.at(index);
    const disc = sphere && view.screenDisc(sphere, sphere.radius, project);
    return disc ? { ...sphere, disc } : [];
  });
}

/** Among more spheres than this, all tags but the selected one's show only the name. */
const MOST_IN_FULL = 8;
const BELOW: Vector = { x: 0, y: 1 };
const COMPASS = Array.from({ length: 8 }, (_, at) => fromPolar({ size: 1, angle: 45 * at }));
/** Among more counters than this, only one that is this many CSS pixels wide has room for its number. */
const NUMBERED = { most: 4, width: 100 };

function isSeen(points: (Vector | null)[]): points is Vector[] {
  return points.every((point) => point !== null);
}

function zoneSubject(zone: ZoneState, { width, height }: Table, project: Projector): TagSubject | null {
  const reach = reachOf(zone);
  const outline = (zone.radius === undefined ? CORNERS : COMPASS).map(({ x, y }) =>
    project({
      x: clamp(zone.x + x * reach.x, -width / 2, width / 2),
      y: clamp(zone.y + y * reach.y, -height / 2, height / 2),
    }),
  );
  if (!isSeen(outline)) return null;
  const subject = boxAround(outline);
  if (zone.radius === undefined) {
    // In perspective a rectangle leans, and its tag belongs under the middle of its nearest edge.
    const [first, second] = outline.toSorted((one, other) => other.y - one.y);
    subject.x = (first.x + second.x) / 2;
  }
  return { key: `zone ${zone.id}`, text: { label: zone.label }, subject, toward: BELOW, outline };
}

/** The ids of the sources that have no room for all of their spheres. */
export function crampedSources({ status }: EditorState): number[] {
  return status?.shortfalls.flatMap(({ id, cause }) => (cause === 'room' ? id : [])) ?? [];
}

/** The zones that have a count to show, a label, or no room for their spheres. */
function* zoneSubjects({ view, state }: Editor, project: Projector): Generator<TagSubject> {
  const { list: zones, counts } = view.zones;
  const names = zoneNames(zones);
  const counters = zones.filter(({ kind }) => kind === 'counter').length;
  const cramped = new Set(crampedSources(state.current));
  for (const [at, zone] of zones.entries()) {
    // A game with a look of its own shows its score elsewhere, and a judged one only marks places by counters.
    const hasCount =
      zone.kind === 'counter' ? !state.current.turn?.isJudged : zone.kind === 'pocket' && !view.painter.look;
    const want = cramped.has(zone.id) ? 'No room' : undefined;
    const count = hasCount ? counts[at].toLocaleString('en-US') : want;
    if (!count && !zone.label) continue;
    const subject = zoneSubject(zone, view.table, project);
    if (!subject) continue;
    subject.text.count = count;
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
  const outward = perpendicular(normalized(minus(middle, onward)));
  const toward = times(outward, bar.curvature === 0 && outward.x + outward.y < 0 ? -1 : 1);
  return { key: `wall ${wall.id}`, text: { label: wall.label }, subject: boxAround(points), toward };
}

function* wallSubjects({ view }: Editor, project: Projector): Generator<TagSubject> {
  for (const drawn of view.walls.all) {
    const subject = drawn.wall.label ? wallSubject(drawn, project) : null;
    if (subject) yield subject;
  }
}

/** A link's tag stands beside its middle, to the right or below. */
function* linkSubjects({ view, state }: Editor, project: Projector): Generator<TagSubject> {
  for (const link of state.current.links) {
    const drawn = link.label ? drawnSpan(view, link) : null;
    const ends = drawn ? [drawn.from, drawn.to].map((end) => project(end, drawn.radius)) : [null];
    if (!isSeen(ends)) continue;
    const aside = distance(ends[0], ends[1]) > 1 ? perpendicular(normalized(minus(ends[0], ends[1]))) : BELOW;
    const toward = times(aside, aside.x + aside.y < 0 ? -1 : 1);
    const subject = boxAround([lerp(ends[0], ends[1], 0.5)]);
    yield { key: `link ${link.id}`, text: { label: link.label }, subject, toward };
  }
}

/** What has a tag among the parts of each kind but spheres. An earlier kind gets the better places. */
const PART_SUBJECTS: Record<ListedKind, typeof zoneSubjects> = {
  zones: zoneSubjects,
  walls: wallSubjects,
  links: linkSubjects,
};

/**
 * The spheres with labels of their own, those that the Labels instrument describes, and those with the ids in
 * `mentioned`. The mentioned ones come first, and then the selected one.
 */
function sphereSubjects(editor: Editor, project: Projector, mentioned: number[]): TagSubject[] {
  const { instruments } = editor.state.current;
  const selected = selectedId(editor.state.current, 'spheres');
  const { spheres } = editor.view;
  const measured = instruments.labels ? measuredIndices(editor) : [];
  const indices = new Set([...measured, ...mentioned.map((id) => spheres.indexOf(id))]);
  indices.delete(-1);
  const rank = ({ id }: SeenSphere): number => (mentioned.includes(id) ? 2 : Number(id === selected));
  // A sphere that the look marks wears its label.
  const needsTag = (id: number): boolean =>
    spheres.labels.has(id) && spheres.markingOf(spheres.labels.get(id)) === null;
  if (needsTag(selected ?? -1)) indices.add(spheres.indexOf(selected ?? -1));
  for (const id of spheres.labels.keys()) {
    if (indices.size >= MOST_TAGGED) break;
    if (needsTag(id)) indices.add(spheres.indexOf(id));
  }
  return seenSpheres(editor, [...indices], project)
    .sort((first, second) => rank(second) - rank(first))
    .map(({ id, index, mass, vx, vy, disc }) => {
      const exact = Math.hypot(vx, vy);
      // A fourth digit would only flicker, unless it is one of the whole part.
      const speed = exact < 1000 ? Number(exact.toPrecision(3)) : exact;
      const inFull = measured.includes(index) && (measured.length <= MOST_IN_FULL || id === selected);
      const text = {
        id: sphereNameIn(spheres.labels, id),
        ...(inFull && { mass: ` ${formatNumber(mass)} kg`, speed: `${formatNumber(speed)} m/s` }),
      };
      const color = sphereColor(editor, id);
      return { key: `sphere ${id}`, text, color, subject: boxOfDisc(disc), toward: BELOW };
    });
}

/** More tags than this for the parts of one kind would hide the table. */
const MOST_OF_A_KIND = 60;

function firstInView(subjects: Iterable<TagSubject>, view: Box): TagSubject[] {
  const seen: TagSubject[] = [];
  for (const subject of subjects) {
    if (overlaps(subject.subject, view) && seen.push(subject) === MOST_OF_A_KIND) break;
  }
  return seen;
}

/** Some text on a backing, which is measured only when its size may have changed. */
class Tag {
  readonly node = element('div', 'tag');
  readonly thread = element('div', 'tag-thread');
  choice = 0;
  private readonly patternChanged = changeDetector();
  private measured: Size | null = null;

  constructor(layer: HTMLElement) {
    // Threads run under all tags.
    layer.prepend(this.thread);
    layer.append(this.node);
  }

  remove(): void {
    this.node.remove();
    this.thread.remove();
  }

  get size(): Size {
    // A tag measures 0 while the layer is hidden.
    if (!this.measured?.width)
      this.measured = { width: this.node.offsetWidth, height: this.node.offsetHeight };
    return this.measured;
  }

  write({ text, color }: TagSubject): void {
    const parts = TAG_PARTS.filter((part) => text[part]);
    // All digits are equally wide.
    const pattern = parts.map((part) => [part, text[part]?.replace(/\d/g, '0')]);
    if (this.patternChanged(color, JSON.stringify(pattern))) {
      this.measured = null;
      this.node.replaceChildren(...parts.map((part) => element('span', `tag-${part}`)));
      showDot(this.node, color);
    }
    for (const [at, part] of parts.entries()) setText(this.node.children[at], text[part] ?? '');
  }

  /** `place` and the thread's subject are in client pixels, and `view` is the layer. */
  moveTo(place: PlacedTag | null, tiedTo: Box | null, view: Box): void {
    const { node, thread } = this;
    const ends = place && tiedTo && threadOf(place, tiedTo);
    node.style.visibility = place ? '' : 'hidden';
    thread.hidden = !ends;
    if (!place) return;
    this.choice = place.choice;
    node.style.translate = offsetIn(view, { x: place.x - place.width / 2, y: place.y - place.height / 2 });
    if (!ends) return;
    const [from, to] = ends;
    thread.style.translate = offsetIn(view, from);
    thread.style.width = `${distance(from, to)}px`;
    thread.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  }
}

/** Shows the counts and labels of parts, each beside what it names and clear of the others. */
export function showTags(editor: Editor, layer: HTMLElement, board: MarkBoard): void {
  const shown = new Map<string, Tag>();
  const tagFor = (subject: TagSubject): Tag => {
    const tag = shown.get(subject.key) ?? new Tag(layer);
    shown.set(subject.key, tag);
    tag.write(subject);
    return tag;
  };
  const update = (context: MarkContext): null => {
    const { stage: view, project, marks } = context;
    const mentioned = marks.flatMap((each) => each.mentioned ?? []);
    const { current } = editor.state;
    // On a bare canvas, a label is a name for the page's script.
    const inView = (subjects: Iterable<TagSubject>): TagSubject[] =>
      isBareCanvas(current) && !current.instruments.labels ? [] : firstInView(subjects, view);
    const spheres = inView(sphereSubjects(editor, project, mentioned));
    // What stands still comes first, so that what moves gives way.
    const still = Object.values(PART_SUBJECTS).flatMap((list) => inView(list(editor, project)));
    const asked = marks.flatMap((each) => each.subjects ?? []);
    const loose = [...firstInView(asked, view), ...spheres];
    const subjects = [...still, ...loose];
    const keys = new Set(subjects.map(({ key }) => key));
    for (const [key, tag] of shown) if (!keys.has(key) && shown.delete(key)) tag.remove();
    const tags = subjects.map(tagFor);
    if (tags.length === 0) return null;
    const shuns =
      loose.length > 0 ? [...context.spheres(), ...marks.flatMap((each) => each.shunned ?? [])] : [];
    const requests = subjects.map((subject, at) => ({
      ...subject,
      size: tags[at].size,
      previous: tags[at].choice,
      ...(at >= still.length && { shuns, isMoving: !current.paused }),
    }));
    const obstacles = [...context.taken(), ...spheres.map(({ subject }) => subject)];
    for (const [at, place] of layOutTags(requests, obstacles, view).entries())
      tags[at].moveTo(place, spheres.includes(subjects[at]) ? subjects[at].subject : null, view);
    return null;
  };
  board.add(update, { last: true });
}
