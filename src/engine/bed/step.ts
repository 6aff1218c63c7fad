import { movingClusterOf } from '../clusters/clusters.ts';
import { bringToNow, pose } from '../clusters/motion.ts';
import { CONTACT_GAP, contactAt } from '../contacts/contacts.ts';
import { wakeDisturbed } from '../contacts/sleep.ts';
import { slowBed } from '../forces/cloth.ts';
import { hasHands, isHeld, pullBody } from '../forces/hands.ts';
import { endBeddedSlide, pullPiston } from '../forces/pistons.ts';
import type { RunAhead } from '../impacts/events.ts';
import { hasExits } from '../impacts/exits.ts';
import { HitList } from '../impacts/hit.ts';
import { sticks } from '../impacts/laws.ts';
import { stick } from '../impacts/stick.ts';
import { search } from '../search/search.ts';
import type { BookedTable } from '../shapes/books.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import { pistonAt } from '../shapes/piston.ts';
import { ALONG_X, ALONG_Y, BodyList, FREEDOMS } from '../solver/bodies.ts';
import { atLeast, IntList, ZERO } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import { AWAKE, BEDDED, isMovable, isObstacle, massOf, pathAt, VX, VY } from '../store/store.ts';
import { PLACED, raiseSupport } from '../store/support.ts';
import { VectorSum } from '../store/totals.ts';
import { BED, TOUCHING } from '../tuning.ts';
import type { BedWorld } from './bed.ts';
import { Bounces } from './bounces.ts';
import {
  BODIES,
  BODIES_END,
  FARTHEST,
  FASTEST_PUSH,
  FIELD,
  FIRMNESS,
  KICK,
  LOG_END,
  LOG_LIMIT,
  LOGGED_BYTES,
  PULL,
  PUSH_RATE,
  SHIFT,
  SLOWEST_BOUNCE,
  TURN,
  VELOCITY,
} from './kernel/layout.ts';
import { findLeavers, takeLeavers } from './leavers.ts';
import { bedMemory } from './memory.ts';
import { BedRows, bodyAddress, Units } from './rows.ts';

// A large heap under tilt is a bed: it takes each sub-step in small steps, in the kernel, before anything else moves.
// The events then see its members on straight chords. They resolve no hit on one, but end the sub-step there, and
// the sphere that has arrived joins the bed for the next.

const taken = new VectorSum();
const met = new IntList();
const meeting = new HitList();

class BedStep implements RunAhead {
  /** Whether the present sub-step has a bed. */
  isOpen = false;
  holdsAll = false;

  /** Seconds that the kernel has covered. */
  private span = ZERO;
  private readonly bodies = new BodyList();
  private readonly rows = new BedRows();
  private readonly units = new Units();
  private readonly bounces = new Bounces();
  /** By freedom: the speeds at the start, and the acceleration by a hand. */
  private startSpeeds = new Float64Array(0);
  private handPulls = new Float64Array(0);

  /** Steps the bed, if there is one, and returns the row visits that it took. It may shorten the sub-step. */
  open(world: BedWorld): number {
    const { bodies, rows, units } = this;
    const { store, clock, bed } = world;
    if (bed.members.size === 0) return 0;
    this.measureTopSpeed(world);
    if (!this.fitSubStep(world)) {
      bed.members.size = 0;
      return 0;
    }
    this.enlist(world);
    rows.plan(world, bodies);
    // Each pass logs a row at most once.
    bedMemory.makeRoom(rows.end + 3 * rows.count * LOGGED_BYTES, world.searchOptions.useKernel);
    const rate = smallStepRate(world);
    // Single precision could not follow a far shorter step, so such a sub-step gets a share of a longer one.
    this.span = Math.max(clock.subStep, BED.shortestStep / rate);
    const steps = Math.ceil(this.span * rate);
    units.time = this.span / steps;
    units.fullness = units.time * rate;
    units.mass = massOf(store, bed.members.items[bed.members.size - 1]);
    this.writeHeader(world, rows.end + rows.count * LOGGED_BYTES);
    this.writeBodies(world);
    rows.write(world, bodies, units);
    const done = bedMemory.run(steps);
    if (done < steps) {
      this.span = done * units.time;
      clock.setSubStep(this.span);
    }
    this.bounces.start(world, world.contacts.list, units, rows.end);
    this.setChords(world);
    return done * rows.count;
  }

