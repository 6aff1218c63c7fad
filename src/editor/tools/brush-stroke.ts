import type { Command } from '../../document/commands/commands.ts';
import type { SceneControl } from '../scenes/scene-control.ts';
import { newStroke } from '../state/strokes.ts';

/** The edits of one drag. They take effect as it goes, and are one step of undo. */
export class BrushStroke {
  /** How many spheres, walls and zones it has added. */
  added = 0;
  private readonly stroke = newStroke();
  private waiting: Command[] = [];
  private sending: Promise<void> | null = null;
  private hasSent = false;
  private failure: unknown = null;

  constructor(private readonly scenes: Pick<SceneControl, 'edit' | 'takeBack'>) {}

  get isBusy(): boolean {
    return this.sending !== null;
  }

  /** A pointer can outrun a large scene: while one edit is under way, the next gathers all that comes. */
  add(commands: Command[]): void {
    this.waiting = this.waiting.concat(commands);
    const [first, second] = this.waiting;
    // As one, so that they keep clear of each other.
    if (first?.type === 'add' && second?.type === 'add') {
      const spheres = [first, second].flatMap(({ parts }) => parts.spheres ?? []);
      this.waiting.splice(0, 2, { ...first, parts: { spheres } });
    }
    if (this.waiting.length > 0) this.sending ??= this.send();
  }

  /** Rejects if the worker has refused any of it. */
  async finish(): Promise<void> {
    // At once, so that it comes before whatever the user does next.
    const last = this.sendWaiting();
    await Promise.all([this.sending, last]);
    if (this.failure) throw this.failure;
  }

  async cancel(): Promise<void> {
    this.waiting = [];
    if (this.hasSent) await this.scenes.takeBack(this.stroke);
  }

  private async send(): Promise<void> {
    while (this.waiting.length > 0) await this.sendWaiting();
    this.sending = null;
  }

  private async sendWaiting(): Promise<void> {
    const commands = this.waiting.splice(0);
    if (commands.length === 0) return;
    this.hasSent = true;
    try {
      const ids = await this.scenes.edit(commands, this.stroke);
      this.added += ids.length;
    } catch (error) {
      this.failure = error;
    }
  }
}
