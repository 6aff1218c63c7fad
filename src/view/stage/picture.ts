import { AlwaysDepth, DepthTexture, Group, WebGLRenderTarget } from 'three';
import { FULL_SCREEN_VERTEX } from '../gpu/glsl.ts';
import type { ViewCamera } from '../gpu/lens.ts';
import type { MaterialSpec } from '../gpu/resources.ts';
import { DRAW_ORDER, type Drawable, type Resources, setDefines } from '../gpu/resources.ts';

const COPY_FRAGMENT = /* glsl */ `
  uniform sampler2D picture;
  uniform highp sampler2D depths;

  void main() {
    #ifdef DRAFT
      vec4 color = textureLod(picture, gl_FragCoord.xy / viewport, 0.0);
      ivec2 texel = ivec2(gl_FragCoord.xy) >> 1;
    #else
      ivec2 texel = ivec2(gl_FragCoord.xy);
      vec4 color = texelFetch(picture, texel, 0);
    #endif
    // With depth, alpha is the light that the walls' shadows leave: on the page, or else on the cloth.
    #if defined(DEPTH) && defined(SEE_THROUGH)
      // A wall's soft edge hides nothing, or the page would show between it and a sphere behind.
      gl_FragDepth = color.a > 0.0 ? 1.0 : texelFetch(depths, texel, 0).x;
      color.a = 1.0 - color.a;
    #elif defined(DEPTH)
      gl_FragDepth = texelFetch(depths, texel, 0).x;
      color = vec4(color.rgb * color.a, 1.0);
    #endif
    gl_FragColor = color;
  }
`;

type Sheet = { target: WebGLRenderTarget; copy: Drawable };

/**
 * What the stage is painted into, and the pass that copies it to the canvas. With walls it keeps their
 * shadows and its depth too, so that any number of them hide spheres at the cost of one copy.
 */
export class Picture {
  readonly layer = new Group();
  /** Whether the picture is at half the resolution. */
  draft = false;
  private readonly flat: Sheet;
  private readonly deep: Sheet;
  private range = { near: 0, far: 0 };

  constructor(private readonly resources: Resources) {
    const sheet = (depthTexture: DepthTexture | null): Sheet => {
      const hasDepth = depthTexture !== null;
      const target = new WebGLRenderTarget(1, 1, { samples: 4, resolveDepthBuffer: hasDepth, depthTexture });
      const copy: MaterialSpec = {
        uniforms: { picture: { value: target.texture }, depths: { value: depthTexture } },
        defines: { DEPTH: hasDepth },
        shaders: [FULL_SCREEN_VERTEX, COPY_FRAGMENT],
        depthTest: hasDepth,
        depthFunc: AlwaysDepth,
      };
      return { target: resources.own(target), copy: resources.triangles(copy, DRAW_ORDER.stage, 3) };
    };
    this.flat = sheet(null);
    this.deep = sheet(new DepthTexture(1, 1));
    this.layer.add(this.flat.copy, this.deep.copy);
  }

  /** Whether the picture is of the right kind. Depths hold only for the near and far planes that they were painted with. */
  serves({ near, far }: ViewCamera, keepsDepth: boolean): boolean {
    if (keepsDepth !== this.deep.copy.visible) return false;
    return !keepsDepth || (near === this.range.near && far === this.range.far);
  }

  targetFor({ near, far }: ViewCamera, keepsDepth: boolean): WebGLRenderTarget {
    const [used, unused] = keepsDepth ? [this.deep, this.flat] : [this.flat, this.deep];
    this.range = { near, far };
    const { seeThrough } = this.resources.uniforms;
    setDefines(used.copy.material, { DRAFT: this.draft, SEE_THROUGH: seeThrough.value });
    used.copy.visible = true;
    unused.copy.visible = false;
    unused.target.setSize(1, 1);
    return used.target;
  }
}
