import { forEveryone } from '../../editor/action.ts';
import type { Action } from '../../editor/editor.ts';
import type { Core } from '../../editor/state/core.ts';
import type { Feature } from '../feature.ts';
import { ClickPlayer } from './click-player.ts';

declare module '../../editor/state/state.ts' {
  interface EditorState {
    sound?: boolean;
  }
}

/** The events in which a browser lets a page start sound. */
const GESTURES = ['pointerup', 'touchend', 'keydown'];

/** Holds the audio device while sound is switched on, and only then. */
export function mountSound({ state, simulation, signal }: Core): void {
  let device: { context: AudioContext; player: ClickPlayer } | null = null;
  const close = (): void => {
    void device?.context.close();
    device = null;
  };
  /** A device that is left running in a hidden page can come back mute on iOS, and still say that it runs. */
  const followPage = (): void => {
    // A refusal lasts only until the next try.
    (document.hidden ? device?.context.suspend() : device?.context.resume())?.catch(() => undefined);
  };
  signal.addEventListener('abort', close);
  // A suspended device would save the clicks up, and play them all at once.
  simulation.on('clicks', ({ clicks }) => device?.context.state === 'running' && device.player.play(clicks));
  // iOS stops the device for another tab, a call or an alarm, and may want a touch before it starts again.
  for (const type of ['visibilitychange', ...GESTURES])
    document.addEventListener(type, followPage, { capture: true, passive: true, signal });
  state.watch(['sound'], ({ sound = false }) => {
    close();
    try {
      if (sound) {
        const context = new AudioContext();
        device = { context, player: new ClickPlayer(context) };
        context.addEventListener('statechange', () => document.hidden || followPage());
      }
      simulation.notify({ type: 'sound', on: sound });
    } catch (error) {
      const text = `This browser cannot play sound: ${(error as Error).message}`;
      state.update({ sound: false, message: { text } });
    }
  });
}

const SPEAKER = 'M4 9.5v5h3.5L12 18V6L7.5 9.5z';

const TOGGLE_SOUND: Action = {
  name: 'Sound',
  icon: ({ sound }) =>
    SPEAKER + (sound ? 'M15.5 9a4.5 4.5 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11' : 'M16 9.5l5 5M21 9.5l-5 5'),
  bar: 'sound',
  keys: ['m'],
  help: { group: 'General', text: 'Sound on, or off' },
  isAllowed: forEveryone,
  isOn: ({ sound }) => sound === true,
  run: ({ state }) => state.update({ sound: !state.current.sound }),
  feedback: ({ sound }) => `Sound ${sound ? 'on' : 'off'}`,
};

/** Clicks for the hardest hits. */
export const sound: Feature = { actions: [TOGGLE_SOUND], mount: mountSound };
