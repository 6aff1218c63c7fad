import { SimulationClient } from '../runtime/client/client.ts';
import type { Call } from '../runtime/protocol/messages.ts';
import { LISTED_KINDS } from '../scene/kinds.ts';
import type { Instruments } from '../scene/view.ts';
import type { TableView } from '../view/table-view.ts';
import { ActionList, type ActionOn } from './action.ts';
import { CameraControl } from './display/camera-control.ts';
import { RenderLoop } from './display/render-loop.ts';
import { SceneControl } from './scenes/scene-control.ts';
import { SceneFiles } from './scenes/scene-files.ts';
import { SceneClipboard } from './selection/clipboard.ts';
import { KeyHold } from './selection/hold.ts';
import { SelectionControl } from './selection/selection-control.ts';
import { type Core, report } from './state/core.ts';
import { followSelection } from './state/selection.ts';
import { initialState, isBareCanvas } from './state/state.ts';
import { StateStore } from './state/store.ts';
import { element, setText } from './widgets/dom.ts';

const TOAST_MS = 1600;

export type Action = ActionOn<Editor>;

/** One viewer's state, simulation and view. Actions, tools, the panel and features all work through it. */
export class Editor implements Core {
  readonly state = new StateStore(initialState());
  readonly actions: ActionList<Editor> = new ActionList<Editor>(this);
  readonly simulation: SimulationClient;
  readonly scenes: SceneControl;
  readonly camera: CameraControl;
  readonly selected: SelectionControl;
  readonly clipboard: SceneClipboard;
  readonly files: SceneFiles;
  readonly loop: RenderLoop;
  readonly hold: KeyHold;
  private readonly lifetime = new AbortController();
  /** Says for a moment what a key or a button has done. */
  readonly toast = element('div', 'toast', { ariaLive: 'polite' });
  private toastTimer: ReturnType<typeof setTimeout> | undefined;
  /** An unseen element, whose text screen readers read out. */
  readonly announcer = element('div', 'announcer', { ariaLive: 'polite', ariaAtomic: 'true' });

  constructor(
    readonly view: TableView,
    worker: Worker,
  ) {
    const { state } = this;
    this.simulation = new SimulationClient(worker);
    this.simulation.on('status', ({ status }) => state.update({ status }));
    this.simulation.on('progress', ({ stage }) => state.update({ loadStage: stage }));
    this.simulation.on('fault', ({ message }) =>
      state.update({ paused: true, message: { text: `The simulation has stopped: ${message}` } }),
    );
    this.simulation.onEnd = (workerFailure): void => state.update({ paused: true, workerFailure });

    view.onOutage = (pictureIsLost): void => state.update({ pictureIsLost });
    this.loop = new RenderLoop(this, view);
    // A change of projection frames the table, so this watcher must run before a scene puts its camera back.
    state.watch(['projection'], ({ projection }) => view.rig.setProjection(projection));
    this.scenes = new SceneControl(this, this.loop);
    this.scenes.viewing.scaler = view.instruments;
    this.camera = new CameraControl(state, view);
    this.selected = new SelectionControl(this, this.scenes);
    this.hold = new KeyHold(this);
    this.clipboard = new SceneClipboard(this, this.selected);
    this.files = new SceneFiles(this, this.scenes, view);
    state.watch(['paused', 'speed'], ({ paused, speed }) =>
      this.simulation.notify({ type: 'playback', paused, speed }),
    );
    state.watch(['theme'], ({ theme }) => view.painter.setTheme(theme));
    state.watch(['theme', 'access'], (current) => view.rig.setBare(isBareCanvas(current)));
    state.watch(['quality'], ({ quality }) => view.setQuality(quality));
    followSelection(this);
    state.watch(['selection'], ({ selection }) => view.setSelection(selection));
    this.loop.onFrame((frame) => {
      const { labels } = frame.traits;
      if (labels !== state.current.sphereLabels) state.update({ sphereLabels: labels });
      for (const kind of LISTED_KINDS)
        if (frame[kind] !== state.current[kind]) state.update({ [kind]: frame[kind] });
    });
  }

  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  /** Waits for work that the user started, and shows a failure in the page. */
  report(work: unknown): Promise<void> {
    return report(this, work);
  }

  /** The element that holds the canvas, and has the focus while the keys go to the table. */
  get stage(): HTMLElement {
    return this.view.canvas.parentElement as HTMLElement;
  }

  focusTable(): void {
    this.stage.focus({ preventScroll: true });
  }

  showToast(text: string): void {
    setText(this.toast, text);
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => setText(this.toast, ''), TOAST_MS);
  }

  /** Tells screen readers. */
  say(text: string): void {
    this.announcer.textContent = text;
  }

  setInstruments(changes: Partial<Instruments>): void {
    this.state.update({ instruments: { ...this.state.current.instruments, ...changes } });
  }

  /** Pauses, and makes a call that leads to another moment of the run. */
  async travel(call: Call): Promise<void> {
    this.state.update({ paused: true });
    await this.simulation.call(call);
  }

  /** One step of time on, or back. */
  step(way: 1 | -1): Promise<void> {
    return this.travel({ type: way > 0 ? 'step' : 'stepBack' });
  }

  /** Goes to the recorded instant that is nearest to this time. */
  seekTo(seconds: number): Promise<void> {
    return this.travel({ type: 'seek', seconds, relative: false });
  }

  seekBy(seconds: number): Promise<void> {
    return this.travel({ type: 'seek', seconds, relative: true });
  }

  dispose(): void {
    this.lifetime.abort();
    clearTimeout(this.toastTimer);
    this.state.dispose();
    this.simulation.dispose();
    this.view.dispose();
  }
}
