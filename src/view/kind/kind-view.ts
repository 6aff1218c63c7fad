import type { Object3D, WebGLRenderer } from 'three';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Lens, ViewCamera } from '../gpu/lens.ts';
import type { Budget } from '../gpu/quality.ts';
import type { Sightline } from './sightline.ts';

/** The ids of the parts of one kind that stand out. It is replaced as a whole when it changes. */
export interface Highlights {
  hovered: number | null;
  selected: readonly number[];
  held: readonly number[];
}

export const NO_HIGHLIGHTS: Highlights = { hovered: null, selected: [], held: [] };

/** The picture that is about to be drawn. */
export interface DrawPass {
  renderer: WebGLRenderer;
  camera: ViewCamera;
  lens: Lens;
  budget: Budget;
  pixelRatio: number;
  nowMs: number;
}

/** Draws, highlights and picks the parts of one kind. `Picked` is what it says of a part under the pointer. */
export interface KindView<Picked> {
  /** What is drawn in every frame. What seldom changes may go into the stage's picture instead. */
  readonly layer: Object3D;
  /** Takes the next frame, and says whether the parts now look different. */
  accept(frame: Frame): boolean;
  /** Moves the parts between the last two frames, from 0 to 1, and says whether any has moved. */
  setBlend?(blend: number): boolean;
  /** Brings what it has on the GPU up to date, before the picture is drawn. */
  update(highlights: Highlights, pass: DrawPass): void;
  pick(sightline: Sightline): Picked | null;
}

/** The opacity of the ring, of the glow outside the sphere, and of the light on it. */
type Style = readonly [ring: number, glow: number, wash: number];

export const HALO_STYLES: Record<keyof Highlights, Style> = {
  hovered: [0.5, 0.12, 0.12],
  selected: [1, 0, 0],
  held: [1, 0.4, 0.1],
};

/** Declares STYLES, for a vertex shader: some Mali drivers are reported to refuse an array built in a fragment shader. */
export function styleTable(styles: (readonly number[])[]): string {
  const entries = styles.map((style) => `vec3(${style.join(', ')})`);
  return `const vec3 STYLES[${styles.length}] = vec3[${styles.length}](${entries.join(', ')});`;
}

/** For the fragment shaders of halos. */
export const HALO_LIGHT = /* glsl */ `
  // 'outside' is in pixels from the part's outline. 'size' is in CSS pixels: the gap to the ring, the ring's
  // half width, and the glow's reach. Over a page of any shade, the ring has a dark edge.
  vec4 haloLight(vec3 style, float outside, vec3 size) {
    size *= pixelRatio;
    float fromRing = abs(outside - size.x) - size.y;
    float fade = clamp(1.0 - outside / size.z, 0.0, 1.0);
    float glow = mix(style.z, style.y * fade * fade, clamp(0.5 + outside, 0.0, 1.0));
    float light = max(clamp(0.5 - fromRing, 0.0, 1.0) * style.x, glow);
    float edge = seeThrough ? 0.8 * style.x * clamp(0.5 + pixelRatio - fromRing, 0.0, 1.0) : 0.0;
    float alpha = light + edge * (1.0 - light);
    return vec4(mix(edgeColor, haloColor, light / max(alpha, 1e-3)), alpha);
  }
`;
