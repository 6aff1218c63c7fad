import type { Projection } from '../../scene/view.ts';
import type { Insets } from '../../view/camera/framing.ts';
import { railWidth, type TableSize } from '../../view/stage/rails.ts';

/** In CSS pixels. */
export interface Size {
  width: number;
  height: number;
}

/** Where the cards go: in a row under the table, or in a column at its right. */
export type DockPlace = 'below' | 'beside';

/** How much lower a table looks from the opening angle than from above, at least. */
const FORESHORTENING = 1.28;
/**
 * A table leaves room for cards that are not there only if they take at most this share of its spare
 * room. The share is lower at the side, since a table that is off centre sideways looks misplaced.
 */
const MOST_HELD_READY: Record<DockPlace, number> = { below: 0.8, beside: 0.44 };
/** Of the spare room that cards leave, the share that goes on the table's other side, to keep it near the middle. */
const BALANCE = 0.8;
/** Cards go beside the table only where that leaves it this much wider. */
const WORTH_A_COLUMN = 1.12;

/** About how many times wider than high the table looks, rails included. An upright screen may show it from its end. */
export function shapeOf(table: TableSize, projection: Projection, fromEnd: boolean): number {
  const rails = 2 * railWidth(table);
  const shape = (table.width + rails) / (table.height + rails);
  return (fromEnd ? Math.min(shape, 1 / shape) : shape) * (projection === 'top' ? 1 : FORESHORTENING);
}

/** `cards` is the height that a row of them takes, and the width that a column does. */
export function placeDock(room: Size, shape: number, cards: Size): DockPlace {
  const overRow = Math.min(room.width, (room.height - cards.height) * shape);
  const byColumn = Math.min(room.width - cards.width, room.height * shape);
  return byColumn > WORTH_A_COLUMN * overRow && room.width > 2 * cards.width ? 'beside' : 'below';
}

/** How far cards reach into the room, or 0 for none. */
export interface CardDepths {
  /** The cards that the table was framed with. */
  opening: number;
  /** A card that might yet be opened. */
  usual: number;
  present: number;
}

/**
 * What the cards take of the room. Where the table has room to spare, that is the same with them and without,
 * so that it does not move as they come and go.
 */
export function insetsForCards(room: Size, shape: number, place: DockPlace, depths: CardDepths): Insets {
  const { opening, usual, present } = depths;
  const spare = place === 'below' ? room.height - room.width / shape : room.width - room.height * shape;
  const near = Math.max(
    present,
    opening <= spare ? opening : 0,
    usual <= MOST_HELD_READY[place] * spare ? usual : 0,
  );
  const far = opening > 0 ? 0 : Math.max(0, Math.min(near, BALANCE * (spare - near)));
  return place === 'below'
    ? { top: far, right: 0, bottom: near, left: 0 }
    : { top: 0, right: near, bottom: 0, left: far };
}

export function sumOf(...all: Partial<Insets>[]): Insets {
  const total = (side: keyof Insets): number => all.reduce((sum, insets) => sum + (insets[side] ?? 0), 0);
  return { top: total('top'), right: total('right'), bottom: total('bottom'), left: total('left') };
}
