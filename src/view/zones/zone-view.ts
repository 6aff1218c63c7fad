import { Group, Plane, Vector3 } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import { isInZone, reachOf } from '../../scene/parts.ts';
import { DEFAULT_TABLE } from '../../scene/settings.ts';
import { DEFAULT_SPHERE } from '../../scene/spheres.ts';
import type { Table, Vector, Zone, ZoneState } from '../../scene/types.ts';
import { DEFAULT_WALL } from '../../scene/walls.ts';
import { changeDetector } from '../gpu/lists.ts';
import { Quads, type Resources } from '../gpu/resources.ts';
import type { Highlights, KindView } from '../kind/kind-view.ts';
import type { Sightline } from '../kind/sightline.ts';
import { notchesOf, zoneRecord } from '../stage/holes.ts';
import { OVER_SCENERY, SCENERY_ORDER, type Stage } from '../stage/stage.ts';
import { hexOf, MODE_COLORS } from '../theme/palette.ts';
import type { BarHalos } from '../walls/bar-halos.ts';
import { type Bar, barsOf } from '../walls/bars.ts';
import { ZONE_FRAGMENT, ZONE_STYLES, ZONE_VERTEX } from './zone-shaders.ts';

const CLOTH = new Plane(new Vector3(0, 0, 1));

/** A zone's edge, as bars with neither thickness nor height. */
function edgeOf(zone: Zone): Bar[] {
  const reach = reachOf(zone);
  const isRound = zone.radius !== undefined;
  const [left, right, bottom, top] = [zone.x - reach.x, zone.x + reach.x, zone.y - reach.y, zone.y + reach.y];
  // A circle is two half circles.
  const xs = isRound ? [left, right] : [left, right, right, left];
  const ys = isRound ? [zone.y, zone.y] : [bottom, bottom, top, top];
  return xs.flatMap((x1, at) => {
    const [y1, x2, y2] = [ys[at], xs[(at + 1) % xs.length], ys[(at + 1) % xs.length]];
    const line = { ...DEFAULT_WALL, x1, y1, x2, y2, thickness: 0, bulge: Number(isRound) };
    return barsOf(line, { wallHeight: 0, railWidth: 0 });
  });
}

/** Pockets, counters and sources, which are all in the stage's picture. Only selected ones are highlighted. */
export class ZoneView implements KindView<ZoneState> {
  readonly layer = new Group();
  /** The list is replaced when any zone is edited. */
  list: readonly ZoneState[] = [];
  /** The zones' counts, in the order of `list`. */
  counts: Float64Array = new Float64Array(0);
  private table: Table = DEFAULT_TABLE;
  private readonly quads: Quads;
  private paintedCount = 0;
  private readonly pictureChanged = changeDetector();
  private readonly halosChanged = changeDetector();

  constructor(
    resources: Resources,
    private readonly stage: Stage,
    private readonly halos: BarHalos,
  ) {
    const options = { ...OVER_SCENERY, uniforms: stage.uniforms };
    this.quads = new Quads(resources, SCENERY_ORDER.zones, {
      ...options,
      shaders: [ZONE_VERTEX, ZONE_FRAGMENT],
    });
    stage.furniture.add(this.quads.layer);
  }

  accept({ zones, zoneCounts, settings }: Frame): boolean {
    const changed = zones !== this.list || zoneCounts.some((count, at) => count !== this.counts[at]);
    this.list = zones;
    this.counts = zoneCounts;
    this.table = settings.table;
    return changed;
  }

  update({ selected }: Highlights): void {
    const { list, table } = this;
    if (this.pictureChanged(list, table.width, table.height)) this.paint();
    if (!this.halosChanged(list, selected)) return;
    const ids = new Set(selected);
    this.halos.show({ zone: list.filter(({ id }) => ids.has(id)).flatMap(edgeOf) });
  }

  pick({ ray }: Sightline): ZoneState | null {
    const point = ray.intersectPlane(CLOTH, new Vector3());
    return point && this.at(point);
  }

  /** The smallest zone that covers a point of the cloth. */
  at({ x, y }: Vector): ZoneState | null {
    const size = (zone: Zone): number => reachOf(zone).x * reachOf(zone).y;
    return this.list.filter((zone) => isInZone(zone, x, y)).sort((a, b) => size(a) - size(b))[0] ?? null;
  }

  private paint(): void {
    const { list, table } = this;
    const { records } = this.quads;
    this.stage.stale ||= list.length + this.paintedCount > 0;
    this.paintedCount = list.length;
    const notches = notchesOf(list, table);
    this.stage.cutRails(notches);
    const styleOf = (zone: Zone): number => ZONE_STYLES.indexOf(notches.includes(zone) ? 'notch' : zone.kind);
    records.reserve(2 * list.length);
    for (const [at, zone] of list.toSorted((first, second) => styleOf(first) - styleOf(second)).entries()) {
      const { vx, vy, mode, color = MODE_COLORS[mode] } = zone.sphere ?? DEFAULT_SPHERE;
      const speed = Math.hypot(vx, vy) || 1;
      records.set(2 * at, ...zoneRecord(zone));
      records.set(2 * at + 1, styleOf(zone), hexOf(color), vx / speed, vy / speed);
    }
    this.quads.setCount(list.length);
  }
}
