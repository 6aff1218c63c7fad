import { ZERO } from '../store/arrays.ts';
import { LONG_WINDOW } from '../tuning.ts';

/** A stretch of time on the engine's clock. A record, since handing a fraction to a function can allocate. */
export class Span {
  from = ZERO;
  to = ZERO;
}

/** Choices that change how pairs are found, and never which: tests vary them, and compare the bits. */
export class SearchOptions {
  /** A factor, of at least 1, on the size of every cell. */
  cellScale = 1;
  useKernel = true;
  /** Sub-steps that a window may last. */
  longestWindow: number = LONG_WINDOW.subSteps;
}
