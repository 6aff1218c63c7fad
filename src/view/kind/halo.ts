import { DECOR } from '../theme/decor.ts';
import type { Highlights } from './kind-view.ts';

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
  ${DECOR}

  // 'fromRing' is in pixels, and negative on the ring. Over a page of any shade, the ring has a dark edge.
  vec4 haloLight(float fromRing, float ringOpacity, float glow) {
    float light = max(clamp(0.5 - fromRing, 0.0, 1.0) * ringOpacity, glow);
    float edge = seeThrough ? 0.8 * ringOpacity * clamp(0.5 + pixelRatio - fromRing, 0.0, 1.0) : 0.0;
    float alpha = light + edge * (1.0 - light);
    return vec4(mix(edgeColor, haloColor, light / max(alpha, 1e-3)), alpha);
  }
`;
