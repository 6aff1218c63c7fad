import type { Editor } from '../../editor/editor.ts';
import { formatNumber } from '../../editor/text/format.ts';
import { button, element } from '../../editor/widgets/dom.ts';
import type { Measurements } from '../../runtime/client/measurements.ts';
import type { Frame } from '../../runtime/protocol/frame.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import type { Population } from './population.ts';

/** What the cards are drawn from. */
export interface Readings {
  status: Status;
  frame: Frame;
  measurements: Measurements;
  population: Population;
  /** What can change the spheres' energy. */
  leaks: string[];
  /** How far back a chart over time looks. */
  shownRows: number;
}

/** The inside of a card in the dock. It exists only while its instrument is on. */
export interface Card {
  parts: HTMLElement[];
  /** Stands in for the card's usual title while it is set. */
  title?: string;
  /** Returns the note that stands under the parts. */
  draw(readings: Readings): string;
}

/** What a card may ask of the dock. */
export interface CardHost {
  editor: Editor;
  redraw(): void;
  /** Aborted when the card closes. */
  signal: AbortSignal;
}

/** To this many significant digits. A figure that has not been measured is a dash. */
export function formatFigure(value: number | null | undefined, digits = 15): string {
  return Number.isFinite(value) ? formatNumber(Number(value?.toPrecision(digits))) : '–';
}

export const CANVAS_FONT = '11px -apple-system, "Segoe UI", Roboto, Inter, Arial, sans-serif';

/** The inks of the lines differ in lightness as well as in hue, and none is the colour of a mode. */
export const SERIES = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth'].map(
  (name) => `var(--carom-series-${name})`,
);
export const INKS = { total: 'var(--carom-text)', muted: 'var(--carom-muted)', grid: 'var(--carom-wash)' };

/** A colour as a canvas needs it: one of the inks is looked up in the theme that `place` is shown in. */
export function inkAt(place: Element, color: string): string {
  const [, property] = /^var\((.+)\)$/.exec(color) ?? [];
  return property ? getComputedStyle(place).getPropertyValue(property).trim() : color;
}

/** A few small buttons in a card's head, of which one is pressed. */
export class Choices {
  readonly element: HTMLElement;
  /** The index of the button that the user pressed last. */
  chosen: number | null = null;
  private readonly buttons: HTMLButtonElement[];

  constructor(options: { label: string; text: string }[], redraw: () => void) {
    this.buttons = options.map(({ label, text }, index) =>
      button('card-choice', label, text, () => {
        this.chosen = index;
        redraw();
      }),
    );
    this.element = element('div', 'card-choices', ...this.buttons);
  }

  /** Shows one button as pressed, among those that are `offered`. */
  show(pressed: number, offered: (index: number) => boolean = () => true): void {
    this.buttons.forEach((choice, index) => {
      choice.setAttribute('aria-pressed', String(index === pressed));
      choice.hidden = !offered(index);
    });
  }
}
