import { button, element } from '../dom.ts';
import { SHORTCUTS } from './shortcuts.ts';

type Entry = [how: (Node | string)[], does: string];

const POINTER: Entry[] = [
  [['Drag a sphere'], 'Throw it; while paused, place it'],
  [['Drag an arrow’s ring'], 'While paused, set the velocity'],
  [['Click a sphere'], 'Select it'],
  [['Double-click'], 'Add a sphere on the cloth'],
  [['Drag the cloth'], 'Orbit; scroll or pinch to zoom'],
];

function createGroup(title: string, entries: Entry[]): HTMLElement {
  const lines = entries.flatMap(([how, does]) => [
    element('dt', 'help-keys', ...how),
    element('dd', 'help-action', does),
  ]);
  return element(
    'div',
    'help-group',
    element('h3', 'help-heading', title),
    element('dl', 'help-list', ...lines),
  );
}

/** The sheet that lists the keys and gestures. As a modal dialog, it takes the focus and gives it back. */
export class Help {
  readonly element = element('dialog', 'help');

  constructor() {
    this.element.setAttribute('aria-label', 'Keys and gestures');
    // The sheet fills the dialog, so only a press on the backdrop lands on the dialog itself.
    this.element.addEventListener('click', ({ target }) => target === this.element && this.element.close());
  }

  get isOpen(): boolean {
    return this.element.open;
  }

  toggle(): void {
    if (this.isOpen) this.element.close();
    else {
      this.element.replaceChildren(this.createSheet());
      this.element.showModal();
    }
  }

  private createSheet(): HTMLElement {
    const keyGroups = Object.entries(SHORTCUTS).map(([title, shortcuts]) =>
      createGroup(
        title,
        shortcuts.map(({ caps, does }) => [caps.map((cap) => element('kbd', 'keycap', cap)), does]),
      ),
    );
    const close = button('card-close', 'Close help', '×', () => this.element.close());
    const head = element('div', 'chart-head', element('h2', 'help-title', 'Keys and gestures'), close);
    const groups = element('div', 'help-groups', createGroup('Pointer or finger', POINTER), ...keyGroups);
    return element('div', 'help-sheet', head, groups);
  }
}
