import { Editor } from '../../editor/editor.ts';
import { preventBrowserFling } from '../../editor/input/browser-defaults.ts';
import { SelectionSheet } from '../../editor/panel/selection-sheet.ts';
import { element } from '../../editor/widgets/dom.ts';
import { AIM_TOOL } from '../../features/aim/aim-tool.ts';
import { Charts } from '../../features/charts/index.ts';
import { RUN_TO_COLLISION } from '../../features/inspector/actions.ts';
import { addInspector } from '../../features/inspector/index.ts';
import { addOverlays } from '../../features/overlays/index.ts';
import { createTray } from '../../features/pool/tray.ts';
import { RULER, RULER_HELP } from '../../features/ruler/actions.ts';
import { Ruler } from '../../features/ruler/ruler.ts';
import { KEEP_RUN } from '../../features/runs/actions.ts';
import { addKeptRuns } from '../../features/runs/index.ts';
import { SOUND } from '../../features/sound/actions.ts';
import { CaromError } from '../../scene/error.ts';
import { TableView } from '../../view/table-view.ts';
import { oldBrowserMessage } from '../shell/browser-support.ts';
import { createShell } from '../shell/index.ts';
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
  const keyScope = host === document.body ? host : root;
  const layout = createShell(editor, root, { withPanel: panel, keyScope, featureTools: [AIM_TOOL] });
  const dock = layout.dock.element;
  editor.actions.add(SOUND, RULER, KEEP_RUN, RUN_TO_COLLISION);
  editor.actions.addHelp(...RULER_HELP);
  const labels = addOverlays(editor, root, stage);
  dock.append(createTray(editor, stage));
  addKeptRuns(editor, dock, stage);
  addInspector(editor, { stage, dock, labels });
  new Ruler(editor, stage, labels);
  if (panel) new SelectionSheet(editor, root, stage);
  new Charts(editor, dock, stage);
  if (host === document.body) preventBrowserFling(stage);
  else leaveScrollingToPage(editor, root, stage);
  layout.followScene();
  return { ...liveViewer(editor, root, hostEvents), root, editor };
}
