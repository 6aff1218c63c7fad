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
import { HOLES, notchesOf, RIM, zoneRecord } from '../stage/holes.ts';
import { RAIL_TOP } from '../stage/rails.ts';
import { OVER_SCENERY, SCENERY_ORDER, type Stage } from '../stage/stage.ts';
import { hexOf, MODE_COLORS } from '../theme/palette.ts';
import type { BarHalos } from '../walls/bar-list.ts';
import { type Bar, barsOf } from '../walls/bars.ts';

/** From the bottom up. A notch is a pocket that is cut into the rails. */
const ZONE_STYLES = ['counter', 'source', 'pocket', 'notch'] as const;

const VARYINGS = /* glsl */ `
  varying vec4 zone;
  // The style, and the unit vector along which a source sends its spheres, if any.
  varying vec3 look;
  varying vec3 sourceColor;
  ${ZONE_STYLES.map((style, index) => `const int ${style.toUpperCase()} = ${index};`).join('\n')}
`;

const ZONE_VERTEX = /* glsl */ `
  ${HOLES}
  ${VARYINGS}

  void main() {
    zone = record(records, 2 * quadIndex());
    vec4 fields = record(records, 2 * quadIndex() + 1);
    look = fields.xzw;
    sourceColor = unpackColor(fields.y);
    vec2 reach = zone.w < 0.0 ? zone.zz : zone.zw;
    float pixel = pixelRatio * abs(pixelSize(toView(vec3(zone.xy + quadCorner() * reach, 0.0))));
    // A notch is seen against the rail too, which stands above the cloth.
    reach += 4.0 * pixel + (int(look.x + 0.5) == NOTCH ? 3.0 * railWidth : rimWidth(zone));
    vec2 limit = halfTable + 4.0 * railWidth;
    vec2 corner = clamp(zone.xy + quadCorner() * reach, -limit, limit);
    gl_Position = onCloth(projectionMatrix * vec4(toView(vec3(corner, 0.0)), 1.0), 1.0);
  }
`;

