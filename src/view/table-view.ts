import { Vector3 } from 'three';
import type { Selection } from '../document/parts/selection.ts';
import type { Frame } from '../runtime/protocol/frame.ts';
import { CaromError } from '../scene/error.ts';
import type { Kind } from '../scene/kinds.ts';
import { KINDS } from '../scene/kinds.ts';
import { DEFAULT_TABLE } from '../scene/settings.ts';
import type { Table, Vector, WallState } from '../scene/types.ts';
import type { CameraPose, Theme } from '../scene/view.ts';
import { CameraRig } from './camera/camera-rig.ts';
import type { Insets } from './camera/framing.ts';
import type { Followed } from './camera/pursuit.ts';
import { pointThrough, type Sightline, sightThrough } from './camera/sightline.ts';
import { directionOnTable, type Slide } from './camera/viewpoint.ts';
import { project } from './gpu/lens.ts';
import { BUDGETS, pixelRatioFor, type Quality, type QualityChoice, QualityGovernor } from './gpu/quality.ts';
import { Surface } from './gpu/surface.ts';
import type { InstrumentLayers } from './instruments/instrument-layers.ts';
import type { Highlights } from './kind/kind-view.ts';
import { Painter } from './painter.ts';
import type { SphereData } from './spheres/sphere-data.ts';
import { chooseGrid } from './stage/cloth.ts';
import type { Look } from './theme/look.ts';
import type { WallData } from './walls/wall-data.ts';
import type { ZoneView } from './zones/zone-view.ts';

/** What the view says of a part under the pointer. */
export type Picked<K extends Kind> = ReturnType<Painter['kinds'][K]['pick']>;

export type Projector = (point: Vector, height?: number) => Vector | null;

/** A sphere as the screen shows it, in client pixels. */
export interface Disc extends Vector {
  radius: number;
}

export interface DrawStats {
  drawCalls: number;
  triangles: number;
}

function areSameIds(first: readonly number[], second: readonly number[]): boolean {
  return first === second || (first.length === second.length && first.every((id, at) => id === second[at]));
}

/** The table in 3D, on a canvas that fills a container. It draws frames and answers what is where. */
export class TableView {
  readonly canvas: HTMLCanvasElement;
  /** The CSS pixels at each side that other things cover. */
  insets: Insets = { top: 0, right: 0, bottom: 0, left: 0 };
  /** Hears when the browser has kept the context away for some time, and when it is back. */
  onOutage: ((isOut: boolean) => void) | null = null;
  private readonly surface: Surface;
  readonly rig: CameraRig;
  private readonly painter: Painter;
  private readonly governor = new QualityGovernor();
  private lastMs = 0;
  private changed = true;
  private lastStats: DrawStats = { drawCalls: 0, triangles: 0 };

  constructor(container: HTMLElement) {
    this.surface = new Surface(container, {
      onResize: (width, height) => this.rig.setSize(width, height),
      // At once, since a restored context would complain of being handed the old one's objects.
      onContextLost: () => this.painter.release(),
      onOutage: () => this.onOutage?.(true),
      onContextRestored: () => {
        this.changed = true;
        this.onOutage?.(false);
      },
    });
    this.canvas = this.surface.canvas;
    this.rig = new CameraRig(this.canvas, () => this.spheres);
    this.painter = new Painter(this.surface.renderer, this.rig);
    this.surface.measure();
  }

  /** The quality in use, whether chosen or automatic. */
  get quality(): Quality {
    return this.governor.quality;
  }

  /** Arrows, trails, the centre of mass and the colouring. */
  get instruments(): InstrumentLayers {
    return this.painter.instruments;
  }

  /** The spheres as they are drawn. */
  get spheres(): SphereData {
    return this.painter.kinds.spheres.data;
  }

  /** The walls as they are drawn, with each piston where it now is. */
  get walls(): WallData {
    return this.painter.kinds.walls.data;
  }

  get zones(): Pick<ZoneView, 'list' | 'counts' | 'at'> {
    return this.painter.kinds.zones;
  }

  get table(): Table {
    return this.painter.settings?.table ?? DEFAULT_TABLE;
  }

  /** Null for the plain table. */
  get look(): Look | null {
    return this.painter.look;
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
      const { calls, triangles } = this.surface.renderer.info.render;
      this.lastStats = { drawCalls: calls, triangles };
      this.changed = false;
    }
    this.governor.record(nowMs, draws);
    return draws;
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

