import type { Editor } from '../editor.ts';
import { TEXT_FIELDS } from '../widgets/dom.ts';
import { showComplaints } from './complaints.ts';

/** An element that holds lil-gui's rows. It keeps the focus inside the viewer, and the rows still under the pointer. */
export class FieldBox {
  /** The row that the user last worked on with the pointer in the box. */
  private heldRow: Element | null = null;
  private readonly refreshers: (() => void)[] = [];

  constructor(
    readonly editor: Editor,
    readonly element: HTMLElement,
    /** Puts the box away if it lies over the cards, as on a phone. */
    readonly uncoverCards: () => void,
  ) {
    const { state } = editor;
    showComplaints(editor, element);
    element.classList.add('carom-fields');
    element.tabIndex = -1;
    const hold = ({ target }: Event): void => {
      const control = target as Element;
      this.heldRow = control.closest('.lil-controller') ?? control.closest('button');
    };
    for (const type of ['pointerdown', 'input']) element.addEventListener(type, hold, true);
    element.addEventListener('pointerleave', ({ pointerType }) => {
      // A finger leaves each time that it lifts.
      if (pointerType === 'touch') return;
      this.heldRow = null;
      this.refresh();
    });
    element.addEventListener('keydown', (event) => this.onKey(event), true);
    let subject: unknown[] = [];
    state.watchAll(({ scene, selection, tool, access }) => {
      const now = [scene.id, selection, tool, access];
      if (now.some((part, at) => part !== subject[at])) this.heldRow = null;
      subject = now;
      this.refresh();
    });
  }

  /** Calls `refresh` now, and whenever the editor's state changes. */
  follow(refresh: () => void): void {
    this.refreshers.push(refresh);
    refresh();
  }

  refresh(): void {
    const { element } = this;
    const focused = element.querySelector<HTMLElement>(':focus');
    for (const refresh of this.refreshers) refresh();
    // A control that has gone would take the focus, and the shortcuts, out of the viewer.
    if (focused?.offsetParent === null) element.focus({ preventScroll: true });
  }

  /** Whether showing or hiding this row or folder would move the held row from under the pointer. */
  wouldShift(row: HTMLElement): boolean {
    const { heldRow, element } = this;
    if (!heldRow || !element.matches(':hover')) return false;
    return (row.compareDocumentPosition(heldRow) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
  }

  private onKey({ key, target }: KeyboardEvent): void {
    const field = target as HTMLElement;
    if (!field.matches(TEXT_FIELDS)) this.heldRow = null;
    else if (key === 'Enter') {
      // Enter leaves a field. The focus stays on its row, so that the shortcuts work and Tab goes on from there.
      const row = field.closest<HTMLElement>('.lil-controller');
      row?.setAttribute('tabindex', '-1');
      row?.focus({ preventScroll: true });
    }
  }
}
