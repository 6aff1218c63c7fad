import { describeValue } from '../scene/error.ts';
import type { FieldSpec } from '../scene/field.ts';

/** What a column measures. A `share` is a number with no unit, and `none` is a word or a count. */
export type Quantity = keyof typeof EXAMPLES | OtherQuantity;
/** A quantity that can be written only in its field's own unit. */
type OtherQuantity = { unit: string };

const QUANTITIES: Record<string, Quantity> = {
  m: 'length',
  'm/s': 'speed',
  '°': 'angle',
  kg: 'mass',
  'rad/s': 'spin',
};

export function quantityOf(spec: FieldSpec): Quantity {
  if (spec.type !== 'number') return 'none';
  if (spec.unit) return QUANTITIES[spec.unit] ?? { unit: spec.unit };
  return spec.whole ? 'none' : 'share';
}

/** In SI, or for an angle in degrees, one of it is 10^power × times / over. Whole numbers keep 0.7 cm the very same number as 0.007 m. */
export interface Unit {
  power: number;
  times: number;
  over: number;
}

function unit(power: number, times = 1, over = 1): Unit {
  return { power, times, over };
}

export const SI = unit(0);

function byName<Value>(entries: [names: string, value: Value][]): Map<string, Value> {
  return new Map(entries.flatMap(([names, value]) => names.split(' ').map((name) => [name, value])));
}

const LENGTHS = byName([
  ['m meter metre', SI],
  ['km kilometer kilometre', unit(3)],
  ['dm decimeter decimetre', unit(-1)],
  ['cm centimeter centimetre', unit(-2)],
  ['mm millimeter millimetre', unit(-3)],
  ['μm um micron micrometer micrometre', unit(-6)],
  ['nm nanometer nanometre', unit(-9)],
  ['in inch inches', unit(0, 254, 1e4)],
  ['ft foot feet', unit(0, 3048, 1e4)],
  ['yd yard', unit(0, 9144, 1e4)],
  ['mi mile', unit(0, 1609344, 1e3)],
]);

const TIMES = byName([
  ['s sec second', SI],
  ['ms millisecond', unit(-3)],
  ['min minute', unit(0, 60)],
  ['h hr hour', unit(0, 3600)],
]);

const MASSES = byName([
  ['kg kgs kilo kilogram kilogramme kilogramm', SI],
  ['g gram gramme gramm', unit(-3)],
  ['mg milligram', unit(-6)],
  ['μg ug microgram', unit(-9)],
  ['t tonne', unit(3)],
  ['lb lbs pound', unit(0, 45359237, 1e8)],
  ['oz ounce', unit(0, 28349523125, 1e12)],
]);

/** Normalising turns º, which is often typed for °, into o. */
const ANGLES = byName([
  ['° o deg degs degree', SI],
  ['rad rads radian', unit(0, 180, Math.PI)],
]);

/** A spin's angle is in radians, and may go unnamed, as in 1/s. */
const TURNS = byName([
  [' 1 rad rads radian', SI],
  ['° o deg degs degree', unit(0, Math.PI, 180)],
  ['rev revs revolution turn turns', unit(0, 2 * Math.PI)],
]);

const SHORT_RATES = byName([
  ['rpm', 'rev/min'],
  ['rps', 'rev/s'],
  ['mps', 'm/s'],
  ['kph kmh kmph', 'km/h'],
  ['mph', 'mi/h'],
  ['fps', 'ft/s'],
]);

const NO_UNIT = /^(?:-|1|0-1|none|unitless|dimensionless)?$/;

/** A unit's name may be in the plural; its symbol may not, since `ms` is no length. */
function lookUp(units: Map<string, Unit>, name: string): Unit | undefined {
  return units.get(name) ?? (name.length > 4 ? units.get(name.replace(/s$/, '')) : undefined);
}

/** One of these units over a unit of time. */
function findRate(amounts: Map<string, Unit>, name: string): Unit | undefined {
  const ratio = SHORT_RATES.get(name) ?? name.replace(/[ .·⋅*/]?(s|h|min)\^?-1$/, '/$1');
  const [top, bottom = '', ...rest] = ratio.split(/ ?\/ ?| per | /);
  const [amount, time] = [lookUp(amounts, top), lookUp(TIMES, bottom)];
  if (!amount || !time || rest.length > 0) return undefined;
  return unit(amount.power - time.power, amount.times, amount.over * time.times);
}

function plainUnit(text: string): string {
  return text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[−–]/g, '-')
    .replace(/[\s_]+/g, ' ')
    .trim();
}

/** The unit of that name, in any letter case; undefined when it is unknown or measures something else. */
export function findUnit(text: string, quantity: Quantity): Unit | undefined {
  // Mega or milli? Only its capital would tell, and headers are often capitalised.
  if (/^M[mg]\b/.test(text.trim())) return undefined;
  const name = plainUnit(text);
  if (name === '') return SI;
  if (typeof quantity === 'object') return name === plainUnit(quantity.unit) ? SI : undefined;
  if (quantity === 'length') return lookUp(LENGTHS, name);
  if (quantity === 'mass') return lookUp(MASSES, name);
  if (quantity === 'angle') return lookUp(ANGLES, name);
  if (quantity === 'speed') return findRate(LENGTHS, name);
  if (quantity === 'spin') return findRate(TURNS, name);
  if (quantity === 'share' && (name === '%' || name === 'percent')) return unit(-2);
  return NO_UNIT.test(name) ? SI : undefined;
}

export function isSameUnit(a: Unit, b: Unit): boolean {
  return a.power === b.power && a.times === b.times && a.over === b.over;
}

const EXAMPLES = {
  length: 'a unit of length like m, cm, mm or in',
  speed: 'a unit of speed like m/s, cm/s or km/h',
  spin: 'a unit of spin like rad/s, °/s or rpm',
  angle: 'a unit of angle, ° or rad',
  mass: 'a unit of mass like kg, g or lb',
  share: 'no unit, or %',
  none: 'no unit',
};

/** `px`, `Pixels` and `pixel/frame`. */
export function isInPixels(text: string): boolean {
  return /^\s*(?:px|pix(?:els?)?)\b/i.test(text);
}

export function unitRule(field: string, quantity: Quantity, text: string): string {
  const hint = isInPixels(text)
    ? '; a pixel has no size, so set the scale in the tracker and export again, or write a unit in its place'
    : '';
  const units = typeof quantity === 'object' ? `the unit ${quantity.unit}` : EXAMPLES[quantity];
  return `${field} takes ${units}, got ${describeValue(text)}${hint}`;
}