  logHits(world: BookedTable): void {
    if (this.isOpen) this.bounces.log(world);
  }

  /** Gives the members their motion of this instant, which is the end of the sub-step unless that stopped early. */
  close(world: BedWorld): void {
    if (!this.isOpen) return;
    search.isStale ||= this.holdsAll;
    const { clock, bed } = world;
    this.rows.read(world, this.units, clock.elapsed / this.span, taken, met);
    const leaving = hasExits(world) ? findLeavers(world, bed.members) : null;
    this.readBodies(world);
    slowBed(world);
    for (let index = 0; index < met.size; index++) bond(world, met.items[index]);
    if (leaving !== null) takeLeavers(world, leaving);
    adjustEffort(world);
    if (bed.isLossless) world.totals.approximations++;
    bed.isStale ||= bed.leeway < 0 || clock.now < clock.subStepEnd || met.size > 0 || world.exits.length > 0;
  }

  /** Call once the closing kicks, which leave the members alone, are over. */
  release({ store: { activity, size } }: BedWorld): void {
    for (let slot = 0; this.isOpen && slot < size; slot++)
      if (activity[slot] === BEDDED) activity[slot] = AWAKE;
    this.isOpen = this.holdsAll = false;
  }

  private measureTopSpeed({ store: { path }, bed }: BedWorld): void {
    const { items, size } = bed.members;
    let square = 0;
    for (let index = 0; index < size; index++) {
      const at = pathAt(items[index]);
      square = Math.max(square, path[at + VX] * path[at + VX] + path[at + VY] * path[at + VY]);
    }
    bed.topSpeed = Math.sqrt(square);
  }

  /** Shortens the sub-step to suit the fastest member. False if that is too fast for a bed. */
  private fitSubStep({ store, clock, bed }: BedWorld): boolean {
    const longest = Math.min((BED.travel * store.fineRadius) / bed.topSpeed, 1.25 * bed.horizon);
    if (longest < BED.shortestSubStep * clock.naturalSubStep) return false;
    if (longest < clock.subStep) clock.setSubStep(clock.remaining / Math.ceil(clock.remaining / longest));
    return true;
  }

  private enlist(world: BedWorld): void {
    const { store } = world;
    const { items, size } = world.bed.members;
    const { bodies } = this;
    if (world.sleep.islands.length > 0) {
      for (let index = 0; index < size; index++) store.activity[items[index]] = AWAKE;
      wakeDisturbed(world);
    }
    bodies.reset(world);
    for (let index = 0; index < size; index++) {
      store.activity[items[index]] = BEDDED;
      raiseSupport(store, items[index], PLACED);
      catchUp(world, items[index]);
      bodies.indexOf(world, items[index]);
    }
    this.isOpen = this.holdsAll = true;
    for (let slot = 0; this.holdsAll && slot < store.size; slot++) {
      this.holdsAll = store.activity[slot] === BEDDED || !isMovable(store, slot);
    }
  }

  private writeHeader(world: BedWorld, logLimit: number): void {
    const { reals, ints } = bedMemory;
    const { fineRadius } = world.store;
    ints[BODIES_END >> 2] = bodyAddress(this.bodies.count);
    ints[LOG_END >> 2] = this.rows.end;
    ints[LOG_LIMIT >> 2] = logLimit;
    reals[SLOWEST_BOUNCE >> 2] = BED.slowestBounce * world.lastingSpeeds.settle * this.units.time;
    const frequency = BED.springFrequency * this.units.fullness;
    const damped = 2 * BED.springDamping + frequency;
    reals[PUSH_RATE >> 2] = frequency / damped;
    reals[FIRMNESS >> 2] = 1 - 1 / (1 + frequency * damped);
    reals[FASTEST_PUSH >> 2] = BED.fastestPush * fineRadius * this.units.fullness;
    reals.fill(world.bed.farthest, FARTHEST >> 2, (FARTHEST + TURN) >> 2);
    reals.fill(Infinity, (FARTHEST + TURN) >> 2, (FARTHEST + FIELD) >> 2);
  }

