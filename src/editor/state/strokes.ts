/** A longer gap than this ends a stroke of key presses. */
const LONGEST_GAP_MS = 1000;

let serial = 0;

/** A number for the edits of one drag, so that undo takes them back together. */
export function newStroke(): number {
  return ++serial;
}

/** Makes one stroke of like key presses in quick succession. */
export class KeyStrokes {
  private last = { name: '', stroke: 0, atMs: 0 };

  next(name: string): number {
    const { last } = this;
    const atMs = performance.now();
    const goesOn = name === last.name && atMs - last.atMs < LONGEST_GAP_MS;
    this.last = { name, stroke: goesOn ? last.stroke : newStroke(), atMs };
    return this.last.stroke;
  }
}
