import { leaderOf, movingClusterOf } from '../clusters/clusters.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { relativeLead } from '../links/lead.ts';
import { type LinkedBodies, STIFF, STRING } from '../links/links.ts';
import { LinkLine, linkRows } from '../links/rows.ts';
import { resistanceOf } from '../links/springs.ts';
import { ALONG_X, ALONG_Y, FREEDOMS } from '../solver/bodies.ts';
import { ALLOWED, EFFECTIVE_MASS, IMPULSE, JACOBIAN, Line, rowAt, SOFTNESS } from '../solver/rows.ts';
import { solver, Tolerances } from '../solver/solver.ts';
import { atLeast, IntList } from '../store/arrays.ts';
import { AWAKE, isMovable, isObstacle, NONE, PARKED } from '../store/store.ts';
import { LINK, SLOP, SOLVER_ROUNDING } from '../tuning.ts';
import type { Hit } from './hit.ts';

// A rod or a taut string passes a blow on at once, so its row is solved with the hit's, as is that of a spring which is
// too stiff to follow. Other springs and motors have only a finite force, and play no part in an instant.

// What a link's row asks for.
/** That its speed stay as it is, so that it does no work. */
export const UNCHANGED = 0;
/** That its true speed be 0. */
const RESTORED = 1;
/** That the chords have no speed along it, as for a hit that becomes a lasting contact. */
export const STOPPED = 2;

const span = new LinkLine();
const line = new Line();
const tolerances = new Tolerances();

/** The direction of a row. The answer is good until the next call. */
function directionOf(row: number): Line {
  line.normalX = solver.numbers[rowAt(row) + JACOBIAN + ALONG_X];
  line.normalY = solver.numbers[rowAt(row) + JACOBIAN + ALONG_Y];
  return line;
}

/** A solved row's speed, midway between before its impulse and after. */
function meanSpeedOf(row: number): number {
  return (solver.speedOf(row, solver.freeSpeeds) + solver.speedOf(row, solver.bodies.speeds)) / 2;
}

/** The joules of motion that the solver's bodies had before its impulses. */
function freeEnergy(): number {
  const { freeSpeeds, bodies } = solver;
  let energy = 0;
  for (let freedom = 0; freedom < bodies.count * FREEDOMS; freedom++) {
    const inverseMass = bodies.inverseMasses[freedom];
    if (inverseMass > 0) energy += (freeSpeeds[freedom] * freeSpeeds[freedom]) / (2 * inverseMass);
  }
  return energy;
}

/** The rods and taut strings that a group of hits reaches. Scratch, shared by all worlds in a thread. */
class Linkage {
  /** The slots that lead the bodies which have been given new paths, until the caller empties it. */
  readonly moved = new IntList();
  readonly links = new IntList();
  private readonly bodies = new IntList();
  /** By slot, and by link: 1 while it is listed. */
  private hasBody = new Uint8Array(0);
  private hasLink = new Uint8Array(0);

  get isEmpty(): boolean {
    return this.links.size === 0;
  }

  clear(): void {
    this.links.size = 0;
  }

  /** Walks from the hits' bodies along their links. Farther than so many, a blow is left to the closing kick. */
  find(world: LinkedBodies, hits: readonly Hit[], count: number): void {
    const { bodies, links } = this;
    bodies.size = links.size = 0;
    this.hasBody = atLeast(this.hasBody, world.store.size);
    this.hasLink = atLeast(this.hasLink, world.links.table.count);
    for (let index = 0; index < count; index++) {
      this.addBody(world, hits[index].a);
      this.addBody(world, hits[index].b);
    }
    for (let next = 0; next < bodies.size && links.size < LINK.mostInHit; next++) {
      const cluster = movingClusterOf(world, bodies.items[next]);
      if (cluster === null) this.addLinksAt(world, bodies.items[next]);
      else for (const member of cluster.members) this.addLinksAt(world, member);
    }
    if (links.size === LINK.mostInHit) world.totals.approximations++;
    for (let index = 0; index < bodies.size; index++) this.hasBody[bodies.items[index]] = 0;
    for (let index = 0; index < links.size; index++) this.hasLink[links.items[index]] = 0;
  }

  /** Call once the solver has the hits' own rows. */
  addRows(world: LinkedBodies, wish: number): void {
    if (this.isEmpty) return;
    linkRows.begin();
    for (let index = 0; index < this.links.size; index++) {
      const link = this.links.items[index];
      span.measure(world, link);
      const kind = world.links.table.kinds[link];
      for (let row = linkRows.addLength(world, span); row < solver.count; row++) {
        if (kind === STIFF && !span.isPivot)
          solver.numbers[rowAt(row) + SOFTNESS] = 1 / (world.clock.subStep * resistanceOf(world, link));
        if (wish === STOPPED) continue;
        let allowed = wish === RESTORED ? this.restOf(world, row) : solver.speedOf(row, solver.bodies.speeds);
        // A string that is going slack may stop doing so.
        if (kind === STRING && !span.isPivot) allowed = Math.min(allowed, this.restOf(world, row));
        solver.numbers[rowAt(row) + ALLOWED] = allowed;
      }
    }
  }

