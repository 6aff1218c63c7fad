import type { Vector } from '../../scene/types.ts';

/** A throw is measured over this long, and a pointer that has been still for this long has stopped. */
const THROW_WINDOW_MS = 80;
/** Over less than this, a pixel of jitter would pass for a flick. */
const SHORTEST_SPAN_MS = 20;

interface Sample extends Vector {
  timeMs: number;
}

/** A pointer's recent path on the table, timed by its events rather than by frames. */
export class PointerTrail {
  private readonly samples: Sample[] = [];

  add(timeMs: number, { x, y }: Vector): void {
    const { samples } = this;
    samples.push({ timeMs, x, y });
    // One sample from before the window stays, for pointers that report seldom.
    while (samples.length > 2 && samples[1].timeMs < timeMs - THROW_WINDOW_MS) samples.shift();
  }

  /** In metres per second, on letting go at this time. */
  velocityAt(timeMs: number): Vector {
    const { samples } = this;
    const last = samples.at(-1);
    if (!last || timeMs - last.timeMs > THROW_WINDOW_MS) return { x: 0, y: 0 };
    const oldestInWindow = samples.find((sample) => last.timeMs - sample.timeMs <= THROW_WINDOW_MS) ?? last;
    const first = last.timeMs - oldestInWindow.timeMs >= SHORTEST_SPAN_MS ? oldestInWindow : samples[0];
    const seconds = Math.max(last.timeMs - first.timeMs, SHORTEST_SPAN_MS) / 1000;
    return { x: (last.x - first.x) / seconds, y: (last.y - first.y) / seconds };
  }
}
