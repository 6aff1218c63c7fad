import { CaromError } from '../../scene/error.ts';
import { KIT_ID, SCENE_ID, unpack } from './kit.ts';

export const DAMAGED = 'this file is cut short or damaged. Ask for it again.';

/** The packed text in the element with this id. */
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
