import { movingClusterOf } from '../clusters/clusters.ts';
import {
  CONTACT_FORCE,
  CONTACT_FRICTION_FORCE,
  CONTACT_GAP,
  type ContactList,
  contactAt,
} from '../contacts/contacts.ts';
import { areMagnets, frictionOf, restitutionOf, sticks } from '../impacts/laws.ts';
import { Blow, bookLoad } from '../shapes/books.ts';
import { measureTouch, smallerRadius } from '../shapes/pairs.ts';
import { Point } from '../shapes/places.ts';
import { LocalOutline, Touch } from '../shapes/shape.ts';
import { GROUND } from '../solver/bodies.ts';
import { atLeast, INDEX_MASK, IntList } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { isRough } from '../store/spin.ts';
import { isObstacle, MAGNETIC, NONE, pathAt, RADIUS, radiusOf, X, Y } from '../store/store.ts';
import type { VectorSum } from '../store/totals.ts';
import { BED, CONTACT_REACH } from '../tuning.ts';
import type { BedWorld } from './bed.ts';
import { type BedBodies, bodyAddress, type Units } from './bodies.ts';
import {
  ARM_A_X,
  ARM_B_X,
  BLOCKS,
  BODY_A,
  BODY_B,
  blockBytes,
  CURVATURE,
  FIELD,
  FRICTION,
  GAP,
  HOLD,
  IS_ROUGH,
  LEVERED,
  LOAD,
  OFFSET_X,
  OFFSET_Y,
  PAIR,
  PLAIN,
  RADIUS_A,
  RADIUS_B,
  REACH,
  RESTITUTION,
  ROW_KINDS,
  SHEAR,
  SHEAR_LEVER_A,
  SHEAR_LEVER_B,
  TAKEN,
  TAKEN_X,
  TAKEN_Y,
  WALL_FROM,
  WALL_TO,
  WALL_X,
  WALL_Y,
  WALLED,
} from './kernel/layout.ts';
import { bedMemory } from './memory.ts';

// Writes the bed's pairs into the kernel's memory as rows, and reads back what they carried.

/** A body's rows go to different colours, and so to different blocks. A row that finds none has a block of its own. */
const COLOURS = 31;
const GROUPS = ROW_KINDS * (COLOURS + 1);
const LANES = 4;
/** The kind of a contact that is not the bed's. */
const NO_ROW = ROW_KINDS;
/** Far below any load, in the kernel's units. */
const FIRM = -1e20;

const outline = new LocalOutline();
const centre = new Point();
const touch = new Touch();
const blow = new Blow();

export class BedRows {
  count = 0;
  isRough = false;
  /** Whether any row is with something whose share of the momentum is not booked. */
  hasPegs = false;
  /** The address after the last block. */
  end = 0;

  /** By pair: its kind and colour, and later the index of its lane in the memory's numbers. */
  private places = new Int32Array(0);
  private kinds = new Uint8Array(0);
  /** The pairs whose rows are levered or walled. */
  private readonly special = new IntList();
  /** By kind and body: a bit for each colour that it has a row in. */
  private usedColours = new Int32Array(0);
  /** By kind and colour: how many rows, and later the address of the next lane. */
  private readonly groups = new Int32Array(GROUPS);
  private readonly kindStarts = new Int32Array(ROW_KINDS + 1);

