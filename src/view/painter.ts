import { Scene, type WebGLRenderer } from 'three';
import type { Frame } from '../runtime/protocol/frame.ts';
import { byKind, KINDS, type Kind } from '../scene/kinds.ts';
import type { Settings } from '../scene/types.ts';
import type { Theme } from '../scene/view.ts';
import type { CameraRig } from './camera/camera-rig.ts';
import { aimKeyLight } from './gpu/environment.ts';
import { Lens } from './gpu/lens.ts';
import { BUDGETS, type Quality } from './gpu/quality.ts';
import { Resources } from './gpu/resources.ts';
import { InstrumentLayers } from './instruments/instrument-layers.ts';
import { type DrawPass, type KindView, NO_HIGHLIGHTS } from './kind/kind-view.ts';
import { LinkView } from './links/link-view.ts';
import { mapPixelsToCloth } from './spheres/shadow-shaders.ts';
import { SphereView } from './spheres/sphere-view.ts';
import { Stage } from './stage/stage.ts';
import type { Look } from './theme/look.ts';
import { BarHalos } from './walls/bar-list.ts';
import { WallView } from './walls/wall-view.ts';
import { ZoneView } from './zones/zone-view.ts';

/** The layers of the picture, and the passes that draw them. */
export class Painter {
  private readonly resources = new Resources();
  readonly stage = new Stage(this.resources);
  /** The view of each kind of part. They take a frame in the order of KINDS, so all can lean on the spheres. */
  readonly kinds;
  readonly highlights = byKind(() => NO_HIGHLIGHTS);
  readonly instruments: InstrumentLayers;
  /** The settings of the last frame; null before the first. */
  settings: Settings | null = null;
  private readonly scene = new Scene();
  private readonly lens = new Lens(this.resources.uniforms.lens.value);
  private drawnQuality?: Quality;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly rig: CameraRig,
  ) {
    const { resources, stage } = this;
    const spheres = new SphereView(resources, renderer, () => rig.metresPerPixel);
    // Walls and zones share their halos, which saves a draw call.
    const barHalos = new BarHalos(resources);
    this.kinds = {
      spheres,
      walls: new WallView(resources, stage, barHalos, () => spheres.finestRadius),
      zones: new ZoneView(resources, stage, barHalos),
      links: new LinkView(resources, spheres),
    } satisfies Record<Kind, KindView<unknown>>;
    this.instruments = new InstrumentLayers(resources, spheres.data, this.kinds.links);
    renderer.autoClear = false;
    renderer.setClearAlpha(0);
    renderer.info.autoReset = false;
    this.scene.add(stage.layer, ...KINDS.map((kind) => this.kinds[kind].layer), this.instruments.layer);
  }

  get look(): Look | null {
    return this.resources.look;
  }

  /** Whether the picture would differ from the last even with the parts and the camera as they were. */
  isOutdated(quality: Quality): boolean {
    const { spheres, links } = this.kinds;
    const couldBeRicher = (spheres.bodies.spared || links.spared) && quality !== this.drawnQuality;
    return spheres.isAnimating || this.instruments.outdated || this.stage.stale || couldBeRicher;
  }

  /** Says whether any part looks different from how it did. */
  accept(frame: Frame): boolean {
    const changes = KINDS.map((kind) => this.kinds[kind].accept(frame));
    this.settings = frame.settings;
    this.stage.configure(frame.settings, this.kinds.spheres.finestRadius);
    this.instruments.accept(frame);
    return changes.includes(true);
  }

  /** Says whether that moved any part. */
  setBlend(blend: number): boolean {
    const views: KindView<unknown>[] = Object.values(this.kinds);
    return views.map((view) => view.setBlend?.(blend)).includes(true);
  }

  setTheme(theme: Theme): void {
    this.decorate(theme);
    this.instruments.colorSpheres();
  }

  /** Null is the plain table. */
  setLook(look: Look | null): void {
    if (look === this.look) return;
    const { spheres } = this.kinds;
    this.resources.setLook(look);
    spheres.data.setLook(look);
    // Spheres that have just been marked start face up.
    if (look) spheres.rolling.reset();
    if (this.settings) this.stage.configure(this.settings, spheres.finestRadius);
  }

  /** Frees all GPU memory. It can still draw afterwards, which is how it outlives a lost context. */
  release(): void {
    this.resources.dispose();
    this.kinds.spheres.rolling.reset();
    this.stage.stale = true;
  }

  draw(nowMs: number, quality: Quality, pixelRatio: number): void {
    const { renderer, rig, lens, kinds } = this;
    const { uniforms, decor } = this.resources;
    const { width, height } = renderer.domElement;
    this.decorate(decor.theme);
    rig.fitDepth();
    const { camera } = rig;
    lens.focus(camera, width, height);
    mapPixelsToCloth(uniforms.pixelToCloth.value, camera, width, height);
    aimKeyLight(uniforms.keyDirection.value, camera, height > width);
    uniforms.viewport.value.set(width, height);
    uniforms.pixelRatio.value = pixelRatio;

    renderer.info.reset();
    const pass: DrawPass = { renderer, camera, lens, budget: BUDGETS[quality], pixelRatio, nowMs };
    for (const kind of KINDS) kinds[kind].update(this.highlights[kind], pass);
    this.instruments.update();
    this.stage.paint(pass, rig.metresPerPixel, kinds.walls.data.still.length > 0);
    renderer.setRenderTarget(null);
    renderer.clear();
    renderer.render(this.scene, camera);
    this.drawnQuality = quality;
  }

  /** Fits the table's colours to the theme, and to whether colours carry data. */
  private decorate(theme: Theme): void {
    const { spheres, links } = this.kinds;
    if (this.resources.decor.set(theme, spheres.data.showsData || links.topTension !== null))
      this.stage.stale = true;
  }
}
