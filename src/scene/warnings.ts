import type { Scene } from './types.ts';

/** A warning lists this many things, and counts the rest. */
const LISTED = 20;

/** As in "row 3" and "rows 3, 4". */
export function listed(noun: string, items: (string | number)[]): string {
  const more = items.length > LISTED ? ` and ${items.length - LISTED} more` : '';
  return `${noun}${items.length > 1 ? 's' : ''} ${items.slice(0, LISTED).join(', ')}${more}`;
}

export function clusterWarning(owners: string): string {
  return `Ignored the cluster of ${owners}: only spheres whose mode is "magnetic" stick together.`;
}

/** As in "spheres #3, #4", for the parts that pass a test; empty if none does. */
function named<Part>(noun: string, parts: Part[], passes: (part: Part) => unknown): string {
  const names: string[] = [];
  for (const [index, part] of parts.entries()) if (passes(part)) names.push(`#${index}`);
  return names.length > 0 ? listed(noun, names) : '';
}

/** A sentence for each kind of thing that a valid scene gives, and that a world will ignore. */
export function warningsAbout({ spheres = [], walls = [] }: Scene): string[] {
  const unstuck = named('sphere', spheres, ({ mode, cluster }) => cluster != null && mode !== 'magnetic');
  const pegs = named('sphere', spheres, ({ fixed, vx, vy }) => fixed && (vx || vy));
  const spunPegs = named(
    'sphere',
    spheres,
    ({ fixed, spin, spinX, spinY }) => fixed && (spin || spinX || spinY),
  );
  const fixedWalls = named('wall', walls, ({ fixed = true, vx, vy }) => fixed && (vx || vy));
  return [
    unstuck && clusterWarning(unstuck),
    pegs && `Ignored the velocity of ${pegs}: a peg is fixed, and never moves.`,
    spunPegs && `Ignored the spin of ${spunPegs}: a peg is fixed, and never turns.`,
    fixedWalls && `Ignored the velocity of ${fixedWalls}: a wall moves only if fixed is false.`,
  ].filter(Boolean);
}
