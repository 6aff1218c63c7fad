import { encodeLink } from '../../formats/link.ts';
import { PRESET_INFO } from '../../presets/index.ts';
import { CaromError } from '../../scene/error.ts';
import type { Core } from '../core.ts';
import type { SceneControl } from '../scene-control.ts';
import type { AppState } from '../state.ts';
import type { SceneFiles } from './scene-files.ts';

type Parts = Pick<Core, 'state'> & { scenes: SceneControl; files: Pick<SceneFiles, 'saveScene'> };

/** Null if the scene is too large for a link. */
async function packScene(scenes: SceneControl): Promise<string | null> {
  try {
    return await scenes.read({ type: 'link' });
  } catch (error) {
    if (error instanceof CaromError && error.message.includes('too large')) return null;
    throw error;
  }
}

/** Null unless the scene is a preset with at most its options changed. */
async function namePreset({ status, scene, paused }: AppState): Promise<string | null> {
  const { preset, options } = status?.recipe ?? {};
  if (!preset || status?.edited || scene.name !== PRESET_INFO[preset].title) return null;
  // Someone who prefers reduced motion finds every scene paused, and means nothing by it.
  const isAsFound = status?.time === 0 && matchMedia('(prefers-reduced-motion: reduce)').matches;
  return encodeLink({ preset, options: { ...options }, paused: paused && !isAsFound });
}

/** All that makes a link out of date, but for time running on and the camera. A preset's name has no moment. */
function subjectOf(
  { status, scene, paused, speed, projection, instruments }: AppState,
  isPacked: boolean,
): string {
  const moment = [status?.era, status?.edits, paused && (!isPacked || status?.time)];
  return JSON.stringify([moment, scene.name, speed, projection, instruments]);
}

/** Gives the app its Share, which copies a link and shows it for as long as it describes the table. */
export function offerSharing({ state, scenes, files }: Parts): void {
  let shared = { subject: '', isPacked: false };
  const share = async (): Promise<void> => {
    await scenes.settled();
    const named = await namePreset(state.current);
    const { isChanged } = scenes.viewing;
    const packed = named && !isChanged ? null : await packScene(scenes);
    const isPacked = packed !== null;
    const subject = subjectOf(state.current, isPacked);
    const fragment = packed ?? named;
    if (!fragment) {
      const text = 'This scene is too large for a link. Send it as a file instead.';
      const action = { label: 'Save the file', press: (): Promise<void> => files.saveScene() };
      state.update({ message: { text, action, lasting: true } });
      return;
    }
    const link = new URL(`#${fragment}`, location.href).href;
    let text = 'The link is copied.';
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      text = 'Here is the link to copy.';
    }
    if (!packed && isChanged)
      text += ' It opens the preset with its usual view, as the scene is too large to pack.';
    shared = { subject, isPacked };
    state.update({ message: { text, link, calm: true, lasting: true } });
  };
  state.update({ share });
  state.watch(['message', 'status', 'scene', 'paused', 'speed', 'projection', 'instruments'], (current) => {
    if (current.message?.link && subjectOf(current, shared.isPacked) !== shared.subject)
      state.update({ message: null });
  });
}
