function cancel(event: TouchEvent): void {
  // A browser may drop the click of a tap that wobbled, if its moves were cancelled.
  if (event.cancelable && !(event.target as Element).closest('button')) event.preventDefault();
}

/**
 * For a surface with `touch-action: none`. Chromium still turns a quick drag on it into a fling that scrolls nothing,
 * and swallows the next tap, on any button, as the one that stops the fling. Cancelled moves start none.
 */
export function preventBrowserFling(surface: HTMLElement, isPrevented = true): void {
  if (isPrevented) surface.addEventListener('touchmove', cancel, { passive: false });
  else surface.removeEventListener('touchmove', cancel);
}
