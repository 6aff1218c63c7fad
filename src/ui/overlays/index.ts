import type { App } from '../app.ts';

/** Puts the instruments that are drawn on the table under the control of the app's switches. */
export function addOverlays(_app: App, _stage: HTMLElement): void {}
