import { type GUI, NumberController } from 'lil-gui';
import { describeValue } from '../../scene/error.ts';
import { KeyStrokes, newStroke } from '../scenes/strokes.ts';
import { formatNumber, parseNumber } from '../text/format.ts';
import { fitToText } from './fitted-input.ts';

export interface NumberRange {
  /** The ends of a slider. A typed value may lie beyond them. */
  slider?: readonly [min: number, max: number];
  /** For a slider that spans several powers of ten. */
  logarithmic?: boolean;
  whole?: boolean;
  /** Larger values are costly: the slider applies them when it is let go, and not on its way past. */
  liveUpTo?: number;
}

/** A slider that runs through zero stops there within this share of its length. */
const DETENT = 0.03;

/** The smallest change that the slider and the arrow keys make near `value`: a power of ten. */
function grain(value: number, { slider, logarithmic, whole }: NumberRange): number {
  const span = logarithmic && value > 0 ? value / 10 : slider ? (slider[1] - slider[0]) / 50 : 0.1;
  return Math.max(10 ** Math.floor(Math.log10(span)), whole ? 1 : 0);
}

/**
 * lil-gui's number control, but shown rounded and stored whole. Typing takes effect on Enter or on leaving
 * the field, since the "3" on the way to "30" would crush the table.
 */
export class NumberField extends NumberController {
  // Kept in the bound object, because the base constructor draws before this class's fields exist.
  declare object: { value: number; range: NumberRange };
  /** What the changes of one drag, or of a held key, share. A typed value stands alone. */
  stroke: number | undefined;
  private readonly nudges = new KeyStrokes();
  private isTyped = false;

  /** `onBadText` gets the rest of a sentence that begins with the field's name. */
  constructor(
    folder: GUI,
    range: NumberRange,
    private readonly onBadText: (fault: string) => void,
  ) {
    const [min, max] = range.slider ?? [];
    super(folder, { value: min ?? 0, range }, 'value', min, max, undefined);
    // On a touch screen lil-gui asks for a number field, which drops a decimal comma without a word.
    this.$input.type = 'text';
    // A phone's keypad for decimals may have no minus sign.
    if (min !== undefined && min >= 0) this.$input.inputMode = 'decimal';
    this.$input.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') this.isTyped = false;
    });
    const keepFromLilGui = (event: Event): void => event.stopPropagation();
    this.$widget.addEventListener(
      'input',
      (event) => {
        keepFromLilGui(event);
        this.isTyped = true;
        fitToText(this.$input);
      },
      true,
    );
    this.$widget.addEventListener(
      'pointerdown',
      () => {
        this.stroke = newStroke();
      },
      true,
    );
    // lil-gui's arrow keys go on from the text, which they would read only as far as a comma.
    this.$widget.addEventListener(
      'keydown',
      (event) => {
        if (!this.isTyped || !['ArrowUp', 'ArrowDown'].includes(event.code)) return;
        const value = this.readTyped();
        if (value === null) keepFromLilGui(event);
        else this.$input.value = String(value);
      },
      true,
    );
    // Scrolling the panel, or selecting a field's text, must not change a value.
    this.$widget.addEventListener('wheel', keepFromLilGui, { capture: true, passive: true });
    this.$widget.addEventListener(
      'mousedown',
      (event) => event.target === this.$input && keepFromLilGui(event),
      true,
    );
    const commit = (): void => {
      if (!this.isTyped) return;
      this.isTyped = false;
      const value = this.readTyped();
      if (value !== null) this.setTyped(value);
    };
    // There is no `change` for the text that the field had on getting the focus, though its value may have moved on.
    for (const type of ['change', 'blur']) this.$widget.addEventListener(type, commit, true);
  }

  /** Null for a text that it has complained of. */
  private readTyped(): number | null {
    const { whole } = this.object.range;
    const text = describeValue(this.$input.value);
    const value = parseNumber(this.$input.value, { language: navigator.language, whole });
    if (typeof value === 'number') return whole ? Math.round(value) : value;
    this.onBadText(
      value ? `${text} is ambiguous: type ${value.join(' or ')}` : `must be a number, got ${text}`,
    );
    return null;
  }

  /** Unlike `setValue`, it also passes on the value that was last shown. */
  private setTyped(value: number): void {
    this.stroke = undefined;
    this.object.value = value;
    this._callOnChange();
    this.updateDisplay();
  }

  private get isSliding(): boolean {
    return this.$slider?.classList.contains('lil-active') === true;
  }

  /** Resolves when the value shown is due to be applied. */
  async settle(): Promise<void> {
    const { value, range } = this.object;
    if (!this.isSliding || value <= (range.liveUpTo ?? value)) return;
    const listeners = new AbortController();
    await new Promise((resolve) => {
      for (const type of ['mouseup', 'touchend', 'touchcancel'])
        window.addEventListener(type, resolve, { signal: listeners.signal });
    });
    listeners.abort();
  }

  override updateDisplay(): this {
    const { value, range } = this.object;
    if (this._hasSlider) {
      const scale = range.logarithmic ? Math.log : Number;
      const share = (scale(value) - scale(this._min)) / (scale(this._max) - scale(this._min));
      this.$fill.style.width = `${100 * Math.min(1, Math.max(0, share))}%`;
    }
    if (!this._inputFocused) this.$input.value = formatNumber(value);
    fitToText(this.$input);
    return this;
  }

  /** lil-gui calls this for the slider, with a value in proportion to the place, and for the arrow keys. */
  override _snapClampSetValue(proposed: number): void {
    const value = this.isSliding ? this.slideTo(proposed) : this.nudgeToward(proposed);
    if (!this.isSliding) this.stroke = this.nudges.next('nudge');
    this.isTyped = false;
    this.setValue(Number(value.toPrecision(12)));
  }

  private slideTo(proposed: number): number {
    const { range } = this.object;
    const linear = this._clamp(proposed);
    if (this._min < 0 && Math.abs(linear) <= DETENT * (this._max - this._min)) return 0;
    const share = (linear - this._min) / (this._max - this._min);
    const value = range.logarithmic ? this._min * (this._max / this._min) ** share : linear;
    return Math.round(value / grain(value, range)) * grain(value, range);
  }

  private nudgeToward(proposed: number): number {
    const shown = Number.parseFloat(this.$input.value);
    const value = shown + Math.sign(proposed - shown) * grain(shown, this.object.range);
    return this._clamp(shown) === shown ? this._clamp(value) : value;
  }
}
