import { CaromError } from '../../scene/error.ts';

/** Not on an iPhone, nor in a frame that its page does not allow it. */
export function hasFullScreen(): boolean {
  return document.fullscreenEnabled === true;
}

export function fillsScreen(root: HTMLElement): boolean {
  return hasFullScreen() && root.matches(':fullscreen');
}

export async function toggleFullScreen(root: HTMLElement): Promise<void> {
  if (!hasFullScreen()) throw new CaromError('This browser offers no full screen here.');
  if (fillsScreen(root)) return document.exitFullscreen();
  await root.requestFullscreen({ navigationUI: 'hide' }).catch(() => {
    throw new CaromError('The browser refused to fill the screen.');
  });
}
