import { assemble } from './app/embedding/assemble.ts';
import type { Viewer } from './app/embedding/types.ts';
import { offerSharing } from './app/sharing/share.ts';
import { keepWork } from './app/storage/index.ts';

declare global {
  interface Window {
    /** The page's viewer, for use from the console. */
    carom: Viewer;
  }
}

const { viewer, root, editor } = assemble(document.body, true);
// Only the app has the address and storage: an embedded table leaves them to its page.
if (editor) {
  offerSharing(editor, root);
  keepWork(editor, root);
}
window.carom = viewer;
document.getElementById('carom-start')?.remove();
