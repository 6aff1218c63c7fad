import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { StateStore } from '../../src/editor/state/store.ts';
import { mountSound } from '../../src/features/sound/index.ts';

let device: Device;
let lifetime: AbortController;
let state: StateStore<{ sound: boolean }>;

/** An audio context as iOS has it: the system may stop it, and refuse to start it. */
class Device extends EventTarget {
  state = 'running';
  mayStart = true;

  constructor() {
    super();
    device = this;
  }

  become(state: string) {
    if (state === this.state) return;
    this.state = state;
    this.dispatchEvent(new Event('statechange'));
  }

  async resume() {
    if (!this.mayStart || this.state === 'closed') throw new Error('Failed to start the audio device');
    this.become('running');
  }

  suspend = async () => this.become('suspended');
  close = async () => this.become('closed');
}

function setHidden(hidden: boolean) {
  Object.assign(document, { hidden }).dispatchEvent(new Event('visibilitychange'));
}

beforeEach(() => {
  vi.stubGlobal('document', Object.assign(new EventTarget(), { hidden: false }));
  vi.stubGlobal('AudioContext', Device);
  vi.stubGlobal(
    'DynamicsCompressorNode',
    class {
      connect() {}
    },
  );
  lifetime = new AbortController();
  state = new StateStore({ sound: true });
  mountSound({
    state,
    simulation: { notify: () => undefined, on: () => undefined },
    signal: lifetime.signal,
  });
});

afterEach(() => vi.unstubAllGlobals());

test('sound rests while the tab is hidden, and comes back with it', () => {
  setHidden(true);
  expect(device.state).toBe('suspended');
  device.become('interrupted');
  expect(device.state).toBe('interrupted');
  setHidden(false);
  expect(device.state).toBe('running');
});

test('sound comes back by itself when a call ends', () => {
  device.mayStart = false;
  device.become('interrupted');
  device.mayStart = true;
  device.become('suspended');
  expect(device.state).toBe('running');
});

test.each(['touchend', 'pointerup', 'keydown'])(
  'where that is refused, it comes back at the next %s',
  (type) => {
    device.mayStart = false;
    device.become('interrupted');
    device.mayStart = true;
    expect(device.state).toBe('interrupted');
    document.dispatchEvent(new Event(type));
    expect(device.state).toBe('running');
  },
);

test.each([
  ['is switched off', () => state.update({ sound: false })],
  ['belongs to a viewer that has gone', () => lifetime.abort()],
])('sound that %s stays off', (_, end) => {
  end();
  setHidden(true);
  setHidden(false);
  document.dispatchEvent(new Event('touchend'));
  expect(device.state).toBe('closed');
});
