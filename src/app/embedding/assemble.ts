import { Keyboard } from '../../editor/actions/keyboard.ts';
import { Editor } from '../../editor/editor.ts';
import { PointerInput } from '../../editor/hand/hand.ts';
import { preventBrowserFling, preventBrowserMenu } from '../../editor/input/browser-defaults.ts';
import { addPinching } from '../../editor/input/pinching.ts';
import { SelectionSheet } from '../../editor/panel/selection-sheet.ts';
import { element } from '../../editor/widgets/dom.ts';
import { Charts } from '../../features/charts/index.ts';
import { addInspector } from '../../features/inspector/index.ts';
import { addOverlays } from '../../features/overlays/index.ts';
import { createTray } from '../../features/pool/tray.ts';
import { Ruler } from '../../features/ruler/ruler.ts';
import { addKeptRuns } from '../../features/runs/index.ts';
import { CaromError } from '../../scene/error.ts';
import { TableView } from '../../view/table-view.ts';
import { enforceAccess } from '../shell/access.ts';
import { showBreakdowns } from '../shell/breakdown.ts';
import { oldBrowserMessage } from '../shell/browser-support.ts';
import { acceptDrops } from '../shell/drops.ts';
import { Layout } from '../shell/layout.ts';
import { followTheme } from '../shell/theme.ts';
import { addTools } from '../shell/tools.ts';
import { startWorker } from '../start-worker.ts';
import { STYLES } from '../styles/index.ts';
import { createStyles } from '../styles/sheet.ts';
import type { Events } from './events.ts';
import { liveViewer, type Scriptable, unavailableViewer } from './live-viewer.ts';
import { leaveScrollingToPage } from './scrolling.ts';

export interface Assembled extends Scriptable {
  root: HTMLElement;
  /** Null where nothing can be drawn. */
  editor: Editor | null;
}

/** Builds a viewer in `host`, with no scene yet. */
export function assemble(host: HTMLElement, panel: boolean, hostEvents?: Events): Assembled {
  const stage = element('div', 'stage');
  const root = document.createElement('div');
  root.className = 'carom';
  host.append(root);
  const tooOld = oldBrowserMessage();
  if (tooOld) return { ...unavailableViewer(root, new CaromError(tooOld)), root, editor: null };
  root.append(createStyles(STYLES), stage);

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
  followTheme(editor, root);
  showBreakdowns(editor, stage);
  enforceAccess(editor, root, stage);
  preventBrowserMenu(editor, stage);
  addPinching(editor, stage, (timeMs) => hand.isAtWork(timeMs));
  editor.camera.listen(root, stage);
  const tools = addTools(editor, stage);
  const layout = new Layout(editor, root, panel, tools);
  const dock = layout.dock.element;
  const hand: PointerInput = new PointerInput(editor, stage, tools);
  const labels = addOverlays(editor, root, stage);
  dock.append(createTray(editor, stage));
  addKeptRuns(editor, dock, stage);
  addInspector(editor, { stage, dock, collisionButton: layout.toolbar.collisionButton, labels });
  new Ruler(editor, stage, labels);
  if (panel) new SelectionSheet(editor, root, stage);
  new Charts(editor, dock, stage);
  acceptDrops(editor, root);
  if (host === document.body) preventBrowserFling(stage);
  else leaveScrollingToPage(editor, root, stage);
  layout.followScene();
  new Keyboard(editor, { scope: host === document.body ? host : root, root, stage, layout, tools });
  return { ...liveViewer(editor, root, hostEvents), root, editor };
}
