import type { Editor } from '../../editor/editor.ts';
import { mayEdit, shows } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';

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
