import type { Editor } from '../../editor/editor.ts';
import { showDot } from '../../editor/parts/sphere-dot.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { Covers } from './covers.ts';
import { type Box, boxOfElement, type Obstacle, offsetIn, overlaps, type Size } from './obstacles.ts';
import { layOutTags, type PlacedTag, threadOf } from './tag-layout.ts';
import {
  type Subject,
  sphereBoxes,
  sphereSubjects,
  TAG_PARTS,
  wallSubjects,
  zoneSubjects,
} from './tag-subjects.ts';

/** What an instrument has drawn over the table, in client pixels. */
export interface Marks {
  /** No tag covers these. */
  obstacles: Obstacle[];
  /** Nor these, if it can help it. */
  shunned?: Obstacle[];
  /** Tags that the instrument wants. */
  subjects?: Subject[];
  /** The ids of spheres that it wants named. */
  mentioned?: number[];
}

/** What an instrument that places labels of its own keeps them off. */
export interface Surroundings {
  /** The interface, and the marks of the instruments that were added before it. */
  taken(): Obstacle[];
  spheres(): Box[];
}

/** Brings an instrument's drawing up to date. Null while it draws nothing. */
type Marker = (surroundings: Surroundings) => Marks | null;

/** Of the zones in view, and of the walls. More tags than this would hide the table. */
const MOST_OF_A_KIND = 60;

function firstInView(subjects: Iterable<Subject>, view: Box): Subject[] {
  const seen: Subject[] = [];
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
  private pattern = '';
  private measured: Size | null = null;

  get size(): Size {
    // While the layer is hidden it measures 0.
    if (!this.measured?.width)
      this.measured = { width: this.node.offsetWidth, height: this.node.offsetHeight };
    return this.measured;
  }

  write({ text, color }: Subject): void {
    const parts = TAG_PARTS.filter((part) => text[part]);
    // All digits are equally wide.
    const pattern = JSON.stringify([color, parts.map((part) => [part, text[part]?.replace(/\d/g, '0')])]);
    if (pattern !== this.pattern) {
      this.pattern = pattern;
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
    thread.style.width = `${Math.hypot(to.x - from.x, to.y - from.y)}px`;
    thread.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  }
}

/** The counts and labels of zones, walls and spheres, each beside what it names and clear of the others. */
export class Labels {
  private tags = new Map<string, Tag>();
  private readonly markers: Marker[] = [];
  private readonly covers: Covers;

  constructor(
    private readonly editor: Editor,
    private readonly layer: HTMLElement,
    root: HTMLElement,
  ) {
    this.covers = new Covers(root, editor.signal, () => this.update());
  }

  /** From now on each update begins by calling this, so that tags and marks are of the same moment. */
  keepClearOf(marker: Marker): void {
    this.markers.push(marker);
  }

  update(): void {
    const { editor } = this;
    const view = boxOfElement(this.layer);
    const project = editor.view.projector();
    const marks: Marks[] = [];
    let all: Box[] | undefined;
    const surroundings: Surroundings = {
      taken: () => [...this.covers.boxes(view), ...marks.flatMap(({ obstacles }) => obstacles)],
      spheres: () => {
        all ??= sphereBoxes(editor, project).filter((box) => overlaps(box, view));
        return all;
      },
    };
    for (const marker of this.markers) marks.push(marker(surroundings) ?? { obstacles: [] });
    const mentioned = marks.flatMap((each) => each.mentioned ?? []);
    const spheres = firstInView(sphereSubjects(editor, project, mentioned), view);
    // What stands still comes first, so that what moves gives way.
    const still = [
      ...firstInView(zoneSubjects(editor, project), view),
      ...firstInView(wallSubjects(editor, project), view),
    ];
    const loose = [
      ...firstInView(
        marks.flatMap((each) => each.subjects ?? []),
        view,
      ),
      ...spheres,
    ];
    const subjects = [...still, ...loose];
    const tags = this.tagsFor(subjects);
    if (tags.length === 0) return;
    const shuns =
      loose.length > 0 ? [...surroundings.spheres(), ...marks.flatMap((each) => each.shunned ?? [])] : [];
    const requests = subjects.map((subject, at) => ({
      ...subject,
      size: tags[at].size,
      previous: tags[at].choice,
      ...(at >= still.length && { shuns, isMoving: !editor.state.current.paused }),
    }));
    const obstacles = [...surroundings.taken(), ...spheres.map(({ subject }) => subject)];
    for (const [at, place] of layOutTags(requests, obstacles, view).entries())
      tags[at].moveTo(place, spheres.includes(subjects[at]) ? subjects[at].subject : null, view);
  }

  /** Shows these and no others. */
  private tagsFor(subjects: readonly Subject[]): Tag[] {
    const tags = new Map(subjects.map(({ key }) => [key, this.tags.get(key) ?? new Tag()]));
    for (const [key, { node, thread }] of this.tags)
      if (!tags.has(key)) for (const part of [node, thread]) part.remove();
    this.tags = tags;
    return subjects.map((subject) => {
      const tag = tags.get(subject.key) as Tag;
      if (!tag.node.parentNode) {
        // Threads run under all tags.
        this.layer.prepend(tag.thread);
        this.layer.append(tag.node);
      }
      tag.write(subject);
      return tag;
    });
  }
}
