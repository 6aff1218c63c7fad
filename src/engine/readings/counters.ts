import { isInZone } from '../../scene/parts.ts';
import type { PlaceGrid } from '../shapes/place-grid.ts';
import { type Point, Sweep } from '../shapes/places.ts';
import { gridOfZones, type ZoneRecord } from '../shapes/zones.ts';
import type { State } from '../state.ts';
import { IntList } from '../store/arrays.ts';
import { PLACE_ROUNDING } from '../tuning.ts';

const sweep = new Sweep();
const near = new IntList();
/** Counters are no part of the physics, so their grid is kept apart from the state. */
const grids = new WeakMap<readonly ZoneRecord[], PlaceGrid>();

/** A world's counters as they are now, for finding by place. The lists that it gives hold indices into `records`. */
export class Counters {
  readonly records: readonly ZoneRecord[];
  /** Metres by which a place may be off. */
  readonly rounding: number;
  private readonly grid: PlaceGrid;

  constructor({ zones, settings }: State) {
    this.records = zones.ofKind.counter;
    this.rounding = PLACE_ROUNDING * (settings.halfWidth + settings.halfHeight);
    this.grid = grids.get(this.records) ?? gridOfZones(this.records, this.rounding);
    grids.set(this.records, this.grid);
  }

  /** Those that a straight line meets, and maybe a few more. The list is good until the next call. */
  near(from: Point, to: Point): IntList {
    sweep.halfTravelX = (to.x - from.x) / 2;
    sweep.halfTravelY = (to.y - from.y) / 2;
    sweep.x = from.x + sweep.halfTravelX;
    sweep.y = from.y + sweep.halfTravelY;
    sweep.radius = this.rounding;
    this.grid.collect(sweep, near);
    return near;
  }

  /** Those that hold a point. The list is good until the next call. */
  holding(point: Point): IntList {
    const { items, size } = this.near(point, point);
    near.size = 0;
    for (let at = 0; at < size; at++)
      if (isInZone(this.records[items[at]].zone, point.x, point.y)) near.push(items[at]);
    return near;
  }
}
