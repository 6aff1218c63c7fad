/** The builds aim at these versions, and docs/browsers.md says which feature sets each. */
export const OLDEST_BROWSERS = { safari: '16.4', firefox: '121', chrome: '111' };

/** Tries the last feature to arrive in each of those browsers. The script that guards the start runs this in any browser. */
function isRecentEnough(): boolean {
  return (
    'adoptedStyleSheets' in document &&
    CSS.supports('selector(:has(a))') &&
    CSS.supports('color', 'color-mix(in srgb, red, blue)')
  );
}

/** What to tell someone whose browser is too old, and null for anyone else. */
export function oldBrowserMessage(): string | null {
  if (isRecentEnough()) return null;
  const { safari, firefox, chrome } = OLDEST_BROWSERS;
  return (
    'This browser is too old for Carom, which needs at least ' +
    `Safari or iOS ${safari}, Firefox ${firefox}, or Chrome or Edge ${chrome}.`
  );
}
