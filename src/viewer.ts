import uPlotStyles from 'uplot/dist/uPlot.min.css?inline';
import { CaromError } from './scene/error.ts';
import type { Scene, Vector } from './scene/types.ts';
import { validateScene } from './scene/validate.ts';
import { checkView } from './scene/view.ts';
import { App } from './ui/app.ts';
import { Charts } from './ui/charts/index.ts';
import { element } from './ui/dom.ts';
import { Keyboard } from './ui/keyboard.ts';
import { Layout } from './ui/layout.ts';
import { addOverlays } from './ui/overlays/index.ts';
import { PointerInput } from './ui/pointer/pointer-input.ts';
import baseStyles from './ui/styles/base.css?inline';
import chartStyles from './ui/styles/charts.css?inline';
import dockStyles from './ui/styles/dock.css?inline';
import helpStyles from './ui/styles/help.css?inline';
import instrumentStyles from './ui/styles/instruments.css?inline';
import noticeStyles from './ui/styles/notices.css?inline';
import overlayStyles from './ui/styles/overlay.css?inline';
import panelStyles from './ui/styles/panel.css?inline';
import timeStyles from './ui/styles/time.css?inline';
import { addTimeControls } from './ui/time/index.ts';
import { TableView } from './view/table-view.ts';

const STYLES = [
  baseStyles,
  overlayStyles,
  noticeStyles,
  panelStyles,
  dockStyles,
  // Nested, so that they leave a host page's own charts alone.
  `.carom-plot { ${uPlotStyles} }`,
  chartStyles,
  helpStyles,
  instrumentStyles,
  timeStyles,
];

export interface MountOptions {
  /** Without one, the viewer opens on the "Three modes" preset. */
  scene?: Scene;
  /** Whether to show the control panel. True by default. */
  panel?: boolean;
}

/** The cost of the last frame, with all its passes counted. */
export interface ViewerStats {
  drawCalls: number;
  triangles: number;
  frameMs: number;
  stepMs: number;
}

export interface Viewer {
  /** Replaces the scene, and resolves once it is drawn. A bad scene rejects, and the running one stays. */
  load(scene: Scene): Promise<void>;
  /** The present state. */
  snapshot(): Promise<Scene>;
  play(): void;
  pause(): void;
  /** A sphere's centre as last drawn, in client pixels. */
  screenPosition(id: number): Vector;
  stats(): ViewerStats;
  /** Frees the worker, GPU memory and listeners, and takes the viewer off the page. */
  dispose(): void;
}

/** Stands in where nothing can be drawn, so that the host page carries on. */
function unavailableViewer(root: HTMLElement, reason: CaromError): Viewer {
  const message = element('div', 'unavailable', reason.message);
  message.setAttribute('role', 'alert');
  root.append(message);
  return {
    load: () => Promise.reject(reason),
    snapshot: () => Promise.reject(reason),
    play: () => undefined,
    pause: () => undefined,
    screenPosition: () => {
      throw reason;
    },
    stats: () => ({ drawCalls: 0, triangles: 0, frameMs: 0, stepMs: 0 }),
    dispose: () => root.remove(),
  };
}

function viewerOf(app: App, root: HTMLElement): Viewer {
  return {
    load: (scene) => app.scenes.openScene(scene),
    snapshot: () => app.scenes.snapshot(),
    play: () => app.state.update({ paused: false }),
    pause: () => app.state.update({ paused: true }),
    screenPosition: (id) => {
      const position = app.view.screenPosition(id);
      if (!position) throw new CaromError(`id must be that of a sphere on the table, got ${id}`);
      return position;
    },
    stats: () => ({
      ...app.view.stats(),
      frameMs: app.loop.frameMs,
      stepMs: app.state.current.status?.stepMs ?? 0,
    }),
    dispose: () => {
      if (app.signal.aborted) return;
      app.dispose();
      root.remove();
    },
  };
}

/**
 * Puts a table in `host` and fills it. The shortcuts work while the viewer has the focus, or all over the
 * page if the host is its body. A bad scene throws a CaromError, and nothing is mounted.
 */
export function mount(host: HTMLElement, { scene, panel = true }: MountOptions = {}): Viewer {
  if (!(host instanceof HTMLElement)) throw new CaromError(`mount needs an element of the page, got ${host}`);
  if (scene !== undefined) checkView(validateScene(scene).view ?? {});

  const stage = element('div', 'stage');
  const root = document.createElement('div');
  root.className = 'carom';
  root.append(element('style', 'styles', ...STYLES), stage);
  host.append(root);

  let view: TableView;
  try {
    view = new TableView(stage);
  } catch (error) {
    if (error instanceof CaromError) return unavailableViewer(root, error);
    root.remove();
    throw error;
  }
  const app = new App(view);
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) app.state.update({ paused: true });
  const layout = new Layout(app, root, panel);
  const { dock, footer, help } = layout;
  new PointerInput(app, stage);
  addOverlays(app, stage);
  addTimeControls(app, { stage, dock, footer });
  new Charts(app, dock, stage);
  layout.followScene();
  new Keyboard(app, { scope: host === document.body ? host : root, root, stage, help });
  app.report(scene === undefined ? app.scenes.openPreset('threeModes') : app.scenes.openScene(scene));
  return viewerOf(app, root);
}
