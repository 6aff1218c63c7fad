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
import { FREEDOMS, GROUND, TURNING } from '../solver/bodies.ts';
import { atLeast, INDEX_MASK, type IntList } from '../store/arrays.ts';
import { presentX, presentY } from '../store/paths.ts';
import { isRough } from '../store/spin.ts';
import { MAGNETIC, NONE, pathAt, radiusOf, X, Y } from '../store/store.ts';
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
  INVERSE_INERTIA_A,
  INVERSE_INERTIA_B,
  INVERSE_MASS_A,
  INVERSE_MASS_B,
  IS_ROUGH,
  LEVERED,
  LOAD,
  NORMAL_MASS,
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
  SHEAR_MASS,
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
    const { places, kinds, usedColours, groups } = this;
    const { bodyOf, count: bodyCount } = bodies;
    const { mode, cluster, firstSphere } = store;
    this.isRough = this.hasPegs = false;
    for (let index = 0; store.hasSpin && !this.isRough && index < members.size; index++) {
      this.isRough = members.items[index] >= firstSphere && isRough(store, members.items[index]);
    }
    let count = 0;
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
    }
    this.count = count;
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
    const pairs = world.contacts.list;
    const { store } = world;
    const { reals, ints } = bedMemory;
    const { places, kinds, groups, isRough } = this;
    const { inverseMasses, bodyOf } = bodies;
    const { mass } = units;
    const { a, b, numbers, size } = pairs;
    const perNewton = (units.time * units.time) / units.mass;
    const mostForce = BED.mostWarmStart * world.bed.mass * world.settings.tilt;
    ints.fill(0, this.kindStarts[0] >> 2, this.end >> 2);
    ints.set(this.kindStarts, BLOCKS >> 2);
    ints[IS_ROUGH >> 2] = +isRough;
    for (let pair = 0; pair < size; pair++) {
      const kind = kinds[pair];
      if (kind === NO_ROW) continue;
      const group = places[pair];
      const address = groups[group];
      const isFull = (address & (FIELD - 1)) === FIELD - 4 || (group & COLOURS) === COLOURS;
      groups[group] = isFull ? (address & -FIELD) + blockBytes(kind, isRough) : address + 4;
      const at = (address >> 2) & INDEX_MASK;
      const one = a[pair];
      const other = b[pair];
      const inverseMassA = inverseMasses[bodyOf[one] * FREEDOMS] * mass;
      const inverseMassB = inverseMasses[bodyOf[other] * FREEDOMS] * mass;
      places[pair] = at;
      ints[at + (BODY_A >> 2)] = bodyAddress(bodyOf[one]);
      ints[at + (BODY_B >> 2)] = bodyAddress(bodyOf[other]);
      ints[at + (PAIR >> 2)] = pair;
      reals[at + (INVERSE_MASS_A >> 2)] = inverseMassA;
      reals[at + (INVERSE_MASS_B >> 2)] = inverseMassB;
      reals[at + (NORMAL_MASS >> 2)] = 1 / (inverseMassA + inverseMassB);
      reals[at + (RESTITUTION >> 2)] = restitutionOf(world, one, other);
      if (numbers[contactAt(pair) + CONTACT_FORCE] > mostForce) {
        numbers[contactAt(pair) + CONTACT_FRICTION_FORCE] *=
          mostForce / numbers[contactAt(pair) + CONTACT_FORCE];
        numbers[contactAt(pair) + CONTACT_FORCE] = mostForce;
      }
      reals[at + (LOAD >> 2)] = numbers[contactAt(pair) + CONTACT_FORCE] * perNewton;
      // Until `read`, a pair's gap is the overlap that is kept from the kernel.
      numbers[contactAt(pair) + CONTACT_GAP] = 0;
      if (kind === WALLED) writeWall(world, pairs, pair, at);
      else writeSpheres(world, pairs, pair, at);
      if (kind === PLAIN && !isRough) continue;
      const inverseInertiaA = inverseMasses[bodyOf[one] * FREEDOMS + TURNING] * mass;
      const inverseInertiaB = inverseMasses[bodyOf[other] * FREEDOMS + TURNING] * mass;
      const radiusA = radiusOf(store, one);
      const radiusB = kind === WALLED ? 0 : radiusOf(store, other);
      const friction = frictionOf(store, one, other);
      reals[at + (FRICTION >> 2)] = friction;
      reals[at + (SHEAR >> 2)] =
        friction === 0 || reals[at + (LOAD >> 2)] === 0
          ? 0
          : numbers[contactAt(pair) + CONTACT_FRICTION_FORCE] * perNewton;
      reals[at + (INVERSE_INERTIA_A >> 2)] = inverseInertiaA;
      reals[at + (INVERSE_INERTIA_B >> 2)] = inverseInertiaB;
      if (kind === PLAIN) {
        reals[at + (SHEAR_LEVER_A >> 2)] = radiusA;
        reals[at + (SHEAR_LEVER_B >> 2)] = -radiusB;
        reals[at + (SHEAR_MASS >> 2)] =
          1 /
          (inverseMassA +
            inverseMassB +
            radiusA * radiusA * inverseInertiaA +
            radiusB * radiusB * inverseInertiaB);
        continue;
      }
      reals[at + (RADIUS_A >> 2)] = radiusA;
      reals[at + (RADIUS_B >> 2)] = radiusB;
      writeArm(world, one, at, ARM_A_X, 1);
      writeArm(world, other, at, ARM_B_X, -1);
      if (kind === WALLED || !areMagnets(store, one, other)) continue;
      measureTouch(world, one, other, touch);
      if (sticks(world, one, other, touch)) reals[at + (HOLD >> 2)] = FIRM;
    }
  }

  /** Gives the pairs their gaps and forces, and books what the obstacles took. Lists the magnets that met. */
  read(world: BedWorld, units: Units, taken: VectorSum, met: IntList): void {
    const { store } = world;
    const { reals } = bedMemory;
    const { places, kinds, isRough } = this;
    const { a, b, numbers, size } = world.contacts.list;
    const newtons = units.mass / (units.time * units.time);
    const impulse = (world.clock.elapsed / units.span) * newtons * units.time;
    // An impulse that stops a sphere does not shrink with the step, so a short step must not blow the force up.
    const weight = Math.min(1, 2 * units.calmShare);
    met.size = taken.x = taken.y = 0;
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
      if (kind === LEVERED && load !== 0 && reals[at + (HOLD >> 2)] !== 0) met.push(pair);
      if (kind !== WALLED) continue;
      blow.size = reals[at + (TAKEN >> 2)] * impulse;
      blow.x = reals[at + (TAKEN_X >> 2)] * impulse;
      blow.y = reals[at + (TAKEN_Y >> 2)] * impulse;
      bookLoad(world, b[pair], blow);
      taken.add(blow.x, blow.y);
    }
  }
}

/** Deeper overlap than this, which an edit has left, is kept from the springs. It is undone with no change of speed. */
const DEEPEST = CONTACT_REACH;

function writeSpheres({ store }: BedWorld, pairs: ContactList, pair: number, at: number): void {
  const a = pairs.a[pair];
  const b = pairs.b[pair];
  const { path } = store;
  const { reals } = bedMemory;
  const dx = path[pathAt(b) + X] - path[pathAt(a) + X];
  const dy = path[pathAt(b) + Y] - path[pathAt(a) + Y];
  const reach = radiusOf(store, a) + radiusOf(store, b);
  const nearest = reach - DEEPEST * smallerRadius(store, a, b);
  const square = dx * dx + dy * dy;
  reals[at + (OFFSET_X >> 2)] = dx;
  reals[at + (OFFSET_Y >> 2)] = dy;
  reals[at + (REACH >> 2)] = reach;
  if (square >= nearest * nearest) return;
  reals[at + (REACH >> 2)] = Math.sqrt(square);
  pairs.numbers[contactAt(pair) + CONTACT_GAP] = (Math.sqrt(square) - reach) / smallerRadius(store, a, b);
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
