import { setPart } from '../../document/commands/part-commands.ts';
import { distanceToPath } from '../../document/placing/brush.ts';
import { stepped } from '../../document/placing/points.ts';
import { isPivot } from '../../scene/links.ts';
import { fixedEndOf } from '../../scene/parts.ts';
import type { Link, LinkState, Vector } from '../../scene/types.ts';
import { distance, lerp, minus, normalized, perpendicular, plus } from '../../scene/vector.ts';
import type { TableView } from '../../view/table-view.ts';
import type { Look, Sketch } from '../display/sketch.ts';
import type { Editor } from '../editor.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { capitalize, describePlace, formatAmount, formatNumber } from '../text/format.ts';
import { CLAIM, type Handle, type PartKind, type Reshaping, saySelected, touchTest } from './part-kind.ts';
import { drawnCentre } from './spheres.ts';
import { placeEnd, surroundingsIn } from './walls.ts';

/** A link as it is drawn, from the centre of its sphere `a`. */
export interface Span {
  from: Vector;
  to: Vector;
  /** That sphere's radius, which is also the height of its centre. */
  radius: number;
}

/** The half width of a link's outline, in its sphere's radii. */
const OUTLINE_WIDTH = 0.2;
/** CSS pixels within which a fixed end lines up with its sphere, along either axis. */
const PLUMB_WITHIN = 6;

/** What the page calls a link. */
export function linkNoun(link: Pick<Link, 'kind' | 'b' | 'length'>): string {
  return isPivot(link) ? 'Pivot' : capitalize(link.kind);
}

/** The same with its number, for one that has no label. */
export function linkName(link: LinkState): string {
  return `${linkNoun(link)} #${link.id}`;
}

/** Null if one of the link's spheres has gone. */
export function drawnSpan(view: TableView, link: Pick<Link, 'a' | 'b' | 'x' | 'y'>): Span | null {
  const from = view.spheres.at(view.spheres.indexOf(link.a));
  const to = link.b === undefined ? fixedEndOf(link) : drawnCentre(view, link.b);
  return from && to && { from: { x: from.x, y: from.y }, to, radius: from.radius };
}

export function drawSpan(sketch: Sketch, { from, to, radius }: Span, look: Look = 'body'): void {
  const width = OUTLINE_WIDTH * radius;
  if (distance(from, to) < width) {
    sketch.circle(to, 2 * width, look, 2 * radius);
    return;
  }
  const aside = perpendicular(normalized(minus(to, from)));
  const corners = [from, to].flatMap((end, at) =>
    [1, -1].map((side) => plus(end, aside, (at ? -side : side) * width)),
  );
  sketch.shape(corners, look, radius);
}

/** Where a fixed end goes: as a wall's end would, or else straight above, below or beside its sphere if that is near. */
export function placeFixedEnd(editor: Editor, point: ToolPoint, centre?: Vector): Vector {
  const place = placeEnd(point, surroundingsIn(editor), centre);
  if (!centre || point.alt || point.shift || point.isOnWallEnd || point.input === 'keys') return place;
  const along = (axis: keyof Vector): number =>
    Math.abs(point.raw[axis] - centre[axis]) <= PLUMB_WITHIN * point.metresPerPixel
      ? centre[axis]
      : place[axis];
  return { x: along('x'), y: along('y') };
}

/** The nearest place to `centre` at which a link from the fixed end `end` lets its sphere be. */
function allowedBy({ kind, length }: Link, end: Vector, centre: Vector): Vector {
  const gap = distance(end, centre);
  const isFree = kind === 'spring' || gap === 0 || (kind === 'string' && gap <= length);
  return isFree ? centre : lerp(end, centre, length / gap);
}

/** The link keeps its length and draws its sphere along, unless Shift asks for a new length. */
function fixedEndHandles(editor: Editor, id: number | null): Handle[] {
  const { view } = editor;
  const link = drawnLink(view, id);
  const span = link && link.b === undefined ? drawnSpan(view, link) : null;
  if (!link || !span) return [];
  const pull = (point: ToolPoint): Reshaping => {
    const { from } = drawnSpan(view, link) ?? span;
    const at = placeFixedEnd(editor, { ...point, shift: false }, isPivot(link) ? undefined : from);
    const centre = point.shift ? from : allowedBy(link, at, from);
    return {
      commands: [setPart('links', link.id, { ...at, ...(point.shift && { length: null }) })],
      draw(sketch) {
        drawSpan(sketch, { ...span, from: centre, to: at });
        if (centre !== from) sketch.sphere(centre, span.radius);
      },
      text: point.shift
        ? `Length ${formatNumber(distance(from, at))} m`
        : `At ${formatNumber(at.x)}, ${formatNumber(at.y)} m`,
      at,
    };
  };
  return [
    { at: span.to, height: span.radius, hint: 'Drag to move this end; Shift changes the length', pull },
  ];
}

/** For a sphere on one rod or string from a fixed end: that end, and the nearest place to `goal` that it allows. */
export function swingOf(
  { links }: TableView,
  id: number,
  goal: Vector,
): { end: Vector; place: Vector } | null {
  const ties = links.list.filter(({ kind, a, b }) => kind !== 'spring' && (a === id || b === id));
  const end = ties.length === 1 && !isPivot(ties[0]) ? fixedEndOf(ties[0]) : null;
  return end && { end, place: allowedBy(ties[0], end, goal) };
}

function drawnLink({ links }: TableView, id: number | null): LinkState | undefined {
  return id === null ? undefined : links.list.find((link) => link.id === id);
}

function idsWhere(view: TableView, test: (span: Span) => boolean): number[] {
  return view.links.list.flatMap((link) => {
    const span = drawnSpan(view, link);
    return span && test(span) ? link.id : [];
  });
}

export const LINKS: PartKind<'links'> = {
  hit(point) {
    const id = point.pick('links');
    if (id === null) return null;
    // Where there is a sphere too, the view picks only a link that is in front of it.
    return { id, claim: point.pick('spheres') ? CLAIM.overhead : CLAIM.line, isEasyToDrag: true };
  },

  // A box takes the links whose two ends it holds.
  boxed: (view, holds) => idsWhere(view, ({ from, to }) => holds(from) && holds(to)),

  swept(view, sweep) {
    const touches = touchTest(sweep);
    return idsWhere(view, (span) => touches(({ x, y }) => distanceToPath(span, x, y)));
  },

  outline(sketch, view, id, by, look) {
    const link = drawnLink(view, id);
    const span = link && drawnSpan(view, link);
    if (span)
      drawSpan(sketch, { ...span, from: stepped(span.from, by, 1), to: stepped(span.to, by, 1) }, look);
  },

  handles: fixedEndHandles,

  announce(link) {
    const end = fixedEndOf(link);
    const facts = [
      link.b === undefined ? `on sphere ${link.a}` : `between spheres ${link.a} and ${link.b}`,
      ...(isPivot(link) ? [] : [formatAmount(link.length, 'metre')]),
      ...(link.motor === undefined ? [] : ['with a motor']),
    ];
    return `${saySelected(linkNoun(link), link, facts)} ${end ? describePlace(end) : ''}`.trim();
  },
};
