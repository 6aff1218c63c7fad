import { MOST_TAGGED } from '../../editor/marks/mark-board.ts';
import type { Core } from '../../editor/state/core.ts';
import { selectedId } from '../../editor/state/selection.ts';
import { type EditorState, listedParts } from '../../editor/state/state.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { mayEdit, shows } from '../../scene/access.ts';
import { LISTED_KINDS } from '../../scene/kinds.ts';
import { isPiston } from '../../scene/parts.ts';

/** What the instruments that are on leave for the user to find out, if anything. */
function instrumentHint({ paused, instruments, status, selection }: EditorState): string | null {
  const noneMarked = (status?.count ?? 0) > MOST_TAGGED && selectedId({ selection }, 'spheres') === null;
  if (paused && (instruments.velocityArrows || instruments.momentumArrows)) {
    return noneMarked ? 'Select a sphere to aim it' : 'Drag a sphere’s ring to aim it';
  }
  return instruments.labels && noneMarked ? 'Select a sphere for its label' : null;
}

/** A piston or a gate is what its scene is about, so it comes before the spheres. */
export function firstHint({ paused, walls, access }: EditorState): string {
  if (walls.some(isPiston)) return 'Drag the piston to push it';
  // A wall that merely stands open may be only a line on the cloth, such as a finish tape.
  if (walls.some(({ role }) => role === 'gate')) return 'Click the gate to open or shut it';
  return paused && mayEdit(access) ? 'Drag a sphere to place it' : 'Drag a sphere to throw it';
}

function isBare(state: EditorState): boolean {
  return state.status?.count === 0 && listedParts(state).length === 0;
}

/** The same hint for a finger, which has no Shift key. */
export function forTouch(hint: string): string {
  return hint
    .replace(/\bClick\b/g, 'Tap')
    .replace(/\bclick\b/g, 'tap')
    .replace('; Shift adds', '');
}

/** The same words for whichever the screen has, a mouse or fingers. */
export function forPointer(text: string): string {
  return matchMedia('(pointer: coarse)').matches ? forTouch(text) : text;
}

/** One line on what to do next. The hint about dragging goes once the user has dragged something. */
export function createHint({ state }: Pick<Core, 'state'>): HTMLElement {
  const hint = element('div', 'hint');
  let shown = '';
  state.watch(
    ['hasDragged', 'paused', 'instruments', 'status', 'selection', ...LISTED_KINDS, 'toolHint', 'access'],
    (current) => {
      const special =
        current.toolHint ??
        (isBare(current) && mayEdit(current.access) && shows(current.access, 'tools')
          ? 'Choose a tool to build with'
          : instrumentHint(current));
      const text = special ?? firstHint(current);
      if (text && text !== shown) {
        setText(hint, forPointer(text));
        // On a phone a hint leaves once read, and a new one has to be seen.
        for (const leaving of hint.getAnimations())
          if (leaving instanceof CSSAnimation) leaving.currentTime = 0;
      }
      shown = text;
      hint.classList.toggle('carom-gone', special === '' || (current.hasDragged && special === null));
    },
  );
  return hint;
}
