/** Long enough for a steady figure, and short enough to follow a change. */
const WINDOW_MS = 500;

/** Counts the frames that are drawn. */
export class FrameMeter {
  /** Frames a second, over the last whole window. */
  rate = 0;
  private startMs: number | null = null;
  private frames = 0;

  /** Call once for each display frame, drawn or not. */
  record(nowMs: number, drew: boolean): void {
    if (this.startMs !== null && drew) this.frames++;
    this.startMs ??= nowMs;
    if (nowMs - this.startMs < WINDOW_MS) return;
    this.rate = (1000 * this.frames) / (nowMs - this.startMs);
    this.startMs = nowMs;
    this.frames = 0;
  }
}
