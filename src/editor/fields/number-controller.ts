import type { GUI } from 'lil-gui';
import { describeValue } from '../../scene/error.ts';
import type { NumberSpec } from '../../scene/field.ts';
import { clamp } from '../../scene/vector.ts';
import { capturePointer } from '../input/press.ts';
import { KeyStrokes, newStroke } from '../scenes/strokes.ts';
import { formatNumber, parseNumber } from '../text/format.ts';
import { TextController } from './controllers.ts';

export interface NumberRange extends Omit<NumberSpec, 'type'> {
  /** Larger values are costly: the slider applies them when it is let go, and not on its way past. */
  liveUpTo?: number;
}

/** A slider that runs through zero stops there within this share of its length. */
const DETENT = 0.03;
/** The CSS pixels that a finger moves sideways before it slides. Until then it may be about to scroll. */
const SLIDE_START = 4;
/** The width of a point, a comma, a space or a minus sign, in widths of a digit. */
const THIN = 0.6;
const NUDGES: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** The smallest change that the slider and the arrow keys make near `value`: a power of ten. */
function stepAt(value: number, { slider, logarithmic, whole }: NumberRange): number {
  const span = logarithmic && value > 0 ? value / 10 : slider ? (slider[1] - slider[0]) / 50 : 0.1;
  return Math.max(10 ** Math.floor(Math.log10(span)), whole ? 1 : 0);
}

function withoutRounding(value: number): number {
  return Number(value.toPrecision(12));
}

/** The value at this share of the slider's length. */
function valueAt(share: number, range: NumberRange): number {
  const [min, max] = range.slider ?? [0, 1];
  const value = range.logarithmic ? min * (max / min) ** share : min + share * (max - min);
  if (min < 0 && Math.abs(value) <= DETENT * (max - min)) return 0;
  const step = stepAt(value, range);
  return withoutRounding(Math.round(value / step) * step);
}

function shareAt(value: number, { slider: [min, max] = [0, 1], logarithmic }: NumberRange): number {
  const scale = logarithmic ? Math.log : Number;
  return (scale(clamp(value, min, max)) - scale(min)) / (scale(max) - scale(min));
}

/** A number that is shown rounded and stored whole, with a slider if its range has one. Null is an empty field. */
export class NumberController extends TextController<number | null> {
  /** What the changes of one drag, or of a held key, share. A typed value stands alone. */
  stroke: number | undefined;
  private readonly nudges = new KeyStrokes();
  private readonly fill = document.createElement('div');
  /** A costly value that the slider shows, and has yet to apply. */
  private pending: number | null = null;

  /** `onBadText` gets the rest of a sentence that begins with the field's name. */
  constructor(
    folder: GUI,
    private readonly range: NumberRange,
    private readonly onBadText: (fault: string) => void,
  ) {
    super(folder, 'lil-number');
    // A finger cannot easily select the old number, and typing would add digits to it.
    this.input.addEventListener('focus', () => this.input.select());
    this.input.addEventListener('input', () => this.fitToText());
    this.input.addEventListener('keydown', (event) => {
      if (!(event.key in NUDGES)) return;
      event.preventDefault();
      this.nudge(NUDGES[event.key]);
    });
    if (!range.slider) return;
    // A phone's keypad for decimals may have no minus sign.
    if (range.slider[0] >= 0) this.input.inputMode = 'decimal';
    this.addSlider();
  }

  override updateDisplay(): this {
    super.updateDisplay();
    const value = this.pending ?? this.object.value;
    if (this.pending !== null) this.input.value = formatNumber(this.pending);
    if (value === null) this.input.placeholder = 'None';
    this.fill.hidden = typeof value !== 'number';
    this.fill.style.width = `${100 * shareAt(value ?? 0, this.range)}%`;
    this.fitToText();
    return this;
  }

  protected override format(value: number | null): string {
    return value === null ? '' : formatNumber(value);
  }

  protected override parse(text: string): number | null | undefined {
    const { whole, clearable } = this.range;
    if (clearable && text.trim() === '') return null;
    const value = parseNumber(text, { language: navigator.language, whole });
    if (typeof value === 'number') return whole ? Math.round(value) : value;
    const quoted = describeValue(text);
    this.onBadText(
      value ? `${quoted} is ambiguous: type ${value.join(' or ')}` : `must be a number, got ${quoted}`,
    );
    return undefined;
  }

  protected override enter(value: number | null): void {
    this.stroke = undefined;
    super.enter(value);
  }

  /** Tells the style sheet how wide the field has to be to show all of its text. */
  private fitToText(): void {
    const text = this.input.value || this.input.placeholder;
    const digits = text.length - (1 - THIN) * (text.match(/[., -]/g)?.length ?? 0);
    this.domElement.style.setProperty('--carom-digits', digits.toFixed(1));
  }

  /** Applies a value from the slider or a key, in place of whatever was being typed. */
  private change(value: number): void {
    this.isTyped = false;
    this.input.value = formatNumber(value);
    this.setValue(value).updateDisplay();
  }

  private nudge(sign: number): void {
    const from = this.isTyped ? this.parse(this.input.value) : Number.parseFloat(this.input.value);
    if (typeof from !== 'number' || Number.isNaN(from)) return;
    const to = withoutRounding(from + sign * stepAt(from, this.range));
    const [min, max] = this.range.slider ?? [-Infinity, Infinity];
    this.stroke = this.nudges.next('nudge');
    this.change(from >= min && from <= max ? clamp(to, min, max) : to);
  }

  private addSlider(): void {
    const slider = document.createElement('div');
    slider.className = 'lil-slider';
    this.fill.className = 'lil-fill';
    slider.append(this.fill);
    this.$widget.prepend(slider);
    this.domElement.classList.add('lil-has-slider');
    let startX: number | null = null;
    const slideTo = ({ clientX }: PointerEvent): void => {
      const { left, width } = slider.getBoundingClientRect();
      const value = valueAt(clamp((clientX - left) / width, 0, 1), this.range);
      slider.classList.add('lil-active');
      this.pending = value > (this.range.liveUpTo ?? value) ? value : null;
      if (this.pending === null) this.change(value);
      else this.updateDisplay();
    };
    slider.addEventListener('pointerdown', (event) => {
      if (event.button !== 0 || !event.isPrimary) return;
      startX = event.clientX;
      this.stroke = newStroke();
      capturePointer(slider, event);
      if (event.pointerType === 'mouse') slideTo(event);
    });
    slider.addEventListener('pointermove', (event) => {
      if (startX === null || !event.isPrimary) return;
      if (slider.matches('.lil-active') || Math.abs(event.clientX - startX) > SLIDE_START) slideTo(event);
    });
    slider.addEventListener('pointerup', (event) => {
      if (startX === null || !event.isPrimary) return;
      if (!slider.matches('.lil-active')) slideTo(event);
      if (this.pending !== null) this.change(this.pending);
    });
    slider.addEventListener('lostpointercapture', () => {
      startX = this.pending = null;
      slider.classList.remove('lil-active');
      this.updateDisplay();
    });
  }
}
