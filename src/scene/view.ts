import * as v from 'valibot';
import { between, check, oneOf, yesOrNo } from './schema.ts';

export const PROJECTIONS = ['perspective', 'top'] as const;
export const COLORINGS = ['mode', 'speed', 'mass', 'cluster'] as const;
export const PLAYBACK_SPEED = { min: 0.001, max: 1000 } as const;

export type Projection = (typeof PROJECTIONS)[number];
export type Coloring = (typeof COLORINGS)[number];

/** The switches of the laboratory, as they are unless a scene or the user says otherwise. */
const SWITCHES = {
  velocityArrows: false,
  momentumArrows: false,
  centerOfMass: false,
  trails: false,
  labels: false,
  /** Dragged arrows and spheres snap to the cloth's grid. */
  snap: false,
  /** Dragging keeps to one line, for head-on experiments. */
  lineLock: false,
  energyChart: false,
  momentumChart: false,
  speedChart: false,
  /** Pressure and collision rate, beside theory. */
  gasChart: false,
  momentumDiagram: false,
  /** Hits between spheres and on rails, in large figures. */
  collisionCounter: false,
};

export type Instruments = typeof SWITCHES & { colorBy: Coloring };

export const DEFAULT_INSTRUMENTS: Readonly<Instruments> = { ...SWITCHES, colorBy: 'mode' };

/** How a scene asks to be shown. The engine carries it along and never reads it. */
export interface SceneView extends Partial<Instruments> {
  /** `top` is orthographic, so it shows contact truly. */
  projection?: Projection;
  /** Simulated seconds per real second. */
  playbackSpeed?: number;
}

const viewSchema = v.looseObject({
  projection: v.optional(oneOf(PROJECTIONS)),
  playbackSpeed: v.optional(between(PLAYBACK_SPEED.min, PLAYBACK_SPEED.max)),
  colorBy: v.optional(oneOf(COLORINGS)),
  ...Object.fromEntries(Object.keys(SWITCHES).map((name) => [name, v.optional(yesOrNo)])),
});

/** Throws if a field that the viewer reads is wrong. Other fields pass, and are left alone. */
export function checkView(view: SceneView): void {
  check(viewSchema, view, 'view');
}

/** The instruments that a view asks for. */
export function instrumentsOf(view: SceneView): Instruments {
  const names = Object.keys(DEFAULT_INSTRUMENTS) as (keyof Instruments)[];
  return Object.fromEntries(
    names.map((name) => [name, view[name] ?? DEFAULT_INSTRUMENTS[name]]),
  ) as Instruments;
}

/** The view fields that turn the first set of instruments into the second. */
export function changedInstruments(from: Instruments, to: Instruments): Partial<Instruments> {
  return Object.fromEntries(
    Object.entries(to).filter(([name, value]) => value !== from[name as keyof Instruments]),
  );
}
