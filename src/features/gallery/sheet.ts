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

interface Tile {
  name: string;
  line: string;
  isOnTable: boolean;
  open(): Promise<void>;
}

/** Pictures of the presets and of the user's own scenes, each of which opens its scene. */
export class GallerySheet {
  readonly element = createDialog('gallery', 'Gallery');
  private readonly groups = element('div', 'gallery-groups');

  constructor(private readonly editor: Editor) {
    const close = closeButton('Close the gallery', () => this.element.close());
    const head = element('div', 'gallery-head', element('h2', 'help-title', 'Gallery'), close);
    this.element.append(element('div', 'gallery-sheet', head, this.groups));
  }

  async show(): Promise<void> {
    const { listOwnScenes } = this.editor.state.current;
    // Storage that is blocked holds no scenes, and the page says so once there is work to keep.
    const own = (await listOwnScenes?.().catch(() => [])) ?? [];
    const [first, ...others] = Object.entries(GROUPS).map(([title, lines]) =>
      this.group(
        title,
        Object.entries(lines).map(([preset, line]) => this.presetTile(preset as PresetName, line)),
      ),
    );
    this.groups.replaceChildren(first, ...(own.length > 0 ? [this.ownGroup(own)] : []), ...others);
    if (!this.element.open) this.element.showModal();
  }

  private group(title: string, tiles: HTMLElement[], ...actions: HTMLElement[]): HTMLElement {
    const head = element('div', 'gallery-group-head', element('h3', 'gallery-heading', title), ...actions);
    return element('section', 'gallery-group', head, element('div', 'gallery-tiles', ...tiles));
  }

  private tile({ name, line, isOnTable, open }: Tile, picture: HTMLElement): HTMLElement {
    const tile = element(
      'button',
      'tile',
      picture,
      element('span', 'tile-name', name),
      ' ',
      element('span', 'tile-line', line),
    );
    tile.type = 'button';
    if (isOnTable) tile.setAttribute('aria-current', 'true');
    tile.addEventListener('click', () => {
      this.element.close();
      this.editor.scenes.viewing.makeWay();
      void this.editor.report(open());
    });
    return tile;
  }

  private presetTile(preset: PresetName, line: string): HTMLElement {
    const { state, scenes } = this.editor;
    const { status } = state.current;
    const isOnTable = status?.recipe.preset === preset && !status.edited;
    const open = (): Promise<void> => scenes.openPreset(preset);
    const picture = element('span', 'tile-picture', pictureOf(preset));
    return this.tile({ name: PRESET_INFO[preset].title, line, isOnTable, open }, picture);
  }

  private ownGroup(own: OwnScene[]): HTMLElement {
    const tiles = own.slice(0, MOST_OWN).map((scene) => {
      const picture = element('span', 'tile-picture');
      // A save that cannot be drawn keeps its tile, and opening it names the cause.
      this.fillPicture(picture, scene).catch(() => undefined);
      return this.tile({ ...scene, line: scene.facts }, picture);
    });
    const text = own.length > MOST_OWN ? `All ${own.length}` : 'Rename or delete';
    const list = button('kept-action', `${text} in My scenes`, text, () => {
      this.element.close();
      void this.editor.report(this.editor.state.current.showMyScenes?.());
    });
    return this.group('My scenes', tiles, list);
  }

  private async fillPicture(picture: HTMLElement, scene: OwnScene): Promise<void> {
    const draft = await scene.read();
    if (draft?.scenes) picture.append(drawPlan(draft.scenes.present));
    else if (draft?.recipe.preset) picture.append(pictureOf(draft.recipe.preset));
  }
}
