import type { BookedBodies } from '../clusters/clusters.ts';
import { bringToNow } from '../clusters/motion.ts';
import { CONTACT_GAP, type ContactList, contactAt } from '../contacts/contacts.ts';
import { slowBed } from '../forces/cloth.ts';
import type { RunAhead } from '../impacts/events.ts';
import { hasExits } from '../impacts/exits.ts';
import { HitList } from '../impacts/hit.ts';
import { sticks } from '../impacts/laws.ts';
import { stick } from '../impacts/stick.ts';
import { search } from '../search/search.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import { IntList } from '../store/arrays.ts';
import { AWAKE, BEDDED, massOf, pathAt, VX, VY } from '../store/store.ts';
import { VectorSum } from '../store/totals.ts';
import { BED, EFFORT, SMALL_STEP, TOUCHING } from '../tuning.ts';
import type { BedWorld } from './bed.ts';
import { BedBodies, bodyAddress, Units } from './bodies.ts';
import { Bounces } from './bounces.ts';
import {
  BODIES_END,
  FARTHEST,
  FASTEST_PUSH,
  FIELD,
  FIRMNESS,
  LOG_END,
  LOG_LIMIT,
  LOGGED_BYTES,
  PUSH_RATE,
  SLOWEST_BOUNCE,
  TURN,
} from './kernel/layout.ts';
import { findLeavers, takeLeavers } from './leavers.ts';
import { bedMemory } from './memory.ts';
import { BedRows } from './rows.ts';

// A large heap under tilt is a bed: it takes each sub-step in small steps, in the kernel, before anything else moves.
// The events then see its members on straight chords. They resolve no hit on one, but end the sub-step there, and
// the sphere that has arrived joins the bed for the next.

const taken = new VectorSum();
const met = new IntList();
const meeting = new HitList();

class BedStep implements RunAhead {
  /** Whether the present sub-step has a bed. */
  isOpen = false;
  private readonly bodies = new BedBodies();
  private readonly rows = new BedRows();
  private readonly units = new Units();
  private readonly bounces = new Bounces();

  get holdsMost(): boolean {
    return this.isOpen && 2 * this.bodies.looseCount < this.bodies.count;
  }

  get holdsAll(): boolean {
    return this.isOpen && this.bodies.looseCount === 0;
  }

  /** Steps the bed, if there is one, and returns the row visits that it took. It may shorten the sub-step. */
  open(world: BedWorld): number {
    const { bodies, rows, units } = this;
    const { store, clock, bed } = world;
    if (bed.members.size === 0) return 0;
    bed.topSpeed = Math.sqrt(topSquaredSpeed(world));
    if (!this.fitSubStep(world)) {
      bed.members.size = 0;
      return 0;
    }
    this.isOpen = true;
    bodies.enlist(world);
    rows.plan(world, bodies);
    // Each pass logs a row at most once.
    bedMemory.makeRoom(rows.end + 3 * rows.count * LOGGED_BYTES, world.searchOptions.useKernel);
    const rate = Math.max(rateForWeight(world), rateForSpeed(world));
    // Single precision could not follow a far shorter step, so such a sub-step gets a share of a longer one.
    units.span = Math.max(clock.subStep, SMALL_STEP.shortest / rate);
    const steps = Math.ceil(units.span * rate);
    units.time = units.span / steps;
    units.fullness = units.time * rate;
    units.calmShare = units.time * rateForWeight(world);
    units.mass = massOf(store, bed.members.items[bed.members.size - 1]);
    this.writeHeader(world, rows.end + rows.count * LOGGED_BYTES);
    bodies.load(world, units);
    rows.write(world, bodies, units);
    const done = bedMemory.run(steps);
    if (done < steps) {
      units.span = done * units.time;
      clock.setSubStep(units.span);
    }
    this.bounces.start(world, world.contacts.list, units, rows.end);
    bodies.setChords(world, units);
    return done * rows.count;
  }

  logHits(world: BookedBodies): void {
    if (this.isOpen) this.bounces.log(world);
  }

  /** Gives the members their motion of this instant, which is the end of the sub-step unless that stopped early. */
  close(world: BedWorld): void {
    if (!this.isOpen) return;
    search.isStale ||= this.holdsAll;
    const { clock, bed } = world;
    this.bodies.readVelocities(world, this.units);
    this.rows.read(world, this.units, taken, met);
    const leaving = hasExits(world) ? findLeavers(world, bed.members) : null;
    this.bodies.finish(world, this.units, this.rows.hasPegs ? null : taken);
    slowBed(world);
    for (let index = 0; index < met.size; index++) bond(world, met.items[index]);
    if (leaving !== null) {
      this.bounces.awaitHits(leaving, clock);
      takeLeavers(world, leaving);
    }
    adjustEffort(world);
    if (bed.isLossless) world.totals.approximations++;
    bed.isStale ||= bed.leeway < 0 || clock.now < clock.subStepEnd || met.size > 0 || world.exits.length > 0;
  }

  /** Call once the closing kicks, which leave the members alone, are over. */
  release({ store: { activity, size } }: BedWorld): void {
    for (let slot = 0; this.isOpen && slot < size; slot++)
      if (activity[slot] === BEDDED) activity[slot] = AWAKE;
    this.isOpen = false;
  }

