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

export type ArrowKind = 'velocity' | 'momentum';

/** Past this many spheres, arrows would be too small to read, and only a sample of the spheres has one. */
const MOST_ARROWS = 20_000;
/** CSS pixels. Both kinds point the same way, so the wider one lies underneath. */
const HALF_WIDTHS: Record<ArrowKind, number> = { velocity: 1.3, momentum: 3 };

/** One sphere in this many has an arrow. */
export function arrowStride(count: number): number {
  return Math.max(Math.ceil(count / MOST_ARROWS), 1);
}

const VARYINGS = /* glsl */ `
  // In CSS pixels: the length, the shaft's half width, and the head's length and half width. Zeros for the centre.
  varying vec4 shape;
  varying vec3 ink;
`;

const VERTEX = /* glsl */ `
  ${STROKES}
  ${SPHERE_DATA}
  ${VARYINGS}
  // 'records' has the spheres' masses, four to a record.
  // Each for momentum and for velocity. The quads run in that order, and the centre of mass is the last.
  uniform vec2 counts;
  uniform vec2 perMetre;
  uniform vec2 inks;
  uniform int stride;
  uniform vec3 centerOfMass;

  void main() {
    bool byMass = quadIndex() < int(counts.x);
    int index = (byMass ? quadIndex() : quadIndex() - int(counts.x)) * stride;
    ink = unpackColor(byMass ? inks.x : inks.y);
    #ifdef CENTER
      if (quadIndex() == int(counts.x + counts.y)) {
        shape = vec4(0.0);
        setStroke(centerOfMass, centerOfMass);
        placeStroke(vec2(${CENTER_MARK_REACH}));
        return;
      }
    #endif
    vec2 arrow = sphereVelocity(index) / (byMass ? perMetre.x : perMetre.y);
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
    float away = min(shaft, head);
    gl_FragColor = edged(ink, coverage(away), 0.6 * coverage(away - min(shape.y, 1.0)));
    #ifdef CENTER
      if (shape.x < 0.5) gl_FragColor = centerMark();
    #endif
  }
`;

/** Arrows from the spheres' centres, made by the GPU from the frames that it has, and the centre of mass. */
export class Arrows extends Quads {
  private readonly massesChanged = changeDetector();

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.arrows, { shaders: [VERTEX, FRAGMENT], depthTest: false });
  }

  /** `perMetre` is what a metre of each kind of arrow stands for. Null hides that kind, or the centre. */
  update(
    spheres: SphereData,
    perMetre: Record<ArrowKind, number | null>,
    center: Vector3 | null,
    inks: Inks,
  ): void {
    const { count, mass } = spheres;
    const stride = arrowStride(count);
    const countOf = (kind: ArrowKind): number => (perMetre[kind] === null ? 0 : Math.ceil(count / stride));
    setUniforms(this.layer.material, {
      counts: [countOf('momentum'), countOf('velocity')],
      perMetre: [perMetre.momentum ?? 1, perMetre.velocity ?? 1],
      inks: [hexOf(inks.momentum), hexOf(inks.velocity)],
      stride,
      centerOfMass: center ?? [0, 0, 0],
    });
    setDefines(this.layer.material, { CENTER: center !== null });
    this.setCount(countOf('momentum') + countOf('velocity') + (center ? 1 : 0));
    if (perMetre.momentum !== null && this.massesChanged(mass)) this.records.copy(mass);
  }
}
