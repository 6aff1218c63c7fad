import { addPart } from '../../document/commands/part-commands.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { shows } from '../../scene/access.ts';
import { LIMITS } from '../../scene/limits.ts';
import { DEFAULT_LINK, isPivot, LINK_FIELDS, LINK_KINDS, type LinkKind } from '../../scene/links.ts';
import { fixedEndOf } from '../../scene/parts.ts';
import type { Link, LinkState } from '../../scene/types.ts';
import { distance, minus } from '../../scene/vector.ts';
import type { Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { Controls } from '../fields/controls.ts';
import { onePart, PartFields } from '../fields/part-fields.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { drawnSpan, drawSpan, linkNoun, placeFixedEnd } from '../parts/links.ts';
import { SMALLEST_DRAWN } from '../parts/part-kind.ts';
import { drawnCentre } from '../parts/spheres.ts';
import { tell } from '../state/core.ts';
import { select, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { capitalize, formatNumber, formatPolar, roundUp } from '../text/format.ts';
import type { Stroke, Tool, ToolInfo, Variants } from '../toolbox/tool.ts';

type Traits = Pick<Link, 'kind' | 'stiffness' | 'damping'>;
/** A link that gives no length takes the distance that its ends have when the worker makes it. */
type Draft = Pick<Link, 'kind' | 'a'> & Partial<Link>;

const NO_SPHERE = 'A link needs a sphere at one end: drag from a sphere, or to one.';
const ONLY_PEGS = 'A peg stays where it is already. Link it to a sphere that can move.';
const PLANK = 'For a rigid plank, Select a row of spheres, press Stick together, then pin one with Link.';
const ON_WALL = `Links hold only spheres, and a wall cannot turn. ${PLANK}`;
const FOLDS = `Rods turn freely at a sphere, so these can fold. ${PLANK}`;

/** In N/m for each kg. Under Tilt, such a spring sags by about a metre, and has a period of 2 s. */
const STIFFNESS_PER_MASS = 10;

/** Whether a new link makes a pinned sphere with two rods to others, which looks like a seesaw and is none. */
function makesFalseSeesaw(links: readonly LinkState[], added: Draft): boolean {
  const isArm = (link: Draft): boolean => link.kind === 'rod' && link.b !== undefined;
  return [added.a, added.b].some((id) => {
    const held = [...links, added].filter(({ a, b }) => id !== undefined && (a === id || b === id));
    return (isPivot(added) || isArm(added)) && held.some(isPivot) && held.filter(isArm).length === 2;
  });
}

/** Whether two links of one kind join the same things. Fixed ends within `reach` metres of each other are the same. */
function isRepeat(link: LinkState, draft: Draft, reach: number): boolean {
  if (draft.length === 0) return link.a === draft.a && isPivot(link);
  if (link.kind !== draft.kind) return false;
  const [end, wanted] = [fixedEndOf(link), fixedEndOf(draft)];
  if (end && wanted) return link.a === draft.a && distance(end, wanted) <= reach;
  return (link.a === draft.a && link.b === draft.b) || (link.a === draft.b && link.b === draft.a);
}

/** Joins a sphere to another or to the cloth by a drag, and pins one by a click. The last link is selected. */
export class LinkTool implements Tool {
  readonly variants: Variants = {
    names: LINK_KINDS.map(capitalize),
    read: () => capitalize(this.chosen.kind),
    choose: (name) => (this.chosen.kind = name.toLowerCase() as LinkKind),
  };
  private readonly chosen: Partial<Traits> & Pick<Traits, 'kind'> = { kind: 'rod' };

  constructor(
    private readonly editor: Editor,
    redraw: () => void,
  ) {
    // What is set on a spring while the tool is in hand also holds for the next.
    let before: LinkState | undefined;
    editor.state.watch(['status'], (state) => {
      const link = state.tool === 'link' ? selectedPart(state, 'links') : undefined;
      for (const name of ['stiffness', 'damping'] as const)
        if (link && link.id === before?.id && link[name] !== before[name]) this.chosen[name] = link[name];
      const isAnother = link?.id !== before?.id;
      before = link;
      // The hint is about the selected link, which the worker describes a moment after it is selected.
      if (isAnother) redraw();
    });
  }

  /** Links run between the spheres' centres. */
  get height(): number {
    return this.editor.state.current.status?.census.typical.radius ?? 0;
  }

  hover(point: ToolPoint | null): void {
    this.editor.view.highlight('spheres', { hovered: point && this.sphereAt(point) });
  }

  begin(start: ToolPoint): Stroke {
    // The sphere that was pressed may have moved on by the release.
    const pressed = this.sphereAt(start);
    let hasLeft = false;
    const draftFor = (point: ToolPoint): Draft | null => {
      const reached = point.isDrag ? this.sphereAt(point) : pressed;
      hasLeft ||= reached !== pressed;
      if (pressed === null) return reached === null ? null : this.toCloth(reached, start);
      if (reached === null) return this.toCloth(pressed, point);
      if (reached !== pressed) return { ...this.traits, a: pressed, b: reached };
      // A finger that only slips on the sphere still pins it, while a drag that comes back is called off.
      return hasLeft ? null : this.pin(pressed);
    };
    const measure = (point: ToolPoint): string | undefined => this.measure(draftFor(point));
    return {
      height: this.height,
      move: (point) => this.hover(point),
      commit: (point) => {
        const draft = draftFor(point);
        if (draft) return this.add(draft, point);
        if (pressed !== null && point.isDrag) return undefined;
        const clicked = point.isDrag ? null : point.pick('links');
        if (clicked === null && (start.pick('walls') || point.pick('walls')))
          return tell(this.editor.state, ON_WALL);
        return point.isDrag
          ? tell(this.editor.state, NO_SPHERE)
          : select(this.editor.state, 'links', clicked);
      },
      draw: (sketch, point) => {
        const draft = draftFor(point);
        if (draft) this.drawDraft(sketch, draft, point);
        else if (pressed === null) sketch.line([placeFixedEnd(this.editor, start), point], this.height);
      },
      hint: () =>
        pressed === null ? 'Let go on a sphere' : 'Let go on another sphere, or on the cloth for a fixed end',
      describe: measure,
    };
  }

  draw(sketch: Sketch, point: ToolPoint | null): void {
    if (point && point.input !== 'keys' && this.sphereAt(point) === null)
      sketch.cross(placeFixedEnd(this.editor, point), this.height);
  }

  describe(point: ToolPoint): string | undefined {
    const id = this.sphereAt(point);
    return id === null ? undefined : `Over sphere ${id}.`;
  }

  hint(state: EditorState): string | undefined {
    const { x, y } = state.status?.settings.gravity ?? {};
    const link = selectedPart(state, 'links');
    if (link?.b !== undefined) return 'Nothing collides with a link: spheres pass through it';
    const hangs = link && link.kind !== 'spring' && !isPivot(link);
    return hangs && x === 0 && y === 0 ? 'To make it swing, press Tilt, in the bar or under ⋯' : undefined;
  }

  /** A selected link has the same fields in its own folder. */
  hidesOptions({ selection, access }: EditorState): boolean {
    return selection.links.length > 0 && shows(access, 'walls');
  }

  addOptions(folder: Controls): void {
    const next = onePart<Traits, Partial<Traits>>(
      this.editor.state,
      (status) => this.model(status),
      (changes) => Object.assign(this.chosen, changes),
    );
    new PartFields(folder, LINK_FIELDS, next).addRest('trait');
  }

  private async add(draft: Draft, { metresPerPixel }: ToolPoint): Promise<unknown> {
    const { state, scenes, view } = this.editor;
    const isPeg = (id: number): boolean => Boolean(view.spheres.fixed[view.spheres.indexOf(id)]);
    if (isPeg(draft.a) && isPeg(draft.b ?? draft.a)) return tell(state, ONLY_PEGS);
    const repeated = state.current.links.find((link) =>
      isRepeat(link, draft, SMALLEST_DRAWN * metresPerPixel),
    );
    if (repeated) {
      select(state, 'links', repeated.id);
      return this.editor.showToast(
        `That ${linkNoun(repeated).toLowerCase()} is there already, and is now selected`,
      );
    }
    const text = this.measure(draft);
    const folds = makesFalseSeesaw(state.current.links, draft);
    const [id] = await scenes.edit([addPart('links', draft)]);
    select(state, 'links', id);
    if (folds) tell(state, FOLDS);
    return draft.length === 0 ? 'Pivot added.' : `${capitalize(draft.kind)} added: ${text}.`;
  }

  /** What the user has chosen, and otherwise a spring that suits the spheres' mass. */
  private model({ census }: Status): Traits {
    const stiffness = Math.min(roundUp(STIFFNESS_PER_MASS * census.typical.mass), LIMITS.linkStrength);
    return { stiffness, damping: DEFAULT_LINK.damping, ...this.chosen };
  }

  /** A rod or a string that is made a spring later is as stiff as one that was drawn. */
  private get traits(): Pick<Draft, keyof Traits> {
    const { status } = this.editor.state.current;
    return status ? this.model(status) : this.chosen;
  }

  /** With Alt a point is on the cloth, even in a crowd. */
  private sphereAt(point: ToolPoint): number | null {
    return point.alt ? null : (point.pick('spheres')?.id ?? null);
  }

  private pin(a: number): Draft | null {
    const centre = drawnCentre(this.editor.view, a);
    return centre && { kind: 'rod', a, ...centre, length: 0 };
  }

  private toCloth(a: number, point: ToolPoint): Draft | null {
    const centre = drawnCentre(this.editor.view, a);
    return centre && { ...this.traits, a, ...placeFixedEnd(this.editor, point, centre) };
  }

  private measure(draft: Draft | null): string | undefined {
    const span = draft && drawnSpan(this.editor.view, draft);
    if (!span) return undefined;
    if (draft.length === 0) return 'Pivot';
    const { from, to } = span;
    return draft.b === undefined
      ? formatPolar(minus(to, from), 'm')
      : `${formatNumber(distance(from, to))} m`;
  }

  private drawDraft(sketch: Sketch, draft: Draft, point: ToolPoint): void {
    const span = drawnSpan(this.editor.view, draft);
    if (!span) return;
    drawSpan(sketch, span);
    if (draft.b === undefined && draft.length !== 0) sketch.handle(span.to, true, span.radius);
    sketch.label(point, this.measure(draft) ?? '', this.height);
  }
}

export const LINK_TOOL: ToolInfo = {
  name: 'link',
  label: 'Link',
  key: '9',
  icon: 'M3 4h10M8 4l6.2 10M12.5 17.5a4 4 0 1 0 8 0a4 4 0 1 0-8 0',
  hint: 'Drag from a sphere to another, or to the cloth; click one to pin it',
  create: (editor, redraw) => new LinkTool(editor, redraw),
};
