import type { PresetName } from '../../presets/index.ts';
import { PICTURE } from './picture-size.ts';

/** Those of the presets. The module is loaded with the gallery, and the browser fetches each as it comes into view. */
const ADDRESSES = import.meta.glob<string>('../../../assets/gallery/*.webp', {
  eager: true,
  query: '?url',
  import: 'default',
});

export function pictureOf(preset: PresetName): HTMLImageElement {
  const picture = new Image(PICTURE.width, PICTURE.height);
  picture.alt = '';
  picture.loading = 'lazy';
  picture.src = ADDRESSES[`../../../assets/gallery/${preset}.webp`];
  return picture;
}
