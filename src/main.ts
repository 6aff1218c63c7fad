import { assemble } from './ui/embedding/assemble.ts';
import type { Viewer } from './ui/embedding/types.ts';
import { Address } from './ui/files/address.ts';
import { Autosave } from './ui/files/autosave.ts';

declare global {
  interface Window {
    /** The page's viewer, for use from the console. */
    carom: Viewer;
  }
}

const { viewer, app } = assemble(document.body, true);
// Only the app has the address and storage: an embedded table leaves them to its page.
if (app) new Address(app, new Autosave(app)).openFirstScene();
window.carom = viewer;