  /** The part of this kind under a pointer. It takes no notice of other kinds. */
  pick<K extends Kind>(kind: K, clientX: number, clientY: number, pointerType = 'mouse'): Picked<K> {
    return this.painter.kinds[kind].pick(this.sightThrough(clientX, clientY, pointerType)) as Picked<K>;
  }

  /** Like `pick`, among the walls that `accepts` lets through. */
  pickWall(
    clientX: number,
    clientY: number,
    pointerType: string,
    accepts: (wall: WallState) => boolean,
  ): Picked<'walls'> {
    return this.painter.kinds.walls.pick(this.sightThrough(clientX, clientY, pointerType), accepts);
  }

  /** Where the pointer's ray meets the level plane `height` metres above the cloth; null above the horizon. */
  tablePoint(clientX: number, clientY: number, height = 0): Vector | null {
    return pointThrough(
      this.rig.camera,
      this.canvas.getBoundingClientRect(),
      { x: clientX, y: clientY },
      height,
    );
  }

  /** A sphere's centre as drawn, in client pixels; null if there is none, or it is behind the camera. */
  screenPosition(id: number): Vector | null {
    const { spheres } = this;
    const index = spheres.indexOf(id);
    if (index < 0) return null;
    return this.screenPoint({ x: spheres.x(index), y: spheres.y(index) }, spheres.radius[index]);
  }

  /** A point `height` metres above the cloth, in client pixels; null if it is behind the camera. */
  screenPoint(point: Vector, height = 0): Vector | null {
    return this.projector()(point, height);
  }

  /** Where a sphere of this radius would show; null if it is behind the camera. */
  screenDisc({ x, y }: Vector, radius: number, project = this.projector()): Disc | null {
    const right = this.tableDirection(1, 0);
    const center = project({ x, y }, radius);
    const edge = project({ x: x + right.x * radius, y: y + right.y * radius }, radius);
    return center && edge && { ...center, radius: Math.hypot(edge.x - center.x, edge.y - center.y) };
  }

  /** `screenPoint` for many points in one frame, which asks the page only once where the canvas is. */
  projector(): Projector {
    const bounds = this.canvas.getBoundingClientRect();
    return ({ x, y }, height = 0) => project(new Vector3(x, y, height), this.rig.camera, bounds);
  }

  /** The unit vector on the table that a direction on screen (x right, y down) points along. */
  tableDirection(screenDx: number, screenDy: number): Vector {
    return directionOnTable(this.rig.viewpoint, screenDx, screenDy);
  }

  /** The highlights that are left out stay as they are. */
  highlight(kind: Kind, changes: Partial<Highlights>): void {
    const before = this.painter.highlights[kind];
    const after = { ...before, ...changes };
    const isSame =
      after.hovered === before.hovered &&
      areSameIds(after.selected, before.selected) &&
      areSameIds(after.held, before.held);
    if (isSame) return;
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
    this.changed ||= (followed?.id ?? null) !== halos.followed;
    halos.followed = followed?.id ?? null;
  }

  /** Keeps the cloth under one finger or two, whose steps are in client pixels. */
  pinch(slides: readonly Slide[]): void {
    const { left, top } = this.canvas.getBoundingClientRect();
    const onCanvas = ({ x, y }: Vector): Vector => ({ x: x - left, y: y - top });
    this.rig.pinch(slides.map(({ from, to }) => ({ from: onCanvas(from), to: onCanvas(to) })));
  }

  /** Null while the camera frames the table. While it follows a sphere, this is the pose that it will return to. */
  cameraPose(): CameraPose | null {
    return this.rig.home.pose;
  }

  /** A later change of projection undoes the pose. Null frames the table. */
  setCameraPose(pose: CameraPose | null): void {
    this.surface.measure();
    this.rig.show(pose);
  }

  /** The CSS pixels at each side that other things cover, which framing keeps clear of. */
  setInsets(insets: Insets): void {
    this.insets = insets;
    this.rig.setInsets(insets);
  }

  setTheme(theme: Theme): void {
    this.painter.setTheme(theme);
  }

  /** Null is the plain table. */
  setLook(look: Look | null): void {
    this.painter.setLook(look);
  }

  setQuality(choice: QualityChoice): void {
    this.changed ||= choice !== this.governor.choice;
    this.governor.choice = choice;
  }

  /** The work of the last frame drawn, with all passes counted. */
  stats(): DrawStats {
    return { ...this.lastStats };
  }

  dispose(): void {
    if (this.surface.isDisposed) return;
    this.rig.dispose();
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

  private sightThrough(x: number, y: number, pointerType: string): Sightline {
    return sightThrough(this.rig.camera, this.canvas.getBoundingClientRect(), { x, y }, pointerType);
  }
}
