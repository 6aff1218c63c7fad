import names from 'color-name';

/** A CSS name, `#rrggbb`, `#rgb`, or a number such as `0xff0000`. It reads back as `#rrggbb`. */
export type ColorInput = string | number;

/** A part as input, in which its colour may have any of those forms. */
export type WithAnyColor<Part> = Omit<Part, 'color'> & { color?: ColorInput };

const WHITE = 0xffffff;
const BY_NAME = new Map(Object.entries(names));

/** `#rrggbb` for a number such as `0xff0000`. */
export function hexOf(color: number): string {
  return `#${color.toString(16).padStart(6, '0')}`;
}

/** One number for red, green and blue, each from 0 to 255. */
export function packChannels([red, green, blue]: readonly number[]): number {
  return (red << 16) | (green << 8) | blue;
}

/** `#rrggbb` for `Sky blue`, `#a0f`, `aa00ff` or `0xaa00ff`, or undefined for what is no colour. */
export function readColor(value: unknown): string | undefined {
  if (typeof value === 'number')
    return Number.isInteger(value) && value >= 0 && value <= WHITE ? hexOf(value) : undefined;
  if (typeof value !== 'string') return undefined;
  const text = value.toLowerCase();
  if (/^#[0-9a-f]{6}$/.test(text)) return text;
  if (/^#[0-9a-f]{3}$/.test(text)) return text.replace(/\w/g, '$&$&');
  if (/^(?:0x)?[0-9a-f]{6}$/.test(text)) return `#${text.slice(-6)}`;
  const channels = BY_NAME.get(text.replace(/[\s_-]/g, ''));
  return channels && hexOf(packChannels(channels));
}
