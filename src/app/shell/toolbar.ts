import * as news from '../../editor/actions/news.ts';
import { isTilted, openEmptyTable, TiltSwitch } from '../../editor/actions/table.ts';
import type { Editor } from '../../editor/editor.ts';
import { nearestAxis } from '../../editor/input/steps.ts';
import { element } from '../../editor/widgets/dom.ts';
import { fillsScreen, hasFullScreen, toggleFullScreen } from '../../editor/widgets/full-screen.ts';
import { IconButton } from '../../editor/widgets/icon-button.ts';
import type { Toast } from '../../editor/widgets/toast.ts';
import { createMoreTray } from './more-tray.ts';
import { createTimeline } from './timeline.ts';

/** Outlines on a grid of 24 by 24. */
const ICONS = {
  undo: 'M9 6 5 10l4 4M5 10h9.5a4.5 4.5 0 0 1 0 9H11',
  redo: 'm15 6 4 4-4 4M19 10H9.5a4.5 4.5 0 0 0 0 9H13',
  play: 'M8 5.5v13l10.5-6.5z',
  pause: 'M8.5 5.5v13M15.5 5.5v13',
  step: 'M6 6v12l9-6zM18.5 6v12',
  reset: 'M5 12a7 7 0 1 0 2.2-5.1L4.5 9.5M4.5 5v4.5H9',
  collision:
    'M2 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 14a5 5 0 1 0 10 0a5 5 0 1 0-10 0M12 3v3.5M7.5 4 9 6M16.5 4 15 6',
  sound: 'M4 9.5v5h3.5L12 18V6L7.5 9.5zM15.5 9a4.5 4.5 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11',
  muted: 'M4 9.5v5h3.5L12 18V6L7.5 9.5zM16 9.5l5 5M21 9.5l-5 5',
  empty: 'M6 3.5h8l4 4v13H6zM12 10.5v6M9 13.5h6',
  tilt: 'M3.5 9.5v10h17zM12.5 9.5a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0',
  top: 'M3 5.5h18v13H3zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0',
  home: 'M3.5 11.5 12 4l8.5 7.5M6 9.5v10h4v-5h4v5h4v-10',
  follow:
    'M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0M12 2.5V5M12 19v2.5M2.5 12H5M19 12h2.5',
  fill: 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
  unfill: 'M4 9h5V4M15 4v5h5M20 15h-5v5M9 20v-5H4',
  help: 'M8.5 9a3.5 3.5 0 1 1 5.2 3.1c-1.1.6-1.7 1.2-1.7 2.4M12 18.3v.2',
} as const;

/** What the buttons need of the screen around the table. */
export interface ToolbarHost {
  root: HTMLElement;
  toast: Toast;
  toggleHelp(): void;
  frameTable(): void;
}

function group(name: string, ...buttons: IconButton[]): HTMLElement {
  return element('div', `buttons carom-${name}`, ...buttons.map((button) => button.element));
}

function createUndoButtons(editor: Editor): HTMLElement {
  const undo = new IconButton('Ctrl+Z', () => editor.report(editor.undo())).show(ICONS.undo, 'Undo');
  const redo = new IconButton('Ctrl+Shift+Z', () => editor.report(editor.redo())).show(ICONS.redo, 'Redo');
  // A button that is disabled outright would lose the focus.
  editor.state.watch(['status'], ({ status }) => {
    undo.element.ariaDisabled = String(!status?.canUndo);
    redo.element.ariaDisabled = String(!status?.canRedo);
  });
  return group('undoes', undo, redo);
}

function createTimeButtons(editor: Editor, collision: IconButton): HTMLElement {
  const play = new IconButton('Space', () => editor.togglePause());
  const step = new IconButton('.', () => editor.report(editor.singleStep())).show(ICONS.step, 'Single step');
  const reset = new IconButton('R', () => editor.report(editor.scenes.reset())).show(ICONS.reset, 'Reset');
  play.element.classList.add('carom-primary');
  editor.state.watch(['paused'], ({ paused }) =>
    play.show(paused ? ICONS.play : ICONS.pause, paused ? 'Play' : 'Pause'),
  );
  return group('plays', reset, play, step, collision);
}

