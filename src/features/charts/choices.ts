import { button, element } from '../../editor/widgets/dom.ts';

/** A few small buttons in a card's head, of which one is pressed. */
export class Choices {
  readonly element: HTMLElement;
  /** The index of the one that the user pressed last. */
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

  /** Shows one as pressed, among those that are `offered`. */
  show(pressed: number, offered: (index: number) => boolean = () => true): void {
    this.buttons.forEach((choice, index) => {
      choice.setAttribute('aria-pressed', String(index === pressed));
      choice.hidden = !offered(index);
    });
  }
}
