import type { Editor } from '../../editor/editor.ts';
import type { MarkContext, TagSubject } from '../../editor/marks/mark-board.ts';
import { TAG_PARTS } from '../../editor/marks/mark-board.ts';
import { type Box, offsetIn, overlaps, type Size } from '../../editor/marks/obstacles.ts';
import { layOutTags, type PlacedTag, threadOf } from '../../editor/marks/tag-layout.ts';
import { element, setText, showDot } from '../../editor/widgets/dom.ts';
import { PART_SUBJECTS, sphereSubjects } from './tag-subjects.ts';

/** More tags than this for zones, or for walls, would hide the table. */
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
  private pattern = '';
  private measured: Size | null = null;

  get size(): Size {
    // A tag measures 0 while the layer is hidden.
    if (!this.measured?.width)
      this.measured = { width: this.node.offsetWidth, height: this.node.offsetHeight };
    return this.measured;
  }

  write({ text, color }: TagSubject): void {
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
export class Tags {
  private tags = new Map<string, Tag>();

  constructor(
    private readonly editor: Editor,
    private readonly layer: HTMLElement,
  ) {}

  update(context: MarkContext): null {
    const { editor } = this;
    const { stage: view, project, marks } = context;
    const mentioned = marks.flatMap((each) => each.mentioned ?? []);
    const spheres = firstInView(sphereSubjects(editor, project, mentioned), view);
    // What stands still comes first, so that what moves gives way.
    const still = Object.values(PART_SUBJECTS).flatMap((list) => firstInView(list(editor, project), view));
    const asked = marks.flatMap((each) => each.subjects ?? []);
    const loose = [...firstInView(asked, view), ...spheres];
    const subjects = [...still, ...loose];
    const tags = this.tagsFor(subjects);
    if (tags.length === 0) return null;
    const shuns =
      loose.length > 0 ? [...context.spheres(), ...marks.flatMap((each) => each.shunned ?? [])] : [];
    const requests = subjects.map((subject, at) => ({
      ...subject,
      size: tags[at].size,
      previous: tags[at].choice,
      ...(at >= still.length && { shuns, isMoving: !editor.state.current.paused }),
    }));
    const obstacles = [...context.taken(), ...spheres.map(({ subject }) => subject)];
    for (const [at, place] of layOutTags(requests, obstacles, view).entries())
      tags[at].moveTo(place, spheres.includes(subjects[at]) ? subjects[at].subject : null, view);
    return null;
  }

  /** Shows tags for these subjects and no others. */
  private tagsFor(subjects: readonly TagSubject[]): Tag[] {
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
