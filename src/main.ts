import { mount, type Viewer } from './viewer.ts';

declare global {
  interface Window {
    /** The page's viewer, for use from the console. */
    carom: Viewer;
  }
}

window.carom = mount(document.body);
