import * as THREE from 'three';
import { AlwaysDepth, DepthTexture, Group, WebGLRenderTarget } from 'three';
import type { Settings, Zone } from '../../scene/types.ts';
import { FULL_SCREEN_VERTEX } from '../gpu/glsl.ts';
import { Lens, type ViewCamera } from '../gpu/lens.ts';
import { changeDetector } from '../gpu/lists.ts';
import {
  DRAW_ORDER,
  type Drawable,
  type MaterialSpec,
  type Resources,
  setDefines,
  setUniforms,
} from '../gpu/resources.ts';
import type { DrawPass } from '../kind/kind-view.ts';
import { BACKDROP_FRAGMENT, CLOTH_FRAGMENT, CLOTH_VERTEX, chooseGrid } from './cloth.ts';
import { MOST_NOTCHES, zoneRecord } from './holes.ts';
import { createRailGeometry, PLAIN_RAIL, SIDES_IN_TURN } from './rail-geometry.ts';
import { RAIL_FRAGMENT, RAIL_VERTEX, railRise, railWidth } from './rails.ts';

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

/** m/s². A tilt of this much is marked at three quarters of full strength. */
const CLEAR_TILT = 3;
const THREAD_PIXELS = 1.5;

/** The picture is painted in this order. */
export const SCENERY_ORDER = {
  rails: 0,
  cloth: 1,
  backdrop: 2,
  zones: 3,
  notchedRails: 4,
  walls: 5,
  shadows: 6,
  ghosts: 7,
};

/** Blends over the picture, and leaves its alpha alone, which is the light that the walls' shadows leave. */
export const OVER_SCENERY: THREE.ShaderMaterialParameters = {
  transparent: true,
  blending: THREE.CustomBlending,
  blendSrc: THREE.SrcAlphaFactor,
  blendDst: THREE.OneMinusSrcAlphaFactor,
  blendSrcAlpha: THREE.ZeroFactor,
  blendDstAlpha: THREE.OneFactor,
};

/**
 * The backdrop, cloth and rails, and the walls and zones on them. They cover every pixel and seldom change,
 * so they are painted into a picture when the camera or the table has changed, and other frames only copy it.
 */
export class Stage {
  /** Goes under everything else in the scene. */
  readonly layer = new THREE.Group();
  /** What is painted into the picture. Its shaders take `uniforms`. */
  readonly scenery = new THREE.Scene();
  /** The part of the scenery that the theme `none` leaves out. */
  readonly furniture = new THREE.Group();
  /** The picture has its own lens, since its pixels may be larger than the canvas's. */
  private readonly lens = new Lens();
  readonly uniforms = {
    lens: { value: this.lens.uniform },
    pixelRatio: { value: 1 },
    notches: { value: new Float32Array(4 * MOST_NOTCHES) },
    notchCount: { value: 0 },
    tilt: { value: new THREE.Vector2() },
  };
  /** Whether the picture must be painted again. Set it when the camera or the canvas has changed. */
  stale = true;
  private readonly cloth: Drawable;
  private readonly picture: Picture;
  private readonly rails: Drawable;
  private readonly notchedRails: Drawable;
  private readonly railDepth: Drawable;
  private readonly railsChanged = changeDetector();
  private readonly shadingChanged = changeDetector();

  constructor(private readonly resources: Resources) {
    const { uniforms } = this;
    const rails = (order: number, spec: Partial<MaterialSpec>): Drawable =>
      resources.triangles({ uniforms, shaders: [RAIL_VERTEX, RAIL_FRAGMENT], ...spec }, order, Infinity);
    this.picture = new Picture(resources);
    this.rails = rails(SCENERY_ORDER.rails, {});
    this.notchedRails = rails(SCENERY_ORDER.notchedRails, { ...OVER_SCENERY, defines: { NOTCHED: true } });
    // For a picture with no depth, the rails are drawn again without colour to hide what is behind them.
    this.railDepth = rails(DRAW_ORDER.railDepth, { shaders: [RAIL_VERTEX], colorWrite: false });
    const cloth = { uniforms, shaders: [CLOTH_VERTEX, CLOTH_FRAGMENT] } as const;
    const backdrop = { uniforms, shaders: [FULL_SCREEN_VERTEX, BACKDROP_FRAGMENT] } as const;
    this.cloth = resources.triangles(cloth, SCENERY_ORDER.cloth, 6);
    this.scenery.add(this.furniture);
    const floor = resources.triangles(backdrop, SCENERY_ORDER.backdrop, 3);
    this.furniture.add(this.rails, this.notchedRails, this.cloth, floor);
    this.layer.add(this.picture.layer, this.railDepth);
    resources.own({ dispose: () => this.rails.geometry.dispose() });
  }

