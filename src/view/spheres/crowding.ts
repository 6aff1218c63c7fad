import { type Box2, CustomBlending, OneFactor, RedFormat, Vector4, WebGLRenderTarget } from 'three';
import { type Drawable, type Resources, setVertexCount } from '../gpu/resources.ts';
import type { DrawPass } from '../kind/kind-view.ts';
import { PEG_FINISH, SPHERE_DATA, type SphereData } from './sphere-data.ts';

// Spheres shade each other through a map of the table from above, to which each adds a soft blot. A point on
// a sphere looks at the map just outside the sphere's own blot, on its side, and so finds only neighbours.

/** Texels across the map. */
const SIZE = 1024;
/** In radii, how far a blot reaches. */
const REACH = 1.45;
/** Texels to a radius: what the smallest sphere needs, and what keeps the largest within any device's points. */
const ENOUGH_TEXELS = 5;
const MOST_TEXELS = 20;

const MAP = /* glsl */ `
  // The map's middle, the metres across it, and the largest radius, to which blots' strengths are relative.
  uniform vec4 crowdArea;
`;

const VERTEX = /* glsl */ `
  ${SPHERE_DATA}
  ${MAP}
  // The middle and the reach in texels, and the strength.
  varying vec4 blot;

  void main() {
    vec4 traits = record(sphereTraits, gl_VertexID);
    vec2 place = 2.0 * (spherePosition(gl_VertexID) - crowdArea.xy) / crowdArea.z;
    float strength = sqrt(traits.x / crowdArea.w) * (int(traits.z) == ${PEG_FINISH} ? 0.4 : 0.8);
    blot = vec4((0.5 + 0.5 * place) * ${SIZE}.0, ${REACH * SIZE} * traits.x / crowdArea.z, strength);
    gl_Position = vec4(place, 0.0, 1.0);
    gl_PointSize = 2.0 * blot.z + 1.0;
  }
`;

const FRAGMENT = /* glsl */ `
  varying vec4 blot;

  void main() {
    vec2 local = (gl_FragCoord.xy - blot.xy) / blot.z;
    float left = max(1.0 - dot(local, local), 0.0);
    gl_FragColor = vec4(left * left * blot.w);
  }
`;

/** Reads a Crowding in a fragment shader. */
export const CROWDING = /* glsl */ `
  ${MAP}
  uniform sampler2D crowdMap;
  uniform float smallestRadius;

  // The share of the light that neighbours take from a point of a sphere. 'pixel' is in radii.
  float hiddenByCrowd(vec2 place, float radius, vec3 normal, float pixel) {
    float texel = crowdArea.z / ${SIZE}.0;
    vec2 beside = place + normalize(normal.xy + 1e-6) * (${REACH} * radius + 0.5 * texel);
    float crowd = textureLod(crowdMap, 0.5 + (beside - crowdArea.xy) / crowdArea.z, 0.0).x;
    float sideways = normal.z > 0.0 ? dot(normal.xy, normal.xy) : 1.0;
    float resolved = smoothstep(0.7, 1.5, radius / texel) * (1.0 - smoothstep(0.2, 0.33, pixel));
    // A much smaller neighbour hides nothing, and would only draw a streak up the side.
    float share = smallestRadius / radius;
    float height = crowd * sqrt(crowdArea.w / radius) - 0.9 * sqrt(share) * (1.0 - share) * (1.0 - share);
    return clamp(1.45 * height, 0.0, 0.94) * sideways * resolved;
  }
`;

/** The map from which spheres in a heap shade each other. */
export class Crowding {
  private readonly uniforms = { crowdArea: { value: new Vector4() }, smallestRadius: { value: 0 } };
  private readonly target: WebGLRenderTarget;
  private readonly blots: Drawable;

  constructor(resources: Resources) {
    this.target = resources.own(new WebGLRenderTarget(SIZE, SIZE, { format: RedFormat, depthBuffer: false }));
    resources.share({ ...this.uniforms, crowdMap: { value: this.target.texture } });
    const adding = { blending: CustomBlending, blendSrc: OneFactor, blendDst: OneFactor };
    this.blots = resources.points({ ...adding, shaders: [VERTEX, FRAGMENT], depthTest: false }, 0);
  }

  /** Maps the part of the table that holds the spheres which are large enough to show their shading. */
  draw({ renderer, camera }: DrawPass, data: SphereData, { min, max }: Box2): void {
    const { count, smallestRadius, largestRadius } = data;
    // With room for the neighbours of the spheres at the edge.
    const across = Math.max(max.x - min.x, max.y - min.y) + 8 * largestRadius;
    const finest = Math.max(smallestRadius / ENOUGH_TEXELS, largestRadius / MOST_TEXELS);
    const metres = Math.max(across, SIZE * finest);
    this.uniforms.crowdArea.value.set((min.x + max.x) / 2, (min.y + max.y) / 2, metres, largestRadius);
    this.uniforms.smallestRadius.value = smallestRadius;
    setVertexCount(this.blots, count);
    renderer.setRenderTarget(this.target);
    renderer.clearColor();
    renderer.render(this.blots, camera);
  }
}
