import type { Click } from '../../simulation/worker/clicks.ts';
import type { Core } from '../core.ts';
import { ClickPlayer } from './click-player.ts';

/** Holds the audio device while sound is switched on, and only then. */
export class Sound {
  private device: { context: AudioContext; player: ClickPlayer } | null = null;

  constructor({ state, simulation, signal }: Core) {
    signal.addEventListener('abort', () => this.close());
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

  play(clicks: Click[]): void {
    // A suspended device would save the clicks up, and play them all at once.
    if (this.device?.context.state === 'running') this.device.player.play(clicks);
  }

  private open(): void {
    const context = new AudioContext();
    this.device = { context, player: new ClickPlayer(context) };
  }

  private close(): void {
    void this.device?.context.close();
    this.device = null;
  }
}
