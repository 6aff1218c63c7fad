// lil-gui controllers that can stand for several parts at once. Each holds its value in a `Cell` of its own.
import { BooleanController, ColorController, Controller, type GUI, OptionController } from 'lil-gui';
import { setText } from '../widgets/dom.ts';

/** The value is undefined while the parts differ, so that any value that the user then gives is a change. */
export interface Cell<Value> {
  value: Value | undefined;
}

const MIXED = 'Mixed';

/** Marks a row whose parts differ, and says whether they do. */
function markMixed(controller: Controller): boolean {
  return controller.domElement.classList.toggle('carom-mixed', controller.getValue() === undefined);
}

export class ToggleController extends BooleanController {
  constructor(folder: GUI) {
    super(folder, { value: false }, 'value');
  }

  override updateDisplay(): this {
    this.$input.indeterminate = markMixed(this);
    return super.updateDisplay();
  }
}

export class ChoiceController extends OptionController {
  /** `options` lists the values, or maps a label to each. */
  constructor(folder: GUI, options: object) {
    super(folder, { value: Object.values(options)[0] }, 'value', options);
    // The display repeats the value of the real list, which lies unseen over it.
    this.$display.setAttribute('aria-hidden', 'true');
  }

  override updateDisplay(): this {
    super.updateDisplay();
    if (markMixed(this)) this.$display.textContent = MIXED;
    return this;
  }
}

/** The value is `#rrggbb`. */
export class SwatchController extends ColorController {
  constructor(folder: GUI) {
    super(folder, { value: '#ffffff' }, 'value', 1);
  }

  override updateDisplay(): this {
    const isMixed = markMixed(this);
    this.$text.placeholder = isMixed ? MIXED : '';
    if (!isMixed) return super.updateDisplay();
    if (!this.$text.matches(':focus')) this.$text.value = '';
    return this;
  }
}

/** A text that takes effect when the field is left, as by Enter: the "3" on the way to "30" would crush the table. */
export class TextController<Value = string> extends Controller {
  declare object: Cell<Value>;
  protected readonly input = document.createElement('input');
  /** Whether the field holds a text that has yet to take effect. */
  protected isTyped = false;

  constructor(folder: GUI, className = 'lil-string') {
    super(folder, { value: undefined }, 'value', className);
    const { input } = this;
    // A field of the type `number` would drop a decimal comma without a word.
    input.type = 'text';
    input.spellcheck = false;
    input.setAttribute('aria-labelledby', this.$name.id);
    this.$widget.append(input);
    input.addEventListener('input', () => {
      this.isTyped = true;
    });
    input.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') this.isTyped = false;
    });
    input.addEventListener('blur', () => {
      const value = this.isTyped ? this.parse(input.value) : undefined;
      this.isTyped = false;
      if (value !== undefined) this.enter(value);
      this.updateDisplay();
    });
  }

  /** Undefined for a text that is no value. */
  protected parse(text: string): Value | undefined {
    return text.trim() as Value;
  }

  protected format(value: Value): string {
    return String(value);
  }

  /** Passes on even the value that is on show, since the true one may have moved on from it. */
  protected enter(value: Value): void {
    this.object.value = undefined;
    this.setValue(value);
  }

  override updateDisplay(): this {
    const { value } = this.object;
    this.input.placeholder = markMixed(this) ? MIXED : '';
    if (!this.input.matches(':focus')) this.input.value = value === undefined ? '' : this.format(value);
    return this;
  }
}

/** A text to read, which is no control. */
export class ReadoutController extends Controller {
  constructor(folder: GUI) {
    super(folder, { value: '' }, 'value', 'carom-readout');
  }

  override updateDisplay(): this {
    setText(this.$widget, this.getValue());
    return this;
  }
}
