/** A pointer that strays this far, in CSS pixels, is dragging. */
const SLOP = { mouse: 4, other: 8 };
const LONGEST_TAP_MS = 500;
/** A press that stays put becomes a grab after this long. Until then it may be a click, which changes nothing. */
export const GRAB_AFTER_MS = 300;

/** Where and when a pointer went down, and whether it has since become a drag. */
export class Press {
  dragging = false;
  private last: PointerEvent;
  private lastHandledMs = performance.now();

  constructor(readonly start: PointerEvent) {
    this.last = start;
  }

  follow(event: PointerEvent): void {
    const { clientX, clientY } = event;
    const { start } = this;
    this.last = event;
    this.lastHandledMs = performance.now();
    const distance = Math.hypot(clientX - start.clientX, clientY - start.clientY);
    this.dragging ||= distance >= (start.pointerType === 'mouse' ? SLOP.mouse : SLOP.other);
  }

  hasMovedTo({ clientX, clientY }: PointerEvent): boolean {
    return clientX !== this.last.clientX || clientY !== this.last.clientY;
  }

  /** How much of the pointer's rest before `end` a slow page has lost by handling both events at once, up to `mostMs`. */
  lostMs(end: PointerEvent, mostMs: number): number {
    return Math.min(end.timeStamp - this.last.timeStamp, mostMs) - (performance.now() - this.lastHandledMs);
  }

  isTap(end: PointerEvent, longestMs = LONGEST_TAP_MS): boolean {
    return end.type === 'pointerup' && !this.dragging && end.timeStamp - this.start.timeStamp < longestMs;
  }
}

/** Sends the rest of a press to `target`, wherever the pointer goes. */
export function capturePointer(target: Element, event: PointerEvent): void {
  // An event made by a script has no live pointer to capture.
  if (event.isTrusted) target.setPointerCapture(event.pointerId);
}