  /**
   * Whether the solved hits have gone wrong, as they can where a rod points straight at a wall. A pair has then not had
   * its bounce, or the least error in a link's speed or length has been levered up into a gain or a dead stop.
   */
  isLocked(world: LinkedBodies, hits: readonly Hit[], count: number): boolean {
    let work = 0;
    let recoil = 0;
    let isRest = true;
    for (let row = 0; row < count; row++) {
      const hit = hits[row];
      const impulse = solver.numbers[rowAt(row) + IMPULSE];
      const change = hit.approach - solver.speedOf(row, solver.bodies.speeds);
      const isLevered = impulse > LINK.leverage * solver.numbers[rowAt(row) + EFFECTIVE_MASS] * hit.change;
      if (change < (1 - SLOP) * hit.change || (isLevered && hit.onlyStops)) return true;
      work += impulse * (hit.approach + hit.fall);
      recoil += (impulse * change) / 2;
      isRest &&= hit.onlyStops;
    }
    return !isRest && Math.abs(this.loss(world)) > Math.min(Math.max(work, recoil), freeEnergy()) / 2;
  }

  /** What speed the links seem to have along them is no part of a bounce. This takes it out of the solved hits' falls. */
  correctFalls(world: LinkedBodies, hits: readonly Hit[], count: number): void {
    let impulses = 0;
    for (let row = 0; row < count; row++) {
      if (!hits[row].onlyStops) impulses += solver.numbers[rowAt(row) + IMPULSE];
    }
    const speed = impulses > 0 ? this.loss(world) / impulses : 0;
    for (let row = 0; row < count; row++) {
      if (hits[row].onlyStops) continue;
      hits[row].fall += speed;
      hits[row].lead += speed;
    }
  }

  /** The joules that the links' solved rows take, going by true speeds. */
  private loss(world: LinkedBodies): number {
    let sum = 0;
    for (let row = solver.firstLink; row < solver.count; row++) {
      const speed = meanSpeedOf(row) + this.fallOf(world, row) + this.leadOf(world, row);
      sum += solver.numbers[rowAt(row) + IMPULSE] * speed;
    }
    return sum;
  }

  /** Gives the world the solver's speeds, and books what the links and their fixed ends have taken. */
  finish(world: LinkedBodies): void {
    const { store, totals } = world;
    const { bodies, numbers } = solver;
    for (let row = solver.firstLink; row < solver.count; row++) {
      const impulse = numbers[rowAt(row) + IMPULSE];
      totals.linkEnergy += impulse * (meanSpeedOf(row) + this.fallOf(world, row));
      const held = impulse * this.sideThatMoves(world, row);
      const { normalX, normalY } = directionOf(row);
      totals.railMomentum.add(held * normalX, held * normalY);
    }
    bodies.writeAll(world);
    for (let index = 0; index < this.bodies.size; index++) {
      const slot = this.bodies.items[index];
      const cluster = movingClusterOf(world, slot);
      if (cluster !== null) pose(world, cluster);
      store.activity[slot] = AWAKE;
      this.moved.push(slot);
    }
  }

  /** Has the links stop the speeds along them that magnets have made by sticking. */
  restore(world: LinkedBodies, hits: readonly Hit[], count: number): void {
    this.find(world, hits, count);
    if (this.isEmpty) return;
    solver.reset(world);
    this.addRows(world, RESTORED);
    tolerances.exact = tolerances.acceptable = SOLVER_ROUNDING * hits[0].speeds;
    solver.solve(tolerances);
    this.finish(world);
  }

  private addBody(world: LinkedBodies, slot: number): void {
    if (slot === NONE || isObstacle(world.store, slot) || !isMovable(world.store, slot)) return;
    const leader = leaderOf(world, slot);
    if (this.hasBody[leader] === 0) this.bodies.push(leader);
    this.hasBody[leader] = 1;
  }

  private addLinksAt(world: LinkedBodies, slot: number): void {
    const { store } = world;
    const { table } = world.links;
    const end = table.endOf(slot);
    if (end === NONE) return;
    for (
      let index = table.starts[end];
      index < table.starts[end + 1] && this.links.size < LINK.mostInHit;
      index++
    ) {
      const link = table.linksAtEnds[index];
      const other = table.slots[table.endA[link] + table.endB[link] - end];
      if (this.hasLink[link] || !table.isRigid(link)) continue;
      if (other !== NONE) {
        if (store.removed[other] || store.activity[other] === PARKED) continue;
        if (leaderOf(world, other) === leaderOf(world, slot)) continue;
      }
      span.measure(world, link);
      if (table.kinds[link] === STRING && span.distance < (1 - LINK.slop) * span.length) continue;
      bringToNow(world, slot);
      if (other !== NONE) bringToNow(world, other);
      this.links.push(link);
      this.hasLink[link] = 1;
      this.addBody(world, other);
    }
  }

  /** 1 if only end a of a row can move, −1 if only b, and else 0. */
  private sideThatMoves({ store, links: { table } }: LinkedBodies, row: number): number {
    const a = table.slots[table.endA[linkRows.linkOf(row)]];
    const b = table.slots[table.endB[linkRows.linkOf(row)]];
    return +isMovable(store, a) - +(b !== NONE && isMovable(store, b));
  }

  /** What the tilt adds to a row's speed on the chords, for its true speed. */
  private fallOf(world: LinkedBodies, row: number): number {
    const { gravityX, gravityY } = world.settings;
    const side = this.sideThatMoves(world, row);
    const { normalX, normalY } = directionOf(row);
    return side * (gravityX * normalX + gravityY * normalY) * world.clock.sinceMiddle;
  }

  /** The same of the links' own forces. */
  private leadOf(world: LinkedBodies, row: number): number {
    const { slots, endA, endB } = world.links.table;
    const link = linkRows.linkOf(row);
    return relativeLead(world, slots[endA[link]], slots[endB[link]], directionOf(row));
  }

  /** The speed on the chords at which a row's true speed is 0. */
  private restOf(world: LinkedBodies, row: number): number {
    return -(this.fallOf(world, row) + this.leadOf(world, row));
  }
}

export const linkage: Linkage = new Linkage();
