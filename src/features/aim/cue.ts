import type { Shot } from '../../document/commands/motion.ts';
import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { Core } from '../../editor/state/core.ts';
import { fromPolar, type Polar } from '../../editor/text/polar.ts';
import type { Forecast } from './messages.ts';

export const HITS_AHEAD = { min: 1, usual: 4, max: 16 } as const;

function alongLine({ size, angle }: Polar): Polar {
  return { size, angle: Math.abs(angle) > 90 ? 180 : 0 };
}

/** The page's side of a shot: it holds time, asks for forecasts, and shoots. */
export class Cue {
  /** The sphere that is aimed; null between shots. */
  id: number | null = null;
  /** The speed and direction; null until the cue has been drawn back. */
  stroke: Polar | null = null;
  /** The latest to come, which may trail `stroke`. That of a shot stays after it, until `lower`. */
  forecast: Forecast | null = null;
  hits: number = HITS_AHEAD.usual;
  private serial = 0;
  /** Forecasts before this one are of an aim that is over. */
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

  /** Time holds from now on. */
  take(id: number): void {
    this.id = id;
    this.stroke = null;
    this.forget();
    this.ask();
  }

  draw(wanted: Polar | null): void {
    const stroke = wanted && this.editor.state.current.instruments.lineLock ? alongLine(wanted) : wanted;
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

  /** Leaves time as it was. */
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
