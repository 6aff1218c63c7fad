import { forPointer } from '../../app/shell/captions.ts';
import { selectionOf } from '../../document/commands/selection.ts';
import { mayEdit } from '../../scene/access.ts';
import type { EditorState } from '../state/state.ts';
import { button, createDialog, element } from '../widgets/dom.ts';
import { mayPress } from './permission.ts';
import { SHORTCUTS, type Shortcut } from './shortcuts.ts';

type Entry = [how: (Node | string)[], does: string];

const POINTER: Entry[] = [
  [['Drag a sphere'], 'Throw it; while paused, place it'],
  [['Pull back, with Aim'], 'See the shot; let go to play it'],
  [['Drag an arrow’s ring'], 'While paused, set the velocity'],
  [['Click'], 'Select a sphere or a wall'],
  [['Click a gate'], 'Open it, or shut it'],
  [['Drag a piston'], 'Push it'],
  [['Double-click'], 'Add a sphere on the cloth'],
  [['Drag the cloth'], 'Orbit; scroll to zoom'],
  [['Two fingers'], 'Zoom and pan, anywhere and with any tool'],
  [['Right-drag'], 'Pan, with any tool'],
  [['Middle-drag'], 'Orbit, with any tool but Hand'],
];

const THROWING: Entry[] = [
  [['Drag a sphere'], 'Throw it'],
  ...POINTER.filter(([[how]]) => /Pull|ring|gate|piston/.test(String(how))),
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

/** The sheet that lists the keys and gestures. */
export class Help {
  readonly element = createDialog('help', 'Keys and gestures');

  constructor(private readonly readState: () => EditorState) {}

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
    const state = this.readState();
    const isOffered = ({ actions, offeredWith }: Shortcut): boolean => {
      const chords = offeredWith ? [offeredWith] : Object.keys(actions);
      return chords.length === 0
        ? mayEdit(state.access)
        : chords.some((chord) => mayPress(chord, { ...state, selection: selectionOf({ spheres: [0] }) }));
    };
    const keyGroups = Object.entries(SHORTCUTS)
      .map(([title, shortcuts]) => [title, shortcuts.filter(isOffered)] as const)
      .filter(([, shortcuts]) => shortcuts.length > 0)
      .map(([title, shortcuts]) =>
        createGroup(
          title,
          shortcuts.map(({ caps, does }) => [caps.map((cap) => element('kbd', 'keycap', cap)), does]),
        ),
      );
    const gestures = mayEdit(state.access) ? POINTER : THROWING;
    const close = button('card-close', 'Close help', '×', () => this.element.close());
    const head = element('div', 'chart-head', element('h2', 'help-title', 'Keys and gestures'), close);
    const groups = element(
      'div',
      'help-groups',
      createGroup(
        'Pointer or finger',
        gestures.map(([[how], does]) => [[forPointer(String(how))], does]),
      ),
      ...keyGroups,
    );
    return element('div', 'help-sheet', head, groups);
  }
}
