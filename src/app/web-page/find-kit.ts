import { fetchFile } from '../../editor/scenes/fetch-file.ts';
import { reasonOf } from '../../editor/state/core.ts';
import { CaromError } from '../../scene/error.ts';
import { carried, isWebPage, KIT_ID } from './carried.ts';
import { KIT_FILE } from './kit.ts';

/** The packed kit: an exported page's own, or else the one beside the app, fetched only when it is needed. */
export async function findKit(signal: AbortSignal): Promise<string> {
  if (isWebPage()) return carried(KIT_ID);
  const file = await fetchFile(KIT_FILE, signal, 'no-cache').catch((error) => {
    throw new CaromError(
      `Could not make the web page, which needs the app’s ${KIT_FILE}: ${reasonOf(error)}.`,
    );
  });
  return file.text();
}
