import type { Selection } from '../../document/parts/selection.ts';
import { byKind, KINDS, type Kind } from '../../scene/kinds.ts';
import type { Vector } from '../../scene/types.ts';
import type { TableView } from '../../view/table-view.ts';
import type { ToolPoint } from '../input/tool-point.ts';
import { selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { LINKS } from './links.ts';
import type { Hit, PartKind } from './part-kind.ts';
import { SPHERES } from './spheres.ts';
import { WALLS } from './walls.ts';
import { ZONES } from './zones.ts';

export const PARTS: { [K in Kind]: PartKind<K> } = {
  spheres: SPHERES,
  walls: WALLS,
  zones: ZONES,
  links: LINKS,
};

export type PartHit = Hit & { kind: Kind };

/** The one part, among these kinds, that a point means. */
export function partAt(point: ToolPoint, kinds: readonly Kind[] = KINDS): PartHit | null {
  let best: PartHit | null = null;
  for (const kind of kinds) {
    const hit = PARTS[kind].hit(point);
    if (hit && (!best || hit.claim > best.claim)) best = { ...hit, kind };
  }
  return best;
}

/** The parts that a box along the table's axes takes. `from` and `to` are opposite corners. */
export function boxed(view: TableView, from: Vector, to: Vector): Selection {
  const [left, right] = [Math.min(from.x, to.x), Math.max(from.x, to.x)];
  const [bottom, top] = [Math.min(from.y, to.y), Math.max(from.y, to.y)];
  const holds = ({ x, y }: Vector): boolean => x >= left && x <= right && y >= bottom && y <= top;
  return byKind((kind) => PARTS[kind].boxed(view, holds).sort((first, second) => first - second));
}

export function everything(view: TableView): Selection {
  return boxed(view, { x: -Infinity, y: -Infinity }, { x: Infinity, y: Infinity });
}

/** What screen readers say of the part of this kind that is selected alone. Undefined until the worker has described it. */
export function announcement<K extends Kind>(state: EditorState, kind: K): string | undefined {
  const part = selectedPart(state, kind);
  return part && PARTS[kind].announce(part);
}
