import type { Editor } from '../../editor/editor.ts';
import type { Labels } from '../overlays/labels.ts';
import { HitMarks } from './hit-marks.ts';
import { createInspectorCard } from './inspector-card.ts';

export interface TimePlaces {
  /** Holds the canvas. */
  stage: HTMLElement;
  /** Holds the cards. */
  dock: HTMLElement;
  labels: Labels;
}

/** Adds the collision inspector, and its marks on the table. */
export function addInspector(editor: Editor, { stage, dock, labels }: TimePlaces): void {
  dock.prepend(createInspectorCard(editor));
  new HitMarks(editor, stage, labels);
}
