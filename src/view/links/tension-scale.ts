import { roundNumber } from '../instruments/scales.ts';

/** Simulated seconds for which the tensions must be over the scale, or far under it, before it changes. */
const PATIENCE = { rising: 0.1, falling: 5 };
/** A scale holds while the tensions are between these shares of it. */
const HOLDS = { least: 0.15, most: 1.3 };

/** The largest tension, or less where a few links in many bear far more than the rest. */
function peakOf(tensions: Float32Array): number {
  let [largest, squares, loaded] = [0, 0, 0];
  for (const tension of tensions) {
    largest = Math.max(largest, Math.abs(tension));
    squares += tension * tension;
    if (tension !== 0) loaded++;
  }
  return loaded > 0 ? Math.min(largest, 2.5 * Math.sqrt(squares / loaded)) : 0;
}

/** The tension that has the fullest colour. Neither a jerk nor a swing changes it. */
export class TensionScale {
  /** In N; 0 until a link has borne a load. */
  top = 0;
  /** Since when the tensions have been out of the scale, on which side, and the peak that came nearest to it. */
  private misfit: { since: number; isOver: boolean; peak: number } | null = null;

  reset(): void {
    this.top = 0;
    this.misfit = null;
  }

  follow(tensions: Float32Array, time: number): void {
    const peak = peakOf(tensions);
    if (this.top === 0 && peak > 0) this.top = roundNumber(peak);
    const isOver = peak > HOLDS.most * this.top;
    if (!isOver && peak >= HOLDS.least * this.top) {
      this.misfit = null;
      return;
    }
    if (this.misfit?.isOver !== isOver) this.misfit = { since: time, isOver, peak };
    const { misfit } = this;
    misfit.peak = isOver ? Math.min(misfit.peak, peak) : Math.max(misfit.peak, peak);
    if (Math.abs(time - misfit.since) < PATIENCE[isOver ? 'rising' : 'falling']) return;
    // A load that is growing gets room to grow.
    if (misfit.peak > 0) this.top = roundNumber(misfit.peak * (isOver ? 1.5 : 1));
    this.misfit = null;
  }
}
