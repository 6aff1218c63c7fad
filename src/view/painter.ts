import { Scene, type Texture, type WebGLRenderer } from 'three';
import type { Frame } from '../runtime/protocol/frame.ts';
import type { Theme } from '../scene/view.ts';
import type { CameraRig } from './camera/camera-rig.ts';
import { Lens } from './camera/lens.ts';
import { aimKeyLight } from './gpu/environment.ts';
import { Resources } from './gpu/resources.ts';
import { InstrumentLayers } from './instruments/instrument-layers.ts';
import { Bonds } from './marks/bonds.ts';
import { Halos } from './marks/halos.ts';
import { ImpactRings } from './marks/impact-rings.ts';
import { WallHalos } from './marks/wall-halos.ts';
import { PartData } from './parts/part-data.ts';
import { Walls } from './parts/walls.ts';
import { Zones } from './parts/zones.ts';
import { BUDGETS, type Quality } from './quality.ts';
import { Crowding } from './spheres/crowding.ts';
import { Detail } from './spheres/detail.ts';
import { Drops } from './spheres/drops.ts';
import { createNumerals } from './spheres/numerals.ts';
import { Rolling } from './spheres/rolling.ts';
import { mapPixelsToCloth, SHADOW_REACH } from './spheres/shadow-shaders.ts';
import { SphereData } from './spheres/sphere-data.ts';
import { Spheres } from './spheres/spheres.ts';
import { Stage } from './stage/stage.ts';

/** Pixels. Smaller spheres show neither their markings nor their hits. */
const LEGIBLE_RADIUS = 2.5;
/** The most that perspective stretches a point, at the edge of a very wide canvas. */
const POINT_STRETCH = 1.4;

/** It counts the spheres that sources will add and those that have left, so that a stream does not change it. */
function finestRadius({ zones, continuous }: Frame, smallestNow: number, before: number): number {
  const radii = [smallestNow, continuous ? before : 0, ...zones.map(({ sphere }) => sphere?.radius ?? 0)];
  return radii.reduce((least, radius) => (radius > 0 && (least === 0 || radius < least) ? radius : least));
}

