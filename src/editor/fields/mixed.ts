import type { Controller } from 'lil-gui';
import type { Core } from '../state/core.ts';
import type { EditorState } from '../state/state.ts';

const MIXED = 'Mixed';

/** Has a control show no value while the things that it stands for differ, and take any value as a change. */
export function showMixed(
  { state }: Pick<Core, 'state'>,
  controller: Controller,
  differ: (state: EditorState) => boolean,
): void {
  const { domElement: row } = controller;
  const text = row.querySelector<HTMLInputElement>('input[type="text"], input[type="number"]');
  const checkbox = row.querySelector<HTMLInputElement>('input[type="checkbox"]');
  const list = row.querySelector('select');
  const { updateDisplay, setValue } = controller;
  let isMixed = false;
  const mark = (mixed: boolean): void => {
    isMixed = mixed;
    row.classList.toggle('carom-mixed', mixed);
    if (text) text.placeholder = mixed ? MIXED : '';
    if (checkbox) checkbox.indeterminate = mixed;
  };
  controller.updateDisplay = (): Controller => {
    updateDisplay.call(controller);
    if (isMixed && text && !text.matches(':focus')) text.value = '';
    if (isMixed && list) {
      list.selectedIndex = -1;
      (row.querySelector('.lil-display') as HTMLElement).textContent = MIXED;
    }
    return controller;
  };
  // lil-gui passes over the value that it holds already, which is that of the first alone.
  controller.setValue = (value): Controller => {
    if (isMixed) Object.assign(controller.object, { value: undefined });
    return setValue.call(controller, value);
  };
  text?.addEventListener('blur', () => controller.updateDisplay());
  state.watch(['status', 'selection', 'walls', 'zones'], (current) => {
    if (differ(current) === isMixed) return;
    mark(!isMixed);
    controller.updateDisplay();
  });
}
