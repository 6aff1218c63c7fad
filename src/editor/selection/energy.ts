import { hasGroup, selectedSpheres } from '../state/selection.ts';
import { clothHolds, type EditorState, usesSpin } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';

/**
 * How the kinetic energy of a sphere that is selected alone divides, in joules, in a scene with spin. The part in turning
 * comes with its share, as in "5 (71%)".
 */
export function describeEnergy(state: EditorState): { moving: string; turning: string } | undefined {
  const sphere = selectedSpheres(state)?.first;
  if (!sphere || sphere.fixed || hasGroup(state) || !usesSpin(state)) return undefined;
  const { mass, radius, inertia, vx, vy, spin, spinX, spinY } = sphere;
  const levelSpin = clothHolds(state) ? Math.hypot(spinX, spinY) : 0;
  const moving = (mass * (vx ** 2 + vy ** 2)) / 2;
  const turning = (inertia * mass * radius ** 2 * (spin ** 2 + levelSpin ** 2)) / 2;
  const share = turning > 0 ? ` (${Math.round((100 * turning) / (moving + turning))}%)` : '';
  return { moving: formatNumber(moving), turning: formatNumber(turning) + share };
}
