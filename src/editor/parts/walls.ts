import { isGate, isPiston } from '../../scene/parts.ts';
import type { Wall, WallState } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { select } from '../state/selection.ts';

/** Whether the hand can do more with a wall than select it. */
export function isWorkedByHand(wall: WallState): boolean {
  return isGate(wall) || isPiston(wall);
}

/** What the page calls a wall. */
export function kindOf(wall: Wall): 'Piston' | 'Gate' | 'Wall' {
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