/** The layers of the picture, and the passes that draw them. */
export class Painter {
  private readonly resources = new Resources();
  readonly spheres = new SphereData(() => this.resources.table());
  readonly parts = new PartData();
  readonly halos = new Halos(this.resources, this.spheres);
  readonly instruments = new InstrumentLayers(this.resources, this.spheres);
  private readonly scene = new Scene();
  readonly stage = new Stage(this.resources);
  private readonly rolling = new Rolling(this.resources, this.spheres);
  private readonly crowding = new Crowding(this.resources, this.spheres);
  /** Made when a pool ball is first drawn. */
  private readonly numerals: { value: Texture | null } = { value: null };
  private readonly sphereUniforms = {
    ...this.spheres.uniforms,
    ...this.rolling.uniforms,
    ...this.crowding.uniforms,
    numerals: this.numerals,
  };
  private readonly bodies = new Spheres(this.resources, this.sphereUniforms);
  private readonly drops = new Drops(this.resources, this.spheres, this.sphereUniforms);
  private readonly walls = new Walls(this.resources, this.stage, this.parts);
  readonly wallHalos = new WallHalos(this.resources, this.parts);
  private readonly zones = new Zones(this.resources, this.stage);
  private readonly bonds = new Bonds(this.resources, this.spheres);
  private readonly rings = new ImpactRings(this.resources);
  private readonly lens = new Lens(this.resources.uniforms.lens.value);
  private readonly detail = new Detail();
  private readonly impostorRadius: number;
  /** Metres. Rails and walls are low enough for a sphere of this radius to show behind them; 0 for any. */
  private finestRadius = 0;
  private drawnQuality?: Quality;
  private shown?: Pick<Frame, 'time' | 'clusters' | 'settings'>;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly rig: CameraRig,
  ) {
    const gl = renderer.getContext();
    const largestPoint: number = gl.getParameter(gl.ALIASED_POINT_SIZE_RANGE)?.[1] ?? 1;
    this.impostorRadius = largestPoint / (2 * SHADOW_REACH * POINT_STRETCH);
    renderer.autoClear = false;
    renderer.setClearAlpha(0);
    renderer.info.autoReset = false;
    this.scene.add(
      this.stage.layer,
      this.rings.layer,
      this.bodies.layer,
      this.drops.layer,
      this.walls.layer,
      this.wallHalos.layer,
      this.bonds.layer,
      this.halos.layer,
      this.instruments.layer,
    );
  }

  /** Whether it has been given a frame. */
  get ready(): boolean {
    return this.shown !== undefined;
  }

  /** Whether the picture would differ from the last even with the spheres and the camera as they were. */
  isOutdated(quality: Quality): boolean {
    return (
      this.rings.active ||
      this.drops.active ||
      this.instruments.outdated ||
      this.stage.stale ||
      (this.bodies.spared && quality !== this.drawnQuality)
    );
  }

  /** Says whether the spheres or the walls look different from how they did. */
  accept(frame: Frame): boolean {
    const { time, settings, clusters } = frame;
    // A load or a rewind leaves the hits and the falls behind; an edit does not.
    const wentBack = time < (this.shown?.time ?? 0);
    if (wentBack) this.rings.clear();
    if (wentBack) this.drops.clear();
    this.drops.add(frame);
    const changed = this.spheres.accept(frame);
    this.finestRadius = finestRadius(frame, this.spheres.smallestRadius, this.finestRadius);
    this.stage.configure(settings, this.finestRadius);
    if (!frame.continuous) this.rolling.skipTravel(time === 0 || wentBack);
    this.rings.add(frame.impacts, LEGIBLE_RADIUS * this.rig.metresPerPixel);
    this.instruments.accept(frame);
    this.shown = { time, clusters, settings };
    return this.parts.accept(frame, this.finestRadius) || changed || wentBack;
  }

  setTheme(theme: Theme): void {
    this.decorate(theme);
    this.instruments.dressSpheres();
  }

  /** Frees all GPU memory. It can still draw afterwards, which is how it outlives a lost context. */
  release(): void {
    this.resources.dispose();
    this.rolling.reset();
    this.stage.stale = true;
  }

  draw(nowMs: number, quality: Quality, pixelRatio: number): void {
    const { renderer, rig, spheres, detail } = this;
    const { uniforms } = this.resources;
    const { width, height } = renderer.domElement;
    const budget = BUDGETS[quality];
    this.decorate(this.resources.decor.theme);
    const halfTable = uniforms.halfTable.value;
    rig.fitDepth();
    this.lens.focus(rig.camera, width, height);
    mapPixelsToCloth(uniforms.pixelToCloth.value, rig.camera, width, height);
    aimKeyLight(uniforms.keyDirection.value, rig.camera, height > width);
    uniforms.viewport.value.set(width, height);
    uniforms.pixelRatio.value = pixelRatio;

    detail.choose(
      spheres,
      this.lens,
      { meshes: budget.meshes, impostorRadius: this.impostorRadius },
      halfTable.x,
      halfTable.y,
    );
    this.bodies.update(spheres, detail, budget, pixelRatio);
    if (this.shown) this.bonds.update(this.shown.clusters.bonds, detail.largestRadius);
    this.zones.update(this.parts.zones, this.parts.table);
    this.walls.update();
    this.drops.update(nowMs, budget.rich);
    this.rings.update(nowMs);
    this.halos.update();
    this.wallHalos.update();
    this.instruments.update();

    renderer.info.reset();
    if (detail.largestRadius >= LEGIBLE_RADIUS || this.rolling.outdated || this.drops.active) {
      this.rolling.advance(renderer, rig.camera, this.drops.ids);
    }
    if (this.bodies.shaded) this.crowding.draw(renderer, rig.camera, detail.legible);
    this.stage.paint(renderer, rig.camera, rig.metresPerPixel, pixelRatio, this.parts.still.length > 0);
    renderer.setRenderTarget(null);
    renderer.clear();
    renderer.render(this.scene, rig.camera);
    this.drawnQuality = quality;
  }

  /** Fits the table to the theme, and to what the spheres show. */
  private decorate(theme: Theme): void {
    const { resources, spheres, stage } = this;
    if (resources.decor.set(theme, spheres.showsData)) stage.stale = true;
    this.walls.setSeeThrough(theme === 'none');
    if (stage.isPoolTable === spheres.showsPool) return;
    stage.isPoolTable = spheres.showsPool;
    if (this.shown) stage.configure(this.shown.settings, this.finestRadius);
    if (!spheres.showsPool) return;
    this.numerals.value ??= resources.own(createNumerals());
    // Spheres that have just become pool balls start face up.
    this.rolling.reset();
  }
}
