import { hardestShot, type Shot } from '../../document/commands/motion.ts';
import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { Core } from '../../editor/state/core.ts';
import { clothHolds, type EditorState, type ShownShot } from '../../editor/state/state.ts';
import { roundUp } from '../../editor/text/format.ts';
import type { Offset } from '../../engine/types.ts';
import { fromPolar, type Polar, toPolar, wrapAngle } from '../../formats/polar.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import type { Preview } from '../../scene/view.ts';
import type { Forecast } from './messages.ts';

/** The softest shot, as a share of the hardest. */
export const SOFTEST = 0.01;
/** The speed that a cue begins with, as a share of the hardest. */
export const FIRST_SPEED = 0.3;
/** In radii. On a table that is longer than this, a shot is an affair of the spheres nearby. */
const LONGEST_RANGE = 200;

/** The speed at full power, in m/s. `playbackSpeed` is the scene's own, so that slow motion changes nothing. */
export function usualTopSpeed({ settings, census }: Status, playbackSpeed = 1): number {
  const { table, gravity } = settings;
  const range = Math.min(Math.max(table.width, table.height), LONGEST_RANGE * census.typical.radius);
  return roundUp(hardestShot(range, table.friction + Math.hypot(gravity.x, gravity.y), playbackSpeed));
}

/** For a power from 0 to 1. Soft shots get more of the pull than hard ones, since they need more care. */
export function speedAt(power: number, topSpeed: number): number {
  return Number((topSpeed * (SOFTEST + (1 - SOFTEST) * power ** 2)).toPrecision(3));
}

export function powerAt(speed: number, topSpeed: number): number {
  return Math.sqrt(Math.min(1, Math.max(0, speed / topSpeed - SOFTEST) / (1 - SOFTEST)));
}

export const HITS_AHEAD = { min: 1, usual: 4, max: 16 } as const;

/** Why the user may not shoot now; null if they may. */
export function barToShooting({ turn, shownShot }: EditorState): string | null {
  return turn?.bar ?? (shownShot && 'A shot is about to be played');
}

export const CENTRE: Readonly<Offset> = { side: 0, height: 0 };

/**
 * How the cue is held: by a pointer or the keys for one shot, standing by the cue ball of a table at rest, or by
 * someone else, whose shot is shown.
 */
export type Hold = 'taken' | 'standing' | 'shown';

/** The page's side of a shot: it holds time, asks for forecasts, and shoots. */
export class Cue {
  /** The sphere that is aimed; null between shots. */
  id: number | null = null;
  hold: Hold | null = null;
  /** The speed and direction; null until the cue has been drawn back. */
  stroke: Polar | null = null;
  tip: Offset = CENTRE;
  /** The latest forecast, which may lag behind `stroke`. It stays after the shot, until `lower`. */
  forecast: Forecast | null = null;
  hits: number = HITS_AHEAD.usual;
  /** Whether a shot is on its way to the worker, so that the page's status is still of the table before it. */
  isShooting = false;
  /** Someone else's shot, which keeps all its digits. */
  private shown: ShownShot | null = null;
  private serial = 0;
  /** Forecasts with a lower serial number are of an aim that is over. */
  private firstWanted = 0;
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly editor: Pick<Core, 'state' | 'simulation'> & { scenes: SceneControl }) {
    editor.simulation.on('forecast', ({ forecast }) => {
      if (forecast.serial < this.firstWanted) return;
      this.forecast = forecast;
      this.tell();
    });
  }

  /** Whether the forecast is of the stroke as it now is, and whole. */
  get isForeseen(): boolean {
    return this.forecast?.serial === this.serial && this.forecast.isFinal;
  }

  /** Someone else's shot always has a line. */
  get preview(): Preview {
    const { preview } = this.editor.state.current.instruments;
    return this.shown && preview === 'none' ? 'first' : preview;
  }

  private get shot(): Shot | null {
    const { id, stroke, tip, shown } = this;
    if (shown || id === null || !stroke) return shown?.shot ?? null;
    const hasSpin = clothHolds(this.editor.state.current) && (tip.side !== 0 || tip.height !== 0);
    return { type: 'shoot', id, velocity: fromPolar(stroke), ...(hasSpin && { tip }) };
  }

  /** Calls the listener after every change of the aim, and every forecast. */
  onChange(listener: () => void): void {
    this.listeners.push(listener);
  }

  /** Begins to aim this sphere. Time holds from now on, unless the cue only stands by. */
  take(id: number, hold: 'taken' | 'standing' = 'taken'): void {
    Object.assign(this, { id, hold, stroke: null, shown: null });
    this.forget();
    this.ask();
  }

  show(shown: ShownShot): void {
    const { id, velocity, tip = CENTRE } = shown.shot;
    Object.assign(this, { id, hold: 'shown', stroke: toPolar(velocity), tip, shown });
    this.forget();
    this.ask();
  }

  draw(wanted: Polar | null): void {
    const isLocked = wanted && this.editor.state.current.instruments.lineLock;
    const stroke = isLocked ? { size: wanted.size, angle: Math.abs(wanted.angle) > 90 ? 180 : 0 } : wanted;
    if (this.shown || (stroke?.size === this.stroke?.size && stroke?.angle === this.stroke?.angle)) return;
    this.stroke = stroke;
    if (!stroke) this.forget();
    this.ask();
  }

  /** Changes the speed or the direction of a cue that is drawn, and drops the rounding error of sums. */
  adjust(changes: Partial<Polar>): void {
    if (!this.stroke) return;
    const { size, angle } = { ...this.stroke, ...changes };
    this.draw({ size: Number(size.toPrecision(12)), angle: Number(wrapAngle(angle).toFixed(2)) });
  }

  setTip(tip: Offset): void {
    if (this.shown || (tip.side === this.tip.side && tip.height === this.tip.height)) return;
    this.tip = tip;
    this.ask();
  }

  ask(): void {
    const { id, hold, preview } = this;
    if (preview === 'none') this.forget();
    if (id !== null) {
      const [shot, hits] = [preview === 'none' ? null : this.shot, preview === 'full' ? this.hits : 0];
      const aiming = { shot, hits, serial: ++this.serial, letsTimeRun: hold === 'standing' };
      this.editor.simulation.notify({ type: 'aim', aiming });
    }
    this.tell();
  }

  /** Makes the shot and lets time run, or else lowers the cue if it was not drawn. Says whether it shot. */
  async release(): Promise<boolean> {
    const { shot, shown } = this;
    const { scenes, state } = this.editor;
    if (!shot) {
      this.lower();
      return false;
    }
    this.id = this.hold = this.stroke = this.shown = null;
    if (shown) this.tip = CENTRE;
    this.isShooting = true;
    const { paused } = state.current;
    const made = shown?.isReply ? scenes.reply(shot) : scenes.edit([shot]);
    // At once, so that a pause which is asked for right after the release comes after this.
    state.update({ paused: false, shotId: shot.id, ...(!shown && { hasDragged: true }) });
    this.tell();
    try {
      await made;
    } catch (error) {
      state.update({ paused });
      throw error;
    } finally {
      this.isShooting = false;
    }
    return true;
  }

  /** Ends the aim without a shot, and leaves time as it was. */
  lower(): void {
    if (this.id !== null) this.editor.simulation.notify({ type: 'aim', aiming: null });
    if (this.shown) this.tip = CENTRE;
    this.id = this.hold = this.stroke = this.shown = null;
    this.forget();
    this.tell();
  }

  private forget(): void {
    this.forecast = null;
    this.firstWanted = this.serial + 1;
  }

  private tell(): void {
    for (const listener of this.listeners) listener();
  }
}
