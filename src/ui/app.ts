import type { Vector } from '../scene/types.ts';
import type { Instruments } from '../scene/view.ts';
import { SimulationClient } from '../simulation/page/client.ts';
import type { Command } from '../simulation/protocol/commands.ts';
import type { Frame } from '../simulation/protocol/frame.ts';
import type { Answers, Call } from '../simulation/protocol/messages.ts';
import { keepOnTable } from '../simulation/worker/hands.ts';
import type { TableView } from '../view/table-view.ts';
import { SceneFiles } from './files/scene-files.ts';
import { reasonOf } from './notices.ts';
import { RenderLoop } from './render-loop.ts';
import { SceneControl } from './scene-control.ts';
import { Sound } from './sound/sound.ts';
import { initialState } from './state.ts';
import { Store } from './store.ts';

/** One viewer's state, simulation and view, and the actions that panel, toolbar, pointer and keys share. */
export class App {
  readonly state = new Store(initialState());
  readonly simulation: SimulationClient;
  readonly scenes: SceneControl;
  readonly files: SceneFiles;
  readonly loop: RenderLoop;
  private readonly lifetime = new AbortController();

  constructor(readonly view: TableView) {
    const { state } = this;
    this.simulation = new SimulationClient({
      onStatus: (status) => state.update({ status }),
      onClicks: (clicks) => sound.play(clicks),
      onProgress: (loadStage) => state.update({ loadStage }),
      onFault: (reason) =>
        state.update({ paused: true, message: { text: `The simulation has stopped: ${reason}` } }),
    });
    const sound = new Sound(this);
    this.scenes = new SceneControl(this);
    this.files = new SceneFiles(this);
    this.loop = new RenderLoop(this);
    state.watch(['paused', 'speed'], ({ paused, speed }) =>
      this.simulation.notify({ type: 'playback', paused, speed }),
    );
    state.watch(['projection'], ({ projection }) => view.setProjection(projection));
    state.watch(['quality'], ({ quality }) => view.setQuality(quality));
    state.watch(['selectedId'], ({ selectedId }) => {
      view.setSelected(selectedId);
      this.simulation.notify({ type: 'inspect', id: selectedId });
    });
  }

  /** Aborted on `dispose`: give it to every listener. */
  get signal(): AbortSignal {
    return this.lifetime.signal;
  }

  send(command: Command): Promise<number | undefined> {
    return this.simulation.call({ type: 'command', command });
  }

  /** For work that the user started: a failure becomes a message in the page. Never rejects. */
  async report(work: unknown): Promise<void> {
    try {
      await work;
    } catch (error) {
      this.state.update({ message: { text: reasonOf(error) } });
    }
  }

  togglePause(): void {
    this.state.update({ paused: !this.state.current.paused });
  }

  setInstruments(changes: Partial<Instruments>): void {
    this.state.update({ instruments: { ...this.state.current.instruments, ...changes } });
  }

  toggleTopView(): void {
    this.state.update({ projection: this.state.current.projection === 'top' ? 'perspective' : 'top' });
  }

  singleStep(): Promise<void> {
    return this.pauseAnd({ type: 'step' });
  }

  /** Returns to the moment before the last edit or change of scene. */
  undo(): Promise<void> {
    return this.scenes.restore('undo');
  }

  redo(): Promise<void> {
    return this.scenes.restore('redo');
  }

  stepBack(): Promise<void> {
    return this.pauseAnd({ type: 'stepBack' });
  }

  /** Goes to the recorded instant that is nearest to this time. */
  seekTo(seconds: number): Promise<void> {
    return this.pauseAnd({ type: 'seek', seconds, relative: false });
  }

  seekBy(seconds: number): Promise<void> {
    return this.pauseAnd({ type: 'seek', seconds, relative: true });
  }

  async runToCollision(): Promise<void> {
    await this.pauseAnd({ type: 'runToCollision' });
    this.state.update({ inspecting: true });
  }

  toggleSound(): void {
    this.state.update({ sound: !this.state.current.sound });
  }

  /** Calls the listener with each frame as it is shown, and returns a function that ends this. */
  onFrame(listener: (frame: Frame) => void): () => void {
    return this.loop.onFrame(listener);
  }

  /** Adds and selects a sphere like those already there. */
  async addSphere(point: Vector): Promise<void> {
    const { status } = this.state.current;
    if (!status) return;
    const { typical, mode, restitution } = status.census;
    const { table } = status.settings;
    const radius = Math.min(typical.radius, table.width / 2, table.height / 2);
    const sphere = {
      ...keepOnTable(point, { radius, fixed: false }, table),
      radius,
      mass: typical.mass,
      mode: mode === 'mixed' ? 'elastic' : mode,
      restitution,
    };
    this.state.update({ selectedId: await this.send({ type: 'add', sphere }) });
  }

  async removeSelected(): Promise<void> {
    const id = this.state.current.selectedId;
    if (id === null) return;
    this.state.update({ selectedId: null });
    await this.send({ type: 'remove', id });
  }

  /** For a call that leads to another moment, at which the selected sphere may not be on the table. */
  async travel<Type extends Call['type']>(call: Call & { type: Type }): Promise<Answers[Type]> {
    const asked = this.state.current.selectedId;
    const answer = await this.simulation.call<Type>(call);
    const { selectedId, status } = this.state.current;
    if (selectedId === asked && !status?.inspected) this.state.update({ selectedId: null });
    return answer;
  }

  dispose(): void {
    this.lifetime.abort();
    this.state.dispose();
    this.simulation.dispose();
    this.view.dispose();
  }

  /** For the calls that move time by hand. */
  private async pauseAnd(call: Call): Promise<void> {
    this.state.update({ paused: true });
    await this.travel(call);
  }
}
