import { Vector3 } from 'three';
import type { Selection } from '../document/parts/selection.ts';
import type { Frame } from '../runtime/protocol/frame.ts';
import { CaromError } from '../scene/error.ts';
import { KINDS, type Kind } from '../scene/kinds.ts';
import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { Table, Vector } from '../scene/types.ts';
import { distance, minus, plus } from '../scene/vector.ts';
import type { CameraPose } from '../scene/view.ts';
import { CameraRig } from './camera/camera-rig.ts';
import type { Followed } from './camera/pursuit.ts';
import { directionOnTable, type Slide } from './camera/viewpoint.ts';
import { areAlike } from './gpu/lists.ts';
import { BUDGETS, pixelRatioFor, type Quality, type QualityChoice, QualityGovernor } from './gpu/quality.ts';
import { Surface } from './gpu/surface.ts';
import type { InstrumentLayers } from './instruments/instrument-layers.ts';
import type { Highlights } from './kind/kind-view.ts';
import { pointThrough, sightThrough } from './kind/sightline.ts';
import type { LinkView } from './links/link-view.ts';
import { Painter } from './painter.ts';
import type { SphereData } from './spheres/sphere-data.ts';
import { chooseGrid } from './stage/cloth.ts';
import type { WallData } from './walls/wall-data.ts';
import type { WallFilter } from './walls/wall-view.ts';
import type { ZoneView } from './zones/zone-view.ts';

/** What the view says of a part under the pointer. */
export type Picked<K extends Kind> = ReturnType<Painter['kinds'][K]['pick']>;

export type Projector = (point: Vector, height?: number) => Vector | null;

/** A sphere as the screen shows it, in client pixels. */
export interface Disc extends Vector {
  radius: number;
}

/** The table in 3D, on a canvas that fills a container. It draws frames and answers what is where. */
export class TableView {
  readonly canvas: HTMLCanvasElement;
  /** Hears when the browser has kept the context away for some time, and when it is back. */
  onOutage: ((isOut: boolean) => void) | null = null;
  private readonly surface: Surface;
  readonly rig: CameraRig;
  readonly painter: Painter;
  /** Arrows, trails, the centre of mass and the colouring. */
  readonly instruments: InstrumentLayers;
  /** The parts as they are drawn, with each piston where it now is. */
  readonly spheres: SphereData;
  readonly walls: WallData;
  readonly zones: ZoneView;
  readonly links: LinkView;
  private readonly governor = new QualityGovernor();
  private lastMs = 0;
  private changed = true;

  constructor(container: HTMLElement) {
    this.surface = new Surface(container, {
      onResize: (width, height) => this.rig.setSize(width, height),
      onContext: (state) => {
        // At once, since a restored context would complain of being handed the old one's objects.
        if (state === 'lost') this.painter.release();
        else this.onOutage?.(state === 'out');
      },
    });
    this.canvas = this.surface.canvas;
    this.rig = new CameraRig(this.canvas, () => this.spheres);
    this.painter = new Painter(this.surface.renderer, this.rig);
    const { spheres, walls, zones, links } = this.painter.kinds;
    [this.spheres, this.walls, this.zones, this.links] = [spheres.data, walls.data, zones, links];
    this.instruments = this.painter.instruments;
    this.surface.measure();
  }

  /** The quality in use, whether chosen or automatic. */
  get quality(): Quality {
    return this.governor.quality;
  }

  get table(): Table {
    return this.painter.settings?.table ?? DEFAULT_TABLE;
  }

  /** Metres between the finest lines that the cloth shows. */
  get gridSpacing(): number {
    return chooseGrid(this.rig.metresPerPixel).spacing;
  }

  /** Takes the next frame to draw. Its motion is copied, so the buffer may be reused. */
  show(frame: Frame): void {
    if (this.painter.accept(frame)) this.changed = true;
    const { smallestRadius, largestRadius } = this.spheres;
    this.rig.setSubject(frame.settings, smallestRadius, largestRadius);
  }

  /** Draws if anything has changed, and says whether it did. `blend` runs from the frame before to the last. */
  render(blend: number, nowMs: number): boolean {
    this.lastMs = nowMs;
    if (this.painter.setBlend(blend)) this.changed = true;
    if (!this.canDraw) return false;

    const { quality } = this.governor;
    const pixelRatio = this.pixelRatio(quality, devicePixelRatio);
    const resized = this.surface.sizeBuffer(pixelRatio);
    const { stage } = this.painter;
    if (this.rig.update(nowMs) || resized) stage.stale = true;
    stage.setDraft(BUDGETS[quality].drafts && this.rig.moving);
    const draws = this.changed || this.painter.isOutdated(quality);
    if (draws) {
      this.painter.draw(nowMs, quality, pixelRatio);
      this.changed = false;
    }
    this.governor.record(nowMs, draws);
    return draws;
  }

  /** Has the next `render` draw, even if nothing has changed. */
  invalidate(): void {
    this.changed = true;
  }

