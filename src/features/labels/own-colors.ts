import { cssColor } from '../../editor/text/format.ts';
import type { SphereTraits } from '../../engine/types.ts';
import { MODES, type Mode } from '../../scene/types.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';

/** What the legend can truly say of a scene in which spheres may have colours of their own. */
export interface OwnColors {
  /** The modes on the table whose spheres all have the mode's colour. */
  modes: readonly Mode[];
  /** The other colours that each stand for a mass which no other has; none if there are too many. */
  kinds: { color: string; mass: number }[];
}

const MOST_KINDS = 4;

export function ownColorsOf({ color, mass, mode, fixed }: SphereTraits): OwnColors {
  // A colour of the mode's is keyed below zero.
  const keyOf = (index: number): number => (color[index] < 0 ? -1 - mode[index] : color[index]);
  const showing = MODES.map(() => false);
  const hidden = MODES.map(() => false);
  /** NaN for a colour that has several. */
  const masses = new Map<number, number>();
  for (let index = 0; index < color.length; index++) {
    // An elastic peg is a plain stud, and shows no mode.
    if (color[index] < 0) showing[mode[index]] ||= !fixed[index] || MODES[mode[index]] !== 'elastic';
    else hidden[mode[index]] ||= !fixed[index];
    if (fixed[index] || masses.size > MOST_KINDS + MODES.length) continue;
    const key = keyOf(index);
    masses.set(key, (masses.get(key) ?? mass[index]) === mass[index] ? mass[index] : Number.NaN);
  }
  const unnamed = [...masses].filter(([key]) => key >= 0 || hidden[-1 - key]);
  const isTelling = ([key, own]: [number, number]): boolean =>
    !Number.isNaN(own) &&
    !mass.some((other, index) => other === own && !fixed[index] && keyOf(index) !== key);
  return {
    modes: MODES.filter((_, index) => showing[index] && !hidden[index]),
    kinds: (unnamed.length > MOST_KINDS ? [] : unnamed.filter(isTelling)).map(([key, own]) => ({
      color: key < 0 ? MODE_COLORS[MODES[-1 - key]] : cssColor(key),
      mass: own,
    })),
  };
}
