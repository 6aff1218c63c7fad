import type { Shot } from '../../document/commands/motion.ts';
import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { Core } from '../../editor/state/core.ts';
import { roundUp } from '../../editor/text/format.ts';
import { fromPolar, type Polar } from '../../formats/polar.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import type { Forecast } from './messages.ts';

/** The softest shot, as a share of the hardest. */
export const SOFTEST = 0.01;
/** The hardest shot covers the table this many times in a second of play, or a little more. */
const LENGTHS_PER_SECOND = 2.5;
/** In radii. On a table that is longer than this, a shot is an affair of the spheres nearby. */
const LONGEST_RANGE = 200;

/** The speed at full power, in m/s. `playbackSpeed` is the scene's own, so that slow motion changes nothing. */
export function usualTopSpeed({ settings, census }: Status, playbackSpeed = 1): number {
  const { table, gravity } = settings;
  const range = Math.min(Math.max(table.width, table.height), LONGEST_RANGE * census.typical.radius);
  const braking = table.friction + Math.hypot(gravity.x, gravity.y);
  // Against friction and tilt, the hardest shot has the energy to cover that range twice.
  return roundUp(Math.max((LENGTHS_PER_SECOND * range) / playbackSpeed, Math.sqrt(4 * braking * range)));
}

/** For a power from 0 to 1. Soft shots get more of the pull than hard ones, since they need more care. */
export function speedAt(power: number, topSpeed: number): number {
  return Number((topSpeed * (SOFTEST + (1 - SOFTEST) * power ** 2)).toPrecision(3));
}

export function powerAt(speed: number, topSpeed: number): number {
  return Math.sqrt(Math.min(1, Math.max(0, speed / topSpeed - SOFTEST) / (1 - SOFTEST)));
}

export const HITS_AHEAD = { min: 1, usual: 4, max: 16 } as const;

/** The page's side of a shot: it holds time, asks for forecasts, and shoots. */
export class Cue {
  /** The sphere that is aimed; null between shots. */
  id: number | null = null;
  /** The speed and direction; null until the cue has been drawn back. */
  stroke: Polar | null = null;
  /** The latest forecast, which may lag behind `stroke`. It stays after the shot, until `lower`. */
  forecast: Forecast | null = null;
  hits: number = HITS_AHEAD.usual;
  private serial = 0;
  /** Forecasts with a lower serial number are of an aim that is over. */
  private firstWanted = 0;

  constructor(
    private readonly editor: Pick<Core, 'state' | 'simulation'> & { scenes: SceneControl },
    onForecast: () => void,
  ) {
    editor.simulation.on('forecast', ({ forecast }) => {
      if (forecast.serial < this.firstWanted) return;
      this.forecast = forecast;
      onForecast();
    });
  }

  /** Whether the forecast is of the stroke as it now is, and whole. */
  get isForeseen(): boolean {
    return this.forecast?.serial === this.serial && this.forecast.isFinal;
  }

  private get shot(): Shot | null {
    const { id, stroke } = this;
    return id === null || !stroke ? null : { type: 'shoot', id, velocity: fromPolar(stroke) };
  }

  /** Begins to aim this sphere. Time holds from now on. */
  take(id: number): void {
    this.id = id;
    this.stroke = null;
    this.forget();
    this.ask();
  }

  draw(wanted: Polar | null): void {
    const isLocked = wanted && this.editor.state.current.instruments.lineLock;
    const stroke = isLocked ? { size: wanted.size, angle: Math.abs(wanted.angle) > 90 ? 180 : 0 } : wanted;
    if (stroke?.size === this.stroke?.size && stroke?.angle === this.stroke?.angle) return;
    this.stroke = stroke;
    if (!stroke) this.forget();
    this.ask();
  }

  ask(): void {
    if (this.id === null) return;
    const aiming = { shot: this.shot, hits: this.hits, serial: ++this.serial };
    this.editor.simulation.notify({ type: 'aim', aiming });
  }

  /** Makes the shot and lets time run, or else lowers the cue if it was not drawn. Says whether it shot. */
  async release(): Promise<boolean> {
    const { shot } = this;
    const { scenes, state } = this.editor;
    if (!shot) {
      this.lower();
      return false;
    }
    this.id = this.stroke = null;
    const { paused } = state.current;
    const made = scenes.edit([shot]);
    // At once, so that a pause which is asked for right after the release comes after this.
    state.update({ paused: false, hasDragged: true, shotId: shot.id });
    try {
      await made;
    } catch (error) {
      state.update({ paused });
      throw error;
    }
    return true;
  }

  /** Ends the aim without a shot, and leaves time as it was. */
  lower(): void {
    if (this.id !== null) this.editor.simulation.notify({ type: 'aim', aiming: null });
    this.id = this.stroke = null;
    this.forget();
  }

  private forget(): void {
    this.forecast = null;
    this.firstWanted = this.serial + 1;
  }
}
