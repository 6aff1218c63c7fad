import type { Waypoint } from '../../runtime/protocol/frame.ts';
import type { DataTable } from '../gpu/data-table.ts';
import { DRAW_ORDER, Quads, type Resources, setUniforms } from '../gpu/resources.ts';
import { SPHERE_DATA, type SphereData } from '../spheres/sphere-data.ts';
import { COVERAGE, STROKES } from './strokes.ts';
import { TrailLog } from './trail-log.ts';

const VARYINGS = /* glsl */ `
  varying vec4 paint;
  varying float halfWidth;
`;

const VERTEX = /* glsl */ `
  ${STROKES}
  ${SPHERE_DATA}
  ${VARYINGS}
  // See TrailLog.
  uniform sampler2D points;
  // 'records' has for each trail: speed, colour, 0 and radius; the sphere's index or -1, its first time, its last place.
  uniform int trails;
  uniform int columns;
  uniform int rows;
  uniform int newestRow;
  uniform float now;
  uniform float seconds;

  vec3 pointAt(int age) {
    return record(points, (newestRow - age + rows) % rows * columns + quadIndex() % trails).xyz;
  }

  void main() {
    int age = quadIndex() / trails;
    vec4 look = record(records, 2 * (quadIndex() % trails));
    vec4 owner = record(records, 2 * (quadIndex() % trails) + 1);
    int index = int(owner.x);
    vec3 older = pointAt(age);
    vec3 newer = pointAt(max(age - 1, 0));
    // The picture may not have reached the newest point yet.
    if (age == 0 || newer.z > now) newer = vec3(index < 0 ? owner.zw : spherePosition(index), now);
    setStroke(vec3(older.xy, look.w), vec3(newer.xy, look.w));
    if (older.z >= now || now - newer.z > seconds || older.z < owner.y - 1e-3 * seconds / float(rows)) strokeSize = -1.0;

    float fresh = 1.0 - (now - (quadCorner().x > 0.0 ? newer.z : older.z)) / seconds;
    float radius = look.w / (pixelSize(toView(vec3(newer.xy, look.w))) * pixelRatio);
    halfWidth = clamp(0.12 * radius, 0.55, 1.5);
    vec3 color = index < 0 ? colorAtSpeed(look, look.x) : sphereColor(index, record(sphereTraits, index));
    // Paler than its sphere on a dark cloth, and deeper on a pale one.
    paint = vec4(mix(0.15 + 0.85 * color, color * (0.3 + 0.4 * color), paleness), 0.9 * fresh);
    placeStroke(vec2(0.0, halfWidth + 0.5));
  }
`;

const FRAGMENT = /* glsl */ `
  ${COVERAGE}
  ${VARYINGS}

  void main() {
    gl_FragColor = vec4(paint.rgb, max(paint.a, 0.0) * coverage(abs(local.y) - halfWidth));
  }
`;

/** Where spheres have been, fading with simulated time, so that a pause holds them still. */
export class Trails extends Quads {
  /** Null until the first frame after a `clear`. */
  log: TrailLog | null = null;
  private readonly points: DataTable;
  /** Simulated seconds: how long a trail lasts, and the times of the last two frames. */
  private seconds = 1;
  private before = 0;
  private after = 0;
  private written = true;

  constructor(
    resources: Resources,
    private readonly spheres: SphereData,
  ) {
    super(resources, DRAW_ORDER.trails, { shaders: [VERTEX, FRAGMENT], depthTest: false });
    this.points = resources.table();
    this.layer.material.uniforms.points = this.points.uniform;
  }

  clear(): void {
    this.log = null;
    this.setCount(0);
  }

  /** Notes where the last frame has the spheres, and the way that they came. */
  record(time: number, seconds: number, heaviestOnly: boolean, waypoints: readonly Waypoint[]): void {
    for (const waypoint of waypoints) this.log?.pass(waypoint, seconds);
    this.before = this.log ? this.after : time;
    this.after = time;
    this.log ??= new TrailLog(this.spheres, heaviestOnly, this.points);
    this.log.record(time, seconds);
    this.seconds = seconds;
    this.written = false;
  }

  update(): void {
    const { log, records, seconds } = this;
    if (!log) return;
    const { columns, rows, newestRow } = log;
    const now = this.after - log.start + (this.before - this.after) * (1 - this.spheres.blend);
    setUniforms(this.layer.material, { now, seconds, trails: log.trails.length, columns, rows, newestRow });
    if (this.written) return;
    this.written = true;
    records.reserve(2 * log.columns);
    log.trails.forEach(({ index, since, x, y, speed, color, radius }, column) => {
      records.set(2 * column, speed, color, 0, radius);
      records.set(2 * column + 1, index, since - log.start, x, y);
    });
    this.setCount(log.rowsBackTo(this.before - seconds) * log.trails.length);
  }
}
