import { CaromError } from '../../scene/error.ts';
import { KIT_ID, SCENE_ID } from './carried.ts';
import { KIT_FILE, unpackKit } from './kit.ts';
import { pack } from './packing.ts';

/** It stays on screen wherever the page's scripts do not run. */
const NOT_STARTED =
  'Carom is loading. If it does not start, this is a preview that runs no scripts, as on an iPad or a phone. ' +
  'Open the file in a browser on a computer, or ask its sender to put it on a site.';

function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}

function dataBlock(id: string, base64: string): string {
  return `<script type="text/plain" id="${id}">${base64}</script>\n`;
}

/** One HTML file that holds the app and opens on `scene`, a scene file. */
export async function writePage(packedKit: string, scene: Blob, name?: string): Promise<string> {
  const { html } = await unpackKit(packedKit).catch(() => {
    throw new CaromError(`Could not make the web page: the app’s ${KIT_FILE} is damaged.`);
  });
  const data = dataBlock(KIT_ID, packedKit) + dataBlock(SCENE_ID, await pack(scene));
  // Functions, since a replacing text would give `$` a meaning.
  return html
    .replace(/<title>.*?<\/title>/, (usual) => (name?.trim() ? `<title>${escapeText(name)}</title>` : usual))
    .replace(/(?<=<p id="carom-start">).*?(?=<\/p>)/s, NOT_STARTED)
    .replace('</body>', (end) => data + end);
}
