import type { ReaderSettings } from '../../document/history/document.ts';
import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { Core } from '../../editor/state/core.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { encodeLink } from '../../formats/link.ts';
import { CAPTIONS, PRESET_INFO } from '../../presets/index.ts';
import { withAccess } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';
import { USUAL_THEME } from '../../scene/view.ts';

export interface Link {
  /** The part after `#`. */
  fragment: string;
  isPacked: boolean;
  /** Whether it opens a preset with its usual view, where another is on screen. */
  losesView: boolean;
  /** Whether it opens just before the last shot, and plays it. */
  hasShot?: boolean;
}

/** The fragment that the worker is packing; null if its scene is too large for a link. */
async function ifItFits(packing: Promise<string>): Promise<string | null> {
  try {
    return await packing;
  } catch (error) {
    if (error instanceof CaromError && error.message.includes('too large')) return null;
    throw error;
  }
}

/** A fragment that only names the preset; null unless the scene is a preset with at most its options changed. */
async function namePreset(
  { status, scene, paused, access }: EditorState,
  reading?: ReaderSettings,
): Promise<string | null> {
  const { preset, options } = status?.recipe ?? {};
  if (!preset || status?.edited || scene.name !== PRESET_INFO[preset].title) return null;
  if (scene.description !== CAPTIONS[preset].text) return null;
  if (reading && !reading.atStart && status?.time !== 0) return null;
  // Someone who prefers reduced motion finds every scene paused, and means nothing by it.
  const isAsFound = status?.time === 0 && matchMedia('(prefers-reduced-motion: reduce)').matches;
  return encodeLink({
    preset,
    options: { ...options },
    ...(reading ?? { paused: paused && !isAsFound, access }),
  });
}

/** A link to the table as it stands, or as `reading` asks. Null if the scene is too large for a link. */
export async function makeLink(
  { state, scenes }: Pick<Core, 'state'> & { scenes: SceneControl },
  reading?: ReaderSettings,
): Promise<Link | null> {
  await scenes.settled();
  const named = await namePreset(state.current, reading);
  const isChanged = scenes.viewing.isChanged || state.current.theme !== USUAL_THEME;
  const packed = named && !isChanged ? null : await ifItFits(scenes.read({ type: 'link', reading }));
  const fragment = packed ?? named;
  return fragment ? { fragment, isPacked: packed !== null, losesView: !packed && isChanged } : null;
}

/** A link that opens just before the last shot and plays it, within a reader's limits. Null if it would be too large. */
export async function makeShotLink(
  { state, simulation, scenes }: Pick<Core, 'state' | 'simulation'> & { scenes: SceneControl },
  reading?: ReaderSettings,
): Promise<Link | null> {
  await scenes.settled();
  const onScreen = scenes.viewing.current({ withPause: false }) ?? {};
  const view = withAccess(onScreen, reading?.access ?? state.current.access);
  const fragment = await ifItFits(simulation.call({ type: 'shotLink', view }));
  return fragment ? { fragment, isPacked: true, losesView: false, hasShot: true } : null;
}

export const LAST_SHOT = 'Link to the last shot';
export const TOO_LARGE = 'This scene is too large for a link. Send it as a web page or a file instead.';
export const PAGE_REACH =
  'An iPad’s or a phone’s preview runs no scripts, so for those put the web page on a site.';
const LOSES_VIEW = 'It opens the preset with its usual view, as the scene is too large to pack.';
const REACHES: Record<Reach, string> = {
  computer: 'This link works only on this computer. To send the scene, save it as a web page.',
  network: 'This link works only on this network. To send the scene farther, save it as a web page.',
  anyone: '',
};

/** In characters. Many web servers, and so the sites that links are posted on, take no more than about this. */
const LONG_LINK = 8000;

/** What someone who sends a link to this address should know of it, or an empty text. */
export function caveatOf({ fragment, losesView }: Link, address: string): string {
  const length = fragment.length.toLocaleString('en');
  const isLong = `It is ${length} characters long, and mail or a school’s site may cut it short. A file is safer.`;
  return [REACHES[reachOf(address)], losesView && LOSES_VIEW, fragment.length > LONG_LINK && isLong]
    .filter(Boolean)
    .join(' ');
}

export function addressOf({ fragment }: Link): string {
  return `${location.href.split('#')[0]}#${fragment}`;
}

/** Copies the address to the clipboard, and resolves to a sentence that says whether that worked. */
export async function copyAddress(address: string, { hasShot }: Link): Promise<string> {
  const name = hasShot ? 'shot’s link' : 'link';
  try {
    await navigator.clipboard.writeText(address);
    return `The ${name} is copied.`;
  } catch {
    return `Here is the ${name} to copy.`;
  }
}

/** Who can follow a link to an address. */
export type Reach = 'computer' | 'network' | 'anyone';

// Host names as `URL` writes them: in lower case, with IPv4 as four decimals and IPv6 shortened, in brackets.
const THIS_COMPUTER = /(^|\.)localhost$|^127(\.\d+){3}$|^0\.0\.0\.0$|^\[::1?\]$/;
const PRIVATE_IPV4 =
  /^(10\.\d+|172\.(1[6-9]|2\d|3[01])|192\.168|169\.254|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7]))\.\d+\.\d+$/;
const PRIVATE_IPV6 = /^\[(f[cd]\w\w|fe[89ab]\w):/;
const PRIVATE_NAME = /^[\w-]+$|\.(local|lan|internal|home\.arpa)$/;

export function reachOf(address: string): Reach {
  const { protocol, hostname } = new URL(address);
  const host = hostname.replace(/\.$/, '');
  if (!/^https?:$/.test(protocol) || THIS_COMPUTER.test(host)) return 'computer';
  return [PRIVATE_IPV4, PRIVATE_IPV6, PRIVATE_NAME].some((kind) => kind.test(host)) ? 'network' : 'anyone';
}
