import { wrapAngle } from '../../formats/polar.ts';
import { DEFAULT_TABLE } from '../../scene/settings.ts';
import { clamp, type Vector } from '../../scene/vector.ts';
import type { CameraPose } from '../../scene/view.ts';
import type { TableSize } from '../stage/rails.ts';
import {
  type FramingInput,
  fillsCanvas,
  framedViewpoint,
  freeArea,
  gainsByTurning,
  TURNED,
  unitScale,
} from './framing.ts';
import type { ZoomRange } from './orbit-camera.ts';
import { centeredAt, focalLengthOf, leaning, type Viewpoint } from './viewpoint.ts';

/** In CSS pixels, around a table that has the canvas to itself. */
const BARE_MARGIN = 24;
const FURTHEST_ZOOM_OUT = 4;
/** Positions are drawn in single precision, which a closer look would show. They are finer near the table's middle. */
const FURTHEST_ZOOM_IN = { atRails: 20_000, atMiddle: 1e6 };

function isSameSize(a: TableSize, b: TableSize): boolean {
  return a.width === b.width && a.height === b.height;
}

/** Where the camera stands unless it follows a sphere: framing the table, or where a pose or the user has put it. */
export class Home {
  framing: FramingInput = {
    width: 1,
    height: 1,
    insets: { top: 0, right: 0, bottom: 0, left: 0 },
    fromAbove: false,
    table: DEFAULT_TABLE,
    isTilted: false,
    largestRadius: 0,
  };
  viewpoint: Viewpoint = framedViewpoint(this.framing, false);
  smallestRadius = 0;
  /** False where directions on screen have a meaning. It counts from the next framing on. */
  mayTurn = (): boolean => true;
  /** The table that the viewpoint frames; null if a pose or the user has put the camera elsewhere. */
  private framed: TableSize | null = DEFAULT_TABLE;
  private wasTurnable = false;
  /** What was last asked for (a null pose is the whole table), for as long as the page lays itself out around it. */
  private asked: { pose: CameraPose | null } | null = { pose: null };

  /** The pose that would give this picture again; null if framing the table would. */
  get pose(): CameraPose | null {
    const isTurned = this.viewpoint.orbit === TURNED;
    return this.isFraming && isTurned === this.wouldTurn ? null : this.reading;
  }

  /** The viewpoint that there would be if nothing covered the canvas. A viewpoint that the user has chosen stays as it is. */
  get uncoveredViewpoint(): Viewpoint {
    const { framing, viewpoint } = this;
    if (!this.isFraming) return viewpoint;
    const margin = Math.min(BARE_MARGIN, Math.max(...Object.values(framing.insets)));
    const insets = { top: margin, right: margin, bottom: margin, left: margin };
    return framedViewpoint({ ...framing, insets }, viewpoint.orbit === TURNED);
  }

  /** The closest view has the smallest sphere about fill the screen. */
  get zoomRange(): ZoomRange {
    return this.rangeAround(unitScale(this.framing, this.viewpoint.orbit), this.viewpoint);
  }

  private get isFraming(): boolean {
    return this.framed !== null && isSameSize(this.framed, this.framing.table);
  }

  private get isTurnable(): boolean {
    return !this.framing.isTilted && this.mayTurn();
  }

  private get wouldTurn(): boolean {
    return gainsByTurning(this.framing) && this.isTurnable;
  }

  /** A pose looks through the middle of the free area, which may have shifted since the camera came here. */
  private get reading(): CameraPose {
    const { framing } = this;
    const { centerX, centerY } = freeArea(framing);
    const centered = centeredAt(this.viewpoint, { x: centerX, y: centerY }, focalLengthOf(framing.height));
    const { x, y, orbit, tilt, metresPerPixel } = centered;
    return { x, y, orbit, tilt, zoom: unitScale(framing, orbit) / metresPerPixel };
  }

  /** Goes to the pose, or as near as the limits allow. Null frames the table. */
  show(pose: CameraPose | null): void {
    const { framing } = this;
    this.asked = { pose };
    this.framed = pose ? null : framing.table;
    if (!pose) {
      this.wasTurnable = this.isTurnable;
      this.viewpoint = framedViewpoint(framing, this.wouldTurn);
      return;
    }
    const { centerX, centerY } = freeArea(framing);
    const angles = framing.fromAbove
      ? { orbit: pose.orbit === TURNED ? TURNED : 0, tilt: 0 }
      : { orbit: wrapAngle(pose.orbit), tilt: leaning(pose.tilt) };
    const unit = unitScale(framing, angles.orbit);
    const { closest, furthest } = this.rangeAround(unit, pose);
    const metresPerPixel = clamp(unit / pose.zoom, closest, furthest);
    this.viewpoint = { ...this.overTable(pose, { x: 0, y: 0 }), ...angles, metresPerPixel, centerX, centerY };
  }

  /** Takes a move of the user's. */
  moveTo(viewpoint: Viewpoint): void {
    this.viewpoint = { ...viewpoint, ...this.overTable(viewpoint, this.viewpoint) };
    this.framed = this.asked = null;
  }

  /** The page has been laid out, so later changes to the insets are the user's doing. */
  settle(): void {
    this.asked = null;
  }

  /** Keeps the pose, which suits a screen of any size. */
  setSize(width: number, height: number): void {
    const pose = this.isFraming ? null : (this.asked?.pose ?? this.reading);
    this.framing = { ...this.framing, width, height };
    this.show(pose);
  }

  setInsets(insets: FramingInput['insets']): void {
    this.framing = { ...this.framing, insets };
    if (this.asked) this.show(this.asked.pose);
    if (this.asked || !this.isFraming) return;
    // What has been built or tilted since the framing stays the way up that it was made.
    const isFree = this.wasTurnable && this.isTurnable;
    this.viewpoint = framedViewpoint(this.framing, isFree ? this.wouldTurn : this.viewpoint.orbit === TURNED);
  }

  /** Leaves the camera where it is, unless the cloth is to fill the canvas. */
  setSubject(subject: Pick<FramingInput, 'table' | 'isTilted' | 'largestRadius'>): void {
    const isResized = !isSameSize(subject.table, this.framing.table);
    const follows = isResized && this.isFraming && fillsCanvas(this.framing);
    if (isResized) this.settle();
    this.framing = { ...this.framing, ...subject };
    if (follows) this.show(null);
  }

  setBare(isBare: boolean): void {
    if (isBare === (this.framing.isBare ?? false)) return;
    this.framing = { ...this.framing, isBare };
    if (this.isFraming) this.show(null);
  }

  private rangeAround(unit: number, { x, y }: Vector): ZoomRange {
    const { width, height } = this.framing.table;
    const { atRails, atMiddle } = FURTHEST_ZOOM_IN;
    const wayOut = Math.max(Math.abs(x), Math.abs(y)) / (Math.max(width, height) / 2);
    const most = clamp(atRails / wayOut, atRails, atMiddle);
    const zoom = (this.framing.height * unit) / (3 * this.smallestRadius);
    return { closest: unit / clamp(zoom, 2, most), furthest: unit * FURTHEST_ZOOM_OUT };
  }

  /** Panning cannot lose the table. A table that has shrunk from under the camera does not pull it along. */
  private overTable({ x, y }: Vector, from: Vector): Vector {
    const { width, height } = this.framing.table;
    const within = (value: number, half: number, before: number): number =>
      clamp(value, Math.min(-half, before), Math.max(half, before));
    return { x: within(x, width / 2, from.x), y: within(y, height / 2, from.y) };
  }
}
