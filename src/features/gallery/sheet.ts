import { type PackedScene, unpackScene } from '../../document/drafts/draft.ts';
import type { Editor } from '../../editor/editor.ts';
import type { OwnScene } from '../../editor/state/state.ts';
import { button, closeButton, createDialog, element } from '../../editor/widgets/dom.ts';
import { PRESET_INFO, type PresetName } from '../../presets/index.ts';
import type { Kind } from '../../scene/kinds.ts';
import { circleOf, isGate, isPiston } from '../../scene/parts.ts';
import type { Link, Sphere, Wall, Zone } from '../../scene/types.ts';
import { validateScene } from '../../scene/validate.ts';
import { MODE_COLORS, PEG_COLOR } from '../../view/theme/palette.ts';
import { GROUPS, PICTURE } from './catalogue.ts';

type Pen = CanvasRenderingContext2D;

const COLORS = {
  cloth: '#17654a',
  wood: '#7a4a2b',
  brass: '#c9a24d',
  gate: '#d8574a',
  steel: '#c5ccd3',
  pocket: '#07090a',
  source: '#ffffff38',
  counter: '#ffffff99',
} as const;
/** In pixels. */
const MARGIN = 26;
const RAIL = 11;
const LEAST = { radius: 0.8, wall: 2.5, link: 1.5, shaded: 4 };

function drawZone(pen: Pen, { kind, x, y, radius, width = 0, height = 0 }: Zone, pixel: number): void {
  pen.beginPath();
  if (radius === undefined) pen.rect(x - width / 2, y - height / 2, width, height);
  else pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = pen.strokeStyle = COLORS[kind];
  pen.lineWidth = 1.5 * pixel;
  if (kind === 'counter') pen.stroke();
  else pen.fill();
}

function drawWall(pen: Pen, wall: Wall, pixel: number): void {
  const { x1, y1, x2, y2 } = wall;
  const circle = circleOf(wall);
  pen.beginPath();
  pen.moveTo(x1, y1);
  if (circle) {
    const { x, y, radius } = circle;
    pen.arc(x, y, radius, Math.atan2(y1 - y, x1 - x), Math.atan2(y2 - y, x2 - x), wall.bulge < 0);
  } else pen.lineTo(x2, y2);
  pen.strokeStyle = wall.color ?? COLORS[isPiston(wall) ? 'brass' : isGate(wall) ? 'gate' : 'wood'];
  pen.lineWidth = Math.max(wall.thickness, LEAST.wall * pixel);
  pen.globalAlpha = wall.open ? 0.35 : 1;
  pen.stroke();
  pen.globalAlpha = 1;
}

function drawLink(pen: Pen, { a, b, x = 0, y = 0, color }: Link, spheres: Sphere[], pixel: number): void {
  const to = b === undefined ? { x, y } : spheres[b];
  pen.beginPath();
  pen.moveTo(spheres[a].x, spheres[a].y);
  pen.lineTo(to.x, to.y);
  pen.strokeStyle = color ?? COLORS.steel;
  pen.lineWidth = LEAST.link * pixel;
  pen.stroke();
}

function drawSphere(pen: Pen, { x, y, radius, color, mode, fixed }: Sphere, pixel: number): void {
  pen.beginPath();
  pen.arc(x, y, Math.max(radius, LEAST.radius * pixel), 0, 2 * Math.PI);
  pen.fillStyle = color ?? (fixed && mode === 'elastic' ? PEG_COLOR : MODE_COLORS[mode]);
  pen.fill();
  if (radius < LEAST.shaded * pixel) return;
  const light = pen.createRadialGradient(x - 0.35 * radius, y + 0.4 * radius, 0, x, y, radius);
  light.addColorStop(0, '#fffa');
  light.addColorStop(0.4, '#fff0');
  light.addColorStop(0.6, '#0000');
  light.addColorStop(1, '#0007');
  pen.fillStyle = light;
  pen.fill();
}

/** A kept scene from above. It is drawn from the save itself, so it is never out of date and takes no storage. */
function drawPlan(scene: PackedScene): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), PICTURE);
  const pen = canvas.getContext('2d') as Pen;
  const { table, walls = [], zones = [], links = [], spheres } = validateScene(unpackScene(scene));
  const { width, height } = table;
  const pixel = Math.max(width / (PICTURE.width - 2 * MARGIN), height / (PICTURE.height - 2 * MARGIN));
  pen.setTransform(1 / pixel, 0, 0, -1 / pixel, PICTURE.width / 2, PICTURE.height / 2);
  pen.lineCap = pen.lineJoin = 'round';
  pen.lineWidth = 2 * RAIL * pixel;
  pen.strokeStyle = COLORS.wood;
  pen.strokeRect(-width / 2, -height / 2, width, height);
  pen.fillStyle = COLORS.cloth;
  pen.fillRect(-width / 2, -height / 2, width, height);
  // From the bottom up.
  const layers: Record<Kind, () => void> = {
    zones: () => zones.map((zone) => drawZone(pen, zone, pixel)),
    walls: () => walls.map((wall) => drawWall(pen, wall, pixel)),
    links: () => links.map((link) => drawLink(pen, link, spheres, pixel)),
    spheres: () => spheres.map((sphere) => drawSphere(pen, sphere, pixel)),
  };
  for (const draw of Object.values(layers)) draw();
  return canvas;
}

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
  const head = element(
    'div',
    'head carom-gallery-group-head',
    element('h3', 'gallery-heading', title),
    ...actions,
  );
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
  const head = element('div', 'head carom-gallery-head', element('h2', 'help-title', 'Gallery'), close);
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
