import { vi } from 'vitest';
import { Address } from '../../src/app/storage/address.ts';
import { Autosave } from '../../src/app/storage/autosave.ts';
import { SceneDatabase } from '../../src/app/storage/database.ts';
import { MyScenes } from '../../src/app/storage/my-scenes.ts';
import { WORKER_FEATURES } from '../../src/app/worker-features.ts';
import { setPart } from '../../src/document/commands/part-commands.ts';
import { SceneControl } from '../../src/editor/scenes/scene-control.ts';
import { KeyHold } from '../../src/editor/selection/hold.ts';
import { SelectionControl } from '../../src/editor/selection/selection-control.ts';
import { followSelection } from '../../src/editor/state/selection.ts';
import { initialState } from '../../src/editor/state/state.ts';
import { StateStore } from '../../src/editor/state/store.ts';
import { SimulationClient } from '../../src/runtime/client/client.ts';
import { Runner } from '../../src/runtime/worker/runner.ts';

// The app without its picture: the real page logic and the real runner, in one process.

/** Its messages take a turn of the event loop each way, and its clock moves only when a test moves it. */
class InProcessWorker {
  nowMs = 0;
  isDeaf = false;
  onmessage = null;
  runner = new Runner(WORKER_FEATURES, {
    now: () => this.nowMs,
    post: (message, transfer) => {
      const data = structuredClone(message, { transfer });
      setImmediate(() => this.onmessage?.({ data }));
    },
  });

  postMessage(message) {
    if (this.isDeaf) return;
    const copy = structuredClone(message);
    setImmediate(() => {
      this.runner.receive(copy);
      this.runner.tick();
    });
  }

  terminate() {}
}

const tabs = new Set<Tab>();

export function endOpenTabs() {
  for (const tab of tabs) tab.end();
}

export function refuse(): never {
  throw new DOMException('The operation is insecure.', 'SecurityError');
}

/** As Firefox does where cookies are blocked. */
export function blockStorage() {
  vi.stubGlobal('BroadcastChannel', refuse);
  for (const name of ['localStorage', 'indexedDB'])
    vi.spyOn(globalThis, name, 'get').mockImplementation(refuse);
}

function connect(tab) {
  const simulation = new SimulationClient(tab.worker);
  simulation.on('status', ({ status }) => tab.state.update({ status }));
  simulation.on('fault', ({ message }) => {
    throw new Error(message);
  });
  return simulation;
}

export class Tab {
  readonly lifetime = new AbortController();
  readonly signal = this.lifetime.signal;
  readonly state = new StateStore({ ...initialState(), paused: true });
  readonly worker = new InProcessWorker();
  readonly simulation = connect(this);
  camera = null;
  private shownIds = [];
  readonly scenes = new SceneControl(this, {
    drawNow: ({ reframe, camera = null } = {}) => {
      if (reframe) this.camera = camera;
    },
    cameraPose: () => this.camera,
    setCameraPose: (camera) => {
      this.camera = camera;
    },
  });
  readonly hold = new KeyHold(this);
  readonly selected = new SelectionControl(this, this.scenes);
  readonly database = new SceneDatabase();
  readonly autosave;
  readonly myScenes;
  readonly address;

  private constructor(readonly history) {
    tabs.add(this);
    this.state.watch(['paused', 'speed'], ({ paused, speed }) =>
      this.simulation.notify({ type: 'playback', paused, speed }),
    );
    followSelection(this);
    this.autosave = new Autosave(this, this.scenes, this.database);
    this.myScenes = new MyScenes(this, this.scenes, this.autosave, this.database);
    this.address = new Address(this);
    const mark = this.autosave.onChange;
    this.autosave.onChange = () => {
      const front = globalThis.history;
      vi.stubGlobal('history', history);
      mark();
      vi.stubGlobal('history', front);
    };
  }

  static async open(state = null) {
    const history = {
      state,
      replaceState(next, _, address) {
        if (tab.signal.aborted) return;
        this.state = structuredClone(next);
        if (address !== undefined) location.hash = address.replace(/^[^#]*/, '');
      },
    };
    const tab = new Tab(history);
    vi.stubGlobal('history', history);
    await tab.address.arrive();
    return tab;
  }

  /** As abruptly as a browser does it: whatever is under way is left so. */
  close() {
    this.autosave.leaveJournal();
    this.end();
  }

  end() {
    tabs.delete(this);
    this.lifetime.abort();
    this.state.dispose();
    this.simulation.dispose();
  }

  reload() {
    this.close();
    return Tab.open(this.history.state);
  }

  /** Of the spheres on the table, in order. */
  get ids() {
    this.simulation.frames.advance(1e9, ({ traits }) => {
      this.shownIds = [...traits.ids];
    });
    return this.shownIds;
  }

  set(index, changes) {
    return this.scenes.edit([setPart('spheres', this.ids[index], changes)]);
  }

  /** Plays for this many steps of normal speed, and pauses. */
  async play(steps) {
    const { speed } = this.state.current;
    this.state.update({ paused: false, speed: 1 });
    this.simulation.notify({ type: 'watching', watching: true });
    await this.scenes.snapshot();
    for (let step = 0; step < steps; step++) {
      this.worker.nowMs += 1000 / 60 + 1e-6;
      this.worker.runner.tick();
    }
    this.state.update({ paused: true, speed });
    await this.scenes.snapshot();
  }

  openFile(title, text) {
    return this.scenes.open({ file: new TextEncoder().encode(text).buffer, title });
  }

  async masses() {
    return (await this.scenes.snapshot()).spheres.map(({ mass }) => mass);
  }

  async names() {
    return (await this.myScenes.list()).map(({ name }) => name);
  }

  /** Resolves once all that there is to save has been tried. */
  async saved() {
    await this.autosave.saveNow();
    await this.database.list().catch(() => undefined);
  }
}
