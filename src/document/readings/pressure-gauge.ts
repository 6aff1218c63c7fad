import { readMotion, readPistons, readSettings, readTraits, revisions } from '../../engine/readout.ts';
import { type Collision, MOTION_STRIDE, type SphereTraits } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { isShutPiston, normalOf } from '../../scene/parts.ts';
import type { Table, Vector, Wall } from '../../scene/types.ts';
import { FloorPlan, type Peg, type Room } from './floor-plan.ts';
import { type Chamber, type GasReading, MOST_OBSTACLES } from './samples.ts';

interface Spheres {
  revision: number;
  traits: SphereTraits;
  /** The mean radius of the free spheres. */
  meanRadius: number;
  pegIndices: number[];
  motion: Float64Array;
}

interface Layout {
  key: string;
  plan: FloorPlan;
  piston?: { id: number; axis: keyof Vector };
}

type Contents = Pick<Chamber, 'count' | 'covered' | 'energy'>;

/** The hits in each chamber since a time, and its room as it then was. */
interface Tally {
  since: number;
  chambers: ({ room: Room; hits: number; impulse: number } | null)[];
  stop(): void;
}

/** The same piston, with its normal to the right, or upwards if that is nearer. */
function facingForward(piston: Wall): { facing: Wall; axis: keyof Vector } {
  const { x1, y1, x2, y2 } = piston;
  const normal = normalOf(piston);
  const axis = Math.abs(normal.x) >= Math.abs(normal.y) ? 'x' : 'y';
  return { axis, facing: normal[axis] > 0 ? piston : { ...piston, x1: x2, y1: y2, x2: x1, y2: y1 } };
}

function contentsByRoom(plan: FloorPlan, { traits, motion }: Spheres): Map<Room, Contents> {
  const byRoom = new Map<Room, Contents>();
  for (let index = 0, at = 0; index < traits.ids.length; index++, at += MOTION_STRIDE) {
    const room = traits.fixed[index] ? null : plan.roomAt(motion[at], motion[at + 1]);
    if (!room) continue;
    const contents = byRoom.get(room) ?? { count: 0, covered: 0, energy: 0 };
    if (contents.count++ === 0) byRoom.set(room, contents);
    contents.covered += Math.PI * traits.radius[index] ** 2;
    contents.energy += (traits.mass[index] * (motion[at + 2] ** 2 + motion[at + 3] ** 2)) / 2;
  }
  return byRoom;
}

/** The rooms that the piston shuts gas into. Failing that, the closed room with the most spheres. */
function chooseRooms(
  { plan, piston }: Layout,
  contents: Map<Room, Contents>,
): Pick<GasReading, 'axis' | 'fault'> & { rooms: (Room | null)[] } {
  const [behind, ahead] = plan.besidePiston;
  const holdsGas = (room: Room | null): room is Room => room !== null && contents.has(room);
  const sides = [behind, ahead].map((room) => (holdsGas(room) && !room.isOpen ? room : null));
  if (piston && behind !== ahead && sides.some(Boolean)) return { rooms: sides, axis: piston.axis };
  const closed = [...contents].filter(([room]) => !room.isOpen).sort(([, a], [, b]) => b.count - a.count);
  const fault = holdsGas(behind) || holdsGas(ahead) ? 'leaks' : 'empty';
  return { rooms: [closed[0]?.[0] ?? null], ...(piston && { fault }) };
}

/**
 * Reads the gas that walls shut in. It sums the hits on a chamber's whole edge: that is several times as many as
 * a piston gets, and a wall's own `impulse` does not tell its two faces apart.
 */
class PressureGauge {
  private walls?: { revision: number; shut: number; hasPiston: boolean };
  private spheres?: Spheres;
  private layout?: Layout;
  private tally: Tally | null = null;

  constructor(private readonly world: World) {}

