import { observeSizes } from './dom.ts';
/**
 * Keeps the contents of `box` within its width, by the first of some arrangements that is narrow enough.
 * Returns a function to call when the contents have changed.
 */
export function keepFitting(box: HTMLElement, arrangements: (() => void)[], signal: AbortSignal): () => void {
  let width = 0;
  const refit = (): void => {
    for (const arrange of arrangements) {
      arrange();
      if ([box, ...box.children].every((part) => part.scrollWidth <= part.clientWidth)) break;
    }
    width = box.clientWidth;
  };
  observeSizes(signal, () => box.clientWidth === width || refit()).observe(box);
  return refit;
}
