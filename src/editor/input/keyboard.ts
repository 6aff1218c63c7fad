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

/** Decides which key presses are shortcuts, and which belong to the control that has the focus. */
export class Keyboard {
  /** Someone who tabs to a control works it with Space; someone who clicked it means Space to pause. */
  private tabbing = false;
  private spaceIsTaken = false;
  /** Whether a key that steps through a closed list is down. */
  private isBrowsing = false;
  private leavesField = false;

  /** The keys work while the focus is inside `scope`, which is `root` or else the whole page. */
  constructor(
    private readonly editor: Editor,
    private readonly root: HTMLElement,
    scope: HTMLElement,
  ) {
    const { stage } = editor;
    editor.clipboard.listen(scope);
    stage.tabIndex = 0;
    // So that screen readers hand the keys over.
    labelled(stage, 'application', 'Table. N selects a sphere, and the question mark lists all keys.');
    // lil-gui stops key events from bubbling, so they are caught on the way down.
    const options = { capture: true, signal: editor.signal };
    scope.addEventListener('keydown', (event) => this.onKeyDown(event), options);
    scope.addEventListener('keyup', (event) => this.onKeyUp(event), options);
    scope.addEventListener('change', (event) => this.onChange(event), options);
    scope.addEventListener('pointerdown', () => this.setTabbing(false), options);
  }

  private setTabbing(tabbing: boolean): void {
    this.tabbing = tabbing;
    this.root.classList.toggle('carom-tabbing', tabbing);
  }

  /** A choice from an open list is final, so the keys after it are shortcuts again. */
  private onChange({ target }: Event): void {
    if (target instanceof HTMLSelectElement && !this.isBrowsing) this.setTabbing(false);
  }

  /** Esc takes the focus to the table. Says whether the key is to do nothing more. */
  private leaveControl(target: Element): boolean {
    const { root, editor } = this;
    if (target === editor.stage || root.querySelector('dialog[open]') || !root.contains(target)) return false;
    // A field has first to hear the key, and drop what was typed.
    this.leavesField = target.matches(TEXT_FIELDS);
    if (!this.leavesField) editor.focusTable();
    return this.tabbing && !this.editor.state.current.message;
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Tab') this.setTabbing(true);
    const chord = chordPressed(event);
    this.isBrowsing = !event.altKey && ![' ', 'enter'].includes(chord);
    if (chord === 'escape' && this.leaveControl(event.target as Element)) return;
    const { actions } = this.editor;
    const action = actions.forChord(chord);
    if (!action || !this.isShortcut(event, chord)) return;
    event.preventDefault();
    if (chord === ' ') this.spaceIsTaken = true;
    if (!event.repeat || action.repeats) void actions.runWithFeedback(action, chord);
  }

  /** A focused button or checkbox is pressed when Space comes up. */
  private onKeyUp(event: KeyboardEvent): void {
    if (event.key === 'Tab') this.setTabbing(true);
    if (this.leavesField) this.editor.focusTable();
    this.isBrowsing = this.leavesField = false;
    if (event.key !== ' ' || !this.spaceIsTaken) return;
    this.spaceIsTaken = false;
    event.preventDefault();
  }

  private isShortcut(event: KeyboardEvent, chord: string): boolean {
    const target = event.target as Element;
    const dialog = this.root.querySelector<HTMLElement>('dialog[open]');
    // A sheet holds back all keys but the one that opened it.
    if (dialog) return chord === dialog.dataset.key;
    if (event.altKey || target.matches(TEXT_FIELDS)) return false;
    if (chord === ' ') return !(this.tabbing && target.matches(CONTROLS));
    if (event.key.startsWith('Arrow')) {
      return !target.matches(USERS_OF_ARROWS) && !(this.tabbing && target.closest('.carom-dock, select'));
    }
    // Letters search a list of options.
    return !(this.tabbing && /^(shift\+)?\w$/.test(chord) && target.matches('select'));
  }
}
