import { stepped } from '../../document/placing/points.ts';
import { isGate, isPiston, middleOf } from '../../scene/parts.ts';
import type { Wall, WallState } from '../../scene/types.ts';
import { distanceToBar } from '../../view/walls/bars.ts';
import type { Editor } from '../editor.ts';
import { select } from '../state/selection.ts';
import { describePlace, formatAmount } from '../text/format.ts';
import { CLAIM, type PartKind, saySelected, touchTest } from './part-kind.ts';
import { bendHandles, drawWall, endHandle, surroundingsIn } from './wall-drawing.ts';
import { ENDS, endOf, lineBetween, outlineOf } from './wall-shapes.ts';

/** Whether the hand can do more with a wall than select it. */
export function isWorkedByHand(wall: WallState): boolean {
  return isGate(wall) || isPiston(wall);
}

/** What the page calls a wall. */
export function wallNoun(wall: Wall): 'Piston' | 'Gate' | 'Wall' {
  if (isPiston(wall)) return 'Piston';
  return isGate(wall) ? 'Gate' : 'Wall';
}

/** Opens or shuts a gate, for this run alone. */
export async function swingGate({ scenes }: Pick<Editor, 'scenes'>, { id }: WallState): Promise<void> {
  await scenes.edit([{ type: 'swingGate', id }]);
}

/** What a click of the hand does: it opens or shuts a gate, and selects any other wall. */
export async function clickWall(editor: Pick<Editor, 'state' | 'scenes'>, wall: WallState): Promise<void> {
  if (isGate(wall)) await swingGate(editor, wall);
  else select(editor.state, 'walls', wall.id);
}

export const WALLS: PartKind<'walls'> = {
  hit(point) {
    const wall = point.pick('walls');
    return wall && { id: wall.id, claim: wall.onHandle ? CLAIM.overhead : CLAIM.line, isEasyToDrag: true };
  },

  // A box takes the walls that are wholly in it.
  boxed: ({ walls }, holds) =>
    walls.all.filter(({ wall }) => outlineOf(wall, 0).every(holds)).map(({ wall }) => wall.id),

  swept({ walls }, sweep) {
    const touches = touchTest(sweep);
    return walls.all
      .filter(({ bars }) => bars.some((bar) => touches((point) => distanceToBar(bar, point))))
      .map(({ wall }) => wall.id);
  },

  outline(sketch, { walls }, id, by, look) {
    const wall = walls.wall(id);
    if (!wall) return;
    const [from, to] = ENDS.map((end) => stepped(endOf(wall, end), by, 1));
    drawWall(sketch, { ...wall, ...lineBetween(from, to) }, look);
  },

  handles(editor, id) {
    const wall = editor.view.walls.wall(id);
    return wall
      ? [...ENDS.map((end) => endHandle(wall, end, surroundingsIn(editor))), ...bendHandles(wall)]
      : [];
  },

  announce(wall) {
    const facts = [
      ...(isGate(wall) ? [wall.open ? 'open' : 'shut'] : []),
      ...(isPiston(wall) ? [wall.fixed ? 'locked' : 'free', formatAmount(wall.mass, 'kilogram')] : []),
    ];
    return `${saySelected(wallNoun(wall), wall, facts)} ${describePlace(middleOf(wall))}`;
  },
};
