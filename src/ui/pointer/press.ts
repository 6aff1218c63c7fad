/** A pointer that strays this far, in CSS pixels, is dragging. */
const SLOP = { mouse: 4, other: 8 };
const LONGEST_TAP_MS = 500;

/** Where and when a pointer went down, and whether it has since become a drag. */
export class Press {
  dragging = false;

  constructor(readonly start: PointerEvent) {}

  follow({ clientX, clientY }: PointerEvent): void {
    const { start } = this;
    const distance = Math.hypot(clientX - start.clientX, clientY - start.clientY);
    this.dragging ||= distance >= (start.pointerType === 'mouse' ? SLOP.mouse : SLOP.other);
  }

  isTap(end: PointerEvent, longestMs = LONGEST_TAP_MS): boolean {
    return end.type === 'pointerup' && !this.dragging && end.timeStamp - this.start.timeStamp < longestMs;
  }
}
