import * as THREE from 'three';
import type { Settings, Zone } from '../../scene/types.ts';
import { FULL_SCREEN_VERTEX } from '../gpu/glsl.ts';
import { Lens } from '../gpu/lens.ts';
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
import { Picture } from './picture.ts';
import { createRailGeometry, PLAIN_RAIL, SIDES_IN_TURN } from './rail-geometry.ts';
import { RAIL_FRAGMENT, RAIL_VERTEX, railRise, railWidth } from './rails.ts';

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
