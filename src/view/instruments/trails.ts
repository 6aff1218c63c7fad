import { MOTION_STRIDE } from '../../engine/types.ts';
import { chooseTrailed, type Waypoint } from '../../runtime/protocol/frame.ts';
import { type DataTable, RECORD_SIZE } from '../gpu/data-table.ts';
import { indexIn } from '../gpu/lists.ts';
import { DRAW_ORDER, Quads, type Resources, setDefines, setUniforms } from '../gpu/resources.ts';
import { SPHERE_DATA, type SphereData } from '../spheres/sphere-data.ts';
import { COVERAGE, STROKES } from './strokes.ts';

const MOST_TRAILS = 2000;
/** The most points in all trails together, and in any one trail. */
const MOST_POINTS = 32_000;
const MOST_POINTS_EACH = 2000;
/** In a trail's durations. Times then count from a new start, to keep their digits in single precision. */
const LONGEST_COUNT = 1000;

/** One sphere's trail. Times are simulated seconds. */
export interface Trail {
  id: number;
  /** The sphere's index, or −1 once it has left the table. */
  index: number;
  /** Older points in its column are another sphere's. */
  since: number;
  /** Where and when the sphere was last seen, and what it looked like. */
  until: number;
  x: number;
  y: number;
  speed: number;
  radius: number;
  color: number;
}

/**
 * Where spheres have been: a ring of rows of x, y and time, with a column for each trail. A sphere that
 * comes takes the column of a sphere whose trail has faded, so a stream of them needs no more memory.
 */
export class TrailLog {
  readonly trails: Trail[] = [];
  /** One free sphere in this many has a trail. */
  stride = 1;
  columns = 0;
  rows = 1;
  /** How many rows hold points, and which is the latest. */
  filledRows = 0;
  newestRow = 0;
  /** The time from which the times in `points` count. */
  start = 0;
  private due = Number.NEGATIVE_INFINITY;
  private newestTime = 0;
  private ids: Int32Array | null = null;
  /** Ids only rise, so a sphere with a higher one is new. */
  private lastId = -1;
  private arrivals = 0;

  constructor(
    private readonly spheres: SphereData,
    private readonly heaviestOnly: boolean,
    readonly points: DataTable,
  ) {}

  /** Notes where the last frame has the spheres. A trail lasts for `seconds`. */
  record(time: number, seconds: number): void {
    const { spheres, trails } = this;
    if (!this.ids) this.start = this.newestTime = time;
    if (time - this.start > LONGEST_COUNT * seconds) this.layOut(this.columns);
    if (spheres.ids !== this.ids) this.renumber(time - seconds);
    for (const trail of trails) if (trail.index >= 0) this.follow(trail, time);
    this.writeRow(time, seconds);
  }

  /** Notes a step on the way to the frame that is recorded next. */
  pass({ time, ids, motion }: Waypoint, seconds: number): void {
    for (const trail of this.trails) {
      const index = indexIn(ids, trail.id);
      if (index < 0) continue;
      trail.until = time;
      trail.x = motion[index * MOTION_STRIDE];
      trail.y = motion[index * MOTION_STRIDE + 1];
    }
    this.writeRow(time, seconds);
  }

  /** How many rows, from the latest back, reach to a time. */
  rowsBackTo(time: number): number {
    const { rows, columns, newestRow, filledRows } = this;
    const timeAt = (age: number): number =>
      this.start + this.points.numbers[((newestRow - age + rows) % rows) * columns * RECORD_SIZE + 2];
    let count = 1;
    while (count < filledRows && timeAt(count - 1) > time) count++;
    return count;
  }

  private writeRow(time: number, seconds: number): void {
    if (time < this.due) return;
    // Two rows are spare, so that a point has faded before it is written over.
    this.due = time + seconds / (this.rows - 2);
    this.newestTime = time;
    this.newestRow = this.filledRows === 0 ? 0 : (this.newestRow + 1) % this.rows;
    this.filledRows = Math.min(this.filledRows + 1, this.rows);
    for (let column = 0; column < this.columns; column++) this.writePoint(column);
  }