  /** A PNG of the view, at high quality and at least two pixels to a CSS pixel where that fits. */
  async picture(): Promise<Blob> {
    if (!this.canDraw)
      throw new CaromError('There is no picture to save while the table is not being drawn.');
    const pixelRatio = this.pixelRatio('high', Math.max(devicePixelRatio, 2));
    const { stage } = this.painter;
    this.surface.sizeBuffer(pixelRatio);
    stage.setDraft(false);
    stage.stale = true;
    this.rig.uncovered(() => this.painter.draw(this.lastMs, 'high', pixelRatio));
    this.changed = stage.stale = true;
    // In the same task as the drawing, after which the browser may clear the canvas.
    const blob = await new Promise<Blob | null>((resolve) => this.canvas.toBlob(resolve, 'image/png'));
    if (!blob) throw new CaromError('The browser could not make a PNG of the table.');
    return blob;
  }

  /** The part of this kind under a pointer. It takes no notice of other kinds, or of walls that `accepts` refuses. */
  pick<K extends Kind>(kind: K, x: number, y: number, input = 'mouse', accepts?: WallFilter): Picked<K> {
    const sightline = sightThrough(this.rig.camera, this.canvas.getBoundingClientRect(), { x, y }, input);
    return this.painter.kinds[kind].pick(sightline, accepts) as Picked<K>;
  }

  /** Where the pointer's ray meets the level plane `height` metres above the cloth; null above the horizon. */
  tablePoint(x: number, y: number, height = 0): Vector | null {
    return pointThrough(this.rig.camera, this.canvas.getBoundingClientRect(), { x, y }, height);
  }

  /** A sphere's centre as drawn, in client pixels; null if there is none, or it is behind the camera. */
  screenPosition(id: number): Vector | null {
    const sphere = this.spheres.at(this.spheres.indexOf(id));
    return sphere && this.screenPoint(sphere, sphere.radius);
  }

  /** A point `height` metres above the cloth, in client pixels; null if it is behind the camera. */
  screenPoint(point: Vector, height = 0): Vector | null {
    return this.projector()(point, height);
  }

  /** Where a sphere of this radius would show; null if it is behind the camera. */
  screenDisc(place: Vector, radius: number, project = this.projector()): Disc | null {
    const center = project(place, radius);
    const edge = project(plus(place, this.tableDirection(1, 0), radius), radius);
    return center && edge && { ...center, radius: distance(edge, center) };
  }

  /** `screenPoint` for many points in one frame, which asks the page only once where the canvas is. */
  projector(): Projector {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return ({ x, y }, z = 0) => {
      const { camera } = this.rig;
      const seen = new Vector3(x, y, z).applyMatrix4(camera.matrixWorldInverse);
      if (seen.z >= 0 && 'isPerspectiveCamera' in camera) return null;
      seen.applyMatrix4(camera.projectionMatrix);
      return { x: left + ((1 + seen.x) * width) / 2, y: top + ((1 - seen.y) * height) / 2 };
    };
  }

  /** The unit vector on the table that a direction on screen (x right, y down) points along. */
  tableDirection(screenDx: number, screenDy: number): Vector {
    return directionOnTable(this.rig.viewpoint, screenDx, screenDy);
  }

  /** The highlights that are left out stay as they are. */
  highlight(kind: Kind, changes: Partial<Highlights>): void {
    const before = this.painter.highlights[kind];
    const after = { ...before, ...changes };
    const hasSameLists = areAlike(after.selected, before.selected) && areAlike(after.held, before.held);
    if (after.hovered === before.hovered && hasSameLists) return;
    this.painter.highlights[kind] = after;
    this.changed = true;
  }

  setSelection(selection: Selection): void {
    for (const kind of KINDS) this.highlight(kind, { selected: selection[kind] });
  }

  /** Has the camera follow a sphere. Null ends the following. */
  follow(followed: Followed | null): void {
    this.rig.pursuit.follow(followed);
    const { halos } = this.painter.kinds.spheres;
    // The cue marks its own ball.
    const marked = followed && followed.vantage !== 'cue' ? followed.id : null;
    this.changed ||= marked !== halos.followed;
    halos.followed = marked;
  }

  /** Keeps the cloth under one finger or two, whose steps are in client pixels. */
  pinch(slides: readonly Slide[]): void {
    const corner = this.canvas.getBoundingClientRect();
    this.rig.pinch(slides.map(({ from, to }) => ({ from: minus(from, corner), to: minus(to, corner) })));
  }

  /** A later change of projection undoes the pose. Null frames the table. */
  setCameraPose(pose: CameraPose | null): void {
    this.surface.measure();
    this.rig.show(pose);
  }

  setQuality(choice: QualityChoice): void {
    this.changed ||= choice !== this.governor.choice;
    this.governor.choice = choice;
  }

  /** The work of the last frame drawn, with all passes counted. */
  stats(): { drawCalls: number; triangles: number } {
    const { calls, triangles } = this.surface.renderer.info.render;
    return { drawCalls: calls, triangles };
  }

  dispose(): void {
    if (this.surface.isDisposed) return;
    this.rig.controls.dispose();
    this.painter.release();
    this.surface.dispose();
  }

  private get canDraw(): boolean {
    return this.painter.settings !== null && this.surface.isUsable;
  }

  private pixelRatio(quality: Quality, deviceRatio: number): number {
    const { surface } = this;
    return surface.fitRatio(pixelRatioFor(quality, deviceRatio, surface.width, surface.height));
  }
}
