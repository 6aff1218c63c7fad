import { forEveryone } from '../../editor/action.ts';
import type { Editor } from '../../editor/editor.ts';
import { Address } from './address.ts';
import { Autosave } from './autosave.ts';
import { SceneDatabase } from './database.ts';
import { MyScenes } from './my-scenes.ts';
import { MyScenesSheet } from './my-scenes-sheet.ts';
import { keepPreferences } from './preferences.ts';

/** Gives a viewer the page's storage, address and history, and opens its first scene. */
export function keepWork(editor: Editor, root: HTMLElement): void {
  const { state, scenes, files, signal } = editor;
  const database = new SceneDatabase();
  const autosave = new Autosave(editor, scenes, database);
  const myScenes = new MyScenes(editor, scenes, autosave, database);
  const address = new Address({ state, scenes, files, autosave, myScenes });
  const sheet = new MyScenesSheet(editor, myScenes);
  root.append(sheet.element);
  state.update({ showMyScenes: () => sheet.show(), listOwnScenes: () => myScenes.listForGallery() });
  editor.actions.add(
    {
      name: 'My scenes',
      tooltip: 'List the scenes that you have edited',
      bar: 'files',
      isAllowed: forEveryone,
      applies: ({ hasOwnScenes }) => hasOwnScenes,
      run: () => sheet.show(),
    },
    {
      name: 'Back to my work',
      tooltip: ({ otherWork }) =>
        `Open “${otherWork?.name}”, the latest of My scenes that is not on the table`,
      bar: 'files',
      isAllowed: forEveryone,
      applies: ({ otherWork }) => otherWork !== null,
      run: () => state.current.otherWork?.open(),
    },
  );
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
