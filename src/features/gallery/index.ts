import type { Editor } from '../../editor/editor.ts';
import { withPatience, withProgress } from '../../editor/state/waiting.ts';
import { element, icon } from '../../editor/widgets/dom.ts';
import { type Access, shows } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';
import type { Feature, Places } from '../feature.ts';
import styles from './gallery.css?inline';

declare module '../../editor/state/state.ts' {
  interface EditorState {
    /** Whether the user has ever opened the gallery. */
    knowsGallery?: boolean;
  }
}

const ICON = 'M4 4h6.5v6.5H4zM13.5 4H20v6.5h-6.5zM4 13.5h6.5V20H4zM13.5 13.5H20V20h-6.5z';
const NOT_FETCHED = 'The gallery could not be fetched. Check the connection, and reload the page.';

/** A table with no panel stays on its own scene, unless its view asks for the gallery by name. */
function hasGallery(access: Access, withPanel: boolean): boolean {
  return shows(access, 'gallery') && (withPanel || access.controls !== undefined);
}

/** The gallery's code and pictures are fetched at the first press, so the first frame never waits for them. */
function addButton(editor: Editor, { root, title, withPanel }: Places): void {
  const opener = element('button', 'gallery-button', icon(ICON), 'Gallery');
  opener.type = 'button';
  opener.title = 'All the scenes, in pictures';
  let show: (() => Promise<void>) | undefined;
  const open = async (): Promise<void> => {
    const fetching = import('./sheet.ts').catch(() => {
      throw new CaromError(NOT_FETCHED);
    });
    const sheet = await withProgress(editor, 'Fetching the gallery…', withPatience(fetching, NOT_FETCHED));
    if (editor.signal.aborted) return;
    show ??= sheet.addGallery(editor, root);
    await show();
    editor.state.update({ knowsGallery: true });
  };
  opener.addEventListener('click', () => editor.report(open()));
  editor.state.watch(['access', 'knowsGallery'], ({ access, knowsGallery }) => {
    opener.hidden = !hasGallery(access, withPanel);
    opener.classList.toggle('carom-beckons', !knowsGallery);
  });
  title.append(opener);
}

/** A sheet of pictures, each of which opens its scene. */
export const gallery: Feature = { styles, mount: addButton };