  /** A hand's two kicks become a steady pull. */
  private measureHand(world: BedWorld, body: number): void {
    const { bodies, startSpeeds, handPulls } = this;
    for (let kicks = 0; kicks < 2; kicks++) {
      pullPiston(world, bodies.slots[body]);
      pullBody(world, bodies.slots[body]);
    }
    bodies.read(world, body);
    for (let freedom = body * FREEDOMS; freedom < (body + 1) * FREEDOMS; freedom++) {
      handPulls[freedom] = (bodies.speeds[freedom] - startSpeeds[freedom]) / world.clock.subStep;
    }
  }

  private writeBodies(world: BedWorld): void {
    const { reals } = bedMemory;
    const { gravityX, gravityY } = world.settings;
    const { speeds, slots, count } = this.bodies;
    const { time } = this.units;
    this.startSpeeds = atLeast(this.startSpeeds, count * FREEDOMS);
    this.handPulls = atLeast(this.handPulls, count * FREEDOMS).fill(0, 0, count * FREEDOMS);
    const { startSpeeds, handPulls } = this;
    const mayBeHeld = hasHands(world);
    for (let freedom = 0; freedom < count * FREEDOMS; freedom++) startSpeeds[freedom] = speeds[freedom];
    reals.fill(0, BODIES >> 2, bodyAddress(count) >> 2);
    for (let body = 1, first = FREEDOMS; body < count; body++, first += FREEDOMS) {
      const at = bodyAddress(body) >> 2;
      const piston = pistonAt(world, slots[body]);
      if (mayBeHeld && isHeld(world, slots[body])) this.measureHand(world, body);
      if (piston === null) {
        for (let freedom = 0; freedom < FREEDOMS; freedom++) {
          const gravity = freedom === ALONG_X ? gravityX : freedom === ALONG_Y ? gravityY : 0;
          reals[at + freedom] = startSpeeds[first + freedom] * time;
          reals[at + (PULL >> 2) + freedom] = reals[at + (KICK >> 2) + freedom] =
            (gravity + handPulls[first + freedom]) * time * time;
        }
        continue;
      }
      piston.openingSpeed = startSpeeds[first];
      for (let freedom = ALONG_X; freedom <= ALONG_Y; freedom++) {
        const share = freedom === ALONG_X ? piston.axisX : piston.axisY;
        reals[at + freedom] = share * startSpeeds[first] * time;
        reals[at + (PULL >> 2) + freedom] = reals[at + (KICK >> 2) + freedom] =
          share * (piston.fallOn(world) + handPulls[first]) * time * time;
      }
    }
  }

  /** Fills `bodies.speeds` from a part of the kernel's bodies, divided by a time. */
  private readPart(world: BedWorld, part: number, seconds: number): void {
    const { reals } = bedMemory;
    const { speeds, slots, count } = this.bodies;
    const perSecond = 1 / seconds;
    for (let body = 1, first = FREEDOMS; body < count; body++, first += FREEDOMS) {
      const at = (bodyAddress(body) + part) >> 2;
      // Adding 0 turns −0 into 0, in which the two kernels may differ.
      for (let freedom = 0; freedom < FREEDOMS; freedom++)
        speeds[first + freedom] = reals[at + freedom] * perSecond + 0;
      const piston = pistonAt(world, slots[body]);
      if (piston !== null)
        speeds[first] = speeds[first + ALONG_X] * piston.axisX + speeds[first + ALONG_Y] * piston.axisY;
    }
  }

  private setChords(world: BedWorld): void {
    this.readPart(world, SHIFT, this.span);
    this.bodies.writeAll(world);
    const { speeds, count } = this.bodies;
    let fastest = 0;
    for (let first = FREEDOMS; first < count * FREEDOMS; first += FREEDOMS) {
      fastest = Math.max(fastest, Math.abs(speeds[first + ALONG_X]), Math.abs(speeds[first + ALONG_Y]));
    }
    const travel = Math.max(fastest, world.bed.topSpeed) * world.clock.subStep;
    world.bed.leeway -= BED.wear * travel;
    world.bed.farthest -= travel;
    const { list } = world.clusters;
    for (let index = 0; index < list.length; index++) {
      const cluster = list[index];
      if (cluster === null || world.store.activity[cluster.members[0]] !== BEDDED) continue;
      pose(world, cluster);
      cluster.poseDue = Infinity;
    }
  }

