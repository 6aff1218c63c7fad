import type { App } from '../app.ts';
import { HitMarks } from './hit-marks.ts';
import { createInspectorCard } from './inspector-card.ts';
import { createTimeline } from './timeline.ts';

export interface TimePlaces {
  /** Holds the canvas. */
  stage: HTMLElement;
  /** A column of cards. */
  dock: HTMLElement;
  footer: HTMLElement;
}

/** Adds the timeline and the collision inspector. */
export function addTimeControls(app: App, { stage, dock, footer }: TimePlaces): void {
  const timeline = createTimeline(app);
  footer.append(timeline.element);
  dock.prepend(createInspectorCard(app, timeline.collisionButton));
  new HitMarks(app, stage);
}