  read(takesHits: boolean): GasReading | undefined {
    const { world } = this;
    const tally = takesHits ? this.tally : null;
    if (takesHits) this.tally = null;
    tally?.stop();
    const { table, gravity } = readSettings(world);
    const { shut, hasPiston } = this.readWalls();
    // Among fixed walls under a tilt, spheres are grains or marbles, and have no one pressure.
    if (shut === 0 || (!hasPiston && (gravity.x !== 0 || gravity.y !== 0))) return undefined;
    const seconds = tally ? world.time - tally.since : 0;
    const spheres = shut > MOST_OBSTACLES ? null : this.readSpheres();
    if (!spheres || shut + spheres.pegIndices.length > MOST_OBSTACLES)
      return { seconds, chambers: [], fault: 'intricate' };

    const layout = this.readLayout(table, spheres);
    const contents = contentsByRoom(layout.plan, spheres);
    const { rooms, ...kind } = chooseRooms(layout, contents);
    if (takesHits && rooms.some(Boolean)) this.tally = this.startTally(layout, rooms, spheres);
    const chambers = rooms.map((room, side): Chamber | null => {
      if (!room) return null;
      const { room: earlier = room, hits = 0, impulse = 0 } = tally?.chambers[side] ?? {};
      const impulsePerMetre = (2 * impulse) / (earlier.perimeter + room.perimeter);
      return { area: room.area, ...(contents.get(room) as Contents), hits, impulsePerMetre };
    });
    return { seconds, ...kind, chambers };
  }

  private readWalls(): NonNullable<PressureGauge['walls']> {
    const revision = revisions(this.world).walls;
    if (this.walls?.revision !== revision) {
      const shut = this.world.walls().filter(({ open }) => !open);
      this.walls = { revision, shut: shut.length, hasPiston: shut.some(isShutPiston) };
    }
    return this.walls;
  }

  private readSpheres(): Spheres {
    const { world } = this;
    const revision = revisions(world).traits;
    if (this.spheres?.revision !== revision) {
      const traits = readTraits(world);
      const radii = traits.radius.filter((_, index) => !traits.fixed[index]);
      const meanRadius = radii.reduce((sum, radius) => sum + radius, 0) / (radii.length || 1);
      const pegIndices = [...traits.fixed.keys()].filter((index) => traits.fixed[index]);
      const motion = new Float64Array(world.count * MOTION_STRIDE);
      this.spheres = { revision, traits, meanRadius, pegIndices, motion };
    }
    readMotion(world, this.spheres.motion);
    return this.spheres;
  }

  /** The plan is drawn again only when something in it has moved. */
  private readLayout(table: Table, { traits, meanRadius, pegIndices, motion }: Spheres): Layout {
    const { world } = this;
    const pegs = pegIndices.map((index): Peg => {
      const at = index * MOTION_STRIDE;
      return { x: motion[at], y: motion[at + 1], radius: traits.radius[index] };
    });
    const key = JSON.stringify([this.walls, table, meanRadius, pegs, ...readPistons(world)]);
    if (this.layout?.key !== key) {
      const walls = world.walls().filter(({ open }) => !open);
      const found = walls.find(isShutPiston);
      const piston = found && { id: found.id, ...facingForward(found) };
      const plan = new FloorPlan({ table, walls, pegs, piston: piston?.facing }, meanRadius);
      this.layout = { key, plan, piston };
    }
    return this.layout;
  }

  private startTally({ plan, piston }: Layout, rooms: (Room | null)[], spheres: Spheres): Tally {
    const { traits, meanRadius, pegIndices } = spheres;
    const pegIds = new Set(pegIndices.map((index) => traits.ids[index]));
    const roomOf = ({ a, wall, point, normal }: Collision): Room | null => {
      // The piston may have moved since the plan was drawn.
      if (wall === piston?.id) return plan.besidePiston[Number(normal[piston.axis] < 0)];
      const toCentre = pegIds.has(a) ? meanRadius : -meanRadius;
      return plan.roomAt(point.x + toCentre * normal.x, point.y + toCentre * normal.y);
    };
    const chambers = rooms.map((room) => room && { room, hits: 0, impulse: 0 });
    const stop = this.world.onCollision((hit) => {
      if (hit.b !== null && !pegIds.has(hit.a) && !pegIds.has(hit.b)) return;
      const chamber = chambers[rooms.indexOf(roomOf(hit))];
      if (!chamber) return;
      chamber.hits++;
      chamber.impulse += hit.impulse;
    });
    return { since: this.world.time, chambers, stop };
  }
}

const gauges = new WeakMap<World, PressureGauge>();

/** With `takesHits`, the reading has the hits since the last such reading of this world. */
export function readGas(world: World, takesHits: boolean): GasReading | undefined {
  const gauge = gauges.get(world) ?? new PressureGauge(world);
  gauges.set(world, gauge);
  return gauge.read(takesHits);
}
