import { movingClusterOf } from '../clusters/clusters.ts';
import { pose } from '../clusters/motion.ts';
import { wakeDisturbed } from '../contacts/sleep.ts';
import { hasHands, isHeld, pullBody } from '../forces/hands.ts';
import { endBeddedSlide, pullPiston } from '../forces/pistons.ts';
import { type Piston, pistonAt } from '../shapes/piston.ts';
import { Point } from '../shapes/places.ts';
import { ALONG_X, ALONG_Y, BodyList, FREEDOMS, GROUND, TURNING } from '../solver/bodies.ts';
import { atLeast, INDEX_MASK, ZERO } from '../store/arrays.ts';
import { catchUp } from '../store/paths.ts';
import { AWAKE, BEDDED, isMovable, isObstacle } from '../store/store.ts';
import { PLACED } from '../store/support.ts';
import { BED } from '../tuning.ts';
import type { BedWorld } from './bed.ts';
import {
  BODIES,
  BODY_BYTES,
  BODY_INVERSE_INERTIA,
  BODY_INVERSE_MASS,
  FIELD,
  PULL,
  SHIFT,
  VELOCITY,
} from './kernel/layout.ts';
import { bedMemory } from './memory.ts';

// Takes the members' motion into the kernel's memory, and out again.

/** The kernel's units of time and mass, in seconds and kilograms. */
export class Units {
  time = ZERO;
  mass = ZERO;
  /** The small step, as a share of the longest that the bed may take. */
  fullness = ZERO;
  /** The same of the longest that it could take if it were calm. */
  calmShare = ZERO;
  /** Seconds that the kernel's steps cover in all. */
  span = ZERO;
  /** The share of the kernel's impulses that the bodies take. */
  given = ZERO;
}

/** What single precision has done to the momentum of so much mass. */
class Drift extends Point {
  mass = ZERO;
}

const drift = new Drift();

export const bodyAddress = (body: number): number => BODIES + (body & INDEX_MASK) * BODY_BYTES;

/** The pistons come first. In the kernel they move along x and y like the rest, and their rows keep them on track. */
export class BedBodies extends BodyList {
  /** By slot: its body, or GROUND. */
  bodyOf = new Int32Array(0);
  /** The spheres and pistons that can move and are not members. */
  looseCount = 0;

  private firstSphere = 1;
  /** By freedom: the speed at the start, and the acceleration by the tilt and a hand. */
  private startSpeeds = new Float64Array(0);
  private pulls = new Float64Array(0);

  /** Marks the members as BEDDED, and lists their bodies. */
  enlist(world: BedWorld): void {
    const { store } = world;
    const { activity, support } = store;
    const { items, size } = world.bed.members;
    if (world.sleep.islands.length > 0) {
      for (let index = 0; index < size; index++) activity[items[index]] = AWAKE;
      wakeDisturbed(world);
    }
    this.reset(world);
    this.bodyOf = atLeast(this.bodyOf, store.size).fill(GROUND, 0, store.size);
    this.firstSphere = 1;
    for (let index = 0; index < size; index++) {
      const slot = items[index];
      activity[slot] = BEDDED;
      catchUp(world, slot);
      this.bodyOf[slot] = this.indexOf(world, slot);
      if (isObstacle(store, slot)) this.firstSphere++;
      else support[slot] = Math.max(support[slot], PLACED);
    }
    store.mayHaveSupport = true;
    this.looseCount = 0;
    for (let slot = 0; slot < store.size; slot++)
      if (activity[slot] !== BEDDED && isMovable(store, slot)) this.looseCount++;
  }

  load(world: BedWorld, { time, mass }: Units): void {
    const { reals } = bedMemory;
    const { speeds, inverseMasses, count } = this;
    this.startSpeeds = atLeast(this.startSpeeds, count * FREEDOMS);
    this.pulls = atLeast(this.pulls, count * FREEDOMS);
    const { startSpeeds, pulls } = this;
    const { gravityX, gravityY } = world.settings;
    const mayBeHeld = hasHands(world);
    reals.fill(0, BODIES >> 2, bodyAddress(count) >> 2);
    for (let body = 1; body < count; body++) {
      const first = (body & INDEX_MASK) * FREEDOMS;
      const at = bodyAddress(body) >> 2;
      const piston = body < this.firstSphere ? pistonAt(world, this.slots[body]) : null;
      for (let freedom = first; freedom < first + FREEDOMS; freedom++) startSpeeds[freedom] = speeds[freedom];
      pulls[first + ALONG_X] = piston === null ? gravityX : piston.fallOn(world);
      pulls[first + ALONG_Y] = piston === null ? gravityY : 0;
      pulls[first + TURNING] = 0;
      if (mayBeHeld && isHeld(world, this.slots[body])) this.addHand(world, body);
      for (let freedom = 0; freedom < FREEDOMS; freedom++) {
        reals[at + freedom] = startSpeeds[first + freedom] * time;
        reals[at + (PULL >> 2) + freedom] = pulls[first + freedom] * time * time;
      }
      reals[at + (BODY_INVERSE_MASS >> 2)] = inverseMasses[first] * mass;
      reals[at + (BODY_INVERSE_INERTIA >> 2)] = inverseMasses[first + TURNING] * mass;
      if (piston === null) continue;
      piston.openingSpeed = startSpeeds[first];
      for (let part = at; part < at + (BODY_BYTES >> 2); part += FIELD >> 2) {
        reals[part + ALONG_Y] = reals[part + ALONG_X] * piston.axisY;
        reals[part + ALONG_X] *= piston.axisX;
      }
    }
  }

