import { nameOf } from '../../editor/action.ts';
import { createButtons, createMenu } from '../../editor/actions/buttons.ts';
import type { Action, Editor } from '../../editor/editor.ts';
import type { Controls } from '../../editor/fields/controls.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { element } from '../../editor/widgets/dom.ts';
import { type Access, mayEdit, shows } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';

const mayUseFiles = (access: Access): boolean => shows(access, 'files');

const SCENE_ACTIONS: Action[] = [
  {
    name: 'Save',
    tooltip: 'Save the scene as a JSON file',
    bar: 'files',
    isAllowed: mayUseFiles,
    run: ({ files }) => files.saveScene(),
  },
  {
    name: 'Start from here',
    tooltip: 'Make this moment the one that Reset returns to',
    icon: 'M6 21V4h12l-3 4.5 3 4.5H6',
    bar: 'scene',
    isAllowed: mayUseFiles,
    applies: ({ status }) => status?.hasRun === true,
    run: ({ scenes }) => scenes.startFromHere(),
  },
  {
    name: 'Restore original',
    tooltip: 'Open the scene as it first was',
    icon: 'M4.5 12a7.5 7.5 0 1 0 2.3-5.4L4 9.5M4 5v4.5h4.5M12 8v4.5l3 1.5',
    bar: 'scene',
    isAllowed: mayUseFiles,
    applies: ({ status }) =>
      status !== null && (status.edited || Object.keys(status.recipe.options).length > 0),
    run: ({ scenes }) => scenes.restoreOriginal(),
  },
];

const EXPORT_ACTIONS: Action[] = [
  { name: 'Spheres as CSV', bar: 'export', run: ({ files }) => files.exportSpheres() },
  { name: 'Measurements as CSV', bar: 'export', run: ({ files }) => files.exportMeasurements() },
  { name: 'Picture as PNG', bar: 'export', run: ({ files }) => files.exportPicture() },
];

function createPicker(editor: Editor): HTMLInputElement {
  const picker = element('input', 'picker', { type: 'file', hidden: true, ariaLabel: 'Scene file' });
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    // So that the same file can be chosen again.
    picker.value = '';
    if (file) editor.report(editor.files.open(file));
  });
  return picker;
}

/** The panel's row of buttons for files. Sharing and storage add theirs to it. */
export function addFileButtons({ editor, gui }: Controls): void {
  const picker = createPicker(editor);
  const open: Action = {
    name: 'Open',
    tooltip: 'Open a JSON, CSV or particle file, or drop one on the table',
    bar: 'files',
    isAllowed: mayUseFiles,
    run: () => picker.click(),
  };
  editor.actions.add(open, ...SCENE_ACTIONS);
  // This menu shows only to a reader who has the files but not the bar, whose menu has the same actions.
  const menu = createMenu(editor, 'More for this scene', ['scene']);
  gui.$children.append(element('div', 'files', picker, createButtons(editor, 'files'), menu));
}

export function addExportFolder(panel: Controls): void {
  const { actions } = panel.editor;
  const folder = panel.folder('Export');
  actions.add(...EXPORT_ACTIONS);
  actions.onAdd((action) => {
    const label = (current: EditorState): string => nameOf(action, current);
    if (action.bar === 'export') folder.button(label, () => actions.run(action));
  });
}

/** Opens a file that is dropped on the viewer. Other drags, and drops elsewhere, stay the page's. */
export function acceptDrops(editor: Editor, root: HTMLElement): void {
  const highlight = (on: boolean): boolean => root.classList.toggle('carom-dropping', on);
  const claim = (event: DragEvent): boolean => {
    const hasFiles = event.dataTransfer?.types.includes('Files') === true;
    if (hasFiles) event.preventDefault();
    return hasFiles;
  };
  const open = async ([file, ...others]: File[]): Promise<void> => {
    if (others.length > 0) throw new CaromError(`Drop one file at a time: these are ${others.length + 1}.`);
    const { access } = editor.state.current;
    if (!mayEdit(access) && !shows(access, 'files')) throw new CaromError('This table does not open files.');
    if (file) await editor.files.open(file);
  };
  root.ondragenter = root.ondragover = (event): void => void highlight(claim(event));
  root.ondragleave = ({ relatedTarget }): void => {
    if (!root.contains(relatedTarget as Node | null)) highlight(false);
  };
  root.ondrop = (event): void => {
    highlight(false);
    if (claim(event)) editor.report(open([...(event.dataTransfer?.files ?? [])]));
  };
}
