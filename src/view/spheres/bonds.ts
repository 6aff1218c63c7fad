import { changeDetector } from '../gpu/lists.ts';
import { DRAW_ORDER, Quads, type Resources } from '../gpu/resources.ts';
import { SPHERE_DATA } from './sphere-data.ts';

/** Pixels. Between smaller spheres a bond cannot be seen. */
const BONDED_RADIUS = 2.5;

const VARYINGS = /* glsl */ `
  // From the middle of the bond, along it and across it, in half widths.
  varying vec2 local;
  // Half the length and the size of a pixel, in half widths, and the opacity.
  varying vec3 bond;
`;

const VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${VARYINGS}

  // One end of the bond, inside a sphere and toward its neighbour.
  vec3 anchor(vec3 own, vec3 other, float reach) {
    return toView(own + normalize(other - own) * (own.z - reach));
  }

  // The same place on screen, but nearer, so that the bond lies over the two spheres and not inside them.
  vec3 lifted(vec3 point, float lift) {
    return point + (isOrthographic ? vec3(0.0, 0.0, 1.0) : -normalize(point)) * lift;
  }

  void main() {
    ivec2 pair = ivec2(record(records, quadIndex()).xy);
    vec3 first = sphereCenter(pair.x);
    vec3 second = sphereCenter(pair.y);
    float radius = min(first.z, second.z);
    float lift = max(first.z, second.z) + 0.7 * radius;
    vec3 from = lifted(anchor(first, second, 0.36 * radius), lift);
    vec3 to = lifted(anchor(second, first, 0.36 * radius), lift);

    vec3 middle = 0.5 * (from + to);
    float pixel = pixelSize(middle);
    float halfWidth = 0.115 * radius;
    vec2 span = isOrthographic ? to.xy - from.xy : (to.xy / to.z - from.xy / from.z) * middle.z;
    vec2 along = normalize(span + vec2(1e-4 * radius, 0.0));
    bond = vec3(vec2(0.5 * length(span), pixel) / halfWidth, smoothstep(1.0, 2.0, radius / pixel / ${BONDED_RADIUS}));
    local = quadCorner() * (vec2(bond.x, 0.0) + 1.5 + bond.y);
    middle.xy += (along * local.x + vec2(-along.y, along.x) * local.y) * halfWidth;
    gl_Position = bond.z > 0.0 ? projectionMatrix * vec4(middle, 1.0) : OFF_SCREEN;
  }
`;

const FRAGMENT = /* glsl */ `
  ${VARYINGS}

  void main() {
    float away = length(vec2(max(abs(local.x) - bond.x, 0.0), local.y));
    float core = clamp(0.5 + (0.9 - away) / bond.y, 0.0, 1.0);
    float outline = clamp(0.5 + (1.35 - away) / bond.y, 0.0, 1.0);
    vec3 rod = mix(vec3(1.0, 0.97, 1.0), vec3(0.86, 0.66, 1.0), min(away * away, 1.0));
    gl_FragColor = vec4(mix(vec3(0.17, 0.06, 0.27), rod, core), max(core, 0.7 * outline) * bond.z);
  }
`;

/** A bright bond across each place where two spheres are stuck. */
export class Bonds extends Quads {
  private readonly pairsChanged = changeDetector();

  constructor(resources: Resources) {
    super(resources, DRAW_ORDER.bonds, { shaders: [VERTEX, FRAGMENT] });
  }

  /** `largestRadius` is that of the spheres in view, in pixels. */
  update(pairs: Int32Array, largestRadius: number): void {
    const count = largestRadius > BONDED_RADIUS ? pairs.length / 2 : 0;
    this.setCount(count);
    if (count === 0 || !this.pairsChanged(pairs)) return;
    this.records.reserve(count);
    for (let bond = 0; bond < count; bond++)
      this.records.set(bond, pairs[2 * bond], pairs[2 * bond + 1], 0, 0);
  }
}