  /** Puts each member on the straight chord to where the kernel has taken it. */
  setChords(world: BedWorld, units: Units): void {
    const { bed, clock, store } = world;
    const { speeds, count } = this;
    let fastest = bed.topSpeed;
    this.readPart(world, SHIFT, units);
    for (let body = 1, first = FREEDOMS; body < count; body++, first += FREEDOMS) {
      if (Math.abs(speeds[first + ALONG_X]) > fastest) fastest = Math.abs(speeds[first + ALONG_X]);
      if (Math.abs(speeds[first + ALONG_Y]) > fastest) fastest = Math.abs(speeds[first + ALONG_Y]);
      this.write(world, body);
    }
    bed.leeway -= fastest * clock.subStep;
    bed.farthest -= fastest * clock.subStep;
    const { list } = world.clusters;
    for (let index = 0; index < list.length; index++) {
      const cluster = list[index];
      if (cluster === null || store.activity[cluster.members[0]] !== BEDDED) continue;
      pose(world, cluster);
      cluster.poseDue = Infinity;
    }
  }

  /**
   * Reads the velocities that the kernel ended with. Its springs give back what pressed them in, and more if they
   * have stiffened since, but a contact must add no energy. So what the contacts did to the velocities is scaled
   * down, by `units.given`, until they add none or as little as they can.
   */
  readVelocities(world: BedWorld, units: Units): void {
    const { bed, settings, store } = world;
    this.readPart(world, VELOCITY, units);
    const excess = this.workOfContacts(units) - BED.lift * store.fineRadius * bed.mass * settings.tilt;
    units.given = 1;
    if (excess > 0) this.takeBack(excess, units);
  }

  /** Joules that the members have gained beyond the work of their pulls. */
  private workOfContacts({ time }: Units): number {
    const { reals } = bedMemory;
    const { speeds, inverseMasses, count, startSpeeds } = this;
    const perSquare = 2 / (time * time);
    let twice = 0;
    for (let body = 1; body < count; body++) {
      const first = (body & INDEX_MASK) * FREEDOMS;
      const pull = (bodyAddress(body) + PULL) >> 2;
      const shift = (bodyAddress(body) + SHIFT) >> 2;
      const x = speeds[first + ALONG_X];
      const y = speeds[first + ALONG_Y];
      const startX = startSpeeds[first + ALONG_X];
      const startY = startSpeeds[first + ALONG_Y];
      const pulled =
        reals[pull + ALONG_X] * reals[shift + ALONG_X] + reals[pull + ALONG_Y] * reals[shift + ALONG_Y];
      twice +=
        (x * x + y * y - startX * startX - startY * startY - pulled * perSquare) / inverseMasses[first];
      if (inverseMasses[first + TURNING] === 0) continue;
      const spin = speeds[first + TURNING];
      const startSpin = startSpeeds[first + TURNING];
      const turned = reals[pull + TURNING] * reals[shift + TURNING];
      twice += (spin * spin - startSpin * startSpin - turned * perSquare) / inverseMasses[first + TURNING];
    }
    return twice / 2;
  }

  private takeBack(joules: number, units: Units): void {
    const { speeds, inverseMasses, count, startSpeeds, pulls } = this;
    // A cut of c takes c·slope − c²·curve/2 off the energy.
    let slope = 0;
    let curve = 0;
    for (let at = FREEDOMS; at < count * FREEDOMS; at++) {
      if (inverseMasses[at] === 0) continue;
      const change = speeds[at] - startSpeeds[at] - pulls[at] * units.span;
      slope += (change * speeds[at]) / inverseMasses[at];
      curve += (change * change) / inverseMasses[at];
    }
    if (slope <= 0) return;
    const cut = Math.min(1, (slope - Math.sqrt(Math.max(0, slope * slope - 2 * curve * joules))) / curve);
    units.given = 1 - cut;
    for (let at = FREEDOMS; at < count * FREEDOMS; at++) {
      if (inverseMasses[at] > 0) speeds[at] -= cut * (speeds[at] - startSpeeds[at] - pulls[at] * units.span);
    }
  }

