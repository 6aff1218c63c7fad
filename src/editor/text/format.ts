import { translationalEnergy } from '../../document/readings/samples.ts';
import { withoutNoise } from '../../formats/numbers.ts';
import { toPolar } from '../../formats/polar.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import type { Vector } from '../../scene/types.ts';

const SIGNIFICANT_DIGITS = 4;

/** A number as the page shows it: four significant digits, but every digit of a whole part. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e10 || (size > 0 && size < 1e-4)) return value.toExponential(2).replace(/\.?0+e\+?|e\+/, 'e');
  return String(size >= 1000 ? Math.round(value) : Number(value.toPrecision(SIGNIFICANT_DIGITS)));
}

/** "1 kilogram", "2.5 kilograms". */
export function formatAmount(value: number, unit: string): string {
  const number = formatNumber(value);
  return `${number} ${unit}${number === '1' ? '' : 's'}`;
}

const DECIMAL = /^[-+]?\d*[.,]?\d*(e[-+]?\d+)?$/i;
/** Thousands that one mark parts, and perhaps decimals after another. */
const GROUPED = /^([-+]?[1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)((?!\2)[.,]\d*)?$/;

function marksOf(language: string | undefined): { decimal?: string; group?: string } {
  try {
    const parts = new Intl.NumberFormat(language, { numberingSystem: 'latn' }).formatToParts(12345.6);
    return Object.fromEntries(parts.map(({ type, value }) => [type, value]));
  } catch {
    // Intl refuses a language such as `C`, which a browser on Linux may give.
    return { decimal: '.', group: ',' };
  }
}

/**
 * The number that a user typed, with a point or a comma for decimals; null if it is not one. For a text that could
 * mean either of two, it returns plain ways to write both. `whole` is for a field that takes no decimals.
 */
export function parseNumber(
  text: string,
  { language, whole }: { language?: string; whole?: boolean } = {},
): number | null | [string, string] {
  const plain = text.trim().replace('−', '-').replace(/\s/g, ' ');
  const decimal = plain && DECIMAL.test(plain) ? Number(plain.replace(',', '.')) : Number.NaN;
  const [, thousands, mark, decimals = ''] = GROUPED.exec(plain) ?? [];
  if (!thousands) return Number.isFinite(decimal) ? decimal : null;
  const grouped = Number(thousands.replaceAll(mark, '') + decimals.replace(',', '.'));
  if (whole || Number.isNaN(decimal)) return grouped;
  const marks = marksOf(language);
  // The page writes a decimal point in every language, and reads back whatever it writes.
  const isDecimal =
    mark === ',' ? marks.decimal === ',' : marks.group !== '.' || formatNumber(decimal) === plain;
  return isDecimal ? decimal : [String(decimal).replace('.', marks.decimal ?? '.'), String(grouped)];
}

export function capitalize(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** "a, b and c". */
export function listOf(items: string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : items.join('');
}

/** The least of 1, 2, 5, 10, 20… (or 0.5, 0.2…) that is no less than `value`. */
export function roundUp(value: number): number {
  const power = Math.floor(Math.log10(value));
  return (
    [1, 2, 5].map((digit) => Number(`${digit}e${power}`)).find((round) => round >= value) ??
    Number(`1e${power + 1}`)
  );
}

/** The spheres' total momentum, as "x, y". */
export function formatMomentum({ measurement, count, census }: Status): string {
  const { momentum } = measurement;
  // About the sum of the sizes of all the momenta, which may cancel to nothing but rounding.
  const scale = Math.sqrt(2 * translationalEnergy(measurement) * count * census.typical.mass);
  return [momentum.x, momentum.y].map((part) => formatNumber(withoutNoise(part, scale))).join(', ');
}

export function describePlace({ x, y }: Vector): string {
  return `At x ${formatNumber(x)}, y ${formatNumber(y)} metres.`;
}

export function describeVelocity({ x, y }: Vector): string {
  return x === 0 && y === 0
    ? 'At rest.'
    : `Velocity x ${formatNumber(x)}, y ${formatNumber(y)} metres a second.`;
}

/** "30°", to a hundredth of a degree. */
export function formatAngle(degrees: number): string {
  const rounded = Number(degrees.toFixed(2));
  return `${rounded === -180 ? 180 : rounded}°`;
}

/** "2 m/s at 30°", or "0 m/s". A size that is only the rounding of sums of the size `scale` is 0. */
export function formatPolar(vector: Vector, unit = 'm/s', scale = 0): string {
  const { size, angle } = toPolar(vector);
  const amount = `${formatNumber(withoutNoise(size, scale))} ${unit}`.trimEnd();
  return withoutNoise(size, scale) === 0 ? amount : `${amount} at ${formatAngle(angle)}`;
}