  /** Shortens the sub-step to suit the fastest member. False if that is too fast for a bed. */
  private fitSubStep({ store, clock, bed }: BedWorld): boolean {
    const longest = Math.min((BED.travel * store.fineRadius) / bed.topSpeed, 1.25 * bed.horizon);
    if (longest < BED.shortestSubStep * clock.naturalSubStep) return false;
    if (longest < clock.subStep) clock.setSubStep(clock.remaining / Math.ceil(clock.remaining / longest));
    return true;
  }

  private writeHeader(world: BedWorld, logLimit: number): void {
    const { reals, ints } = bedMemory;
    const { fineRadius } = world.store;
    ints[BODIES_END >> 2] = bodyAddress(this.bodies.count);
    ints[LOG_END >> 2] = this.rows.end;
    ints[LOG_LIMIT >> 2] = logLimit;
    reals[SLOWEST_BOUNCE >> 2] = SMALL_STEP.slowestBounce * world.lastingSpeeds.settle * this.units.time;
    const frequency = SMALL_STEP.springFrequency * this.units.fullness;
    const damped = 2 * SMALL_STEP.springDamping + frequency;
    // Springs that stiffened with every fast sphere would make the bed jump out of the overlap that bears its weight.
    const easing = Math.min(1, (SMALL_STEP.mostStiffening * rateForWeight(world)) / rateForSpeed(world));
    reals[PUSH_RATE >> 2] = (easing * easing * frequency) / damped;
    reals[FIRMNESS >> 2] = 1 - 1 / (1 + frequency * damped);
    reals[FASTEST_PUSH >> 2] = SMALL_STEP.fastestPush * fineRadius * this.units.fullness;
    reals.fill(world.bed.farthest, FARTHEST >> 2, (FARTHEST + TURN) >> 2);
    reals.fill(Infinity, (FARTHEST + TURN) >> 2, (FARTHEST + FIELD) >> 2);
  }
}

/** Magnets that have met have held on to each other since, and now become one body. */
function bond(world: BedWorld, contact: number): void {
  const { a, b } = world.contacts.list;
  meeting.size = 0;
  const hit = meeting.add(a[contact], b[contact]);
  bringToNow(world, hit.a);
  bringToNow(world, hit.b);
  measureTouch(world, hit.a, hit.b, hit);
  if (hit.gap < TOUCHING * smallerRadius(world.store, hit.a, hit.b) && sticks(world, hit.a, hit.b, hit))
    stick(world, hit);
}

function topSquaredSpeed({ store: { path }, bed }: BedWorld): number {
  const { items, size } = bed.members;
  let square = 0;
  for (let index = 0; index < size; index++) {
    const at = pathAt(items[index]);
    square = Math.max(square, path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
  }
  return square;
}

/** The small steps a second that the bed's weight calls for. */
function rateForWeight({ store, settings, bed }: BedWorld): number {
  const forWeight = Math.sqrt(settings.tilt / (SMALL_STEP.fall * store.fineRadius));
  const effort = Math.max(
    bed.effort,
    Math.min(Math.sqrt(EFFORT.smallBed / bed.members.size), EFFORT.mostForSmall),
  );
  return Math.sqrt(bed.massSpread) * (effort * forWeight);
}

/** The same for its fastest member. */
function rateForSpeed({ store, bed }: BedWorld): number {
  return Math.sqrt(bed.massSpread) * (bed.topSpeed / (SMALL_STEP.travel * store.fineRadius));
}

/** How many contacts overlap by more than a share of the smaller radius. */
function countDeeper({ numbers, size }: ContactList, overlap: number): number {
  let count = 0;
  for (let contact = 0; contact < size; contact++)
    count += +(numbers[contactAt(contact) + CONTACT_GAP] < -overlap);
  return count;
}

/** More steps make the bed stiffer. It takes more while overlap is common, and slowly fewer while there is little. */
function adjustEffort({ bed, store, clock, lastingSpeeds, contacts }: BedWorld): void {
  const isCalm = bed.topSpeed < EFFORT.calmSpeed * lastingSpeeds.settle;
  const limit = isCalm ? EFFORT.calmOverlap : EFFORT.overlap;
  const few = isCalm ? 0 : EFFORT.few * store.count;
  const pace = clock.elapsed / clock.naturalSubStep;
  // Overlap that the bed's own weight cannot explain does not fit, and stiffer springs would only fire spheres out.
  const most = EFFORT.mostPerRootDepth * Math.sqrt(bed.height / store.fineRadius);
  if (countDeeper(contacts.list, limit) > few) {
    const rise = isCalm ? EFFORT.calmRise : EFFORT.rise;
    bed.effort = Math.max(bed.effort, Math.min(bed.effort * (1 + rise * pace), most));
  } else if (!isCalm && bed.effort > 1 && countDeeper(contacts.list, limit / 2) <= few) {
    bed.effort = Math.max(bed.effort * (1 - EFFORT.fall * pace), 1);
  }
}

/** Scratch, shared by all worlds in a thread. */
export const bedStep: BedStep = new BedStep();
