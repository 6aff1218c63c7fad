import type { Editor } from '../editor.ts';
import { labelled, TEXT_FIELDS } from '../widgets/dom.ts';

/** Anything that no Latin layout types on its letter keys. */
const OTHER_SCRIPT = /[^\p{ASCII}\xa0-\xff\p{Script=Latin}]/u;
/** What a US keyboard has in these places, without Shift and with it. */
const US_SIGNS: Record<string, string> = { Comma: ',<', Period: '.>', Slash: '/?', Minus: '-_', Equal: '=+' };
/** By place and sign. Hebrew has an apostrophe for W; AZERTY's minus is on its 6, so the key after 0 stands in. */
const STAND_INS: Record<string, string> = { "KeyW '": 'w', 'Minus )': '-' };

/** A Latin letter counts wherever the layout puts it. Other letters, and the row of digits, count by their place. */
function keyOf(event: KeyboardEvent): string {
  const { key = '', code = '', shiftKey } = event;
  if (event.getModifierState?.('AltGraph')) return key;
  if (/^Digit\d$/.test(code) && !shiftKey && !/^\d$/.test(key)) return code.slice(-1);
  if (!OTHER_SCRIPT.test(key)) return STAND_INS[`${code} ${key}`] ?? key;
  return /^Key[A-Z]$/.test(code) ? code.slice(-1) : (US_SIGNS[code]?.[Number(shiftKey)] ?? key);
}

/** A key press as an action's `keys` name it. Shift is left out for signs and digits, since layouts differ in which need it. */
export function chordPressed(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, shiftKey } = event;
  const key = keyOf(event);
  const isSign = key.length === 1 && key.toLowerCase() === key.toUpperCase();
  return `${ctrlKey || metaKey ? 'mod+' : ''}${shiftKey && !isSign ? 'shift+' : ''}${key.toLowerCase()}`;
}

const CONTROLS = 'button, select, input, a[href]';
const USERS_OF_ARROWS = 'input[type="range"], [role="slider"]';

/** Whether a key is a shortcut, rather than the focused control's own. */
function isShortcut(event: KeyboardEvent, chord: string, isTabbing: boolean): boolean {
  const target = event.target as Element;
  if (event.altKey || target.matches(TEXT_FIELDS)) return false;
  // Someone who tabs to a control works it with Space; someone who clicked it means Space to pause.
  if (chord === ' ') return !(isTabbing && target.matches(CONTROLS));
  if (event.key.startsWith('Arrow'))
    return !target.matches(USERS_OF_ARROWS) && !(isTabbing && target.closest('.carom-dock, select'));
  // Letters search a list of options.
  return !(isTabbing && /^(shift\+)?\w$/.test(chord) && target.matches('select'));
}

/** Runs the actions of keys that are pressed while the focus is inside `scope`, which is `root` or else the whole page. */
export function connectKeyboard(editor: Editor, root: HTMLElement, scope: HTMLElement): void {
  const { stage, actions } = editor;
  const setTabbing = (isOn: boolean): boolean => root.classList.toggle('carom-tabbing', isOn);
  let spaceIsTaken = false;
  /** Whether a key that steps through a closed list is down. */
  let isBrowsing = false;
  let leavesField = false;

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Tab') setTabbing(true);
    const target = event.target as Element;
    const chord = chordPressed(event);
    const dialog = root.querySelector<HTMLElement>('dialog[open]');
    const isTabbing = root.matches('.carom-tabbing');
    isBrowsing = !event.altKey && ![' ', 'enter'].includes(chord);
    if (chord === 'escape' && target !== stage && !dialog && root.contains(target)) {
      // Esc takes the focus to the table. A field has first to hear the key, and drop what was typed.
      leavesField = target.matches(TEXT_FIELDS);
      if (!leavesField) editor.focusTable();
      if (isTabbing && !editor.state.current.message) return;
    }
    const action = actions.forChord(chord);
    // A sheet holds back all keys but the one that opened it.
    if (!action || !(dialog ? chord === dialog.dataset.key : isShortcut(event, chord, isTabbing))) return;
    event.preventDefault();
    if (chord === ' ') spaceIsTaken = true;
    if (!event.repeat || action.repeats) void actions.runWithFeedback(action, chord);
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    if (event.key === 'Tab') setTabbing(true);
    if (leavesField) editor.focusTable();
    isBrowsing = leavesField = false;
    if (event.key !== ' ' || !spaceIsTaken) return;
    // A focused button or checkbox is pressed when Space comes up.
    spaceIsTaken = false;
    event.preventDefault();
  };
  // A choice from an open list is final, so the keys after it are shortcuts again.
  const onChange = ({ target }: Event): void => {
    if (target instanceof HTMLSelectElement && !isBrowsing) setTabbing(false);
  };

  editor.clipboard.listen(scope);
  stage.tabIndex = 0;
  // So that screen readers hand the keys over.
  labelled(stage, 'application', 'Table. N selects a sphere, and the question mark lists all keys.');
  // lil-gui stops key events from bubbling, so they are caught on the way down.
  const options = { capture: true, signal: editor.signal };
  scope.addEventListener('keydown', onKeyDown, options);
  scope.addEventListener('keyup', onKeyUp, options);
  scope.addEventListener('change', onChange, options);
  scope.addEventListener('pointerdown', () => setTabbing(false), options);
}
