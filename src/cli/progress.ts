/** Milliseconds. A run that is over sooner shows no progress. */
const QUIET_START = 500;
/** Milliseconds. */
const REDRAW_AFTER = 200;
const CLEAR_LINE = '\r\x1b[K';

export interface Terminal {
  isTTY?: boolean;
  columns?: number;
  write(text: string): unknown;
}

function roughly(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}

/** One line that says how far a run has come. Anywhere but on a terminal, it writes nothing. */
export class Progress {
  private readonly start = performance.now();
  private nextDraw = this.start + QUIET_START;
  private isShown = false;

  /** `total` is in simulated seconds. */
  constructor(
    private readonly terminal: Terminal,
    private readonly total: number,
  ) {}

  update(elapsed: number): void {
    if (!this.terminal.isTTY) return;
    const now = performance.now();
    if (now < this.nextDraw) return;
    this.nextDraw = now + REDRAW_AFTER;
    const share = Math.min(1, elapsed / this.total);
    const left = roughly((((now - this.start) / 1000) * (1 - share)) / share);
    const total = Number(this.total.toPrecision(6));
    const line = `${Math.floor(100 * share)}%  ${elapsed.toFixed(2)} of ${total} s simulated, about ${left} to go`;
    // A line that wrapped could not be cleared.
    this.terminal.write(CLEAR_LINE + line.slice(0, (this.terminal.columns || Infinity) - 1));
    this.isShown = true;
  }

  clear(): void {
    if (this.isShown) this.terminal.write(CLEAR_LINE);
    this.isShown = false;
  }
}
