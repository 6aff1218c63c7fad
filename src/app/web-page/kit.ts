import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { CaromError } from '../../scene/error.ts';

/** All that a web page is made of but its scene. Each page carries it packed, and so can make others. */
export interface Kit {
  /** The app's page, with a script that starts `code`. */
  html: string;
  /** The whole app as one module, with its worker and its pictures. */
  code: string;
}

/** The ids of the elements in which a web page carries its packed parts. */
export const KIT_ID = 'carom-packed-kit';
export const SCENE_ID = 'carom-packed-scene';

/** The packed kit's name in the built app's folder. */
export const KIT_FILE = 'page-kit.txt';

export function packKit(kit: Kit): Promise<string> {
  return pack(new Blob([JSON.stringify(kit)]));
}

export async function unpackKit(packed: string): Promise<Kit> {
  return JSON.parse(await (await unpack(packed)).text());
}

/** zlib's format, whose checksum shows up a damaged page. */
const COMPRESSION = 'deflate';

/** Compresses a file to base64, in which nothing can end the HTML element that holds it. */
export async function pack(file: Blob): Promise<string> {
  const stream = file.stream().pipeThrough(new CompressionStream(COMPRESSION));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

/** White space is passed over, since editors and mail programs break long lines. */
export async function unpack(base64: string): Promise<Blob> {
  const packed = new Blob([fromBase64(base64.replace(/\s/g, ''))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream(COMPRESSION))).blob();
}

/** This text stays on screen wherever the page's scripts do not run. */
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
