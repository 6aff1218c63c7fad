import type { ReaderSettings } from '../../document/history/document.ts';
import type { Editor } from '../../editor/editor.ts';
import { fetchFile } from '../../editor/scenes/fetch-file.ts';
import { reasonOf } from '../../editor/state/core.ts';
import { withProgress } from '../../editor/state/waiting.ts';
import { CaromError } from '../../scene/error.ts';
import { carried, isWebPage } from './carried.ts';
import { KIT_FILE, KIT_ID, writePage } from './kit.ts';

export const MAKING_PAGE = 'Making the web page…';

/** The packed kit: an exported page's own, or else the one beside the app, fetched only when it is needed. */
async function findKit(signal: AbortSignal): Promise<string> {
  if (isWebPage()) return carried(KIT_ID);
  const file = await fetchFile(KIT_FILE, signal, 'no-cache').catch((error) => {
    throw new CaromError(
      `Could not make the web page, which needs the app’s ${KIT_FILE}: ${reasonOf(error)}.`,
    );
  });
  return file.text();
}

/** Downloads the scene and the app as one HTML file. */
export async function exportPage(
  editor: Pick<Editor, 'state' | 'signal' | 'scenes' | 'files'>,
  reading?: ReaderSettings,
): Promise<void> {
  const { state, signal, scenes, files } = editor;
  await scenes.settled();
  // Another scene may be on the table by the time that the kit has come.
  const { name } = state.current.scene;
  const making = Promise.all([findKit(signal), files.write('json', reading)]).then(([kit, scene]) =>
    writePage(kit, scene, name),
  );
  const html = await withProgress(editor, MAKING_PAGE, making);
  files.download(new Blob([html], { type: 'text/html' }), '.html', name);
}
