import type { Core } from '../../editor/state/core.ts';
import { ClickPlayer } from './click-player.ts';
import type { Click } from './messages.ts';

/** The events in which a browser lets a page start sound. */
const GESTURES = ['pointerup', 'touchend', 'keydown'];

/** Holds the audio device while sound is switched on, and only then. */
export class Sound {
  private device: { context: AudioContext; player: ClickPlayer } | null = null;

  constructor({ state, simulation, signal }: Core) {
    signal.addEventListener('abort', () => this.close());
    simulation.on('clicks', ({ clicks }) => this.play(clicks));
    // iOS stops the device for another tab, a call or an alarm, and may want a touch before it starts again.
    for (const type of ['visibilitychange', ...GESTURES])
      document.addEventListener(type, () => this.followPage(), { capture: true, passive: true, signal });
    state.watch(['sound'], ({ sound }) => {
      this.close();
      try {
        if (sound) this.open();
        simulation.notify({ type: 'sound', on: sound });
      } catch (error) {
        const text = `This browser cannot play sound: ${(error as Error).message}`;
        state.update({ sound: false, message: { text } });
      }
    });
  }

  private play(clicks: Click[]): void {
    // A suspended device would save the clicks up, and play them all at once.
    if (this.device?.context.state === 'running') this.device.player.play(clicks);
  }

  private open(): void {
    const context = new AudioContext();
    this.device = { context, player: new ClickPlayer(context) };
    context.addEventListener('statechange', () => document.hidden || this.followPage());
  }

  /** A device that is left running in a hidden page can come back mute on iOS, and still say that it runs. */
  private followPage(): void {
    const context = this.device?.context;
    // A refusal lasts only until the next try.
    (document.hidden ? context?.suspend() : context?.resume())?.catch(() => undefined);
  }

  private close(): void {
    void this.device?.context.close();
    this.device = null;
  }
}
