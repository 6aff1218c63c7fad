import * as v from 'valibot';
import type { SceneViewing } from '../../editor/scenes/scene-viewing.ts';
import type { Core } from '../../editor/state/core.ts';
import { USUAL_THEME } from '../../scene/view.ts';
import { isWebPage } from '../web-page/carried.ts';
import { readLocal, writeLocal } from './local.ts';

const KEY = 'carom.preferences';

const preferencesSchema = v.object({
  theme: v.optional(v.picklist(['dark', 'light'])),
  knowsGallery: v.optional(v.boolean()),
  madeTricks: v.optional(v.array(v.number())),
});
type Preferences = v.InferOutput<typeof preferencesSchema>;

function read(): Preferences {
  return readLocal<Preferences>(KEY, preferencesSchema)[0]?.[1] ?? {};
}

/** Keeps what belongs to the reader, and to no scene, from one visit to the next. */
export function keepPreferences({ state }: Pick<Core, 'state'>, viewing: SceneViewing): void {
  const keep = (changes: Preferences): void => writeLocal(KEY, { ...read(), ...changes });
  const { theme = USUAL_THEME, knowsGallery = false, madeTricks } = read();
  // An exported page opens as its author saw it, whatever was chosen in another that shares its storage.
  state.update({ theme: isWebPage() ? USUAL_THEME : theme, knowsGallery, madeTricks });
  viewing.onChooseTheme = (theme): void => {
    if (theme !== 'none') keep({ theme });
  };
  state.watch(['knowsGallery'], ({ knowsGallery }) => knowsGallery && keep({ knowsGallery }));
  state.watch(['madeTricks'], ({ madeTricks }) => madeTricks && keep({ madeTricks }));
}
