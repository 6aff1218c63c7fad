import { element, setText } from './dom.ts';

const SHOWN_MS = 1600;

/** Says for a moment what a key or a button has done. */
export class Toast {
  readonly element = element('div', 'toast');
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(signal: AbortSignal) {
    this.element.setAttribute('aria-live', 'polite');
    signal.addEventListener('abort', () => clearTimeout(this.timer));
  }

  show(text: string): void {
    setText(this.element, text);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => setText(this.element, ''), SHOWN_MS);
  }
}
