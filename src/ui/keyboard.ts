import type { App } from './app.ts';

const SHORTCUTS: Record<string, (app: App) => unknown> = {
  ' ': (app) => app.togglePause(),
  '.': (app) => app.singleStep(),
  r: (app) => app.scenes.reset(),
  t: (app) => app.toggleTopView(),
  f: (app) => app.view.frameTable(),
  delete: (app) => app.removeSelected(),
  backspace: (app) => app.removeSelected(),
  escape: (app) => app.state.update({ selectedId: null, message: null }),
};

const TEXT_FIELDS = 'input:not([type="checkbox"]), textarea, [contenteditable]';
const CONTROLS = 'button, select, input, a[href]';

/** The shortcuts. They work while the focus is inside `scope`. */
export class Keyboard {
  /** Someone who tabs to a control works it with Space; someone who clicked it means Space to pause. */
  private tabbing = false;
  private spaceIsTaken = false;

  constructor(
    private readonly app: App,
    scope: HTMLElement,
  ) {
    // lil-gui stops key events from bubbling, so they are caught on the way down.
    const options = { capture: true, signal: app.signal };
    scope.addEventListener('keydown', (event) => this.onKeyDown(event), options);
    scope.addEventListener('keyup', (event) => this.onKeyUp(event), options);
    scope.addEventListener('pointerdown', () => this.setTabbing(false), options);
  }

  private setTabbing(tabbing: boolean): void {
    this.tabbing = tabbing;
  }

  private onKeyDown(event: KeyboardEvent): void {
    const key = event.key?.toLowerCase();
    if (key === 'tab') this.setTabbing(true);
    if (!Object.hasOwn(SHORTCUTS, key) || !this.isOurs(event, key)) return;
    event.preventDefault();
    if (key === ' ') this.spaceIsTaken = true;
    if (!event.repeat || key === '.') this.app.report(SHORTCUTS[key](this.app));
  }

  /** A focused button or checkbox is pressed when Space comes up. */
  private onKeyUp(event: KeyboardEvent): void {
    if (event.key === 'Tab') this.setTabbing(true);
    if (event.key !== ' ' || !this.spaceIsTaken) return;
    this.spaceIsTaken = false;
    event.preventDefault();
  }

  private isOurs(event: KeyboardEvent, key: string): boolean {
    const target = event.target as Element;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches(TEXT_FIELDS)) return false;
    if (key === ' ') return !(this.tabbing && target.matches(CONTROLS));
    // Letters search a list of options.
    return !(this.tabbing && key.length === 1 && target.matches('select'));
  }
}
