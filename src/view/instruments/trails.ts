import type { DataTable } from '../gpu/data-table.ts';
import { DRAW_ORDER, type Resources, type Shapes, setQuadCount } from '../gpu/resources.ts';
import { SPHERE_COLOR, SPHERE_DATA, type SphereData } from '../spheres/sphere-data.ts';
import { COVERAGE, OVERLAID, STROKES } from './strokes.ts';

const MOST_TRAILS = 2000;
/** The points of all trails together, and of any one. */
const MOST_POINTS = 32_000;
const MOST_POINTS_EACH = 2000;

/** The indices of the spheres that leave trails, and for how many free spheres each stands. */
export function chooseTrailed(
  spheres: SphereData,
  heaviestOnly: boolean,
): { indices: number[]; stride: number } {
  const { count, fixed, mass } = spheres;
  const free: number[] = [];
  for (let index = 0; index < count; index++) if (!fixed[index]) free.push(index);
  if (heaviestOnly && free.length > 0) {
    return { indices: [free.reduce((best, index) => (mass[index] > mass[best] ? index : best))], stride: 1 };
  }
  const stride = Math.max(Math.ceil(free.length / MOST_TRAILS), 1);
  return { indices: free.filter((_, place) => place % stride === 0), stride };
}

const VARYINGS = /* glsl */ `
  varying vec4 paint;
  flat varying float halfWidth;
`;

const VERTEX = /* glsl */ `
  ${STROKES}
  ${SPHERE_DATA}
  ${SPHERE_COLOR}
  ${VARYINGS}
  // A ring of rows, each with x, y, the time and the sphere's index for every trail.
  uniform sampler2D points;
  uniform int trails;
  uniform int rows;
  uniform int newestRow;
  uniform float now;
  uniform float seconds;

  vec4 pointAt(int age) {
    return record(points, (newestRow - age + rows) % rows * trails + quadIndex() % trails);
  }

  void main() {
    int age = quadIndex() / trails;
    vec4 older = pointAt(age);
    int index = int(older.w);
    vec4 newer = pointAt(max(age - 1, 0));
    // The picture may not have reached the newest point yet.
    if (age == 0 || newer.z > now) newer.xyz = vec3(spherePosition(index), now);
    vec4 traits = record(sphereTraits, index);
    Stroke stroke = strokeBetween(vec3(older.xy, traits.x), vec3(newer.xy, traits.x));
    if (older.z >= now || now - newer.z > seconds) stroke.size = -1.0;

    float fresh = 1.0 - (now - (quadCorner().x > 0.0 ? newer.z : older.z)) / seconds;
    float radius = traits.x / (pixelSize(toView(vec3(newer.xy, traits.x))) * pixelRatio);
    halfWidth = clamp(0.12 * radius, 0.55, 1.5);
    vec3 color = mix(sphereColor(index, traits), vec3(1.0), 0.15);
    paint = vec4(color, 0.9 * fresh);
    placeStroke(stroke, vec2(0.0, halfWidth + 0.5));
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
export class Trails {
  readonly layer: Shapes;
  /** One free sphere in this many has a trail. */
  stride = 1;
  private readonly points: DataTable;
  private readonly uniforms = {
    trails: { value: 1 },
    rows: { value: 1 },
    newestRow: { value: 0 },
    now: { value: 0 },
    seconds: { value: 1 },
  };
  /** Null until the first frame after a `clear`. */
  private indices: number[] | null = null;
  private recorded = 0;
  /** Simulated seconds. The others count from `start`, to keep their digits in single precision. */
  private start = 0;
  private due = 0;
  private before = 0;
  private after = 0;

  constructor(
    resources: Resources,
    private readonly spheres: SphereData,
  ) {
    this.points = resources.table();
    const uniforms = { ...spheres.uniforms, ...this.uniforms, points: this.points.uniform };
    this.layer = resources.triangles(
      { ...OVERLAID, uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT },
      DRAW_ORDER.trails,
    );
  }

  get isEmpty(): boolean {
    return this.indices === null;
  }

  clear(): void {
    this.indices = null;
    setQuadCount(this.layer, 0);
  }

  /** Notes where the last frame has the spheres. */
  record(time: number, seconds: number, heaviestOnly: boolean): void {
    const { spheres, uniforms } = this;
    const indices = this.indices ?? this.begin(time, heaviestOnly);
    const rows = uniforms.rows.value;
    uniforms.seconds.value = seconds;
    this.before = this.after;
    this.after = time - this.start;
    if (this.after < this.due) return;
    // Two rows are spare, so that a point has faded before it is written over.
    this.due = this.after + seconds / (rows - 2);
    const row = this.recorded++ % rows;
    uniforms.newestRow.value = row;
    indices.forEach((index, trail) => {
      this.points.set(
        row * indices.length + trail,
        spheres.latest(index, 0),
        spheres.latest(index, 1),
        this.after,
        index,
      );
    });
    setQuadCount(this.layer, Math.min(this.recorded, rows) * indices.length);
  }

  update(): void {
    this.uniforms.now.value = this.after + (this.before - this.after) * (1 - this.spheres.blend);
  }

  private begin(time: number, heaviestOnly: boolean): number[] {
    const { indices, stride } = chooseTrailed(this.spheres, heaviestOnly);
    const rows = Math.min(Math.floor(MOST_POINTS / indices.length), MOST_POINTS_EACH);
    this.points.reserve(rows * indices.length);
    this.uniforms.trails.value = indices.length;
    this.uniforms.rows.value = rows;
    this.indices = indices;
    this.stride = stride;
    this.start = time;
    this.recorded = this.due = this.after = 0;
    return indices;
  }
}
