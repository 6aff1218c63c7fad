/** The builds aim at these, and docs/browsers.md says what sets each. */
export const OLDEST_BROWSERS = { safari: '16.4', firefox: '121', chrome: '111' };

/** The last feature to arrive in each of them. The script that guards the start runs this in any browser. */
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
