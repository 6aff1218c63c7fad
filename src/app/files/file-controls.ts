import type { Controls } from '../../editor/fields/controls.ts';
import { element } from '../../editor/widgets/dom.ts';

/** The buttons for the document as a whole: its files and link, its set-up, and the kept scenes. */
export function addFileButtons({ editor, gui }: Controls): void {
  const { state, files, scenes } = editor;
  const picker = element('input', 'picker');
  picker.type = 'file';
  picker.hidden = true;
  picker.setAttribute('aria-label', 'Scene file');
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    // So that the same file can be chosen again.
    picker.value = '';
    if (file) editor.report(files.open(file));
  });
  const row = element('div', 'files', picker);
  const add = (label: string, tooltip: string, press: () => unknown): HTMLButtonElement => {
    const button = element('button', 'action', label);
    button.type = 'button';
    button.title = tooltip;
    button.addEventListener('click', () => editor.report(press()));
    return row.appendChild(button);
  };
  add('Open', 'Open a JSON, CSV or particle file, or drop one on the table', () => picker.click());
  add('Save', 'Save the scene as a JSON file', () => files.saveScene());
  const share = add('Share', 'Copy a link to this scene', () => state.current.share?.());
  const list = add('My scenes', 'List the scenes that you have edited', () => state.current.showMyScenes?.());
  const start = add('Start from here', 'Make this moment the one that Reset returns to', () =>
    scenes.startFromHere(),
  );
  const original = add('Restore original', 'Open the scene as it first was', () => scenes.restoreOriginal());
  const restore = add('Back to my work', 'Open the latest of My scenes that is not on the table', () =>
    state.current.restoreWork?.(),
  );
  for (const button of [start, original, restore]) button.classList.add('carom-half');
  restore.classList.add('carom-way-back');
  state.watch(['share', 'showMyScenes', 'restoreWork'], (current) => {
    share.hidden = !current.share;
    list.hidden = !current.showMyScenes;
    restore.hidden = !current.restoreWork;
  });
  gui.$children.append(row);
}

export function addExportFolder(panel: Controls): void {
  const { files, state } = panel.editor;
  const folder = panel.folder('Export');
  folder.button('Spheres as CSV', () => files.exportSpheres());
  folder.button('Measurements as CSV', () => files.exportMeasurements());
  folder.button('Picture as PNG', () => files.exportPicture());
  const page = folder.button('Web page', () => state.current.exportPage?.());
  state.watch(['exportPage'], ({ exportPage }) => page.show(exportPage !== null));
}
