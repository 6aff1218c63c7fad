import { WORKER_FEATURES } from '../../src/app/worker-features.ts';
import type { Command } from '../../src/document/commands/commands.ts';
import { FrameQueue } from '../../src/runtime/client/frame-queue.ts';
import { Measurements } from '../../src/runtime/client/measurements.ts';
import type { Call, FromWorker, Notice } from '../../src/runtime/protocol/messages.ts';
import { Runner } from '../../src/runtime/worker/runner.ts';
import type { Scene } from '../../src/scene/types.ts';

/** A runner and a page around it, on a clock that the test moves. */
export class Rig {
  nowMs = 0;
  /** How far the clock moves each time the runner reads it: the way to make a machine slow. */
  msPerReading = 0;
  readonly messages: FromWorker[] = [];
  readonly queue = new FrameQueue();
  readonly measurements = new Measurements();
  private delivered = 0;
  private tickDueMs: number | null = null;
  private readonly runner = new Runner(WORKER_FEATURES, {
    now: () => {
      this.nowMs += this.msPerReading;
      return this.nowMs;
    },
    post: (message, transfer) => {
      const copy = structuredClone(message, { transfer });
      if (copy.type === 'status') this.measurements.update(copy.samples);
      this.messages.push(copy);
    },
  });

  constructor(scene: Scene) {
    this.call({ type: 'load', source: { scene } });
  }

  notify(notice: Notice) {
    this.runner.receive(notice);
    this.tick();
  }

  call(call: Call) {
    this.runner.receive({ type: 'call', ticket: 0, call });
    const reply = this.messages.at(-1);
    this.tick();
    return reply;
  }

  command(command: Command, stroke?: number) {
    return this.call({ type: 'edit', commands: [command], stroke });
  }

  gesture(gesture) {
    this.notify({ type: 'gesture', gesture });
  }

  restore(way: 'undo' | 'redo') {
    return this.call({ type: 'restore', way }).value;
  }

  pause(paused = true) {
    this.notify({ type: 'playback', paused, speed: 1 });
  }

  step(count: number) {
    for (let step = 0; step < count; step++) this.call({ type: 'step' });
  }

  seek(seconds: number) {
    return this.call({ type: 'seek', seconds, relative: false });
  }

  get status() {
    return this.messages.findLast(({ type }) => type === 'status').status;
  }

  snapshot() {
    return this.call({ type: 'snapshot' }).value;
  }

  sent(type: FromWorker['type']) {
    return this.messages.filter((message) => message.type === type);
  }

  /** Lets real time pass with no word from the page. */
  idle(ms: number) {
    const endMs = this.nowMs + ms;
    while (this.tickDueMs !== null && this.tickDueMs <= endMs) {
      this.nowMs = Math.max(this.nowMs, this.tickDueMs);
      this.tick();
    }
    this.nowMs = Math.max(this.nowMs, endMs);
  }

  /** Lets real time pass with the page drawing at this rate. Returns the simulated time of each picture. */
  draw(seconds: number, framesPerSecond = 60) {
    const startMs = this.nowMs;
    const drawn: number[] = [];
    let [before, latest] = [0, 0];
    this.notify({ type: 'watching', watching: true });
    for (let frame = 1; this.nowMs < startMs + seconds * 1000 - 1e-6; frame++) {
      this.idle(startMs + (frame * 1000) / framesPerSecond - this.nowMs);
      this.deliver();
      const blend = this.queue.advance(1 / framesPerSecond, ({ time }) => {
        [before, latest] = [latest, time];
      });
      drawn.push(before + blend * (latest - before));
      this.notify({ type: 'watching', watching: true });
    }
    return drawn;
  }

  private deliver() {
    for (const message of this.messages.slice(this.delivered)) {
      this.delivered++;
      if (message.type !== 'frame') continue;
      this.queue.push({ ...message.packet }, message.rate);
      this.notify({ type: 'received', spare: this.queue.spare.splice(0) });
    }
  }

  private tick() {
    const waitMs = this.runner.tick();
    this.tickDueMs = waitMs === null ? null : this.nowMs + Math.max(waitMs, 0.01);
  }
}
