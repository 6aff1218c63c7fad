import { isInZone, reachOf } from '../../scene/parts.ts';
import type { Zone, ZoneKind } from '../../scene/types.ts';
import { ZERO } from '../store/arrays.ts';
import { CLOCK, pathAt, type Store, VX, VY, X, Y } from '../store/store.ts';
import { circleEntry, Stretch } from './entry.ts';
import { EMPTY_GRID, type Outline, PlaceGrid } from './place-grid.ts';

/** A zone as it was last set. It is frozen, so that clones share it. */
export interface ZoneRecord {
  readonly id: number;
  readonly zone: Readonly<Zone>;
}

const NO_ZONES: readonly ZoneRecord[] = Object.freeze([]);

/** A world's zones. */
export class Zones {
  /** In order of id, as are the frozen lists of each kind. */
  byId = new Map<number, ZoneRecord>();
  ofKind: Record<ZoneKind, readonly ZoneRecord[]> = { pocket: NO_ZONES, counter: NO_ZONES, source: NO_ZONES };
  nextId = 0;
  /** Rises with every edit. */
  revision = 0;
  /** By id: the spheres that a pocket has removed, or a source has added. */
  counts = new Map<number, number>();
  /** Indices into the list of pockets. After an edit it is stale until the next sub-step. */
  pocketGrid: PlaceGrid = EMPTY_GRID;
  isStale = false;
  /** The scene's time up to which the sources have had their turns. */
  servedUntil = ZERO;

  countOne(id: number): void {
    this.counts.set(id, (this.counts.get(id) ?? 0) + 1);
  }
}

/** A grid whose items are indices into the list. */
export function gridOfZones(records: readonly ZoneRecord[], margin: number): PlaceGrid {
  const outlines = records.map(({ zone }, item): Outline => {
    const { x: halfLength, y: halfWidth } = reachOf(zone);
    const rectangle = { x: zone.x, y: zone.y, alongX: 1, alongY: 0, halfLength, halfWidth };
    return { item, ...rectangle, thickness: 2 * halfWidth, distanceTo: (): number => 0 };
  });
  return new PlaceGrid(outlines, margin);
}

const inside = new Stretch();

/** When a sphere's path first has its centre in a zone, on the engine's clock, or else Infinity. */
export function zoneEntry({ path }: Pick<Store, 'path'>, slot: number, zone: Zone): number {
  const at = pathAt(slot);
  const start = path[at + CLOCK];
  const x = path[at + X] - zone.x;
  const y = path[at + Y] - zone.y;
  if (isInZone(zone, path[at + X], path[at + Y])) return start;
  if (zone.radius !== undefined) return start + circleEntry(x, y, path[at + VX], path[at + VY], zone.radius);
  inside.reset();
  inside.requireWithin(x, path[at + VX], (zone.width as number) / 2);
  inside.requireWithin(y, path[at + VY], (zone.height as number) / 2);
  return inside.from <= inside.to ? start + inside.from : Infinity;
}
