import { pack, unpack } from './packing.ts';

/** All that a web page is made of but its scene. Each page carries it packed, and so can make others. */
export interface Kit {
  /** The app's page, with a script that starts `code`. */
  html: string;
  /** The whole app as one module, with its worker and its pictures. */
  code: string;
}

/** The packed kit's name in the built app's folder. */
export const KIT_FILE = 'page-kit.txt';

export function packKit(kit: Kit): Promise<string> {
  return pack(new Blob([JSON.stringify(kit)]));
}

export async function unpackKit(packed: string): Promise<Kit> {
  return JSON.parse(await (await unpack(packed)).text());
}
