import type { Editor } from '../../editor/editor.ts';
import { button, element } from '../../editor/widgets/dom.ts';

/** A message in place of the table. */
export function createBreakdown(text: string, ...buttons: HTMLElement[]): HTMLElement {
  const message = element('div', 'unavailable', element('p', 'unavailable-text', text), ...buttons);
  message.setAttribute('role', 'alert');
  return message;
}

/** Says so, for as long as it is true, when the worker has ended or the picture has gone. */
export function showBreakdowns(editor: Editor): void {
  const offer = (label: string, press: () => unknown): HTMLElement =>
    button('action', label, label, () => editor.report(press()));
  let shown: HTMLElement | undefined;

  editor.state.watch(['workerFailure', 'pictureIsLost', 'warning'], (state) => {
    const { workerFailure, pictureIsLost, warning, showMyScenes } = state;
    shown?.remove();
    if (workerFailure) {
      shown = createBreakdown(`${workerFailure}. Reload the page to try again.`);
    } else if (pictureIsLost) {
      const isKept = showMyScenes !== null && !warning;
      const wayOut = isKept
        ? 'Your work is kept: reload the page to go on.'
        : 'Save the scene as a file, then reload the page.';
      shown = createBreakdown(
        `The browser has stopped drawing the table, as it may when graphics memory runs short. ${wayOut}`,
        ...(isKept ? [offer('Reload', () => location.reload())] : []),
        offer('Save as a file', () => editor.files.saveScene()),
      );
    } else return;
    editor.stage.after(shown);
  });
}
