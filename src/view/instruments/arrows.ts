import { Vector3 } from 'three';
import { changeDetector } from '../gpu/lists.ts';
import { DRAW_ORDER, Quads, type Resources, setDefines, setUniforms } from '../gpu/resources.ts';
import { SPHERE_DATA, type SphereData } from '../spheres/sphere-data.ts';
import { hexOf, type Inks } from '../theme/palette.ts';
import { COVERAGE, STROKES } from './strokes.ts';

/** The centre of mass of the free spheres as drawn, with its height over the cloth; null if there are none. */
export function centerOfMass(spheres: SphereData): Vector3 | null {
  let [total, x, y, z] = [0, 0, 0, 0];
  for (let index = 0; index < spheres.count; index++) {
    if (spheres.fixed[index]) continue;
    const mass = spheres.mass[index];
    total += mass;
    x += mass * spheres.x(index);
    y += mass * spheres.y(index);
    z += mass * spheres.radius[index];
  }
  return total > 0 ? new Vector3(x / total, y / total, z / total) : null;
}

/** CSS pixels from the middle of the mark to the edge of its quad. */
const CENTER_MARK_REACH = 11;

export type ArrowKind = 'velocity' | 'momentum' | 'spin';

/** Past this many spheres, arrows would be too small to read, and only a sample of the spheres has one. */
const MOST_ARROWS = 20_000;
/** CSS pixels. Velocity and momentum point the same way, so the wider one lies underneath. */
const HALF_WIDTHS: Record<ArrowKind, number> = { velocity: 1.3, momentum: 3, spin: 1.3 };
/** A spin's arrow is an arc of so many straight pieces, and then its head. */
const ARC_PIECES = 24;

/** One sphere in this many has an arrow. */
export function arrowStride(count: number): number {
  return Math.max(Math.ceil(count / MOST_ARROWS), 1);
}

const VARYINGS = /* glsl */ `
  // In CSS pixels: the length, the shaft's half width, and the head's length and half width. Zeros for the centre.
  // A piece of an arc has no head.
  varying vec4 shape;
  varying vec3 ink;
`;

const VERTEX = /* glsl */ `
  ${STROKES}
  ${SPHERE_DATA}
  ${VARYINGS}
  // 'records' has the spheres' masses, four to a record.
  // Each for momentum, velocity and spin. The quads run in that order, and the centre of mass is the last.
  uniform vec3 counts;
  uniform vec3 scales;
  uniform vec3 inks;
  uniform int stride;
  uniform vec3 centerOfMass;

  // An arc runs round the axis of spin, the way that the surface goes, and ends just past its nearest point to the eye.
  void placeArc(int index, int piece) {
    const float PI = 3.14159;
    vec3 center = sphereCenter(index);
    vec3 spin = sphereSpin(index);
    float sweep = min(PI * center.z * length(spin) / scales.z, 1.75 * PI);
    float metresPerPixel = pixelSize(toView(center)) * pixelRatio;
    float radius = center.z + max(0.25 * center.z, 4.0 * metresPerPixel);
    vec3 axis = normalize(spin + vec3(0.0, 0.0, 1e-9));
    // From straight above, the arc lies toward the top of the screen, clear of a wall that the sphere rolls down.
    vec3 toEye = toTable(isOrthographic ? vec3(0.0, 0.05, 1.0) : -normalize(toView(center)));
    vec3 across = normalize(cross(axis, toEye) + 1e-6) * radius;
    vec3 near = cross(across, axis);
    float size = clamp(sweep * radius / metresPerPixel / 24.0, 0.0, 1.0) * clamp(radius / metresPerPixel / 18.0, 0.5, 1.0);
    float head = 11.0 * size;
    float tip = min(0.5 * sweep, 0.9);
    float neck = tip - min(head * metresPerPixel / radius, sweep);
    bool isHead = piece == ${ARC_PIECES};
    vec2 ends = isHead ? vec2(neck, tip) : mix(vec2(tip - sweep), vec2(neck), vec2(piece, piece + 1) / ${ARC_PIECES}.0);
    vec3 from = near * cos(ends.x) + across * sin(ends.x);
    setStroke(center + from, center + near * cos(ends.y) + across * sin(ends.y));
    bool isBehind = dot(from, toEye) < 0.0 && length(cross(from, toEye)) < center.z;
    if (isBehind || size < 0.1 || center.z < 2.0 * metresPerPixel) strokeSize = -1.0;
    float halfWidth = max(${HALF_WIDTHS.spin} * size, 0.6);
    shape = isHead ? vec4(max(strokeSize, 0.6), halfWidth, max(strokeSize, 0.6), 0.46 * head) : vec4(1e3, halfWidth, 0.0, 0.0);
    ink = unpackColor(inks.z);
    placeStroke(isHead ? vec2(2.0, shape.w + 2.0) : vec2(0.4, halfWidth + 2.0));
  }

  void main() {
    bool byMass = quadIndex() < int(counts.x);
    int index = (byMass ? quadIndex() : quadIndex() - int(counts.x)) * stride;
    ink = unpackColor(byMass ? inks.x : inks.y);
    #ifdef CENTER
      if (quadIndex() == int(counts.x + counts.y + counts.z)) {
        shape = vec4(0.0);
        setStroke(centerOfMass, centerOfMass);
        placeStroke(vec2(${CENTER_MARK_REACH}));
        return;
      }
    #endif
    #ifdef ARCS
      int arcQuad = quadIndex() - int(counts.x + counts.y);
      if (arcQuad >= 0) {
        placeArc(arcQuad / ${ARC_PIECES + 1} * stride, arcQuad % ${ARC_PIECES + 1});
        return;
      }
    #endif
    vec2 arrow = sphereVelocity(index) / (byMass ? scales.x : scales.y);
    if (byMass) arrow *= record(records, index >> 2)[index & 3];
    vec3 center = sphereCenter(index);
    setStroke(center, center + vec3(arrow, 0.0));
    if (strokeSize < 1.0) strokeSize = -1.0;
    // A short arrow is a small copy of a long one.
    float size = clamp(strokeSize / 36.0, 0.0, 1.0);
    float halfWidth = byMass ? float(${HALF_WIDTHS.momentum}) : float(${HALF_WIDTHS.velocity});
    float head = max((9.0 + 2.4 * halfWidth) * size, min(3.5, 0.6 * strokeSize));
    shape = vec4(strokeSize, max(halfWidth * size, 0.4), head, 0.46 * head);
    placeStroke(vec2(1.5 + 1.5 * size, shape.w + 1.0 + 1.5 * size));
  }
`;