  configure({ table, gravity }: Settings, smallestRadius: number): void {
    const { look } = this.resources;
    if (this.railsChanged(table.width, table.height, table.open?.join(), look)) {
      this.resources.uniforms.halfTable.value.set(table.width / 2, table.height / 2);
      this.resources.uniforms.railWidth.value = railWidth(table);
      const railed = SIDES_IN_TURN.map((side) => (table.open?.includes(side) ? 0 : 1));
      setUniforms(this.cloth.material, { railed });
      this.rails.geometry.dispose();
      const geometry = createRailGeometry(table, look?.railProfile ?? PLAIN_RAIL);
      for (const mesh of [this.rails, this.notchedRails, this.railDepth]) mesh.geometry = geometry;
      this.stale = true;
    }
    const rise = railRise(table, smallestRadius) * (look?.railRise ?? 1);
    if (this.shadingChanged(rise, gravity.x, gravity.y)) this.stale = true;
    this.resources.uniforms.railRise.value = rise;
    const tilt = this.uniforms.tilt.value.copy(gravity);
    // Even the slightest tilt shows, at half strength.
    tilt.setLength(1 - (0.5 * CLEAR_TILT) / (CLEAR_TILT + tilt.length()));
  }

  /** Cuts these pockets out of the rails, from the next painting on. */
  cutRails(notches: readonly Zone[]): void {
    this.uniforms.notches.value.set(notches.flatMap(zoneRecord));
    this.uniforms.notchCount.value = notches.length;
  }

  /** A draft is a quarter of the work, for slow machines while the camera moves. */
  setDraft(draft: boolean): void {
    this.stale ||= draft !== this.picture.draft;
    this.picture.draft = draft;
  }

  /** Brings the picture up to date. `metresPerPixel` is per CSS pixel, where the camera looks. */
  paint({ renderer, camera, pixelRatio }: DrawPass, metresPerPixel: number, hasWalls: boolean): void {
    const seeThrough = this.resources.uniforms.seeThrough.value;
    const notched = this.uniforms.notchCount.value > 0;
    const keepsDepth = hasWalls || notched;
    this.layer.visible = hasWalls || !seeThrough;
    const isPainted = !this.stale && this.picture.serves(camera, keepsDepth);
    this.stale = false;
    if (isPainted || !this.layer.visible) return;
    this.furniture.visible = !seeThrough;
    setDefines(this.cloth.material, { TILTED: this.uniforms.tilt.value.length() > 0 });
    this.rails.visible = !notched;
    this.notchedRails.visible = notched;
    this.railDepth.visible = !keepsDepth;
    const { spacing, strength } = chooseGrid(metresPerPixel);
    const threadSpacing = 2 ** Math.ceil(Math.log2(metresPerPixel * THREAD_PIXELS));
    setUniforms(this.cloth.material, { grid: [spacing, strength], threadSpacing });
    const scale = this.picture.draft ? 0.5 : 1;
    const width = Math.ceil(renderer.domElement.width * scale);
    const height = Math.ceil(renderer.domElement.height * scale);
    this.lens.focus(camera, width, height);
    this.uniforms.pixelRatio.value = pixelRatio * scale;
    const target = this.picture.targetFor(camera, keepsDepth);
    target.setSize(width, height);
    renderer.setRenderTarget(target);
    renderer.setClearAlpha(1);
    renderer.clear(seeThrough, true, false);
    renderer.setClearAlpha(0);
    renderer.render(this.scenery, camera);
  }
}
