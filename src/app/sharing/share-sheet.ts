import type { ReaderSettings } from '../../document/history/document.ts';
import type { Editor } from '../../editor/editor.ts';
import { keep } from '../../editor/scenes/scene-control.ts';
import { WRITING_FILE } from '../../editor/scenes/scene-files.ts';
import { reasonOf } from '../../editor/state/core.ts';
import { button, createDialog, element, linkField, setText, sheetHead } from '../../editor/widgets/dom.ts';
import { accessOf, mayEdit, shows, showsTime } from '../../scene/access.ts';
import { type ControlName, FOLDERS, type FolderName, INPUTS, type Input } from '../../scene/view.ts';
import { exportPage, MAKING_PAGE } from '../web-page/export-page.ts';
import {
  addressOf,
  caveatOf,
  copyAddress,
  LAST_SHOT,
  type Link,
  makeLink,
  makeShotLink,
  PAGE_REACH,
  reachOf,
  TOO_LARGE,
} from './links.ts';

const INPUT_LABELS: Record<Input, string> = { all: 'Do anything', throw: 'Only throw', none: 'Only watch' };
const PART_LABELS = {
  caption: 'Name and caption',
  toolbar: 'Toolbar and timeline',
  tools: 'Tools',
  gallery: 'Gallery',
  panel: 'The whole panel',
};
const FOLDER_LABELS: Record<FolderName, string> = {
  scene: 'Scene and mode',
  files: 'Open, Save and Share',
  measurements: 'Measurements',
  selection: 'Selected sphere',
  walls: 'Walls, zones and links',
  temperature: 'Temperature',
  overlays: 'On the table',
  charts: 'Charts',
  spheres: 'Starting spheres',
  table: 'Table and rules',
  playback: 'Playback',
  display: 'Display',
  export: 'Export',
};
const PARTS = Object.keys(PART_LABELS) as (keyof typeof PART_LABELS)[];
/** The parts that would let a reader do more, since a control that is shown works. An author can tick them again. */
const WITHHELD: Record<Input, readonly ControlName[]> = {
  all: [],
  throw: ['panel'],
  none: ['panel', 'gallery'],
};
export const SAVE_PAGE = 'Save as a web page';
const NO_START = 'Readers cannot start it: give them the toolbar, or let it open running.';
const WAY_OUT = 'The gallery leads to other scenes, which have no limits.';

type LinkMaker = (editor: Editor, reading: ReaderSettings) => Promise<Link | null>;

function tick(label: string, type = 'checkbox'): HTMLInputElement {
  const box = element('input', 'tick', { type });
  element('label', 'choice', box, label);
  return box;
}

function group(title: string, boxes: HTMLInputElement[]): HTMLElement {
  const labels = boxes.map((box) => box.parentElement as HTMLElement);
  return element('fieldset', 'choices', element('legend', 'help-heading', title), ...labels);
}

/** Lets an author choose how a link, a web page or a file opens for its readers. The author's own table stays as it is. */
export class ShareSheet {
  readonly element = createDialog('sheet', 'Share with a class');
  private readonly paused = tick('Paused');
  private readonly atStart = tick('At its start');
  private readonly inputs = INPUTS.map((input) => tick(INPUT_LABELS[input], 'radio'));
  private readonly parts = PARTS.map((part) => tick(PART_LABELS[part]));
  private readonly folders = FOLDERS.map((folder) => tick(FOLDER_LABELS[folder]));
  private readonly folderGroup = group('These parts of the panel', this.folders);
  private readonly field = linkField('field', 'Link for readers');
  private readonly note = element('p', 'kept-note', { role: 'status' });
  private readonly copy = button('sheet-action', 'Copy the link', 'Copy the link', () =>
    this.copyLink(makeLink),
  );
  private readonly copyShot = button('sheet-action', LAST_SHOT, LAST_SHOT, () => this.copyLink(makeShotLink));
  private readonly savePage = this.saveButton(SAVE_PAGE, MAKING_PAGE, async (reading) => {
    await exportPage(this.editor, reading);
    return PAGE_REACH;
  });
  private readonly preview = element('a', 'sheet-action', { target: '_blank', rel: 'noopener' }, 'Try it');
  private linking: Promise<void> = Promise.resolve();
  /** The link in the field, and what has made it. */
  private link: Link | null = null;
  private make: LinkMaker = makeLink;
  /** What there is to say of the present choices. */
  private advice = '';
  /** The choice that the boxes of the parts were last set for. */
  private input: Input = 'all';
  private requests = 0;

