import { captionOf } from '../../document/history/caption.ts';
import type { Editor } from '../../editor/editor.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { button, createDialog, element, observeSizes, setText } from '../../editor/widgets/dom.ts';
import { mayEdit, shows } from '../../scene/access.ts';

const LONGEST = { name: 120, caption: 2000 };

function captionOnShow({ scene, status }: EditorState): string {
  return (status && captionOf(scene, status.recipe)) ?? '';
}

/** The sheet in which the name and the caption are written. Only Esc and Cancel drop what was typed. */
function createWordsSheet(editor: Editor): { dialog: HTMLDialogElement; open: () => void } {
  const dialog = createDialog('sheet', 'Name and caption');
  const name = element('input', 'field', { maxLength: LONGEST.name });
  const placeholder = 'What to try, and what to watch for';
  const caption = element('textarea', 'field', { maxLength: LONGEST.caption, rows: 5, placeholder });
  let before = { name: '', caption: '' };
  const done = element('button', 'sheet-action carom-main', 'Done');
  const cancel = button('sheet-action', 'Cancel', 'Cancel', () => dialog.close());
  const form = element(
    'form',
    'sheet-body',
    element('h2', 'help-title', 'Name and caption'),
    element('label', 'labelled', 'Name', name),
    element('label', 'labelled', 'Caption', caption),
    element('div', 'sheet-actions', cancel, done),
  );
  const commit = (): void => {
    const words = {
      ...(name.value !== before.name && { name: name.value.trim() }),
      ...(caption.value !== before.caption && { description: caption.value.trim() }),
    };
    dialog.close();
    if (Object.keys(words).length > 0) void editor.report(editor.scenes.retitle(words));
  };
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    commit();
  });
  dialog.addEventListener('click', ({ target }) => target === dialog && commit());
  dialog.append(form);
  const open = (): void => {
    name.value = editor.state.current.scene.name ?? '';
    caption.value = captionOnShow(editor.state.current);
    before = { name: name.value, caption: caption.value };
    dialog.showModal();
    name.select();
  };
  return { dialog, open };
}

/** The scene's name and what to watch in it. Both can be edited wherever the scene can be saved. */
export function createHeading(editor: Editor, root: HTMLElement, withPanel: boolean): HTMLElement {
  const name = element('div', 'name');
  const description = element('div', 'description');
  const sheet = createWordsSheet(editor);
  const edit = button('heading-action carom-heading-edit', 'Edit name and caption', 'Edit', sheet.open);
  const more = button('heading-action carom-heading-more', 'Whole caption', '', () =>
    setWhole(more.ariaPressed !== 'true'),
  );
  const heading = element('div', 'heading', element('div', 'title', name, edit, more), description);
  const setWhole = (isWhole: boolean): void => {
    heading.classList.toggle('carom-whole', isWhole);
    more.setAttribute('aria-pressed', String(isWhole));
  };
  const offerMore = (): void => {
    const isCut = description.offsetHeight === 0 || description.scrollHeight > description.clientHeight + 2;
    more.hidden = description.textContent === '' || !(isCut || more.ariaPressed === 'true');
  };
  observeSizes(editor.signal, offerMore).observe(description);
  editor.state.watch(['scene', 'status', 'access'], (state) => {
    const caption = captionOnShow(state);
    edit.hidden = !(withPanel && mayEdit(state.access) && shows(state.access, 'files'));
    setText(name, state.scene.name ?? '');
    if (caption === description.textContent && more.ariaPressed !== null) return;
    setText(description, caption);
    setWhole(false);
    offerMore();
  });
  root.append(sheet.dialog);
  return heading;
}
