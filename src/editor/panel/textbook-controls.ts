import type { Controls } from '../fields/controls.ts';

/** The ruler's switch, and the button that keeps a run. */
export function addTextbookControls(folder: Controls): void {
  const { state, runs } = folder.editor;
  folder.toggle('Ruler', {
    read: ({ ruler }) => ruler,
    write: (ruler) => state.update({ ruler }),
  }).domElement.title = 'Measures lengths and angles on the table.';
  folder.button('Keep this run', () => runs.keep()).domElement.title =
    'Keeps the paths and the numbers since your last change, to compare with the next run.';
}
