import { CaromError } from '../../scene/error.ts';
import { unpack } from './packing.ts';

/** The ids of the elements in which a web page carries its packed parts. */
export const KIT_ID = 'carom-packed-kit';
export const SCENE_ID = 'carom-packed-scene';

export const DAMAGED = 'this file is cut short or damaged. Ask for it again.';

export function carried(id: string): string {
  return document.getElementById(id)?.textContent ?? '';
}

/** Whether this is an exported page, and not the app on a server. */
export function isWebPage(): boolean {
  return document.getElementById(KIT_ID) !== null;
}

export function carriedScene(): Promise<ArrayBuffer> {
  return unpack(carried(SCENE_ID))
    .then((file) => file.arrayBuffer())
    .catch(() => {
      throw new CaromError(`Could not open the scene: ${DAMAGED}`);
    });
}