  /**
   * Gives the members their true velocities, or a share of the change if the sub-step has stopped early. `taken` is
   * the momentum that obstacles took from them, or null if that is not known.
   */
  finish(world: BedWorld, units: Units, taken: Point | null): void {
    const { speeds, slots, count, startSpeeds, pulls } = this;
    const share = world.clock.elapsed / units.span;
    for (let freedom = FREEDOMS; share < 1 && freedom < count * FREEDOMS; freedom++) {
      speeds[freedom] = startSpeeds[freedom] + share * (speeds[freedom] - startSpeeds[freedom]);
    }
    for (let body = 1, first = FREEDOMS; body < this.firstSphere; body++, first += FREEDOMS) {
      const piston = pistonAt(world, slots[body]) as Piston;
      endBeddedSlide(world, piston, slots[body], speeds[first], pulls[first] - piston.fallOn(world));
    }
    drift.x = drift.y = drift.mass = 0;
    if (taken !== null) {
      drift.x = taken.x;
      drift.y = taken.y;
      this.sumDrift(world);
    }
    this.writeSpheres(world);
  }

  /** Adds to `drift` the momentum that the spheres have gained beyond their pulls. */
  private sumDrift({ clock: { elapsed } }: BedWorld): void {
    const { speeds, inverseMasses, count, startSpeeds, pulls } = this;
    for (let first = this.firstSphere * FREEDOMS; first < count * FREEDOMS; first += FREEDOMS) {
      const mass = 1 / inverseMasses[first];
      drift.mass += mass;
      drift.x +=
        mass * (speeds[first + ALONG_X] - startSpeeds[first + ALONG_X] - pulls[first + ALONG_X] * elapsed);
      drift.y +=
        mass * (speeds[first + ALONG_Y] - startSpeeds[first + ALONG_Y] - pulls[first + ALONG_Y] * elapsed);
    }
  }

  /** Gives the spheres and clusters their speeds, with `drift` taken out evenly. */
  private writeSpheres(world: BedWorld): void {
    const { speeds, slots, count } = this;
    const { clock } = world;
    const driftX = drift.mass > 0 ? drift.x / drift.mass : 0;
    const driftY = drift.mass > 0 ? drift.y / drift.mass : 0;
    for (let body = this.firstSphere, first = body * FREEDOMS; body < count; body++, first += FREEDOMS) {
      const cluster = movingClusterOf(world, slots[body]);
      cluster?.catchUp(clock);
      speeds[first + ALONG_X] -= driftX;
      speeds[first + ALONG_Y] -= driftY;
      this.write(world, body);
      if (cluster !== null) pose(world, cluster);
    }
  }

  /** A hand's two kicks become a steady pull. */
  private addHand(world: BedWorld, body: number): void {
    for (let kicks = 0; kicks < 2; kicks++) {
      pullPiston(world, this.slots[body]);
      pullBody(world, this.slots[body]);
    }
    this.read(world, body);
    for (let freedom = body * FREEDOMS; freedom < (body + 1) * FREEDOMS; freedom++) {
      this.pulls[freedom] += (this.speeds[freedom] - this.startSpeeds[freedom]) / world.clock.subStep;
    }
  }

  /** Fills `speeds` from the kernel's velocities, or from its shifts. */
  private readPart(world: BedWorld, part: number, units: Units): void {
    const { reals } = bedMemory;
    const { speeds, slots, count } = this;
    const perSecond = 1 / (part === SHIFT ? units.span : units.time);
    for (let body = 1; body < count; body++) {
      const first = (body & INDEX_MASK) * FREEDOMS;
      const at = (bodyAddress(body) + part) >> 2;
      // Adding 0 turns −0 into 0, in which the two kernels may differ.
      speeds[first + ALONG_X] = reals[at + ALONG_X] * perSecond + 0;
      speeds[first + ALONG_Y] = reals[at + ALONG_Y] * perSecond + 0;
      speeds[first + TURNING] = reals[at + TURNING] * perSecond + 0;
      if (body >= this.firstSphere) continue;
      const { axisX, axisY } = pistonAt(world, slots[body]) as Piston;
      speeds[first] = speeds[first + ALONG_X] * axisX + speeds[first + ALONG_Y] * axisY;
    }
  }
}
