import { fixedEndOf } from '../../document/parts/links.ts';
import { distanceToPath } from '../../document/placing/brush.ts';
import { isPivot } from '../../scene/links.ts';
import type { Link, Vector } from '../../scene/types.ts';
import type { TableView } from '../../view/table-view.ts';
import { capitalize, formatAmount } from '../text/format.ts';
import { CLAIM, type PartKind, saySelected, touchTest } from './part-kind.ts';
import { drawnCentre } from './spheres.ts';

/** What the page calls a link. */
export function linkNoun(link: Link): string {
  return isPivot(link) ? 'Pivot' : capitalize(link.kind);
}

/** Where a link is drawn; null if one of its spheres has gone. */
export function drawnEnds(view: TableView, link: Link): { from: Vector; to: Vector } | null {
  const from = drawnCentre(view, link.a);
  const to = link.b === undefined ? fixedEndOf(link) : drawnCentre(view, link.b);
  return from && to && { from, to };
}

function idsWhere(view: TableView, test: (ends: { from: Vector; to: Vector }) => boolean): number[] {
  return view.painter.kinds.links.list.flatMap((link) => {
    const ends = drawnEnds(view, link);
    return ends && test(ends) ? link.id : [];
  });
}

export const LINKS: PartKind<'links'> = {
  hit(point) {
    const id = point.pick('links');
    return id === null ? null : { id, claim: CLAIM.line, isEasyToDrag: false };
  },
  boxed: (view, holds) => idsWhere(view, ({ from, to }) => holds(from) && holds(to)),
  swept(view, sweep) {
    const touches = touchTest(sweep);
    return idsWhere(view, (ends) => touches(({ x, y }) => distanceToPath(ends, x, y)));
  },
  outline(sketch, view, id) {
    const link = view.painter.kinds.links.list.find((each) => each.id === id);
    const ends = link && drawnEnds(view, link);
    if (ends) sketch.line([ends.from, ends.to]);
  },
  handles: () => [],
  announce: (link) => saySelected(linkNoun(link), link, [formatAmount(link.length, 'metre')]),
};
