export const STEPS_PER_SECOND = 60;
/** Real time beyond this is written off rather than caught up, so that a hiccup is not followed by a race. */
const LONGEST_BACKLOG_MS = 200;
/** The pace is measured over at least this long. */
const PACE_WINDOW_MS = 1000;

/** Turns real time into a count of equal steps. It reads no clock itself. */
export class FixedStepClock {
  /** Simulated seconds per real second, as asked for. */
  speed = 1;
  /** The share of that speed that was lately achieved: 1 unless the machine is too slow. */
  pace = 1;
  private lastMs: number | null = null;
  private owedMs = 0;
  private windowMs = 0;
  private lostMs = 0;

  /** Slow motion shortens the step, so that spheres are seen to touch. Fast motion takes more steps. */
  get stepSeconds(): number {
    return Math.min(this.speed, 1) / STEPS_PER_SECOND;
  }

  /** Real milliseconds until a step is due; 0 if one is due now. */
  get waitMs(): number {
    return Math.max(0, this.stepMs - this.owedMs);
  }

  private get stepMs(): number {
    return 1000 / STEPS_PER_SECOND / Math.max(this.speed, 1);
  }

  advanceTo(nowMs: number): void {
    const elapsedMs = nowMs - (this.lastMs ?? nowMs);
    this.lastMs = nowMs;
    const owedMs = this.owedMs + elapsedMs;
    this.owedMs = Math.min(owedMs, LONGEST_BACKLOG_MS);
    this.lostMs += owedMs - this.owedMs;
    this.windowMs += elapsedMs;
    if (this.windowMs < PACE_WINDOW_MS) return;
    this.pace = 1 - this.lostMs / this.windowMs;
    this.windowMs = this.lostMs = 0;
  }

  /** Whether a step is due. If so, it counts as taken. */
  takeStep(): boolean {
    if (this.owedMs < this.stepMs) return false;
    this.owedMs -= this.stepMs;
    return true;
  }

  /** Real time stops counting until the next `advanceTo`. */
  stop(): void {
    this.lastMs = null;
    this.owedMs = this.windowMs = this.lostMs = 0;
  }
}
