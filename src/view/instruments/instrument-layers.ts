import { Group } from 'three';
import type { KeptRun } from '../../document/history/kept-run.ts';
import type { Frame, Waypoint } from '../../runtime/protocol/frame.ts';
import { colorsMotion, DEFAULT_INSTRUMENTS, type Instruments, type ScaleBasis } from '../../scene/view.ts';
import type { Resources } from '../gpu/resources.ts';
import type { Range } from '../spheres/sphere-colors.ts';
import type { SphereData } from '../spheres/sphere-data.ts';
import { Arrows, arrowStride, centerOfMass } from './arrows.ts';
import { Ghosts } from './ghosts.ts';
import { basisFor, caughtUp, readingsOf, type Scales } from './scales.ts';
import { Trails } from './trails.ts';

/** How to read the instruments as last drawn. Each is null while its instrument is off. */
export interface LegendKey extends Omit<Scales, 'topSpeed'> {
  /** The ends of the colour ramp, in m/s or kg. */
  ramp: Range | null;
  /** The newtons that give a link the fullest colour; 0 until one has borne a load. */
  topTension: number | null;
  /** One sphere in this many has an arrow, and a trail. */
  arrowStride: number;
  trailStride: number;
}

/** The view of links, as an instrument. */
export interface TensionColors extends Readonly<Pick<LegendKey, 'topTension'>> {
  colorByTension(isOn: boolean): void;
}

function needsScales(shown: Instruments): boolean {
  return (
    shown.velocityArrows || shown.momentumArrows || shown.spinArrows || shown.trails || colorsMotion(shown)
  );
}

/** The instruments that are drawn on the table. Those that are off do no work, and compile no shader. */
export class InstrumentLayers {
  readonly layer = new Group();
  /** Whether the picture must be drawn again, even if nothing has moved. */
  outdated = false;
  key: LegendKey = {
    ...readingsOf(null, DEFAULT_INSTRUMENTS),
    ramp: null,
    topTension: null,
    arrowStride: 1,
    trailStride: 1,
  };
  private shown: Instruments = DEFAULT_INSTRUMENTS;
  private frame?: Pick<Frame, 'time' | 'settings' | 'zones'>;
  private scales: ScaleBasis | null = null;
  private runs: readonly KeptRun[] = [];
  private readonly arrows: Arrows;
  private readonly trails: Trails;
  private readonly ghosts: Ghosts;

  constructor(
    private readonly resources: Resources,
    private readonly spheres: SphereData,
    private readonly links: TensionColors,
  ) {
    this.arrows = new Arrows(resources);
    this.trails = new Trails(resources, spheres);
    this.ghosts = new Ghosts(resources);
    this.layer.add(this.arrows.layer, this.trails.layer, this.ghosts.layer);
  }

  show(instruments: Instruments): void {
    const { trails, trailHeaviest } = this.shown;
    if (instruments.trails !== trails || instruments.trailHeaviest !== trailHeaviest) this.trails.clear();
    if (!needsScales(instruments)) this.scales = null;
    this.shown = instruments;
    this.links.colorByTension(instruments.tensionColors);
    this.colorSpheres();
  }

  /** Call it when the theme has changed. */
  colorSpheres(): void {
    this.spheres.setColoring(this.shown.colorBy, this.resources.decor.inks.ramp);
    this.outdated = true;
  }

  showGhosts(runs: readonly KeptRun[]): void {
    this.outdated ||= runs !== this.runs && runs.length + this.runs.length > 0;
    this.runs = runs;
  }

  /** Has the scales chosen afresh, or gives these to the instruments that are on. */
  rescale(basis?: ScaleBasis): void {
    this.outdated ||= this.scales !== null || basis !== undefined;
    this.scales = basis && this.frame && needsScales(this.shown) ? basis : null;
  }

  /** The scales in use, unless those chosen afresh would look the same. */
  scalesToKeep(): ScaleBasis | undefined {
    const { scales, frame, shown } = this;
    if (!scales || !frame) return undefined;
    const fresh = basisFor(this.spheres, frame);
    const [now, afresh] = [scales, fresh].map((each) => JSON.stringify(readingsOf(each, shown)));
    return now === afresh ? undefined : { ...scales };
  }

  /** Call it once the spheres have taken the frame. */
  accept({ time, settings, zones, continuous, waypoints }: Frame): void {
    const last = this.frame;
    this.frame = { time, settings, zones };
    if (!last || !continuous || time < last.time) {
      this.outdated ||= this.trails.log !== null;
      this.trails.clear();
      return;
    }
    // Only as time runs, so that no scale changes under an arrow that is being dragged.
    if (time > last.time && this.spheres.count > 0) this.scales &&= caughtUp(this.scales, this.spheres);
    this.recordTrails(waypoints);
  }

  update(): void {
    const { shown, spheres, trails } = this;
    const { topSpeed, ...readings } = readingsOf(this.currentScales(), shown);
    if (!spheres.isSpun) readings.spinPerHalfTurn = null;
    if (!trails.log) this.recordTrails();
    const ramp = topSpeed > 0 ? { min: 0, max: topSpeed } : spheres.massRamp;
    const strides = { arrowStride: arrowStride(spheres.count), trailStride: trails.log?.stride ?? 1 };
    this.key = { ...readings, ...strides, ramp, topTension: this.links.topTension };
    spheres.uniforms.topSpeed.value = topSpeed;
    const { inks } = this.resources.decor;
    const scales = {
      velocity: readings.velocityPerMetre,
      momentum: readings.momentumPerMetre,
      spin: readings.spinPerHalfTurn,
    };
    this.arrows.update(spheres, scales, shown.centerOfMass ? centerOfMass(spheres) : null, inks);
    this.ghosts.update(this.runs, inks, shown.lineLock);
    trails.update();
    this.outdated = false;
  }

  private currentScales(): ScaleBasis | null {
    const { frame } = this;
    if (frame && needsScales(this.shown)) this.scales ??= basisFor(this.spheres, frame);
    return this.scales;
  }

  private recordTrails(waypoints: readonly Waypoint[] = []): void {
    const seconds = this.shown.trails && readingsOf(this.currentScales(), this.shown).trailSeconds;
    if (seconds && this.frame)
      this.trails.record(this.frame.time, seconds, this.shown.trailHeaviest, waypoints);
  }
}
