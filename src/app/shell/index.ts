import { announceChanges } from '../../editor/actions/announcer.ts';
import { EDITOR_HELP, editorActions } from '../../editor/actions/index.ts';
import type { Editor } from '../../editor/editor.ts';
import { Hand } from '../../editor/hand/hand.ts';
import { connectKeyboard } from '../../editor/input/keyboard.ts';
import { addPinching } from '../../editor/input/pinch.ts';
import { informCamera, preventBrowserMenu } from '../../editor/input/pointers.ts';
import { MarkBoard } from '../../editor/marks/mark-board.ts';
import { KeyCursor } from '../../editor/toolbox/key-cursor.ts';
import { connectPointer } from '../../editor/toolbox/tool-pointer.ts';
import { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { EDITOR_TOOLS } from '../../editor/tools/index.ts';
import type { Feature } from '../../features/feature.ts';
import { mayEdit, shows } from '../../scene/access.ts';
import { THEMES } from '../../scene/view.ts';
import { acceptDrops } from '../files/file-controls.ts';
import { Layout } from './layout.ts';
import { showBreakdowns } from './notices.ts';
import { Panel } from './panel.ts';

const HIDEABLE = ['caption', 'toolbar', 'tools', 'panel', 'charts'] as const;

/** Hides the parts, and stops the input, that the view does not give its reader. */
function enforceAccess({ state, view, stage, signal }: Editor, root: HTMLElement): void {
  state.watch(['access'], ({ access }) => {
    const focused = root.querySelector<HTMLElement>(':focus');
    for (const part of HIDEABLE) root.classList.toggle(`carom-no-${part}`, !shows(access, part));
    root.classList.toggle('carom-no-input', access.input === 'none');
    root.classList.toggle('carom-bare', access.controls?.length === 0);
    // A hidden control would take the focus, and the shortcuts, out of the viewer.
    if (focused?.offsetParent === null) stage.focus({ preventScroll: true });
  });
  // The camera's controls listen on the canvas, so the hand has had its turn by the time that these are stopped.
  for (const type of ['pointerdown', 'wheel']) {
    const stop = (event: Event): void => {
      if (!mayEdit(state.current.access)) event.stopPropagation();
    };
    view.canvas.addEventListener(type, stop, { capture: true, passive: true, signal });
  }
}

/** What a viewer asks of its shell. */
export interface ShellOptions {
  withPanel: boolean;
  /** The keys work while the focus is inside this element: the viewer's root, or the body of the app's page. */
  keyScope: HTMLElement;
  features: readonly Feature[];
}

/** Builds the interface around an editor's table, and connects the pointer and the keys. */
export function createShell(
  editor: Editor,
  root: HTMLElement,
  { withPanel, keyScope, features }: ShellOptions,
): void {
  const { actions } = editor;
  // `styles/themes.css` has each theme's colours under such a class.
  editor.state.watch(['theme'], ({ theme }) => {
    for (const name of THEMES) root.classList.toggle(`carom-theme-${name}`, name === theme);
  });
  showBreakdowns(editor);
  enforceAccess(editor, root);
  acceptDrops(editor, root);

  // Listeners hear a pointer in this order, and a pinch must be told from a stroke before the tools hear it.
  preventBrowserMenu(editor);
  addPinching(editor, (timeMs) => hand.isAtWork(timeMs));
  informCamera(editor, root);
  const tools = new Toolbox(editor, [...EDITOR_TOOLS, ...features.flatMap(({ tools = [] }) => tools)]);
  connectPointer(editor, tools);
  const hand: Hand = new Hand(editor);

  connectKeyboard(editor, root, keyScope);
  announceChanges(editor);
  actions.add(...editorActions(editor, tools.list, new KeyCursor(editor, tools)));
  actions.addHelp(...EDITOR_HELP, ...tools.list.flatMap(({ help = [] }) => help));
  const layout = new Layout(editor, root, withPanel ? new Panel(editor, tools, features) : null, tools);

  const places = { ...layout.places, root, tools, withPanel, marks: new MarkBoard(editor, root) };
  for (const feature of features) {
    actions.add(...(feature.actions ?? []));
    actions.addHelp(...(feature.help ?? []));
    feature.mount?.(editor, places);
  }
  layout.followScene();
}
