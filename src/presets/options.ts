import * as v from 'valibot';
import { CaromError, describeValue } from '../scene/error.ts';
import { LIMITS } from '../scene/limits.ts';
import { check } from '../scene/schema.ts';
import type { Scene } from '../scene/types.ts';

/** What can be asked of a preset. Each takes the options that make sense for it, and ignores the rest. */
export interface PresetOptions {
  /** Free spheres; pegs come on top. */
  count?: number;
  /** Any whole number. The same seed gives the same scene. */
  seed?: number;
  minRadius?: number;
  maxRadius?: number;
  minMass?: number;
  maxMass?: number;
  /** The typical starting speed, in m/s. */
  speed?: number;
  /** The table grows past this size when the spheres need more room. */
  width?: number;
  height?: number;
}

export type RadiusRange = Record<'minRadius' | 'maxRadius', number>;
export type MassRange = Record<'minMass' | 'maxMass', number>;

export const radii = (minRadius: number, maxRadius: number): RadiusRange => ({ minRadius, maxRadius });
export const masses = (minMass: number, maxMass: number): MassRange => ({ minMass, maxMass });

/** Presets add spheres that are larger, heavier or faster than the typical one, and pegs. */
const HEADROOM = 100;
const PEG_ALLOWANCE = 1000;

function range(min: number, max: number, whole = false): v.GenericSchema<number | undefined> {
  const isValid = (value: unknown): boolean =>
    typeof value === 'number' && value >= min && value <= max && (!whole || Number.isInteger(value));
  return v.optional(
    v.custom<number>(isValid, `must be a ${whole ? 'whole ' : ''}number from ${min} to ${max}`),
  );
}

const radius = range(LIMITS.radius.min, LIMITS.radius.max / HEADROOM);
const mass = range(LIMITS.mass.min, LIMITS.mass.max / HEADROOM);
const size = range(LIMITS.tableSize.min, LIMITS.tableSize.max);

const optionsSchema = v.strictObject({
  count: range(1, LIMITS.spheres - PEG_ALLOWANCE, true),
  seed: range(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER, true),
  minRadius: radius,
  maxRadius: radius,
  minMass: mass,
  maxMass: mass,
  speed: range(0, LIMITS.speed / HEADROOM),
  width: size,
  height: size,
});

/** The options that are the two ends of one range. */
export const RANGES = [
  ['minRadius', 'maxRadius'],
  ['minMass', 'maxMass'],
] as const;

/** Checks the options, and returns a value for each one that has a default. */
export function resolveOptions<Taken extends PresetOptions>(defaults: Taken, input: unknown): Taken {
  if (typeof input !== 'object' || input === null || Array.isArray(input)) {
    throw new CaromError(`options must be an object, got ${describeValue(input)}`);
  }
  const given = check(optionsSchema, input, 'options');
  const options: PresetOptions = {};
  for (const key of Object.keys(defaults) as (keyof PresetOptions)[])
    options[key] = given[key] ?? defaults[key];

  for (const [low, high] of RANGES) {
    const [min, max] = [options[low], options[high]];
    if (min === undefined || max === undefined || min <= max) continue;
    // One end of a range, given alone, takes the other end along with it.
    if (given[high] === undefined) options[high] = min;
    else if (given[low] === undefined) options[low] = max;
    else throw new CaromError(`options.${low} must be at most options.${high} (${max}), got ${min}`);
  }
  return options as Taken;
}

/** A sentence if the preset, which takes the options in `defaults`, has made a side longer than it was asked to. */
export function growthWarnings(
  asked: PresetOptions,
  defaults: PresetOptions,
  { table = {} }: Scene,
): string[] {
  const outgrown = (['width', 'height'] as const).filter(
    (side) => side in defaults && (table[side] ?? 0) > (asked[side] ?? Infinity),
  );
  if (outgrown.length === 0) return [];
  const [width, height] = [table.width, table.height].map((size) => Number(size?.toPrecision(6)));
  const wishes = outgrown.map((side) => `a ${side} of ${asked[side]} m`).join(' and ');
  return [
    `The table is ${width} × ${height} m: with ${wishes}, as asked for, the spheres have too little room.`,
  ];
}
