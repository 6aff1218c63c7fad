import { Editor } from '../../editor/editor.ts';
import { preventBrowserFling } from '../../editor/input/pointers.ts';
import { SelectionSheet } from '../../editor/panel/selection-sheet.ts';
import { element } from '../../editor/widgets/dom.ts';
import { createStyles } from '../../editor/widgets/styles.ts';
import { CaromError } from '../../scene/error.ts';
import { TableView } from '../../view/table-view.ts';
import { FEATURES } from '../features.ts';
import { oldBrowserMessage } from '../shell/browser-support.ts';
import { createShell } from '../shell/index.ts';
import { startWorker } from '../start-worker.ts';
import { stylesWith } from '../styles/index.ts';
import type { Events } from './events.ts';
import { liveViewer, type Scriptable, unavailableViewer } from './live-viewer.ts';

/** Until an embedded table is clicked, tapped or tabbed to, the wheel and fingers over it scroll the page. */
function leaveScrollingToPage(editor: Editor, root: HTMLElement): void {
  const { view, stage, signal } = editor;
  const isIdle = (): boolean => root.classList.contains('carom-idle');
  const setIdle = (idle: boolean): void => {
    root.classList.toggle('carom-idle', idle);
    view.rig.controls.enableZoom = !idle;
    preventBrowserFling(stage, !idle);
  };
  const options = { capture: true, passive: true, signal };
  root.classList.add('carom-embedded');
  setIdle(true);
  root.addEventListener('focusin', () => setIdle(false), options);
  root.addEventListener('focusout', () => setIdle(true), options);
  const keepTouchOut = (event: Event): void => {
    const isTouch = event.type === 'touchstart' || (event as PointerEvent).pointerType === 'touch';
    if (isTouch && isIdle()) event.stopPropagation();
  };
  for (const type of ['touchstart', 'pointerdown']) root.addEventListener(type, keepTouchOut, options);
  // Not every browser moves the focus for a tap, on the table or off it.
  root.addEventListener('click', () => isIdle() && editor.focusTable(), options);
  const blurIfOutside = (event: Event): void => {
    if (!isIdle() && !event.composedPath().includes(root)) root.querySelector<HTMLElement>(':focus')?.blur();
  };
  document.addEventListener('pointerdown', blurIfOutside, options);
}

export interface Assembled extends Scriptable {
  root: HTMLElement;
  /** Null where nothing can be drawn. */
  editor: Editor | null;
}

/** Builds a viewer in `host`, with no scene yet. */
export function assemble(host: HTMLElement, panel: boolean, hostEvents?: Events): Assembled {
  const stage = element('div', 'stage');
  const root = host.appendChild(Object.assign(document.createElement('div'), { className: 'carom' }));
  const tooOld = oldBrowserMessage();
  if (tooOld) return { ...unavailableViewer(root, new CaromError(tooOld)), root, editor: null };
  root.append(createStyles(stylesWith(FEATURES)), stage);

  let view: TableView | undefined;
  let editor: Editor;
  try {
    view = new TableView(stage);
    editor = new Editor(view, startWorker());
  } catch (error) {
    view?.dispose();
    if (error instanceof CaromError) return { ...unavailableViewer(root, error), root, editor: null };
    root.remove();
    throw error;
  }
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) editor.scenes.viewing.pause('reduced motion');
  const keyScope = host === document.body ? host : root;
  createShell(editor, root, { withPanel: panel, keyScope, features: FEATURES });
  if (panel) new SelectionSheet(editor, root);
  if (host === document.body) preventBrowserFling(stage);
  else leaveScrollingToPage(editor, root);

  return { ...liveViewer(editor, root, hostEvents), root, editor };
}