  /** Sorts the pairs into blocks, which sets `end`. */
  plan(world: BedWorld, bodies: BedBodies): void {
    const { store } = world;
    const { members } = world.bed;
    const { a, b, size } = world.contacts.list;
    this.places = atLeast(this.places, size);
    this.kinds = atLeast(this.kinds, size);
    this.usedColours = atLeast(this.usedColours, ROW_KINDS * bodies.count).fill(
      0,
      0,
      ROW_KINDS * bodies.count,
    );
    this.special.items = atLeast(this.special.items, size + 1);
    const { places, kinds, usedColours, groups } = this;
    const special = this.special.items;
    const { bodyOf, count: bodyCount } = bodies;
    const { mode, cluster, firstSphere } = store;
    this.isRough = this.hasPegs = false;
    for (let index = 0; store.hasSpin && !this.isRough && index < members.size; index++) {
      this.isRough = members.items[index] >= firstSphere && isRough(store, members.items[index]);
    }
    let count = 0;
    let specialCount = 0;
    groups.fill(0);
    for (let pair = 0; pair < size; pair++) {
      const one = a[pair];
      const other = b[pair];
      const bodyA = bodyOf[one];
      const bodyB = bodyOf[other];
      if (bodyA === GROUND || bodyA === bodyB) {
        kinds[pair] = NO_ROW;
        continue;
      }
      const areMagnetic = +(mode[one] === MAGNETIC) & +(mode[other] === MAGNETIC);
      const kind =
        other < firstSphere ? WALLED : LEVERED * (+((cluster[one] & cluster[other]) !== NONE) | areMagnetic);
      const atA = (kind * bodyCount + bodyA) & INDEX_MASK;
      const atB = (kind * bodyCount + bodyB) & INDEX_MASK;
      const taken = usedColours[atA] | usedColours[atB];
      const bit = ~taken & ((taken + 1) | 0) & 0x7fffffff;
      const group = kind * (COLOURS + 1) + (bit === 0 ? COLOURS : 31 - Math.clz32(bit));
      usedColours[atA] |= bit;
      if (bodyB !== GROUND) usedColours[atB] |= bit;
      else if (kind !== WALLED) this.hasPegs = true;
      kinds[pair] = kind;
      places[pair] = group;
      groups[group] += bit === 0 ? LANES : 1;
      count++;
      special[specialCount] = pair;
      specialCount += +(kind !== PLAIN);
    }
    this.count = count;
    this.special.size = specialCount;
    this.end = bodyAddress(bodies.count);
    for (let group = 0; group < GROUPS; group++) {
      const kind = (group / (COLOURS + 1)) | 0;
      const blocks = Math.ceil(groups[group] / LANES);
      if (group % (COLOURS + 1) === 0) this.kindStarts[kind] = this.end;
      groups[group] = this.end;
      this.end += blocks * blockBytes(kind, this.isRough);
    }
    this.kindStarts[ROW_KINDS] = this.end;
  }

  /** Call once the memory has room. A lane that no row takes is between the ground and itself. */
  write(world: BedWorld, bodies: BedBodies, units: Units): void {
    const { ints } = bedMemory;
    const { items, size } = this.special;
    ints.fill(0, this.kindStarts[0] >> 2, this.end >> 2);
    ints.set(this.kindStarts, BLOCKS >> 2);
    ints[IS_ROUGH >> 2] = +this.isRough;
    this.writeAsPlain(world, bodies, units);
    for (let index = 0; index < size; index++) {
      const pair = items[index];
      if (this.kinds[pair] === WALLED) writeWall(world, world.contacts.list, pair, this.places[pair]);
      writeLevers(world, pair, this.places[pair]);
    }
  }

