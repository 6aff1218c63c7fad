import { resized } from './int-list.ts';
import { NONE, PATH_STRIDE, RADIUS, type Spheres } from './spheres.ts';

/** No more than six spheres can touch a smaller one; the cap only bites in a heap of overlaps. */
const MOST_PER_OWNER = 20;

/** Pairs that are near enough to become lasting contacts. Each is listed under its smaller sphere. */
export class Contacts {
  size = 0;
  owner = new Int32Array(16);
  /** A slot or a rail. */
  other = new Int32Array(16);
  /** The force that it last carried, in newtons: the solver's first guess. */
  force = new Float64Array(16);
  /** The force that it last had across its normal, as a share of `force`. */
  grip = new Float64Array(16);
  /** 1 once it is no longer wanted. */
  expired = new Uint8Array(16);
  expiredCount = 0;
  private nextOfOwner = new Int32Array(16);

  /** Adds a pair unless it is listed. False if there is no room for it. */
  add(spheres: Spheres, slot: number, slotOrRail: number): boolean {
    const excess =
      slotOrRail < 0
        ? -1
        : spheres.path[slot * PATH_STRIDE + RADIUS] - spheres.path[slotOrRail * PATH_STRIDE + RADIUS];
    const isOwner = excess < 0 || (excess === 0 && slot < slotOrRail);
    const owner = isOwner ? slot : slotOrRail;
    const other = isOwner ? slotOrRail : slot;
    let listed = 0;
    for (let contact = spheres.firstContact[owner]; contact !== NONE; contact = this.nextOfOwner[contact]) {
      if (this.other[contact] === other) {
        this.expiredCount -= this.expired[contact];
        this.expired[contact] = 0;
        return true;
      }
      listed += 1 - this.expired[contact];
    }
    if (listed >= MOST_PER_OWNER && other >= 0) return false;
    if (this.size === this.owner.length) this.grow();
    this.write(spheres, this.size, owner, other);
    this.grip[this.size] = 0;
    this.force[this.size++] = 0;
    return true;
  }

  expire(contact: number): void {
    this.expired[contact] = 1;
    this.expiredCount++;
    this.force[contact] = 0;
  }

  /** Drops the expired pairs, once they are a fair share of the list. */
  prune(spheres: Spheres): void {
    if (8 * this.expiredCount <= this.size) return;
    for (let contact = 0; contact < this.size; contact++) spheres.firstContact[this.owner[contact]] = NONE;
    let kept = 0;
    for (let contact = 0; contact < this.size; contact++) {
      if (this.expired[contact]) continue;
      this.write(spheres, kept, this.owner[contact], this.other[contact]);
      this.grip[kept] = this.grip[contact];
      this.force[kept++] = this.force[contact];
    }
    this.size = kept;
    this.expiredCount = 0;
  }

  clear(spheres: Spheres): void {
    for (let contact = 0; contact < this.size; contact++) spheres.firstContact[this.owner[contact]] = NONE;
    this.size = this.expiredCount = 0;
  }

  private write(spheres: Spheres, contact: number, owner: number, other: number): void {
    this.owner[contact] = owner;
    this.other[contact] = other;
    this.expired[contact] = 0;
    this.nextOfOwner[contact] = spheres.firstContact[owner];
    spheres.firstContact[owner] = contact;
  }

  private grow(): void {
    const length = 2 * this.size;
    this.owner = resized(this.owner, length);
    this.other = resized(this.other, length);
    this.force = resized(this.force, length);
    this.grip = resized(this.grip, length);
    this.expired = resized(this.expired, length);
    this.nextOfOwner = resized(this.nextOfOwner, length);
  }
}
