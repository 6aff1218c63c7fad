import type { Command } from '../../document/commands/commands.ts';
import { type Core, report } from '../state/core.ts';
import type { SceneControl } from './scene-control.ts';

/** A longer gap than this ends a stroke of key presses. */
const LONGEST_GAP_MS = 1000;

let serial = 0;

/** A number for the edits of one drag, so that undo takes them back together. */
export function newStroke(): number {
  return ++serial;
}

/** Sends the edits of a drag. A pointer can outrun a large scene: while one is under way, only the newest waits. */
export function newestOnly(core: Pick<Core, 'state'>): (edit: () => Promise<unknown>) => Promise<void> {
  let unsent: (() => Promise<unknown>) | null = null;
  let isSending = false;
  core.state.watch(['scene'], () => (unsent = null));
  return async (newest) => {
    unsent = newest;
    if (isSending) return;
    isSending = true;
    for (let edit: typeof newest | null = unsent; edit; edit = unsent) {
      unsent = null;
      await report(core, edit());
    }
    isSending = false;
  };
}

/** Gives presses of the same name in quick succession one stroke, and so one step of undo. */
export class KeyStrokes {
  private last = { name: '', stroke: 0, atMs: 0 };

  next(name: string): number {
    const { last } = this;
    const atMs = performance.now();
    const goesOn = name === last.name && atMs - last.atMs < LONGEST_GAP_MS;
    this.last = { name, stroke: goesOn ? last.stroke : newStroke(), atMs };
    return this.last.stroke;
  }
}

/** The edits of one drag of a brush. They take effect as it goes, and are one step of undo. */
export class BrushStroke {
  /** How many parts the stroke has added. */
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
    // Two additions become one, so that their spheres keep clear of each other.
    if (first?.type === 'add' && second?.type === 'add') {
      const spheres = [first, second].flatMap(({ parts }) => parts.spheres ?? []);
      this.waiting.splice(0, 2, {
        ...first,
        parts: { spheres },
        sweeps: first.sweeps?.concat(second.sweeps ?? []),
      });
    }
    if (this.waiting.length > 0) this.sending ??= this.send();
  }

  /** Sends what is left. Rejects if the worker has refused any edit of the stroke. */
  async finish(): Promise<void> {
    // The rest is sent at once, so that it comes before whatever the user does next.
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
