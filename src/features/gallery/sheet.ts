import type { Editor } from '../../editor/editor.ts';
import type { OwnScene } from '../../editor/state/state.ts';
import { button, closeButton, createDialog, element } from '../../editor/widgets/dom.ts';
import { PRESET_INFO, type PresetName } from '../../presets/index.ts';
import { GROUPS, PICTURE } from './catalogue.ts';
import { drawPlan } from './plan.ts';

/** The presets' pictures. The browser fetches each as it comes into view. */
const ADDRESSES = import.meta.glob<string>('../../../assets/gallery/*.webp', {
  eager: true,
  query: '?url',
  import: 'default',
});

function pictureOf(preset: PresetName): HTMLImageElement {
  const picture = new Image(PICTURE.width, PICTURE.height);
  picture.alt = '';
  picture.loading = 'lazy';
  picture.src = ADDRESSES[`../../../assets/gallery/${preset}.webp`];
  return picture;
}

/** The user's own scenes get one row of the widest sheet. My scenes lists the rest. */
const MOST_OWN = 4;

function group(title: string, tiles: HTMLElement[], ...actions: HTMLElement[]): HTMLElement {
  const head = element('div', 'gallery-group-head', element('h3', 'gallery-heading', title), ...actions);
  return element('section', 'gallery-group', head, element('div', 'gallery-tiles', ...tiles));
}

async function pictureOfOwn(scene: OwnScene): Promise<HTMLElement | ''> {
  const draft = await scene.read();
  if (draft?.scenes) return drawPlan(draft.scenes.present);
  return draft?.recipe.preset ? pictureOf(draft.recipe.preset) : '';
}

/** Adds a sheet of pictures of the presets and of the user's own scenes. Returns the function that shows it. */
export function addGallery(editor: Editor, root: HTMLElement): () => Promise<void> {
  const { state, scenes } = editor;
  const dialog = root.appendChild(createDialog('gallery', 'Gallery'));
  const groups = element('div', 'gallery-groups');
  const close = closeButton('Close the gallery', () => dialog.close());
  const head = element('div', 'gallery-head', element('h2', 'help-title', 'Gallery'), close);
  dialog.append(element('div', 'gallery-sheet', head, groups));

  const tile = (
    { name, facts, isOnTable, open }: Pick<OwnScene, 'name' | 'facts' | 'isOnTable' | 'open'>,
    picture: HTMLElement,
  ): HTMLElement => {
    const words = [element('span', 'tile-name', name), ' ', element('span', 'tile-line', facts)];
    const node = Object.assign(element('button', 'tile', picture, ...words), { type: 'button' });
    if (isOnTable) node.setAttribute('aria-current', 'true');
    node.addEventListener('click', () => {
      dialog.close();
      scenes.viewing.makeWay();
      void editor.report(open());
    });
    return node;
  };

  const presetTile = ([name, facts]: [string, string]): HTMLElement => {
    const preset = name as PresetName;
    const { status } = state.current;
    const isOnTable = status?.recipe.preset === preset && !status.edited;
    const open = (): Promise<void> => scenes.openPreset(preset);
    const picture = element('span', 'tile-picture', pictureOf(preset));
    return tile({ name: PRESET_INFO[preset].title, facts, isOnTable, open }, picture);
  };

  const ownGroup = (own: OwnScene[]): HTMLElement => {
    const tiles = own.slice(0, MOST_OWN).map((scene) => {
      const picture = element('span', 'tile-picture');
      // A save that cannot be drawn keeps its tile, and opening it names the cause.
      pictureOfOwn(scene).then(picture.append.bind(picture), () => undefined);
      return tile(scene, picture);
    });
    const text = own.length > MOST_OWN ? `All ${own.length}` : 'Rename or delete';
    const list = button('kept-action', `${text} in My scenes`, text, () => {
      dialog.close();
      void editor.report(state.current.showMyScenes?.());
    });
    return group('My scenes', tiles, list);
  };

  return async () => {
    // Storage that is blocked holds no scenes, and the page says so once there is work to keep.
    const own = (await state.current.listOwnScenes?.().catch(() => [])) ?? [];
    const [first, ...others] = Object.entries(GROUPS).map(([title, lines]) =>
      group(title, Object.entries(lines).map(presetTile)),
    );
    groups.replaceChildren(first, ...(own.length > 0 ? [ownGroup(own)] : []), ...others);
    if (!dialog.open) dialog.showModal();
  };
}
