import type { Scene } from '../scene/types.ts';
import { conduction, diffusion, piston } from './chambers.ts';
import { brownian, classic, gas, granularCooling, magnets, twoGases } from './crowds.ts';
import { empty } from './empty.ts';
import { galton } from './galton.ts';
import { hourglass } from './hourglass.ts';
import { marbleRun } from './marble-run.ts';
import { mill } from './mill.ts';
import { threeModes } from './opening.ts';
import type { PresetOptions } from './options.ts';
import { avalanche, crystal } from './pegs.ts';
import { ballisticPendulum, cradleOnStrings, doublePendulum } from './pendulums.ts';
import { eightBall, pool } from './pool.ts';
import type { Caption, Preset } from './preset.ts';
import { recoil } from './recoil.ts';
import { rollingRace } from './rolling-race.ts';
import { sandpile } from './sandpile.ts';
import { springs } from './springs.ts';
import { stadium } from './stadium.ts';
import { billiards, heap, newtonsCradle, pi, twoSpheres } from './strikes.ts';
import { trickShot } from './trick-shots.ts';

export type { PresetOptions };

/** In the order of the menu; the first is the opening scene. */
const ALL = {
  threeModes,
  pool,
  eightBall,
  trickShot,
  heap,
  marbleRun,
  mill,
  rollingRace,
  twoSpheres,
  newtonsCradle,
  recoil,
  pi,
  cradleOnStrings,
  ballisticPendulum,
  springs,
  doublePendulum,
  magnets,
  gas,
  twoGases,
  diffusion,
  piston,
  conduction,
  brownian,
  granularCooling,
  classic,
  billiards,
  stadium,
  avalanche,
  sandpile,
  hourglass,
  galton,
  crystal,
  empty,
};

export type PresetName = keyof typeof ALL;

function byName<Value>(pick: (preset: Preset) => Value): Record<PresetName, Value> {
  const entries = Object.entries(ALL).map(([name, preset]) => [name, pick(preset)]);
  return Object.fromEntries(entries);
}

/** Ready-made scenes. The same options give the same scene, bit for bit, in every JavaScript engine. */
export const presets: Record<PresetName, (options?: PresetOptions) => Scene> = byName(({ create }) => create);

/** Each preset's title, and the default of every option that it takes. */
export const PRESET_INFO: Record<PresetName, { title: string; defaults: PresetOptions }> = byName(
  ({ title, defaults }) => ({ title, defaults }),
);

export const CAPTIONS: Record<PresetName, Caption> = byName(({ caption }) => caption);

export const MAIN_OPTIONS: Record<PresetName, Preset['mainOptions']> = byName(
  ({ mainOptions }) => mainOptions,
);

export const OPTION_LABELS: Record<PresetName, Preset['optionLabels']> = byName(
  ({ optionLabels }) => optionLabels,
);