const ZONE_FRAGMENT = /* glsl */ `
  ${HOLES}
  ${RIM}
  ${VARYINGS}
  const vec3 LEATHER = vec3(0.05, 0.03, 0.02);

  /*<pocket>*/
  const float LINING_LIGHT = 1.0;

  // The edge of a hole in the cloth, at a share of the way across it.
  vec3 litPocketEdge(vec2 outward, float share, vec3 sight) { return litRim(outward, share, sight); }
  /*</pocket>*/

  float leastReach() { return zone.w < 0.0 ? zone.z : min(zone.z, zone.w); }
  float line(float away, float pixel) { return within(abs(away) - 0.7 * pixelRatio * pixel, pixel); }

  // From the part of the zone that is on the cloth.
  float toMark(vec2 point) { return max(toZone(point, zone), toBox(point, halfTable)); }

  // A dashed chalk line, set in a little so that neighbours and walls leave it clear.
  vec4 counter(vec2 point, float pixel) {
    float away = toMark(point) + min(0.2 * railWidth, 0.16 * leastReach());
    vec2 local = point - zone.xy;
    vec2 beyond = max(abs(local) - abs(zone.zw), abs(point) - halfTable);
    float period = 0.42 * railWidth;
    float along = zone.w < 0.0
      ? atan(local.y, local.x) / 6.28319 * max(round(6.28319 * zone.z / period), 8.0) * period
      : beyond.x > beyond.y ? local.y : local.x;
    float dash = within((abs(fract(along / period + 0.5) - 0.5) - 0.29) * period, pixel);
    return vec4(markColor, max((0.34 + 0.26 * paleness) * dash * line(away, pixel), 0.035 * within(away, pixel)));
  }

  // A glow in its spheres' colour, with chevrons the way that they leave, or a plus if they start at rest.
  vec4 source(vec2 point, float pixel) {
    float size = min(leastReach(), 1.2 * railWidth);
    float away = toMark(point);
    vec2 local = (point - zone.xy) / size;
    float toSign;
    if (length(look.yz) < 0.5) {
      vec2 folded = vec2(max(abs(local.x), abs(local.y)), min(abs(local.x), abs(local.y)));
      toSign = length(vec2(max(folded.x - 0.34, 0.0), folded.y));
    } else {
      const vec2 BARB = vec2(-0.7071, 0.7071);
      vec2 folded = vec2(dot(local, look.yz), abs(dot(local, vec2(-look.z, look.y))));
      toSign = 1.0;
      for (float tip = 0.0; tip < 0.5; tip += 0.36) {
        vec2 fromTip = folded - vec2(tip, 0.0);
        toSign = min(toSign, length(fromTip - BARB * clamp(dot(fromTip, BARB), 0.0, 0.45)));
      }
    }
    float glow = (0.08 + 0.2 * exp2(4.0 * min(away, 0.0) / size)) * within(away, pixel);
    float ink = max(0.75 * line(away, pixel), 0.55 * within((toSign - 0.045) * size, pixel));
    return vec4(mix(sourceColor, markColor, 0.25 + 0.4 * ink), max(glow * (1.0 + paleness), ink));
  }

  // Where a ray from inside the hole meets its lining, or else reaches the height 'lowest'.
  vec3 lining(vec3 from, vec3 sight, float lowest) {
    float inside = 0.0;
    float outside = (lowest - from.z) / sight.z;
    for (int halving = 0; halving < 10; halving++) {
      float middle = 0.5 * (inside + outside);
      if (toHole(from.xy + sight.xy * middle, zone) < 0.0) inside = middle;
      else outside = middle;
    }
    return from + sight * outside;
  }

  vec3 litLining(vec3 point, float depth, float pixel) {
    vec3 normal = vec3(-outOfHole(point.xy, zone, pixel), 0.0);
    float light = (0.45 + 1.3 * max(dot(normal, keyDirection), 0.0)) * pow(clamp(1.0 + point.z / depth, 0.0, 1.6), 2.5);
    return toDisplay(vec3(0.0012) + LEATHER * light * LINING_LIGHT);
  }

  vec4 pocket(vec2 point, float pixel) {
    vec3 sight = tableSight(gl_FragCoord.xy);
    float depth = 1.6 * min(leastReach(), railWidth);
    float away = toHole(point, zone);
    bool isNotch = int(look.x + 0.5) == NOTCH;
    if (isNotch && away >= 0.0) {
      // The ray may have met the cut face of the rail on its way down.
      float top = ${RAIL_TOP} * railRise * railWidth;
      for (float share = 0.125; share <= 1.0; share += 0.125) {
        vec3 above = vec3(point, 0.0) + sight * (share * top / sight.z);
        // With a margin, which the rail's soft edge is blended over.
        if (toHole(above.xy, zone) >= 1.5 * pixel) continue;
        vec3 met = lining(above, sight, 0.0);
        if (toBox(met.xy, halfTable) > 0.0) return vec4(litLining(met, depth, pixel), 1.0);
        break;
      }
    }
    float onTable = within(toBox(point, halfTable) - (isNotch ? railWidth : 0.0), pixel);
    float width = max(rimWidth(zone), 1.2 * pixelRatio * pixel);
    vec3 rim = toDisplay(litPocketEdge(outOfHole(point, zone, pixel), away / width, sight));
    // Under a rail there is no rim.
    float open = isNotch && toBox(point, halfTable) > 0.0 ? step(away, 0.0) : within(away, pixel);
    vec3 hole = open > 0.0 ? litLining(lining(vec3(point, 0.0), sight, -depth), depth, pixel) : rim;
    // A lip of leather, which shows that it is a hole even from straight above.
    hole += vec3(0.13, 0.08, 0.05) * exp2(min(away, 0.0) / (1.2 * width)) * smoothstep(0.9, 1.0, -sight.z);
    return vec4(mix(rim, hole, open), within(away - width, pixel) * onTable);
  }

  void main() {
    vec2 point = planePoint(gl_FragCoord.xy, 0.0);
    float pixel = 1.1 * pixelSize(toView(vec3(point, 0.0)));
    if (int(look.x + 0.5) == COUNTER) gl_FragColor = counter(point, pixel);
    else if (int(look.x + 0.5) == SOURCE) gl_FragColor = source(point, pixel);
    else gl_FragColor = pocket(point, pixel);
  }
`;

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
