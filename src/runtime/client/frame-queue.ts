import { type Frame, type FramePacket, MOST_POCKETED, mostWaypoints } from '../protocol/frame.ts';

/** The picture trails the newest frame by at most two, which evens out the two threads' timing. */
const MOST_WAITING = 3;

/** Gives a skipped frame's pocketings and waypoints to the next frame. */
function handOn({ time, count, motion, traits, pocketed, waypoints }: Frame, next: Frame): void {
  next.pocketed = [...pocketed, ...next.pocketed].slice(-MOST_POCKETED);
  if (mostWaypoints(count) === 0) return;
  const own = { time, ids: traits.ids, motion: motion.slice() };
  next.waypoints = [...waypoints, own, ...next.waypoints].slice(-mostWaypoints(count));
}

/** Holds frames from the worker until it is time to show them, and moves a playhead smoothly through them. */
export class FrameQueue {
  private waiting: Frame[] = [];
  private newest: Frame | null = null;
  private shown: Frame | null = null;
  /** Motion buffers that nothing reads any more. */
  readonly spare: ArrayBuffer[] = [];
  /** These three are in simulated seconds. */
  private playhead = 0;
  private blendStart = 0;
  private earliestPlayhead = 0;

  push(packet: FramePacket, rate: number): void {
    // The first packet of a scene is complete, so nothing is missing after this.
    const frame = { ...this.newest, ...packet, rate } as Frame;
    this.newest = frame;
    this.waiting.push(frame);
    if (this.waiting.length > MOST_WAITING) this.skipOldest();
    if (!frame.continuous) {
      while (this.waiting.length > 1) this.skipOldest();
      this.playhead = this.earliestPlayhead = frame.time;
    }
  }

  /** Moves on by some real time, shows the frames now needed, and returns the blend of the last two. */
  advance(seconds: number, show: (frame: Frame) => void): number {
    if (!this.newest) return 1;
    const { rate, time } = this.newest;
    const reached = rate > 0 ? this.playhead + seconds * rate : time;
    this.playhead = Math.min(time, Math.max(this.earliestPlayhead, reached));
    while (this.waiting.length > 2 && this.waiting[1].time <= this.playhead) this.skipOldest();
    while (this.waiting.length > 0 && this.needs(this.waiting[0])) {
      const frame = this.waiting.shift() as Frame;
      show(frame);
      this.blendStart = frame.continuous && this.shown ? this.shown.time : frame.time;
      if (this.shown) this.spare.push(this.shown.motion.buffer as ArrayBuffer);
      this.shown = frame;
    }
    const span = (this.shown?.time ?? 0) - this.blendStart;
    return span > 0 ? Math.min(1, (this.playhead - this.blendStart) / span) : 1;
  }

  private needs(frame: Frame): boolean {
    return !this.shown || frame.time <= this.playhead || this.shown.time < this.playhead;
  }

  private skipOldest(): void {
    const [skipped, next] = this.waiting;
    this.waiting.shift();
    this.spare.push(skipped.motion.buffer as ArrayBuffer);
    next.continuous &&= skipped.continuous;
    if (next.continuous) handOn(skipped, next);
    this.earliestPlayhead = next.time;
  }
}
