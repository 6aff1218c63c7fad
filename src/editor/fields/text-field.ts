import { type GUI, StringController } from 'lil-gui';

/** lil-gui's text control, but typing takes effect on Enter or on leaving the field, as one edit. */
export class TextField extends StringController {
  private isTyped = false;

  constructor(folder: GUI) {
    super(folder, { value: '' }, 'value');
    this.$widget.addEventListener(
      'input',
      (event) => {
        event.stopPropagation();
        this.isTyped = true;
      },
      true,
    );
    this.$input.addEventListener('keydown', ({ key }) => {
      if (key !== 'Escape') return;
      this.isTyped = false;
      this.updateDisplay();
    });
    this.$input.addEventListener('blur', () => {
      if (!this.isTyped) return;
      this.isTyped = false;
      this.setValue(this.$input.value.trim()).updateDisplay();
    });
  }

  override updateDisplay(): this {
    return this.isTyped ? this : super.updateDisplay();
  }
}
