import type { Editor } from '../editor/editor.ts';
import { capturePointer, Press } from '../editor/input/press.ts';
import { element } from '../editor/widgets/dom.ts';
import { plus, type Vector } from '../scene/vector.ts';

// Elements that several features make alike. Their styles are in `widgets.css`.

type Child = Node | string;

/** A card for the dock, of the class `carom-NAME`, which screen readers call `label`. */
export function createCard(name: string, label: string, ...children: Child[]): HTMLElement {
  const card = element('section', `card carom-${name}`, ...children);
  card.setAttribute('aria-label', label);
  return card;
}

/** A list to choose from, which screen readers call `label`. `options` has the values by their names. */
export function createChoice<Value extends string>(
  editor: Pick<Editor, 'focusTable'>,
  label: string,
  options: Record<string, Value>,
  choose: (value: Value) => void,
): { element: HTMLSelectElement; show(value: Value): void } {
  const list = element('select', 'drop-down', { ariaLabel: label });
  for (const [name, value] of Object.entries(options)) list.add(new Option(name, value));
  list.addEventListener('change', () => {
    // Someone who tabs may be stepping through the list. Anyone else wants the keys back at the table.
    if (!list.closest('.carom-tabbing')) editor.focusTable();
    choose(list.value as Value);
  });
  return {
    element: list,
    show(value) {
      // Setting it would shut a list that is open.
      if (list.value !== value) list.value = value;
    },
  };
}

/** Gives the keys to this control, or back to the table if the control has them. */
export function toggleFocus(editor: Pick<Editor, 'focusTable'>, control: HTMLElement): void {
  if (control.matches(':focus')) editor.focusTable();
  else control.focus({ preventScroll: true });
}

export function heading(scope: 'col' | 'row' | 'rowgroup', ...children: Child[]): HTMLTableCellElement {
  return Object.assign(element('th', scope, ...children), { scope });
}

/** A row of a table of the class `carom-numbers`. Each text becomes a cell. */
export function tableRow(...cells: Child[]): HTMLElement {
  return element(
    'tr',
    'line',
    ...cells.map((cell) => (typeof cell === 'string' ? element('td', 'value', cell) : cell)),
  );
}

/** What a handle does with one press. */
export interface HandleDrag {
  /** The client point that the pointer takes along. */
  from: Vector;
  move(to: Vector, event: PointerEvent): void;
  end?(event: PointerEvent): void;
}

/** A ring over the table, of the class `carom-NAME`, which a pointer can drag. */
export function createHandle(
  name: string,
  title: string,
  take: (event: PointerEvent) => HandleDrag | null,
): HTMLElement {
  const handle = Object.assign(element('div', `handle carom-${name}`), { title });
  let held: { drag: HandleDrag; press: Press } | null = null;
  handle.addEventListener('pointerdown', (event) => {
    const drag = event.button === 0 && take(event);
    if (!drag) return;
    event.stopPropagation();
    capturePointer(handle, event);
    held = { drag, press: new Press(event) };
  });
  handle.addEventListener('pointermove', (event) => {
    if (held?.press.start.pointerId !== event.pointerId) return;
    const { drag, press } = held;
    event.stopPropagation();
    press.follow(event);
    const travel = { x: event.clientX - press.start.clientX, y: event.clientY - press.start.clientY };
    if (press.dragging) drag.move(plus(drag.from, travel), event);
  });
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
    handle.addEventListener(type, (event) => {
      if (held?.press.start.pointerId !== event.pointerId) return;
      held.drag.end?.(event);
      held = null;
    });
  }
  return handle;
}
