import { mayEdit, mayUse, shows, showsTime } from '../../scene/access.ts';
import { isPiston } from '../../scene/parts.ts';
import { TOOLS } from '../../scene/view.ts';
import { selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';

/** Chords, as the table of shortcuts writes them. */
const TOOL_KEYS = /^[1-8]$/;
const HAND_KEYS = /^([npgo0m?]|escape|shift\+f)$/;
const TIME_KEYS = /^([ ,.<>cr]|(shift\+)?[jl])$/;

/** Whether the view's `input` and `controls` leave the reader this shortcut. */
export function mayPress(chord: string, state: EditorState): boolean {
  const { access, walls, tool } = state;
  if (access.input === 'none') return false;
  if (TOOL_KEYS.test(chord)) {
    const wanted = TOOLS[Number(chord) - 1];
    // With no strip, a reader still changes between the two that throw, but keeps any other tool that was given.
    const onlyThrows = [tool, wanted].every((name) => mayUse({ input: 'throw' }, name));
    return mayUse(access, wanted) && (shows(access, 'tools') || onlyThrows);
  }
  if (mayEdit(access) || (tool === 'aim' && chord.includes('arrow'))) return true;
  if (TIME_KEYS.test(chord)) return showsTime(access);
  // With nothing in hand, the arrows move the camera.
  if (chord.startsWith('shift+arrow')) return selectedId(state, 'spheres') !== null;
  if (chord.startsWith('arrow'))
    return walls.some((wall) => wall.id === selectedId(state, 'walls') && isPiston(wall));
  return HAND_KEYS.test(chord);
}