const FRAGMENT = /* glsl */ `
  ${COVERAGE}
  ${VARYINGS}

  // The quartered disc that engineers draw for a centre of mass.
  vec4 centerMark() {
    float away = length(local);
    float quarters = coverage(sign(local.x * local.y) * min(abs(local.x), abs(local.y)));
    float light = mix(1.0, quarters, coverage(away - 6.5)) * coverage(away - 8.0);
    return vec4(mix(vec3(0.02, 0.05, 0.05), vec3(1.0), light), coverage(away - 9.2));
  }

  void main() {
    float fromTip = shape.x - local.x;
    float across = abs(local.y);
    float shaft = max(across - shape.y, max(-local.x, 0.9 * shape.z - fromTip));
    float head = max(dot(vec2(across, -fromTip), normalize(shape.zw)), fromTip - shape.z);
    float away = shape.w > 0.0 ? min(shaft, head) : across - shape.y;
    gl_FragColor = edged(ink, coverage(away), 0.6 * coverage(away - min(shape.y, 1.0)));
    #ifdef CENTER
      if (shape.x < 0.5) gl_FragColor = centerMark();
    #endif
  }
`;

/** Arrows from the spheres' centres and round them, made by the GPU from the frames that it has, and the centre of mass. */
export class Arrows extends Quads {
  private readonly massesChanged = changeDetector();

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.arrows, { shaders: [VERTEX, FRAGMENT], depthTest: false });
  }

  /** `scales` has what a metre of each kind of arrow stands for, or half a turn of an arc. Null hides that kind, or the centre. */
  update(
    spheres: SphereData,
    scales: Record<ArrowKind, number | null>,
    center: Vector3 | null,
    inks: Inks,
  ): void {
    const { count, mass } = spheres;
    const stride = arrowStride(count);
    const countOf = (kind: ArrowKind): number => (scales[kind] === null ? 0 : Math.ceil(count / stride));
    const counts = [countOf('momentum'), countOf('velocity'), countOf('spin') * (ARC_PIECES + 1)];
    setUniforms(this.layer.material, {
      counts,
      scales: [scales.momentum ?? 1, scales.velocity ?? 1, scales.spin ?? 1],
      inks: [hexOf(inks.momentum), hexOf(inks.velocity), hexOf(inks.spin)],
      stride,
      centerOfMass: center ?? [0, 0, 0],
    });
    setDefines(this.layer.material, { CENTER: center !== null, ARCS: scales.spin !== null });
    this.setCount(counts[0] + counts[1] + counts[2] + (center ? 1 : 0));
    if (scales.momentum !== null && this.massesChanged(mass)) this.records.copy(mass);
  }
}
