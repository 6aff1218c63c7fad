import { BufferGeometry, Group, Mesh, Scene, Vector2, type WebGLRenderer, WebGLRenderTarget } from 'three';
import type { Settings } from '../../scene/types.ts';
import { Lens, type ViewCamera } from '../camera/lens.ts';
import { FULL_SCREEN_VERTEX } from '../gpu/glsl.ts';
import { DRAW_ORDER, placedByShader, type Resources } from '../gpu/resources.ts';
import { BACKDROP_FRAGMENT } from './backdrop.ts';
import { CLOTH_FRAGMENT, CLOTH_VERTEX, chooseGrid } from './cloth.ts';
import { createRailGeometry, RAIL_FRAGMENT, RAIL_VERTEX, railRise, railWidth } from './rails.ts';

/** m/s². A tilt of this much is marked at three quarters of full strength. */
const CLEAR_TILT = 3;
const THREAD_PIXELS = 1.5;

const COPY_FRAGMENT = /* glsl */ `
  uniform sampler2D picture;
  uniform bool draft;
  uniform vec2 viewport;

  void main() {
    if (draft) gl_FragColor = textureLod(picture, gl_FragCoord.xy / viewport, 0.0);
    else gl_FragColor = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
  }
`;

/**
 * The backdrop, cloth and rails. They cover every pixel and seldom change, so they are painted into a
 * picture when the camera or the table has changed, and other frames only copy it.
 */
export class Stage {
  /** Goes under everything else in the scene. */
  readonly layer = new Group();
  private readonly scenery = new Scene();
  private readonly picture: WebGLRenderTarget;
  private readonly rails: Mesh;
  private readonly railDepth: Mesh;
  private readonly halfTable: Vector2;
  /** The picture's own, since its pixels may be larger than the canvas's. */
  private readonly lens = new Lens();
  private readonly uniforms = {
    lens: { value: this.lens.uniform },
    pixelRatio: { value: 1 },
    railWidth: { value: 0 },
    railRise: { value: 1 },
    grid: { value: new Vector2() },
    threadSpacing: { value: 1 },
    tilt: { value: new Vector2() },
  };
  /** Whether the picture must be painted again. Set it when the camera or the canvas has changed. */
  stale = true;
  /** Whether the picture is a draft, at half the resolution. */
  private readonly draft = { value: false };

  constructor(resources: Resources) {
    const { uniforms } = this;
    this.halfTable = resources.uniforms.halfTable.value;
    this.picture = resources.own(
      new WebGLRenderTarget(1, 1, {
        samples: 4,
        resolveDepthBuffer: false,
      }),
    );
    const wood = resources.material({ uniforms, vertexShader: RAIL_VERTEX, fragmentShader: RAIL_FRAGMENT });
    this.rails = placedByShader(new Mesh(new BufferGeometry(), wood), 0);
    this.scenery.add(
      this.rails,
      resources.triangles({ uniforms, vertexShader: CLOTH_VERTEX, fragmentShader: CLOTH_FRAGMENT }, 1, 6),
      resources.triangles(
        { uniforms, vertexShader: FULL_SCREEN_VERTEX, fragmentShader: BACKDROP_FRAGMENT },
        2,
        3,
      ),
    );

    // The picture has no depth, so the rails are drawn again without colour to hide what is behind them.
    const depthOnly = resources.material({ uniforms, vertexShader: RAIL_VERTEX, colorWrite: false });
    this.railDepth = placedByShader(new Mesh(this.rails.geometry, depthOnly), DRAW_ORDER.railDepth);
    const copy = {
      uniforms: { picture: { value: this.picture.texture }, draft: this.draft },
      vertexShader: FULL_SCREEN_VERTEX,
      fragmentShader: COPY_FRAGMENT,
      depthTest: false,
    };
    this.layer.add(resources.triangles(copy, DRAW_ORDER.stage, 3), this.railDepth);
    resources.own({ dispose: () => this.rails.geometry.dispose() });
  }

  configure({ table, gravity }: Settings, smallestRadius: number): void {
    const halfTable = new Vector2(table.width / 2, table.height / 2);
    if (this.uniforms.railWidth.value === 0 || !halfTable.equals(this.halfTable)) {
      this.halfTable.copy(halfTable);
      this.uniforms.railWidth.value = railWidth(table);
      this.rails.geometry.dispose();
      this.rails.geometry = createRailGeometry(table);
      this.railDepth.geometry = this.rails.geometry;
      this.stale = true;
    }
    const rise = railRise(table, smallestRadius);
    if (rise !== this.uniforms.railRise.value) this.stale = true;
    this.uniforms.railRise.value = rise;
    const tilt = new Vector2(gravity.x, gravity.y);
    // Even the slightest tilt shows, at half strength.
    tilt.setLength(1 - (0.5 * CLEAR_TILT) / (CLEAR_TILT + tilt.length()));
    if (!tilt.equals(this.uniforms.tilt.value)) this.stale = true;
    this.uniforms.tilt.value = tilt;
  }

  /** A draft is a quarter of the work, for slow machines while the camera moves. */
  setDraft(draft: boolean): void {
    this.stale ||= draft !== this.draft.value;
    this.draft.value = draft;
  }

  /** Brings the picture up to date. `metresPerPixel` is per CSS pixel, where the camera looks. */
  paint(renderer: WebGLRenderer, camera: ViewCamera, metresPerPixel: number, pixelRatio: number): void {
    if (!this.stale) return;
    this.stale = false;
    const { spacing, strength } = chooseGrid(metresPerPixel);
    this.uniforms.grid.value.set(spacing, strength);
    this.uniforms.threadSpacing.value = 2 ** Math.ceil(Math.log2(metresPerPixel * THREAD_PIXELS));
    const scale = this.draft.value ? 0.5 : 1;
    const width = Math.ceil(renderer.domElement.width * scale);
    const height = Math.ceil(renderer.domElement.height * scale);
    this.picture.setSize(width, height);
    this.lens.focus(camera, width, height);
    this.uniforms.pixelRatio.value = pixelRatio * scale;
    renderer.setRenderTarget(this.picture);
    renderer.clearDepth();
    renderer.render(this.scenery, camera);
  }
}