  private follow(trail: Trail, time: number): void {
    const { spheres } = this;
    const { index } = trail;
    trail.until = time;
    trail.x = spheres.latest(index, 0);
    trail.y = spheres.latest(index, 1);
    trail.speed = spheres.uniforms.colorsSpin.value
      ? spheres.rimSpeed(index)
      : Math.sqrt(spheres.vx(index) ** 2 + spheres.vy(index) ** 2);
    trail.color = spheres.color(index);
  }

  private writePoint(column: number): void {
    const { x = 0, y = 0 } = this.trails[column] ?? {};
    this.points.set(this.newestRow * this.columns + column, x, y, this.newestTime - this.start, 0);
  }

  /** Trails that ended before `faded` no longer show. */
  private renumber(faded: number): void {
    const { spheres, trails } = this;
    for (const trail of trails) trail.index = spheres.indexOf(trail.id);
    const newcomers = this.newcomers();
    this.ids = spheres.ids;
    this.lastId = Math.max(this.lastId, spheres.ids.at(-1) ?? -1);
    const ended = [...trails.keys()]
      .filter((column) => trails[column].index < 0)
      .sort((first, second) => trails[second].until - trails[first].until);
    const needed =
      trails.length + newcomers.length - ended.filter((column) => trails[column].until < faded).length;
    if (this.columns === 0 || (needed > this.columns && this.columns < MOST_TRAILS)) {
      this.layOut(Math.min(Math.max(needed, Math.ceil(1.5 * this.columns), 1), MOST_TRAILS));
    }
    for (const index of newcomers) {
      const oldest = ended.at(-1);
      const reuses = oldest !== undefined && (trails[oldest].until < faded || trails.length === this.columns);
      const column = reuses ? (ended.pop() as number) : trails.length;
      if (column === this.columns) break;
      const [id, radius, since] = [spheres.ids[index], spheres.radius[index], this.newestTime];
      trails[column] = { id, index, radius, since, until: since, x: 0, y: 0, speed: 0, color: 0 };
      this.follow(trails[column], since);
      this.writePoint(column);
    }
  }

  /** The indices of the spheres that get a trail now. */
  private newcomers(): number[] {
    const { spheres, trails, heaviestOnly } = this;
    const { indices, stride } = chooseTrailed(spheres, heaviestOnly, MOST_TRAILS);
    this.stride = stride;
    if (!this.ids) return indices;
    if (heaviestOnly) {
      const followed = trails.find(({ index }) => index >= 0);
      if (followed && spheres.mass[followed.index] >= spheres.mass[indices[0]]) return [];
      // The trailed sphere gives way for good, though it is still on the table.
      if (followed) followed.id = followed.index = -1;
      return indices;
    }
    let first = spheres.count;
    while (first > 0 && spheres.ids[first - 1] > this.lastId) first--;
    const arrived = Array.from({ length: spheres.count - first }, (_, at) => first + at);
    return arrived.filter((index) => !spheres.fixed[index] && this.arrivals++ % stride === 0);
  }

  /** Makes room for this many trails. With more of them there are fewer rows, so the past is thinned evenly. */
  private layOut(columns: number): void {
    const rows = Math.min(Math.floor(MOST_POINTS / columns), MOST_POINTS_EACH);
    const kept = Math.min(Math.ceil((this.filledRows * rows) / this.rows), this.filledRows);
    const shift = this.newestTime - this.start;
    const old = this.points.numbers;
    const numbers = new Float32Array(rows * columns * RECORD_SIZE);
    for (let row = 0; row < kept; row++) {
      const age = kept > 1 ? Math.round(((kept - 1 - row) * (this.filledRows - 1)) / (kept - 1)) : 0;
      const from = ((this.newestRow - age + this.rows) % this.rows) * this.columns * RECORD_SIZE;
      const to = row * columns * RECORD_SIZE;
      numbers.set(old.subarray(from, from + this.columns * RECORD_SIZE), to);
      for (let column = 0; column < columns; column++)
        numbers[to + column * RECORD_SIZE + 2] = old[from + 2] - shift;
    }
    this.points.copy(numbers);
    this.start = this.newestTime;
    this.columns = columns;
    this.rows = rows;
    this.filledRows = kept;
    this.newestRow = Math.max(kept - 1, 0);
  }
}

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
    setDefines(this.layer.material, { SPUN: this.spheres.isSpun });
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