  constructor(private readonly editor: Editor) {
    const { field, note, preview } = this;
    const save = this.saveButton('Save as a file', WRITING_FILE, async (reading) => {
      await editor.files.saveScene(reading);
      return this.advice;
    });
    for (const box of this.inputs) box.name = 'carom-input';

    this.element.addEventListener('change', () => {
      this.followInput();
      keep(editor, { reading: this.reading });
      this.linking = this.refresh();
    });
    const forFiles = element('div', 'sheet-actions', save, this.savePage);
    const forLinks = element('div', 'sheet-actions', this.copyShot, preview, this.copy);
    const buttons = element('div', 'sheet-actions', forFiles, forLinks);
    this.element.append(
      element(
        'div',
        'sheet-body',
        sheetHead(this.element, 'Share with a class', 'Close Share'),
        group('It opens', [this.paused, this.atStart]),
        group('On the table, readers may', this.inputs),
        group('They get', this.parts),
        this.folderGroup,
        element('div', 'sheet-foot', note, field, buttons),
      ),
    );
  }

  async show(): Promise<void> {
    const { state, simulation } = this.editor;
    this.copyShot.hidden = !(await simulation.call({ type: 'hasShot' }));
    const { scene } = state.current;
    const usual = { paused: state.current.paused, atStart: true, access: accessOf(scene.ownView) };
    const { paused, atStart, access } = scene.reading ?? usual;
    const { controls, input = 'all' } = access;
    const isListed = (name: ControlName): boolean => controls?.includes(name) === true;
    this.paused.checked = paused;
    this.atStart.checked = atStart;
    this.input = input;
    this.inputs[INPUTS.indexOf(input)].checked = true;
    for (const [at, part] of PARTS.entries()) this.parts[at].checked = !controls || isListed(part);
    for (const [at, folder] of FOLDERS.entries()) this.folders[at].checked = isListed(folder);
    state.update({ message: null });
    this.element.showModal();
    this.linking = this.refresh();
    return this.linking;
  }

  private get reading(): ReaderSettings {
    const parts = PARTS.filter((_, at) => this.parts[at].checked);
    const folders = parts.includes('panel') ? [] : FOLDERS.filter((_, at) => this.folders[at].checked);
    const controls = parts.length < PARTS.length ? [...parts, ...folders] : undefined;
    const access = accessOf({ controls, input: this.input });
    return { paused: this.paused.checked, atStart: this.atStart.checked, access };
  }

  /** Takes away the parts that another choice of input withholds, and gives back those that the last choice withheld. */
  private followInput(): void {
    const before = WITHHELD[this.input];
    this.input = INPUTS[this.inputs.findIndex(({ checked }) => checked)];
    const after = WITHHELD[this.input];
    const hasChosenFolders = this.folders.some(({ checked }) => checked);
    for (const [at, part] of PARTS.entries()) {
      if (before.includes(part) === after.includes(part)) continue;
      this.parts[at].checked = before.includes(part) && !(part === 'panel' && hasChosenFolders);
    }
  }

  /** A button that reports in the sheet, which covers the page's own messages. `save` resolves to the text to show. */
  private saveButton(
    label: string,
    progress: string,
    save: (reading: ReaderSettings) => Promise<string>,
  ): HTMLButtonElement {
    return button('sheet-action', label, label, async () => {
      await this.linking;
      setText(this.note, progress);
      setText(this.note, await save(this.reading).catch(reasonOf));
    });
  }

  private async refresh(make: LinkMaker = makeLink): Promise<void> {
    const { reading, field, preview } = this;
    this.make = make;
    this.link = null;
    const request = ++this.requests;
    const { access } = reading;
    const { input } = access;
    (this.parts[PARTS.indexOf('tools')].parentElement as HTMLElement).hidden = !shows({ input }, 'tools');
    this.folderGroup.hidden = this.parts[PARTS.indexOf('panel')].checked;
    field.value = '';
    preview.removeAttribute('href');
    try {
      const link = await make(this.editor, reading);
      if (request !== this.requests) return;
      this.link = link;
      field.hidden = preview.hidden = this.copy.hidden = !link;
      if (link) field.value = preview.href = addressOf(link);
      const caveat = link ? caveatOf(link, field.value) : '';
      const canBeSent = link !== null && reachOf(field.value) !== 'computer';
      this.copy.classList.toggle('carom-main', canBeSent);
      this.savePage.classList.toggle('carom-main', !canBeSent);
      const isStuck = reading.paused && !showsTime(access) && input !== 'throw';
      const hasWayOut = !mayEdit(access) && shows(access, 'gallery');
      const warnings = [isStuck && NO_START, hasWayOut && WAY_OUT, !link && TOO_LARGE, caveat];
      this.advice = [...warnings, (!link || caveat) && PAGE_REACH].filter(Boolean).join(' ');
      setText(this.note, this.advice);
    } catch (error) {
      setText(this.note, reasonOf(error));
    }
  }

  private async copyLink(make: LinkMaker): Promise<void> {
    if (make !== this.make) this.linking = this.refresh(make);
    await this.linking;
    const { link } = this;
    if (!link) return;
    const address = addressOf(link);
    setText(this.note, `${await copyAddress(address, link)} ${caveatOf(link, address)}`.trim());
  }
}
