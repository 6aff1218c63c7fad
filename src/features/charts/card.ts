import type { Measurements } from '../../runtime/client/measurements.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Status } from '../../runtime/protocol/messages.ts';

/** What the cards are drawn from. */
export interface Readings {
  status: Status;
  frame: Frame;
  measurements: Measurements;
  /** How far back a chart over time looks. */
  shownRows: number;
}

/** The inside of a card in the dock. It exists only while its instrument is on. */
export interface Card {
  parts: HTMLElement[];
  draw(readings: Readings): void;
  dispose?(): void;
}

export const CANVAS_FONT = '11px -apple-system, "Segoe UI", Roboto, Inter, Arial, sans-serif';

/** Told apart by lightness as well as by hue, and none of them the colour of a mode. */
export const INKS = {
  first: 'var(--carom-series-first)',
  second: 'var(--carom-series-second)',
  third: 'var(--carom-series-third)',
  fourth: 'var(--carom-series-fourth)',
  fifth: 'var(--carom-series-fifth)',
  sixth: 'var(--carom-series-sixth)',
  seventh: 'var(--carom-series-seventh)',
  eighth: 'var(--carom-series-eighth)',
  total: 'var(--carom-text)',
  muted: 'var(--carom-muted)',
  grid: 'var(--carom-wash)',
} as const;

/** A colour as a canvas needs it: one of the inks is looked up in the theme that `place` is shown in. */
export function inkAt(place: Element, color: string): string {
  const [, property] = /^var\((.+)\)$/.exec(color) ?? [];
  return property ? getComputedStyle(place).getPropertyValue(property).trim() : color;
}
