/** What bad input throws. The message names the field, the value and the rule that it breaks. */
export class CaromError extends Error {
  override name = 'CaromError';
}

const LONGEST_QUOTE = 60;

/** A value as an error message shows it: text in quotes, and never more than a line. */
export function describeValue(value: unknown): string {
  if (typeof value === 'string') {
    return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
  }
  if (Array.isArray(value)) return 'a list';
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}
