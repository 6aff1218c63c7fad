import { IMPACT_STRIDE } from '../../runtime/protocol/frame.ts';
import { LENS, PRIMITIVES, TABLES } from '../gpu/glsl.ts';
import { Quads } from '../gpu/quads.ts';
import { DRAW_ORDER, type Resources } from '../gpu/resources.ts';
import { DECOR } from '../theme/decor.ts';

const LIFE_MS = 360;
const MOST_RINGS = 12;
/** Softer hits leave no ring. */
const LEAST_STRENGTH = 0.3;
/** After a long frame, hits from more than this many simulation frames ago are not shown. */
const LONGEST_WAIT = 8;

const VARYINGS = /* glsl */ `
  varying vec2 point;
  // Centre, radius and opacity.
  varying vec4 ring;
`;

const VERTEX = /* glsl */ `
  ${LENS}
  ${PRIMITIVES}
  ${TABLES}
  ${VARYINGS}
  uniform sampler2D records;

  void main() {
    ring = record(records, quadIndex());
    point = ring.xy + quadCorner() * ring.z;
    gl_Position = projectionMatrix * vec4(toView(vec3(point, 0.0)), 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  ${VARYINGS}
  ${DECOR}
  uniform vec2 halfTable;

  void main() {
    float reach = length(point - ring.xy) / ring.z;
    float pixel = fwidth(reach);
    float crest = clamp((1.0 - reach) / pixel, 0.0, 1.0) * smoothstep(0.88 - pixel, 1.0 - pixel, reach);
    if (crest <= 0.0 || any(greaterThan(abs(point), halfTable))) discard;
    gl_FragColor = vec4(haloColor, crest * ring.w * (1.0 - 0.35 * paleness));
  }
`;

interface Ring {
  x: number;
  y: number;
  radius: number;
  strength: number;
  /** The number of the simulation frame that brought the hit. */
  frame: number;
  /** Set when the ring is first drawn. */
  startMs?: number;
}

/** A brief ring on the cloth at each hard hit. */
export class ImpactRings extends Quads {
  private rings: Ring[] = [];
  private frame = 0;

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.impacts, {
      vertexShader: VERTEX,
      fragmentShader: FRAGMENT,
      depthWrite: false,
    });
  }

  /** Whether the next frame will differ from the last. */
  get active(): boolean {
    return this.rings.length > 0;
  }

  /** Hits between spheres under `leastRadius` metres would be too small to see. */
  add(impacts: Float32Array, leastRadius: number): void {
    const frame = ++this.frame;
    this.rings = this.rings.filter(
      (ring) => ring.startMs !== undefined || frame - ring.frame <= LONGEST_WAIT,
    );
    for (let at = 0; at < impacts.length && this.rings.length < MOST_RINGS; at += IMPACT_STRIDE) {
      const [x, y, radius, strength] = impacts.subarray(at, at + IMPACT_STRIDE);
      if (strength >= LEAST_STRENGTH && radius >= leastRadius)
        this.rings.push({ x, y, radius, strength, frame });
    }
  }

  clear(): void {
    this.rings = [];
  }

  update(nowMs: number): void {
    this.rings = this.rings.filter(({ startMs = nowMs }) => nowMs - startMs < LIFE_MS);
    this.rings.forEach((ring, index) => {
      ring.startMs ??= nowMs;
      const left = 1 - (nowMs - ring.startMs) / LIFE_MS;
      const radius = ring.radius * (0.5 + (0.9 + ring.strength) * (1 - left ** 3));
      this.records.set(index, ring.x, ring.y, radius, (0.12 + 0.5 * ring.strength) * left ** 1.5);
    });
    this.setCount(this.rings.length);
  }
}
