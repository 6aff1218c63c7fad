import type { Score } from './messages.ts';

export function isCleared({ pocketed, remaining }: Score): boolean {
  return pocketed.length > 0 && remaining.length === 0;
}

export function shotsText(shots: number): string {
  return `${shots.toLocaleString('en-US')} ${shots === 1 ? 'shot' : 'shots'}`;
}

/** How the game stands, in a few words. */
export function standingText(score: Score): string {
  const { shots, remaining, scratched } = score;
  if (isCleared(score)) return shots > 0 ? `Table cleared in ${shotsText(shots)}!` : 'Table cleared';
  if (scratched) return 'Scratch: cue ball returning';
  return `${remaining.length} ${remaining.length === 1 ? 'ball' : 'balls'} to go`;
}