  /** Gives each row its lane, and fills it as for two lone spheres. A call that is not inlined would slow this loop. */
  private writeAsPlain(world: BedWorld, { bodyOf }: BedBodies, units: Units): void {
    const { a, b, numbers, size } = world.contacts.list;
    const { store } = world;
    const { path } = store;
    const { reals, ints } = bedMemory;
    const { places, kinds, groups, isRough } = this;
    const perNewton = (units.time * units.time) / units.mass;
    const mostForce = BED.mostWarmStart * world.bed.mass * world.settings.tilt;
    for (let pair = 0; pair < size; pair++) {
      const kind = kinds[pair];
      if (kind === NO_ROW) continue;
      const group = places[pair];
      const address = groups[group];
      // Which row fills its block cannot be guessed, so it is not left to a branch.
      const isFull = +((address & (FIELD - 1)) === FIELD - 4) | +((group & COLOURS) === COLOURS);
      groups[group] = address + 4 + isFull * ((address & -FIELD) + blockBytes(kind, isRough) - address - 4);
      const at = (address >> 2) & INDEX_MASK;
      const contact = contactAt(pair);
      const one = a[pair];
      const other = b[pair];
      let force = numbers[contact + CONTACT_FORCE];
      if (force > mostForce) {
        numbers[contact + CONTACT_FRICTION_FORCE] *= mostForce / force;
        force = numbers[contact + CONTACT_FORCE] = mostForce;
      }
      const dx = path[pathAt(other) + X] - path[pathAt(one) + X];
      const dy = path[pathAt(other) + Y] - path[pathAt(one) + Y];
      const radiusA = path[pathAt(one) + RADIUS];
      const radiusB = path[pathAt(other) + RADIUS];
      const smaller = smallerRadius(store, one, other);
      const nearest = radiusA + radiusB - DEEPEST * smaller;
      const square = dx * dx + dy * dy;
      const reach = square < nearest * nearest ? Math.sqrt(square) : radiusA + radiusB;
      // Until `read`, a pair's gap is the overlap that is kept from the kernel.
      numbers[contact + CONTACT_GAP] = (reach - (radiusA + radiusB)) / smaller;
      places[pair] = at;
      ints[at + (BODY_A >> 2)] = bodyAddress(bodyOf[one]);
      ints[at + (BODY_B >> 2)] = bodyAddress(bodyOf[other]);
      ints[at + (PAIR >> 2)] = pair;
      reals[at + (OFFSET_X >> 2)] = dx;
      reals[at + (OFFSET_Y >> 2)] = dy;
      reals[at + (REACH >> 2)] = reach;
      reals[at + (RESTITUTION >> 2)] = restitutionOf(world, one, other);
      reals[at + (LOAD >> 2)] = force * perNewton;
      if (kind === PLAIN && !isRough) continue;
      const friction = frictionOf(store, one, other);
      const grips = +(friction !== 0) & +(force !== 0);
      reals[at + (FRICTION >> 2)] = friction;
      reals[at + (SHEAR >> 2)] = grips * numbers[contact + CONTACT_FRICTION_FORCE] * perNewton;
      reals[at + (SHEAR_LEVER_A >> 2)] = radiusA;
      reals[at + (SHEAR_LEVER_B >> 2)] = -radiusB;
    }
  }

  /** Gives the pairs their gaps and forces, and books what the obstacles took. Lists the magnets that met. */
  read(world: BedWorld, units: Units, taken: VectorSum, met: IntList): void {
    const { reals } = bedMemory;
    const { items, size } = this.special;
    const impulse = units.given * (world.clock.elapsed / units.span) * (units.mass / units.time);
    this.readForces(world, units);
    met.size = taken.x = taken.y = 0;
    for (let index = 0; index < size; index++) {
      const pair = items[index];
      const at = this.places[pair];
      if (this.kinds[pair] === LEVERED) {
        if (reals[at + (LOAD >> 2)] !== 0 && reals[at + (HOLD >> 2)] !== 0) met.push(pair);
        continue;
      }
      blow.size = reals[at + (TAKEN >> 2)] * impulse;
      blow.x = reals[at + (TAKEN_X >> 2)] * impulse;
      blow.y = reals[at + (TAKEN_Y >> 2)] * impulse;
      bookLoad(world, world.contacts.list.b[pair], blow);
      taken.add(blow.x, blow.y);
    }
  }

