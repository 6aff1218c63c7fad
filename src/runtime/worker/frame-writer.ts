import * as readout from '../../engine/readout.ts';
import { revisions } from '../../engine/readout.ts';
import { MOTION_STRIDE, type Pocketing, type Revisions, SPIN_STRIDE } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { LISTED_KINDS } from '../../scene/kinds.ts';
import type { FramePacket, Waypoint } from '../protocol/frame.ts';
import { MOST_POCKETED, mostWaypoints } from '../protocol/frame.ts';

/** In a larger crowd, single hits cannot be made out. */
const LARGEST_WATCHED_COUNT = 2000;
export const MOST_HITS_SHOWN = 16;
/** The jolt, in radii per second, that has strength 1. Radii keep it apart from the scene's scale. */
const FULL_JOLT = 30;
const WEAKEST_SHOWN = 0.15;

/** The hardest hits since the watch was last read, laid out as in `Frame.impacts`. */
export function impactsOf(watch: readout.HitWatch | null): Float32Array {
  const hits = watch?.take().filter(({ hardness }) => hardness >= WEAKEST_SHOWN * FULL_JOLT) ?? [];
  return new Float32Array(
    hits.flatMap(({ x, y, radius, hardness }) => [x, y, radius, Math.min(1, hardness / FULL_JOLT)]),
  );
}

const MOST_SPARE_BUFFERS = 6;
/** Room for 256 more spheres. */
const SPARE_BYTES = 4096;

/** Packs one world's frames, reusing motion buffers and leaving out what has not changed. */
export class FrameWriter {
  private hits: readout.HitWatch | null = null;
  private readonly stopListening: () => void;
  private readonly pocketed: Pocketing[] = [];
  private readonly waypoints: Waypoint[] = [];
  /** Simulated seconds, at the last frame or waypoint. */
  private notedTime = Number.POSITIVE_INFINITY;
  private spare: ArrayBuffer[] = [];
  private sent: Revisions | null = null;
  private sentSettings = '';

  constructor(private readonly world: World) {
    this.stopListening = world.onPocket((pocketing) => {
      if (this.pocketed.length < MOST_POCKETED) this.pocketed.push(pocketing);
    });
  }

  recycle(buffers: ArrayBuffer[]): void {
    this.spare = [...this.spare, ...buffers].slice(-MOST_SPARE_BUFFERS);
  }

  /** Stops listening to the world. */
  stop(): void {
    this.hits?.stop();
    this.stopListening();
  }

  /** Call it before each step. It keeps the present as a waypoint, unless a frame has it. */
  noteWaypoint(): void {
    const { world, waypoints } = this;
    if (world.time <= this.notedTime || mostWaypoints(world.count) === 0) return;
    this.notedTime = world.time;
    const motion = new Float32Array(world.count * MOTION_STRIDE);
    readout.readMotion(world, motion);
    waypoints.push({ time: world.time, ids: world.ids(new Int32Array(world.count)), motion });
    while (waypoints.length > mostWaypoints(world.count)) waypoints.shift();
  }

  write(continuous: boolean): FramePacket {
    const { world } = this;
    const hasSpins = readout.usesSpin(world);
    const numbers = this.motionArray(world.count * (MOTION_STRIDE + (hasSpins ? SPIN_STRIDE : 0)));
    const motion = numbers.subarray(0, world.count * MOTION_STRIDE);
    const spins = hasSpins ? numbers.subarray(motion.length) : null;
    readout.readMotion(world, motion);
    if (spins && readout.hasSpin(world)) readout.readSpins(world, spins);
    else spins?.fill(0);
    const packet: FramePacket = {
      time: world.time,
      count: world.count,
      motion,
      spins,
      pistons: readout.readPistons(world),
      zoneCounts: readout.readZoneCounts(world),
      tensions: readout.readTensions(world, continuous ? undefined : readout.foreseeTensions(world)),
      pocketed: this.pocketed.splice(0),
      waypoints: this.waypoints.splice(0),
      impacts: impactsOf(this.hits),
      continuous,
    };
    if (world.count > LARGEST_WATCHED_COUNT) {
      this.hits?.stop();
      this.hits = null;
    } else this.hits ??= readout.watchHardHits(world, MOST_HITS_SHOWN, 'jolt');
    this.notedTime = world.time;
    const latest = { ...revisions(world) };
    const traitsChanged = latest.traits !== this.sent?.traits;
    if (traitsChanged) packet.traits = readout.readTraits(world);
    // A cluster's bonds are indices, so adding or removing a sphere outdates them too.
    if (traitsChanged || latest.clusters !== this.sent?.clusters)
      packet.clusters = readout.readClusters(world);
    for (const kind of LISTED_KINDS) {
      if (latest[kind] !== this.sent?.[kind]) Object.assign(packet, { [kind]: world[kind]() });
    }
    this.sent = latest;
    const settings = readout.readSettings(world);
    const settingsText = JSON.stringify(settings);
    if (settingsText !== this.sentSettings) packet.settings = settings;
    this.sentSettings = settingsText;
    return packet;
  }

  /** Buffers have room to spare, so that they still serve while spheres come and go. */
  private motionArray(length: number): Float32Array {
    const bytes = length * Float32Array.BYTES_PER_ELEMENT;
    const roomy = Math.ceil(bytes * 1.125) + SPARE_BYTES;
    this.spare = this.spare.filter(({ byteLength }) => byteLength >= bytes && byteLength <= 2 * roomy);
    return new Float32Array(this.spare.pop() ?? new ArrayBuffer(roomy), 0, length);
  }
}
