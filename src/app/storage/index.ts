import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { SceneFiles } from '../../editor/scenes/scene-files.ts';
import type { Core } from '../../editor/state/core.ts';
import { Address } from './address.ts';
import { Autosave } from './autosave.ts';
import { MyScenes } from './my-scenes.ts';
import { MyScenesSheet } from './my-scenes-sheet.ts';
import { keepPreferences } from './preferences.ts';
import { Shelf } from './shelf.ts';

/** Gives a viewer the page's storage, address and history, and opens its first scene. */
export function keepWork(
  editor: Core & { scenes: SceneControl; files: SceneFiles },
  root: HTMLElement,
): void {
  const { state, scenes, files, signal } = editor;
  const shelf = new Shelf();
  const autosave = new Autosave(editor, scenes, shelf);
  const myScenes = new MyScenes(editor, scenes, autosave, shelf);
  const address = new Address({ state, scenes, files, autosave, myScenes });
  const sheet = new MyScenesSheet(editor, myScenes);
  root.append(sheet.element);
  state.update({ showMyScenes: () => sheet.show(), listOwnScenes: () => myScenes.listForGallery() });
  keepPreferences(editor, scenes.viewing);

  window.addEventListener('popstate', () => address.arrive(), { signal });
  window.addEventListener('pagehide', () => autosave.leaveJournal(), { signal });
  // A phone may end a hidden page without another word.
  const onVisibilityChange = (): void => {
    if (document.hidden) autosave.leaveJournal();
    void (document.hidden ? autosave.saveNow() : myScenes.findOtherWork());
  };
  document.addEventListener('visibilitychange', onVisibilityChange, { signal });
  void address.arrive();
}
