import { IMPACT_STRIDE } from '../../runtime/protocol/frame.ts';
import type { Vector } from '../../scene/vector.ts';
import { DRAW_ORDER, Quads, type Resources } from '../gpu/resources.ts';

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
  ${VARYINGS}

  void main() {
    ring = record(records, quadIndex());
    point = ring.xy + quadCorner() * ring.z;
    gl_Position = projectionMatrix * vec4(toView(vec3(point, 0.0)), 1.0);
  }
`;

const FRAGMENT = /* glsl */ `
  ${VARYINGS}

  void main() {
    float reach = length(point - ring.xy) / ring.z;
    float pixel = fwidth(reach);
    float crest = clamp((1.0 - reach) / pixel, 0.0, 1.0) * smoothstep(0.88 - pixel, 1.0 - pixel, reach);
    if (crest <= 0.0 || any(greaterThan(abs(point), halfTable))) discard;
    gl_FragColor = vec4(haloColor, crest * ring.w * (1.0 - 0.35 * paleness));
  }
`;

interface Ring extends Vector {
  radius: number;
  strength: number;
  /** The number of the simulation frame that brought the hit. */
  frame: number;
  /** Set when the ring is first drawn. */
  startMs?: number;
}

/** A brief ring on the cloth at each hard hit. */
export class ImpactRings extends Quads {
  /** While there are any, the next frame will differ from the last. */
  list: Ring[] = [];
  private frame = 0;

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.impacts, { shaders: [VERTEX, FRAGMENT] });
  }

  /** Hits between spheres under `leastRadius` metres would be too small to see. */
  add(impacts: Float32Array, leastRadius: number): void {
    const frame = ++this.frame;
    this.list = this.list.filter((ring) => ring.startMs !== undefined || frame - ring.frame <= LONGEST_WAIT);
    for (let at = 0; at < impacts.length && this.list.length < MOST_RINGS; at += IMPACT_STRIDE) {
      const [x, y, radius, strength] = impacts.subarray(at, at + IMPACT_STRIDE);
      if (strength >= LEAST_STRENGTH && radius >= leastRadius)
        this.list.push({ x, y, radius, strength, frame });
    }
  }

  update(nowMs: number): void {
    this.list = this.list.filter(({ startMs = nowMs }) => nowMs - startMs < LIFE_MS);
    this.list.forEach((ring, index) => {
      ring.startMs ??= nowMs;
      const left = 1 - (nowMs - ring.startMs) / LIFE_MS;
      const radius = ring.radius * (0.5 + (0.9 + ring.strength) * (1 - left ** 3));
      this.records.set(index, ring.x, ring.y, radius, (0.12 + 0.5 * ring.strength) * left ** 1.5);
    });
    this.setCount(this.list.length);
  }
}
