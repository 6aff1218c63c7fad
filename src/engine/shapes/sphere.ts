import type { Table } from '../store/paths.ts';
import { CLOCK, pathAt, RADIUS, VX, VY, X, Y } from '../store/store.ts';
import { SAME_SPOT } from '../tuning.ts';
import type { Shape, Touch } from './shape.ts';

/** Two centres on one spot have no normal, so they get one that differs from pair to pair. */
function inventNormal(idA: number, idB: number, out: Touch): void {
  const hash = Math.imul(Math.min(idA, idB) + 1, 0x9e3779b1) ^ Math.imul(Math.max(idA, idB) + 1, 0x85ebca6b);
  const x = (hash >> 16) + 0.5;
  const y = ((hash << 16) >> 16) + 0.5;
  const length = Math.sign(idB - idA) * Math.sqrt(x * x + y * y);
  out.normalX = x / length;
  out.normalY = y / length;
  out.approach = 0;
}

function measure({ store, clock }: Table, slotA: number, slotB: number, out: Touch): void {
  const { path } = store;
  const a = pathAt(slotA);
  const b = pathAt(slotB);
  const vxA = path[a + VX];
  const vyA = path[a + VY];
  const vxB = path[b + VX];
  const vyB = path[b + VY];
  const lagA = clock.now - path[a + CLOCK];
  const lagB = clock.now - path[b + CLOCK];
  const dx = path[b + X] + vxB * lagB - (path[a + X] + vxA * lagA);
  const dy = path[b + Y] + vyB * lagB - (path[a + Y] + vyA * lagA);
  const reach = path[a + RADIUS] + path[b + RADIUS];
  const dvx = vxA - vxB;
  const dvy = vyA - vyB;
  const distance = Math.sqrt(dx * dx + dy * dy);
  const normalX = dx / distance;
  const normalY = dy / distance;
  out.normalX = normalX;
  out.normalY = normalY;
  out.gap = distance - reach;
  out.speeds = Math.abs(vxA) + Math.abs(vyA) + (Math.abs(vxB) + Math.abs(vyB));
  out.approach = dvx * normalX + dvy * normalY;
  out.curvature = 1 / reach;
  if (distance < SAME_SPOT * reach) inventNormal(store.id[slotA], store.id[slotB], out);
}

/** With d and u the relative position and velocity, they touch when |d + u·t| is the sum of the radii. */
function findImpact(
  { store: { path } }: Table,
  slotA: number,
  slotB: number,
  withNormal: boolean,
  out: Touch,
): boolean {
  const a = pathAt(slotA);
  const b = pathAt(slotB);
  const vxA = path[a + VX];
  const vyA = path[a + VY];
  const vxB = path[b + VX];
  const vyB = path[b + VY];
  const clockA = path[a + CLOCK];
  const clockB = path[b + CLOCK];
  // The later of the two, without a branch that the processor could only guess at.
  const isBLater = +(clockB > clockA);
  const start = clockB * isBLater + clockA * (1 - isBLater);
  const dx = path[b + X] + vxB * (start - clockB) - (path[a + X] + vxA * (start - clockA));
  const dy = path[b + Y] + vyB * (start - clockB) - (path[a + Y] + vyA * (start - clockA));
  const ux = vxB - vxA;
  const uy = vyB - vyA;
  const closing = -(dx * ux + dy * uy);
  if (!(closing > 0)) return false;
  const reach = path[a + RADIUS] + path[b + RADIUS];
  const excess = dx * dx + dy * dy - reach * reach;
  let delay = 0;
  let distance = reach;
  if (excess > 0) {
    // This form of the discriminant keeps its precision when the spheres are far apart.
    const miss = dx * uy - dy * ux;
    const discriminant = (ux * ux + uy * uy) * (reach * reach) - miss * miss;
    if (discriminant <= 0) return false;
    const root = Math.sqrt(discriminant);
    delay = excess / (closing + root);
    out.approach = root / reach;
  } else {
    distance = Math.sqrt(dx * dx + dy * dy);
    out.approach = closing / distance;
  }
  out.time = start + delay;
  out.speeds = Math.abs(vxA) + Math.abs(vyA) + (Math.abs(vxB) + Math.abs(vyB));
  out.gap = distance - reach;
  if (!withNormal) return true;
  out.normalX = (dx + ux * delay) / distance;
  out.normalY = (dy + uy * delay) / distance;
  return true;
}

export const sphereShape: Shape = { measure, findImpact };
