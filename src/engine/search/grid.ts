import { ZERO } from '../store/arrays.ts';

/**
 * Square cells, numbered row by row. A sphere that is filed in a cell stays, with all of its body, within
 * half a cell of it for the whole window: so it can only meet those in the eight cells around.
 *
 * The plane is folded back and forth onto the grid, like a map. Neighbours stay neighbours, empty space costs
 * nothing, and spheres that only share a cell by folding are thrown out by the filter.
 */
export class Grid {
  cellSize = ZERO;
  /** Metres by which each sphere in it counts as larger. */
  margin = ZERO;
  /** The corner of the first cell, in metres. */
  left = ZERO;
  bottom = ZERO;
  /** Cells from one fold to the next. What lies exactly on the far fold takes one more. */
  width = 1;
  height = 1;
  /** Folds there and back in a metre. */
  wavesX = ZERO;
  wavesY = ZERO;

  /** Its part of `Lanes.starts`, and of the lanes. */
  firstCell = 0;
  firstLane = 0;
  endLane = 0;

  /** Cells from one row to the next. */
  get columns(): number {
    return this.width + 2;
  }

  /** With an empty row on top, for the last row to be compared with. */
  get cellCount(): number {
    return this.columns * (this.height + 2) + 2;
  }

  /** From 0 to `width`, in cells. */
  columnAt(x: number): number {
    const waves = (x - this.left) * this.wavesX;
    return Math.abs(waves - Math.floor(waves + 0.5)) * (2 * this.width);
  }

  rowAt(y: number): number {
    const waves = (y - this.bottom) * this.wavesY;
    return Math.abs(waves - Math.floor(waves + 0.5)) * (2 * this.height);
  }
}