  private readForces(world: BedWorld, units: Units): void {
    const { store } = world;
    const { reals } = bedMemory;
    const { places, kinds, isRough } = this;
    const { a, b, numbers, size } = world.contacts.list;
    const newtons = units.mass / (units.time * units.time);
    // An impulse that stops a sphere does not shrink with the step, so a short step must not blow the force up.
    const weight = Math.min(1, 2 * units.calmShare);
    for (let pair = 0; pair < size; pair++) {
      const at = places[pair] & INDEX_MASK;
      const kind = kinds[pair];
      if (kind === NO_ROW) continue;
      const load = reals[at + (LOAD >> 2)];
      const shear = isRough || kind === WALLED ? reals[at + (SHEAR >> 2)] : 0;
      const to = contactAt(pair);
      numbers[to + CONTACT_GAP] += reals[at + (GAP >> 2)] / smallerRadius(store, a[pair], b[pair]);
      // No load leaves no force at all, without a branch.
      const kept = (1 - weight) * +(load > 0);
      numbers[to + CONTACT_FORCE] =
        kept * numbers[to + CONTACT_FORCE] + weight * newtons * load * +(load > 0);
      numbers[to + CONTACT_FRICTION_FORCE] =
        kept * numbers[to + CONTACT_FRICTION_FORCE] + weight * newtons * shear + 0;
    }
  }
}

/** Deeper overlap than this, which an edit has left, is kept from the springs. It is undone with no change of speed. */
const DEEPEST = CONTACT_REACH;

function writeLevers(world: BedWorld, pair: number, at: number): void {
  const { store } = world;
  const { reals } = bedMemory;
  const a = world.contacts.list.a[pair];
  const b = world.contacts.list.b[pair];
  reals[at + (RADIUS_A >> 2)] = radiusOf(store, a);
  reals[at + (RADIUS_B >> 2)] = isObstacle(store, b) ? 0 : radiusOf(store, b);
  writeArm(world, a, at, ARM_A_X, 1);
  writeArm(world, b, at, ARM_B_X, -1);
  if (!areMagnets(store, a, b)) return;
  measureTouch(world, a, b, touch);
  if (sticks(world, a, b, touch)) reals[at + (HOLD >> 2)] = FIRM;
}

function writeWall(world: BedWorld, pairs: ContactList, pair: number, at: number): void {
  const slot = pairs.a[pair];
  const wall = pairs.b[pair];
  const { reals } = bedMemory;
  const radius = radiusOf(world.store, slot);
  const obstacle = world.obstacles[wall];
  centre.x = presentX(world, slot);
  centre.y = presentY(world, slot);
  outline.depth = radius;
  obstacle.outlineNear(world, wall, centre, outline);
  const gap = obstacle.distanceTo(world, wall, centre) / radius - 1;
  const hidden = gap < -DEEPEST ? gap : 0;
  pairs.numbers[contactAt(pair) + CONTACT_GAP] = hidden;
  reals[at + (OFFSET_X >> 2)] = outline.x - centre.x;
  reals[at + (OFFSET_Y >> 2)] = outline.y - centre.y;
  reals[at + (REACH >> 2)] = outline.depth + (1 + hidden) * radius;
  reals[at + (WALL_X >> 2)] = outline.alongX;
  reals[at + (WALL_Y >> 2)] = outline.alongY;
  reals[at + (WALL_FROM >> 2)] = outline.from;
  reals[at + (WALL_TO >> 2)] = outline.to;
  reals[at + (CURVATURE >> 2)] = outline.curvature;
}

/** For a member of a cluster on side a (1) or b (−1). The row's offset then goes from the centre of mass. */
function writeArm(world: BedWorld, slot: number, at: number, field: number, side: number): void {
  const cluster = movingClusterOf(world, slot);
  if (cluster === null) return;
  const { reals } = bedMemory;
  const armX = world.store.path[pathAt(slot) + X] - cluster.x;
  const armY = world.store.path[pathAt(slot) + Y] - cluster.y;
  reals[at + (field >> 2)] = armX;
  reals[at + ((field + FIELD) >> 2)] = armY;
  reals[at + (OFFSET_X >> 2)] += side * armX;
  reals[at + (OFFSET_Y >> 2)] += side * armY;
}
