import { CLOCK, ELASTIC, INVERSE_MASS, NONE, PATH_STRIDE, VX, VY, X, Y } from './spheres.ts';
import type { State } from './state.ts';
import { ROUNDING } from './time-of-impact.ts';

/**
 * Resolves the commonest hit, an elastic one between two lone spheres with no tilt and nobody listening.
 * It does the arithmetic of `collide` in the same order, so the bits are the same, without its questions.
 * Returns false, with nothing changed, for any other hit.
 */
export function collidePlainly(state: State, slot: number, partner: number): boolean {
  const { path, mode, cluster, version } = state.spheres;
  const { now } = state;
  if (partner < 0 || state.tilt !== 0 || state.recording || state.parked.length > 0) return false;
  if ((cluster[slot] & cluster[partner]) !== NONE) return false;
  if (mode[slot] !== ELASTIC && mode[partner] !== ELASTIC) return false;
  // Swapping the two only flips signs, so their order does not matter here.
  const a = slot * PATH_STRIDE;
  const b = partner * PATH_STRIDE;
  const weightA = path[a + INVERSE_MASS];
  const weightB = path[b + INVERSE_MASS];
  const vxA = path[a + VX];
  const vyA = path[a + VY];
  const vxB = path[b + VX];
  const vyB = path[b + VY];
  const xA = path[a + X] + vxA * (now - path[a + CLOCK]);
  const yA = path[a + Y] + vyA * (now - path[a + CLOCK]);
  const xB = path[b + X] + vxB * (now - path[b + CLOCK]);
  const yB = path[b + Y] + vyB * (now - path[b + CLOCK]);
  const distance = Math.sqrt((xB - xA) * (xB - xA) + (yB - yA) * (yB - yA));
  const normalX = (xB - xA) / distance;
  const normalY = (yB - yA) / distance;
  const approach = (vxA - vxB) * normalX + (vyA - vyB) * normalY;
  const speeds = Math.abs(vxA) + Math.abs(vyA) + Math.abs(vxB) + Math.abs(vyB);
  if (weightA === 0 || weightB === 0 || !(approach > ROUNDING * speeds)) return false;

  const impulse = (2 * approach) / (weightA + weightB);
  path[a + X] = xA;
  path[a + Y] = yA;
  path[a + VX] = vxA - impulse * normalX * weightA;
  path[a + VY] = vyA - impulse * normalY * weightA;
  path[a + CLOCK] = now;
  path[b + X] = xB;
  path[b + Y] = yB;
  path[b + VX] = vxB + impulse * normalX * weightB;
  path[b + VY] = vyB + impulse * normalY * weightB;
  path[b + CLOCK] = now;
  version[slot]++;
  version[partner]++;
  state.totals.collisions++;
  return true;
}
