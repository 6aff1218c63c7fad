import type { ClusterBonds, SphereTraits } from '../../engine/types.ts';
import { MODES } from '../../scene/types.ts';
import type { Coloring } from '../../scene/view.ts';
import { CLUSTER_COLORS, hexOf, LONE_COLOR, MODE_COLORS, PEG_COLOR, RAMP, rampOf } from '../theme/palette.ts';

const MODE_HEX = MODES.map((mode) => hexOf(MODE_COLORS[mode]));
const PEG_HEX = MODES.map((mode) => hexOf(mode === 'elastic' ? PEG_COLOR : MODE_COLORS[mode]));
const CLUSTER_HEX = CLUSTER_COLORS.map(hexOf);
const LONE_HEX = hexOf(LONE_COLOR);

export interface Range {
  min: number;
  max: number;
}

/** The range of the free spheres' masses; null if there are none. */
export function massRange({ mass, fixed }: Pick<SphereTraits, 'mass' | 'fixed'>): Range | null {
  let min = Number.POSITIVE_INFINITY;
  let max = 0;
  for (let index = 0; index < mass.length; index++) {
    if (fixed[index]) continue;
    min = Math.min(min, mass[index]);
    max = Math.max(max, mass[index]);
  }
  return max > 0 ? { min, max } : null;
}

/** Gives each sphere's colour as 0xrrggbb. Speed changes too often for this, and is left to the shaders. */
export function colorsOf(
  coloring: Coloring,
  traits: SphereTraits,
  { labels }: ClusterBonds,
  ramp: readonly string[] = RAMP,
): (index: number) => number {
  const { color, fixed, mode } = traits;
  const own = (index: number): number =>
    color[index] >= 0 ? color[index] : (fixed[index] ? PEG_HEX : MODE_HEX)[mode[index]];
  if (coloring === 'cluster') {
    return (index) => (labels[index] < 0 ? LONE_HEX : CLUSTER_HEX[labels[index] % CLUSTER_HEX.length]);
  }
  const range = coloring === 'mass' && massRange(traits);
  if (!range) return own;
  // By ratio, since masses can span many powers of ten.
  const span = Math.log(range.max / range.min);
  const rampHex = rampOf(ramp);
  return (index) => {
    if (traits.fixed[index]) return own(index);
    return rampHex(span > 0 ? Math.log(traits.mass[index] / range.min) / span : 0.5);
  };
}
