import { atLeast } from '../store/arrays.ts';
/**
 * A symmetric, positive definite matrix, of which each row is kept from its first entry up to the diagonal. Its
 * factors L·D·Lᵀ fit in the same envelope, which is narrow if neighbours have near numbers.
 */
export class Envelope {
  size = 0;
  /** By row: the column of its first entry. */
  firsts = new Int32Array(8);
  /** The entry in a row and a column is at `offsets[row] + column`. */
  offsets = new Int32Array(8);
  entries = new Float64Array(8);
  /** By row: the diagonal that `clear` leaves. No pivot is less, but for rounding. */
  floors = new Float64Array(8);
  private length = 0;

  /** Starts again with nothing but the diagonal. */
  reset(size: number): void {
    this.size = size;
    this.firsts = atLeast(this.firsts, size);
    this.offsets = atLeast(this.offsets, size);
    this.floors = atLeast(this.floors, size);
    for (let row = 0; row < size; row++) this.firsts[row] = row;
  }

  /** About how many multiplications factoring takes. */
  cost(): number {
    let sum = 0;
    for (let row = 0; row < this.size; row++)
      sum += (row - this.firsts[row] + 4) * (row - this.firsts[row] + 4);
    return sum / 2;
  }

  /** Call once `firsts` are set. */
  layOut(): void {
    this.length = 0;
    for (let row = 0; row < this.size; row++) {
      this.offsets[row] = this.length - this.firsts[row];
      this.length += row - this.firsts[row] + 1;
    }
    this.entries = atLeast(this.entries, this.length);
  }

  clear(): void {
    this.entries.fill(0, 0, this.length);
    for (let row = 0; row < this.size; row++) this.entries[this.offsets[row] + row] = this.floors[row];
  }

  /** Replaces the entries by L, and the diagonal by 1/D. */
  factor(): void {
    const { firsts, offsets, entries, size } = this;
    for (let row = 0; row < size; row++) {
      const own = offsets[row];
      const first = firsts[row];
      for (let column = first + 1; column < row; column++) {
        const other = offsets[column];
        let sum = 0;
        for (let at = Math.max(first, firsts[column]); at < column; at++)
          sum += entries[own + at] * entries[other + at];
        entries[own + column] -= sum;
      }
      let pivot = entries[own + row];
      for (let column = first; column < row; column++) {
        const scaled = entries[own + column] * entries[offsets[column] + column];
        pivot -= scaled * entries[own + column];
        entries[own + column] = scaled;
      }
      entries[own + row] = 1 / Math.max(pivot, this.floors[row]);
    }
  }

  /** Multiplies a vector, in place, by the inverse of the factored matrix. */
  solve(vector: Float64Array): void {
    const { firsts, offsets, entries, size } = this;
    for (let row = 0; row < size; row++) {
      let sum = 0;
      for (let column = firsts[row]; column < row; column++)
        sum += entries[offsets[row] + column] * vector[column];
      vector[row] -= sum;
    }
    for (let row = 0; row < size; row++) vector[row] *= entries[offsets[row] + row];
    for (let row = size - 1; row > 0; row--) {
      const value = vector[row];
      for (let column = firsts[row]; column < row; column++)
        vector[column] -= entries[offsets[row] + column] * value;
    }
  }
}