function createSoundButton(editor: Editor): HTMLElement {
  const button = new IconButton('M', () => editor.toggleSound());
  editor.state.watch(['sound'], ({ sound }) =>
    button.show(sound ? ICONS.sound : ICONS.muted, 'Sound').press(sound),
  );
  return button.element;
}

function createTableButtons(editor: Editor): HTMLElement {
  const { canvas } = editor.view;
  const tiltSwitch = new TiltSwitch(editor);
  const empty = new IconButton(null, () =>
    editor.report(openEmptyTable(editor, canvas.clientHeight > canvas.clientWidth)),
  ).show(ICONS.empty, 'New');
  const tilt = new IconButton(null, () =>
    editor.report(tiltSwitch.flip(nearestAxis(editor.view.tableDirection(0, 1)))),
  ).show(ICONS.tilt, 'Tilt');
  empty.element.title = 'A new, empty table';
  tilt.element.title = 'Tilt the table, or level it';
  editor.state.watch(['status'], (state) => tilt.press(isTilted(state)));
  return group('builds', empty, tilt);
}

function createCameraButtons(editor: Editor, host: ToolbarHost): HTMLElement {
  const top = new IconButton('T', () => editor.toggleTopView()).show(ICONS.top, 'Top view');
  const frame = new IconButton('F', () => host.frameTable()).show(ICONS.home, 'Reset camera');
  editor.state.watch(['projection'], ({ projection }) => top.press(projection === 'top'));
  const follow = new IconButton('V', async () => {
    await editor.report(editor.cycleFollowing());
    host.toast.show(news.following(editor.state.current));
  }).show(ICONS.follow, 'Follow a sphere');
  editor.state.watch(['following'], ({ following }) => follow.press(following !== 'off'));
  return group('steers', top, follow, frame);
}

function createScreenButtons(editor: Editor, host: ToolbarHost): HTMLElement {
  const { root } = host;
  const fill = new IconButton('Shift+F', () => editor.report(toggleFullScreen(root)));
  const showFill = (): void =>
    void fill.show(fillsScreen(root) ? ICONS.unfill : ICONS.fill, 'Full screen').press(fillsScreen(root));
  root.addEventListener('fullscreenchange', showFill);
  showFill();
  fill.element.hidden = !hasFullScreen();
  return group(
    'views',
    fill,
    new IconButton('?', () => host.toggleHelp()).show(ICONS.help, 'Keys and gestures'),
  );
}

/** The one bar under the table: undo, time and sound, and then the buttons for the table and the camera. */
export class Toolbar {
  readonly element: HTMLElement;
  readonly collisionButton: HTMLElement;

  constructor(editor: Editor, host: ToolbarHost) {
    const collision = new IconButton('C', () => editor.report(editor.runToCollision()));
    this.collisionButton = collision.show(ICONS.collision, 'Run to the next collision').element;
    this.element = element(
      'div',
      'toolbar',
      createUndoButtons(editor),
      createTimeButtons(editor, collision),
      createTimeline(editor),
      createSoundButton(editor),
      createMoreTray(
        host.root,
        editor.signal,
        createTableButtons(editor),
        createCameraButtons(editor, host),
        createScreenButtons(editor, host),
      ),
    );
    this.element.setAttribute('role', 'group');
    this.element.setAttribute('aria-label', 'Table, time and camera');
  }

  /** Takes the first of its ever more compact forms that fits its width. */
  fit(): void {
    const bar = this.element;
    const overflows = (): boolean => bar.scrollWidth > bar.clientWidth;
    bar.classList.remove('carom-folded', 'carom-stacked');
    if (overflows()) bar.classList.add('carom-folded');
    if (overflows()) bar.classList.add('carom-stacked');
  }
}
