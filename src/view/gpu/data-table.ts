import { DataTexture, FloatType, RGBAFormat } from 'three';

/** Records in a row of the texture. `cell` in the shaders has the same number. */
export const ROW_LENGTH = 1024;
export const RECORD_SIZE = 4;
const ROW_SIZE = ROW_LENGTH * RECORD_SIZE;

export function rowsFor(count: number): number {
  return Math.max(Math.ceil(count / ROW_LENGTH), 1);
}

/** A list of four-number records that shaders read by index. Only the rows that changed are uploaded. */
export class DataTable {
  numbers = new Float32Array(0);
  readonly uniform = { value: new DataTexture() };
  private changedRows = new Uint8Array(0);
  /** Whether the GPU has a copy to patch. */
  private uploaded = false;

  constructor() {
    this.reserve(0);
  }

  /** Makes room for this many records. What the table held may be lost. */
  reserve(count: number): void {
    const rows = rowsFor(count);
    if (rows <= this.changedRows.length && rows * 4 > this.changedRows.length) return;
    this.dispose();
    this.numbers = new Float32Array(rows * ROW_SIZE);
    this.changedRows = new Uint8Array(rows);
    const texture = new DataTexture(this.numbers, ROW_LENGTH, rows, RGBAFormat, FloatType);
    texture.onUpdate = (): void => {
      this.uploaded = true;
      this.changedRows.fill(0);
    };
    this.uniform.value = texture;
    this.invalidate();
  }

  setField(index: number, field: number, value: number): void {
    const at = index * RECORD_SIZE + field;
    if (this.numbers[at] === Math.fround(value)) return;
    this.numbers[at] = value;
    this.markRow(Math.floor(index / ROW_LENGTH));
  }

  set(index: number, x: number, y: number, z: number, w: number): void {
    this.setField(index, 0, x);
    this.setField(index, 1, y);
    this.setField(index, 2, z);
    this.setField(index, 3, w);
  }

  /** Replaces all records. */
  copy(numbers: Float32Array): void {
    this.reserve(numbers.length / RECORD_SIZE);
    this.numbers.set(numbers);
    this.invalidate();
  }

  dispose(): void {
    this.uniform.value.dispose();
    this.invalidate();
  }

  /** Has the whole table uploaded when it is next used. */
  private invalidate(): void {
    this.uploaded = false;
    this.uniform.value.clearUpdateRanges();
    this.uniform.value.needsUpdate = true;
  }

  private markRow(row: number): void {
    if (!this.uploaded || this.changedRows[row]) return;
    this.changedRows[row] = 1;
    this.uniform.value.addUpdateRange(row * ROW_SIZE, ROW_SIZE);
    this.uniform.value.needsUpdate = true;
  }
}
