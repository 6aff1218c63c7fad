import { ALLOWED, EFFECTIVE_MASS, ROW_STRIDE, rowAt, SOFTNESS } from '../solver/rows.ts';
import { solver } from '../solver/solver.ts';
import { ZERO } from '../store/arrays.ts';
import { NONE, radiusOf } from '../store/store.ts';
import { LINK, PATIENCE } from '../tuning.ts';
import { distanceOf, isWorking, readEnds } from './ends.ts';
import { KEPT_LENGTH, LENGTH, type LinkedBodies, linkAt, STRETCH, STRING } from './links.ts';
import { LinkLine, linkRows } from './rows.ts';

// An edit or a hard hit can leave a rod or a string off its length. That is undone as overlap is, by moving bodies
// with no change of velocity. Links that cannot all be met give up, and keep the lengths that they have reached.

/** How far the rods and strings are off, beyond what is left alone. */
class Misfit {
  /** In metres: the sum, and the worst. */
  sum = ZERO;
  worst = ZERO;
  /** The worst as a share of the link's size. */
  strain = ZERO;
}

const misfit = new Misfit();
const span = new LinkLine();

/** Metres by which a link's misfit is judged. */
function sizeOf({ store, links: { table } }: LinkedBodies, link: number): number {
  return table.numbers[linkAt(link) + KEPT_LENGTH] || radiusOf(store, table.slots[table.endA[link]]);
}

/** The share of its size by which a link may be off. Until the links fit after an edit, it is all but none. */
function slopOf({ links }: LinkedBodies): number {
  return links.fittingFor === NONE ? LINK.slop : LINK.exact;
}

/** Metres by which a working link is too long, or for a rod too short. The ends must have been read. */
function offsetOf({ links: { table } }: LinkedBodies, link: number): number {
  const offset = distanceOf(table, link) - table.numbers[linkAt(link) + KEPT_LENGTH];
  return table.kinds[link] === STRING ? Math.max(0, offset) : offset;
}

/** Call after an edit, which may have made room for a link that gave up. */
export function beginFitting({ links }: LinkedBodies): void {
  const { count, numbers } = links.table;
  for (let link = 0; link < count; link++)
    numbers[linkAt(link) + KEPT_LENGTH] = numbers[linkAt(link) + LENGTH] + numbers[linkAt(link) + STRETCH];
  links.fittingFor = 0;
  links.leastMisfit = Infinity;
}

/** The ends must have been read. The answer is good until the next call. */
export function measureMisfit(bodies: LinkedBodies): Misfit {
  const { rigid } = bodies.links.table;
  const slop = 2 * slopOf(bodies);
  misfit.sum = misfit.worst = misfit.strain = 0;
  for (let index = 0; index < rigid.length; index++) {
    const offset = Math.abs(offsetOf(bodies, rigid[index]));
    const size = sizeOf(bodies, rigid[index]);
    if (!(offset > slop * size) || !isWorking(bodies.links.table, rigid[index])) continue;
    misfit.sum += offset;
    misfit.worst = Math.max(misfit.worst, offset);
    misfit.strain = Math.max(misfit.strain, Math.min(offset / size, 1));
  }
  return misfit;
}

/**
 * Adds rows for displacements. They give way in proportion to the strain, so that links which
 * pull against each other do not overshoot to the side (Levenberg and Marquardt).
 */
export function addFittingRows(bodies: LinkedBodies): void {
  const { rigid, kinds } = bodies.links.table;
  readEnds(bodies);
  const { strain } = measureMisfit(bodies);
  linkRows.begin();
  for (let index = 0; index < rigid.length; index++) {
    const link = rigid[index];
    if (!isWorking(bodies.links.table, link)) continue;
    span.read(bodies.links.table, link);
    const first = linkRows.addLength(bodies, span);
    const slop = bodies.links.fittingFor === NONE ? LINK.slop * sizeOf(bodies, link) : 0;
    const least = kinds[link] === STRING && !span.isPivot ? 0 : -slop;
    for (let row = first; row < solver.count; row++) {
      const at = rowAt(row);
      const offset = span.misfitAlong(row);
      solver.numbers[at + ALLOWED] = offset - Math.min(Math.max(offset, least), slop);
    }
  }
  for (let at = rowAt(solver.firstLink); at < rowAt(solver.count); at += ROW_STRIDE)
    solver.numbers[at + SOFTNESS] =
      (2 * Math.max(strain, LINK.leastGive)) / solver.numbers[at + EFFECTIVE_MASS];
}

/** Call once in each sub-step, after `measureMisfit`. */
export function reviewFitting(bodies: LinkedBodies): void {
  const { links, store, totals } = bodies;
  links.isActive ||= misfit.sum > 0;
  if (links.fittingFor === NONE) return;
  if (
    misfit.sum <
    links.leastMisfit - Math.min(LINK.progress * misfit.sum, LINK.progress * store.fineRadius)
  ) {
    links.leastMisfit = misfit.sum;
    links.fittingFor = 0;
  }
  if (misfit.sum > 0 && ++links.fittingFor < PATIENCE) return;
  links.fittingFor = NONE;
  for (const link of links.table.rigid) {
    const offset = offsetOf(bodies, link);
    if (!(Math.abs(offset) > LINK.slop * sizeOf(bodies, link)) || !isWorking(bodies.links.table, link))
      continue;
    links.table.numbers[linkAt(link) + KEPT_LENGTH] += offset;
    totals.approximations++;
  }
}
