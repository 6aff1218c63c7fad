import { sizeOf } from '../../document/parts/selection.ts';
import { mayEdit } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';
import { type Core, report, tell } from '../state/core.ts';
import { describeSelection } from '../state/selection.ts';
import { TEXT_FIELDS } from '../widgets/dom.ts';
import type { SelectionControl } from './selection-control.ts';

/** Safari takes only what is offered within the press, so the text goes as a promise where it can. */
async function writeToSystem(text: Promise<string>): Promise<void> {
  if (typeof ClipboardItem === 'undefined') return navigator.clipboard.writeText(await text);
  const blob = text.then((content) => new Blob([content], { type: 'text/plain' }));
  // The caller hears of a failure from `text`.
  blob.catch(() => undefined);
  await navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}

/** Copies and pastes through the system's clipboard, as scene JSON. */
export class SceneClipboard {
  /** The last copy, for a page that the browser keeps from the clipboard. */
  private last: { text: string; isOnSystem: boolean } | null = null;
  /** A copy or a cut that has yet to reach the system's clipboard, which meanwhile holds older text. */
  private underWay: Promise<void> | null = null;

  constructor(
    private readonly core: Pick<Core, 'state' | 'signal'>,
    private readonly selected: SelectionControl,
  ) {}

  copy(): Promise<void> {
    return this.track(this.write('Copied'));
  }

  cut(): Promise<void> {
    const { selection } = this.selected;
    return this.track(this.write('Cut').then(() => this.selected.remove(selection)));
  }

  /** Pastes for a button. The browser may ask for permission first, which it does not for the keys. */
  async paste(): Promise<void> {
    if (this.underWay) return this.pasteText('');
    const read = async (): Promise<string> => navigator.clipboard.readText();
    const text = await read().catch(() => this.last?.text);
    if (text !== undefined) return this.pasteText(text);
    throw new CaromError(
      'This browser does not let the page read the clipboard. Press Ctrl+V, or ⌘V, instead.',
    );
  }

  /** Takes the browser's own Copy, Cut and Paste, from keys or menus, while `scope` has the focus. */
  listen(scope: HTMLElement): void {
    const { core } = this;
    const hear = (event: ClipboardEvent): void => {
      const { type, clipboardData } = event;
      const hasFocus = scope === document.body || scope.matches(':focus-within');
      if (!hasFocus || scope.querySelector(`dialog[open], :is(${TEXT_FIELDS}):focus`)) return;
      if (type !== 'copy' && !mayEdit(core.state.current.access)) return;
      const hasText = document.getSelection()?.toString();
      if (type !== 'paste' && (hasText || sizeOf(this.selected.selection) === 0)) return;
      event.preventDefault();
      if (type === 'paste') report(core, this.pasteText(clipboardData?.getData('text/plain') ?? ''));
      else report(core, type === 'cut' ? this.cut() : this.copy());
    };
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, hear, { signal: core.signal });
  }

  private async track(work: Promise<void>): Promise<void> {
    this.underWay = work;
    try {
      await work;
    } finally {
      if (this.underWay === work) this.underWay = null;
    }
  }

  private async pasteText(onSystem: string): Promise<void> {
    const { underWay } = this;
    await underWay;
    const text = this.last && (underWay || !this.last.isOnSystem) ? this.last.text : onSystem;
    if (text.trim() === '')
      throw new CaromError('Nothing was pasted, since there is no text on the clipboard.');
    await this.selected.paste(text);
    this.core.state.update({ message: null });
  }

  private async write(done: 'Copied' | 'Cut'): Promise<void> {
    const { selection } = this.selected;
    if (sizeOf(selection) === 0) return;
    const written = this.selected.toText();
    const offered = writeToSystem(written.then(({ text }) => text)).then(
      () => true,
      () => false,
    );
    const [{ text, whole }, isOnSystem] = await Promise.all([written, offered]);
    this.last = { text, isOnSystem };
    const reach = isOnSystem ? '' : ', for this tab alone: the browser keeps the page from the clipboard';
    // The spheres of a link that is cut are copied with it, but stay.
    const parts = done === 'Cut' ? { ...whole, spheres: selection.spheres } : whole;
    tell(this.core.state, `${done} ${describeSelection(parts)}${reach}.`);
  }
}
