import type { Layout } from '../../app/shell/layout.ts';
import type { Editor } from '../editor.ts';
import { chordOf } from '../input/chord.ts';
import { KeyCursor } from '../toolbox/key-cursor.ts';
import type { Toolbox } from '../toolbox/toolbox.ts';
import { TEXT_FIELDS } from '../widgets/dom.ts';
import type { KeyTargets } from './actions.ts';
import { Announcer } from './announcer.ts';
import { mayPress } from './permission.ts';
import { SHORTCUTS, type Shortcut } from './shortcuts.ts';
import { SphereKeys } from './sphere-keys.ts';

const BINDINGS = new Map(
  Object.values(SHORTCUTS)
    .flat()
    .flatMap((shortcut) => Object.keys(shortcut.actions).map((chord) => [chord, shortcut] as const)),
);

const CONTROLS = 'button, select, input, a[href]';
const USERS_OF_ARROWS = 'input[type="range"], [role="slider"]';

export interface KeyboardPlaces {
  /** The shortcuts work while the focus is inside this. */
  scope: HTMLElement;
  root: HTMLElement;
  stage: HTMLElement;
  layout: Layout;
  tools: Toolbox;
}

/** Decides which key presses are shortcuts, and which belong to the control that has the focus. */
export class Keyboard {
  /** Someone who tabs to a control works it with Space; someone who clicked it means Space to pause. */
  private tabbing = false;
  private spaceIsTaken = false;
  /** Whether a key that steps through a closed list is down. */
  private isBrowsing = false;
  private leavesField = false;
  private readonly targets: KeyTargets;

  constructor(
    private readonly editor: Editor,
    private readonly places: KeyboardPlaces,
  ) {
    const { scope, root, stage, layout } = places;
    const announcer = new Announcer(editor);
    root.append(announcer.element, layout.help.element);
    this.targets = {
      editor,
      stage,
      announcer,
      spheres: new SphereKeys(editor, announcer),
      cursor: new KeyCursor(editor, places.tools, announcer, stage),
      layout,
    };
    editor.clipboard.listen(scope);
    stage.tabIndex = 0;
    // So that screen readers hand the keys over.
    stage.setAttribute('role', 'application');
    stage.setAttribute('aria-label', 'Table. N selects a sphere, and the question mark lists all keys.');
    // lil-gui stops key events from bubbling, so they are caught on the way down.
    const options = { capture: true, signal: editor.signal };
    scope.addEventListener('keydown', (event) => this.onKeyDown(event), options);
    scope.addEventListener('keyup', (event) => this.onKeyUp(event), options);
    scope.addEventListener('change', (event) => this.onChange(event), options);
    scope.addEventListener('pointerdown', () => this.setTabbing(false), options);
  }

  private setTabbing(tabbing: boolean): void {
    this.tabbing = tabbing;
    this.places.root.classList.toggle('carom-tabbing', tabbing);
  }

  /** A choice from an open list is final, so the keys after it are shortcuts again. */
  private onChange({ target }: Event): void {
    if (target instanceof HTMLSelectElement && !this.isBrowsing) this.setTabbing(false);
  }

  /** Esc takes the focus to the table. Says whether that is all that it is to do. */
  private leaveControl(target: Element): boolean {
    const { root, stage } = this.places;
    if (target === stage || root.querySelector('dialog[open]') || !root.contains(target)) return false;
    // A field has first to hear the key, and drop what was typed.
    this.leavesField = target.matches(TEXT_FIELDS);
    if (!this.leavesField) stage.focus({ preventScroll: true });
    return this.tabbing && !this.editor.state.current.message;
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Tab') this.setTabbing(true);
    const chord = chordOf(event);
    this.isBrowsing = !event.altKey && ![' ', 'enter'].includes(chord);
    if (chord === 'escape' && this.leaveControl(event.target as Element)) return;
    const action = this.editor.actions.forChord(chord);
    if (action && this.isOurs(event, chord)) {
      event.preventDefault();
      const { state, actions } = this.editor;
      const before = state.current;
      if (event.repeat && !action.repeats) return;
      void actions.run(action, chord).then(() => {
        if (action.feedback) this.places.layout.toast.show(action.feedback(state.current, before));
      });
      return;
    }
    const binding = BINDINGS.get(chord);
    if (!binding || !mayPress(chord, this.editor.state.current) || !this.isOurs(event, chord)) return;
    event.preventDefault();
    if (chord === ' ') this.spaceIsTaken = true;
    if (!event.repeat || binding.repeats) this.editor.report(this.act(binding, chord));
  }

  private async act({ actions, tells }: Shortcut, chord: string): Promise<void> {
    const { state } = this.editor;
    const before = state.current;
    await actions[chord](this.targets);
    const news = tells?.(state.current, before);
    if (news) this.places.layout.toast.show(news);
  }

  /** A focused button or checkbox is pressed when Space comes up. */
  private onKeyUp(event: KeyboardEvent): void {
    if (event.key === 'Tab') this.setTabbing(true);
    if (this.leavesField) this.places.stage.focus({ preventScroll: true });
    this.isBrowsing = this.leavesField = false;
    if (event.key !== ' ' || !this.spaceIsTaken) return;
    this.spaceIsTaken = false;
    event.preventDefault();
  }

  private isOurs(event: KeyboardEvent, chord: string): boolean {
    const target = event.target as Element;
    if (this.places.layout.help.isOpen) return chord === '?';
    if (this.places.root.querySelector('dialog[open]')) return false;
    if (event.altKey || target.matches(TEXT_FIELDS)) return false;
    if (chord === ' ') return !(this.tabbing && target.matches(CONTROLS));
    if (event.key.startsWith('Arrow')) {
      return !target.matches(USERS_OF_ARROWS) && !(this.tabbing && target.closest('.carom-dock, select'));
    }
    // Letters search a list of options.
    return !(this.tabbing && /^(shift\+)?\w$/.test(chord) && target.matches('select'));
  }
}
