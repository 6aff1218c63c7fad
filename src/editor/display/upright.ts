import type { EditorState } from '../state/state.ts';
import { listedParts } from '../state/state.ts';

/** These show x and y, or count from left to right. */
const DIRECTED_INSTRUMENTS = [
  'velocityArrows',
  'momentumArrows',
  'momentumChart',
  'momentumDiagram',
  'labels',
  'lineLock',
  'binomial',
] as const;
const DIRECTION = /\b(left|right|top|bottom|upper|lower)\b/i;

/** Whether a tall screen may turn the table upright: not if directions on it have a meaning, or are yet to get one. */
export function mayTurnUpright(state: EditorState): boolean {
  const { instruments, scene, status } = state;
  if (!status?.count || DIRECTED_INSTRUMENTS.some((name) => instruments[name])) return false;
  const words = [scene.description, ...listedParts(state).map(({ label }) => label)];
  return !words.some((text) => text && DIRECTION.test(text));
}
