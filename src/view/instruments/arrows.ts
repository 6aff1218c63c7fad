import type { DataTable } from '../gpu/data-table.ts';
import { DRAW_ORDER, type Resources, type Shapes, setQuadCount } from '../gpu/resources.ts';
import { ARROW_COLORS, glslColor } from '../palette.ts';
import { SPHERE_DATA, type SphereData } from '../spheres/sphere-data.ts';
import { COVERAGE, OVERLAID, STROKES } from './strokes.ts';

export type ArrowKind = keyof typeof ARROW_COLORS;

/** Past this many, arrows would be too small to read, and only a sample of the spheres has one. */
const MOST_ARROWS = 20_000;
/** CSS pixels. Both kinds point the same way, so the wider one lies underneath. */
const HALF_WIDTHS: Record<ArrowKind, number> = { velocity: 1.3, momentum: 3 };

/** One sphere in this many has an arrow. */
export function arrowStride(count: number): number {
  return Math.max(Math.ceil(count / MOST_ARROWS), 1);
}

const VARYINGS = /* glsl */ `
  // In CSS pixels: the length, the shaft's half width, and the head's length and half width.
  flat varying vec4 shape;
`;

const VERTEX = /* glsl */ `
  ${STROKES}
  ${SPHERE_DATA}
  ${VARYINGS}
  uniform sampler2D masses;
  uniform float perMetre;
  uniform int stride;

  void main() {
    int index = quadIndex() * stride;
    vec2 arrow = sphereVelocity(index) / perMetre;
    #ifdef BY_MASS
      arrow *= record(masses, index >> 2)[index & 3];
    #endif
    vec3 center = vec3(spherePosition(index), record(sphereTraits, index).x);
    Stroke stroke = strokeBetween(center, center + vec3(arrow, 0.0));
    if (stroke.size < 1.0) stroke.size = -1.0;
    // A short arrow is a small copy of a long one.
    float size = clamp(stroke.size / 36.0, 0.0, 1.0);
    float head = max((9.0 + 2.4 * HALF_WIDTH) * size, min(3.5, 0.6 * stroke.size));
    shape = vec4(stroke.size, max(HALF_WIDTH * size, 0.4), head, 0.46 * head);
    placeStroke(stroke, vec2(1.5 + 1.5 * size, shape.w + 1.0 + 1.5 * size));
  }
`;

const FRAGMENT = /* glsl */ `
  ${COVERAGE}
  ${VARYINGS}

  void main() {
    float fromTip = shape.x - local.x;
    float across = abs(local.y);
    float shaft = max(across - shape.y, max(-local.x, 0.9 * shape.z - fromTip));
    float head = max(dot(vec2(across, -fromTip), normalize(shape.zw)), fromTip - shape.z);
    float away = min(shaft, head);
    float outline = 0.6 * coverage(away - min(shape.y, 1.0));
    float fill = coverage(away);
    float alpha = fill + outline * (1.0 - fill);
    gl_FragColor = vec4(mix(OUTLINE, COLOR, fill / max(alpha, 1e-3)), alpha);
  }
`;

/** An arrow from each sphere's centre, made by the GPU from the frames that it already has. */
export class Arrows {
  readonly layer: Shapes;
  private readonly uniforms = { perMetre: { value: 1 }, stride: { value: 1 } };
  /** Four to a record. */
  private readonly masses: DataTable;
  private written?: Float32Array;

  constructor(
    resources: Resources,
    private readonly spheres: SphereData,
    private readonly kind: ArrowKind,
  ) {
    this.masses = resources.table();
    this.layer = resources.triangles(
      {
        ...OVERLAID,
        uniforms: { ...spheres.uniforms, ...this.uniforms, masses: this.masses.uniform },
        defines: {
          BY_MASS: kind === 'momentum',
          HALF_WIDTH: HALF_WIDTHS[kind].toFixed(1),
          COLOR: glslColor(ARROW_COLORS[kind]),
        },
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
      },
      DRAW_ORDER[`${kind}Arrows`],
    );
  }

  /** `perMetre` is what a metre of arrow stands for; null hides them. */
  update(perMetre: number | null): void {
    const { count, mass } = this.spheres;
    const stride = arrowStride(count);
    setQuadCount(this.layer, perMetre === null ? 0 : Math.ceil(count / stride));
    if (perMetre === null) return;
    this.uniforms.perMetre.value = perMetre;
    this.uniforms.stride.value = stride;
    if (this.kind === 'momentum' && mass !== this.written) this.masses.copy(mass);
    this.written = mass;
  }
}
