import type { App } from '../app.ts';

export interface TimePlaces {
  /** Holds the canvas. */
  stage: HTMLElement;
  /** A column of cards. */
  dock: HTMLElement;
  footer: HTMLElement;
}

/** Adds the timeline and the collision inspector. */
export function addTimeControls(_app: App, _places: TimePlaces): void {}