  private readBodies(world: BedWorld): void {
    const { bodies, startSpeeds, handPulls } = this;
    const { speeds, inverseMasses, slots, count } = bodies;
    const { settings, clock } = world;
    const { elapsed } = clock;
    const share = elapsed / this.span;
    this.readPart(world, VELOCITY, this.units.time);
    // What single precision has done to the momentum is taken out again, evenly.
    let [errorX, errorY, totalMass] = [taken.x, taken.y, 0];
    for (let body = 1, first = FREEDOMS; body < count; body++, first += FREEDOMS) {
      for (let freedom = first; share < 1 && freedom < first + FREEDOMS; freedom++) {
        speeds[freedom] = startSpeeds[freedom] + share * (speeds[freedom] - startSpeeds[freedom]);
      }
      if (isObstacle(world.store, slots[body])) continue;
      const mass = 1 / inverseMasses[first];
      totalMass += mass;
      errorX +=
        mass *
        (speeds[first + ALONG_X] -
          startSpeeds[first + ALONG_X] -
          (settings.gravityX + handPulls[first + ALONG_X]) * elapsed);
      errorY +=
        mass *
        (speeds[first + ALONG_Y] -
          startSpeeds[first + ALONG_Y] -
          (settings.gravityY + handPulls[first + ALONG_Y]) * elapsed);
    }
    if (this.rows.hasPegs) errorX = errorY = 0;
    for (let body = 1, first = FREEDOMS; body < count; body++, first += FREEDOMS) {
      const piston = pistonAt(world, slots[body]);
      if (piston !== null) {
        endBeddedSlide(world, piston, slots[body], speeds[first], handPulls[first]);
        continue;
      }
      const cluster = movingClusterOf(world, slots[body]);
      cluster?.catchUp(clock);
      speeds[first + ALONG_X] -= errorX / totalMass;
      speeds[first + ALONG_Y] -= errorY / totalMass;
      bodies.write(world, body);
      if (cluster !== null) pose(world, cluster);
    }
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

/** Small steps a second. */
function smallStepRate({ store, settings, bed }: BedWorld): number {
  const forWeight = Math.sqrt(settings.tilt / (BED.fallPerStep * store.fineRadius));
  return (
    Math.sqrt(bed.massSpread) *
    Math.max(bed.effort * forWeight, bed.topSpeed / (BED.travelPerStep * store.fineRadius))
  );
}

/** More steps make the bed stiffer. It takes more while overlap is common, and slowly fewer while there is little. */
function adjustEffort({ bed, store, clock, lastingSpeeds, contacts }: BedWorld): void {
  const { numbers, size } = contacts.list;
  const isCalm = bed.topSpeed < BED.calmSpeed * lastingSpeeds.settle;
  const limit = isCalm ? BED.calmOverlap : BED.overlap;
  let deep = 0;
  let shallow = 0;
  for (let pair = 0; pair < size; pair++) {
    const gap = numbers[contactAt(pair) + CONTACT_GAP];
    deep += +(gap < -limit);
    shallow += +(gap < -limit / 2);
  }
  const few = BED.few * store.count;
  const pace = clock.elapsed / clock.naturalSubStep;
  // Overlap that the bed's own weight cannot explain does not fit, and stiffer springs would only fire spheres out.
  const most = Math.max(1, BED.effortPerRootDepth * Math.sqrt(bed.height / store.fineRadius));
  if (deep > few) bed.effort = Math.max(bed.effort, Math.min(bed.effort * (1 + BED.rise * pace), most));
  else if (shallow <= few && !isCalm) bed.effort = Math.max(bed.effort * (1 - BED.fall * pace), 1);
}

/** Scratch, shared by all worlds in a thread. */
export const bedStep: BedStep = new BedStep();
