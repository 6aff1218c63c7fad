import type { Editor } from '../../editor/editor.ts';
import {
  type MarkBoard,
  type MarkContext,
  TAG_PARTS,
  type TagSubject,
} from '../../editor/marks/mark-board.ts';
import { type Box, offsetIn, overlaps, type Size } from '../../editor/marks/obstacles.ts';
import { layOutTags, type PlacedTag, threadOf } from '../../editor/marks/tag-layout.ts';
import { element, setText, showDot } from '../../editor/widgets/dom.ts';
import { distance } from '../../scene/vector.ts';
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
    thread.style.width = `${distance(from, to)}px`;
    thread.style.rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  }
}

/** Shows the counts and labels of zones, walls and spheres, each beside what it names and clear of the others. */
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
    const spheres = firstInView(sphereSubjects(editor, project, mentioned), view);
    // What stands still comes first, so that what moves gives way.
    const still = Object.values(PART_SUBJECTS).flatMap((list) => firstInView(list(editor, project), view));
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
      ...(at >= still.length && { shuns, isMoving: !editor.state.current.paused }),
    }));
    const obstacles = [...context.taken(), ...spheres.map(({ subject }) => subject)];
    for (const [at, place] of layOutTags(requests, obstacles, view).entries())
      tags[at].moveTo(place, spheres.includes(subjects[at]) ? subjects[at].subject : null, view);
    return null;
  };
  board.add(update, { last: true });
}
