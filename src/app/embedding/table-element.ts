import { reasonOf } from '../../editor/state/core.ts';
import { element } from '../../editor/widgets/dom.ts';
import { createStyles } from '../../editor/widgets/styles.ts';
import { CaromError } from '../../scene/error.ts';
import type { Vector } from '../../scene/types.ts';
import { validateViewChanges } from '../../scene/validate.ts';
import type { ViewChanges } from '../../scene/view.ts';
import { type Assembled, assemble } from './assemble.ts';
import { Events } from './events.ts';
import { remoteWorld } from './remote-world.ts';
import type { CaromTableElement, Viewer } from './types.ts';

const TAG = 'carom-table';
const REMOVED = `this ${TAG} has been taken out of its page`;

/** Any rule of the page's own overrides these. */
const HOST_STYLES = `
:host { display: block; width: min(100%, 960px); aspect-ratio: 16 / 10; }
:host([hidden]) { display: none; }
.carom-frame { all: initial; display: block; height: 100%; visibility: inherit; }`;

/** Registers `<carom-table>`, except on a server, or where another copy of Carom already has. */
export function defineTableElement(): void {
  if (typeof customElements === 'undefined' || customElements.get(TAG)) return;

  class TableElement extends HTMLElement implements CaromTableElement {
    static readonly observedAttributes = ['src', 'panel'];
    readonly #frame = element('div', 'frame');
    readonly #events = new Events();
    readonly on = this.#events.on;
    readonly world = remoteWorld(
      (request) => new Promise((resolve) => this.#withTable(({ ask }) => resolve(ask(request)))),
    );
    #table: Assembled | null = null;
    /** What was asked of the element before it was first in a page; null from then on. */
    #early: ((table: Assembled) => void)[] | null = [];
    #hasPanel = false;
    #requests = 0;

    constructor() {
      super();
      this.attachShadow({ mode: 'open' }).append(createStyles(HOST_STYLES), this.#frame);
    }

    get viewer(): Viewer | null {
      return this.#table?.viewer ?? null;
    }

    get src(): string {
      return this.getAttribute('src') ?? '';
    }

    set src(address: string) {
      this.setAttribute('src', address);
    }

    get #wantsPanel(): boolean {
      return this.hasAttribute('panel') && this.getAttribute('panel') !== 'false';
    }

    tablePoint(clientX: number, clientY: number): Vector | null {
      return this.viewer?.tablePoint(clientX, clientY) ?? null;
    }

    pick(clientX: number, clientY: number): number | null {
      return this.viewer?.pick(clientX, clientY) ?? null;
    }

    setView(changes: ViewChanges): void {
      const valid = validateViewChanges(changes);
      this.#withTable(({ viewer }) => viewer.setView(valid));
    }

    connectedCallback(): void {
      // A `src` that was assigned before the element was registered hides the setter.
      if (Object.hasOwn(this, 'src')) {
        const { src } = this;
        Reflect.deleteProperty(this, 'src');
        this.src = src;
      }
      if (!this.#table && this.isConnected) this.#start();
    }

    disconnectedCallback(): void {
      // A move is a removal and an insertion, through which the table keeps running.
      queueMicrotask(() => this.isConnected || this.#stop());
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      if (!this.#table || before === after) return;
      if (name === 'src') void this.#open();
      else if (this.#wantsPanel !== this.#hasPanel) this.#start();
    }

    #withTable(work: (table: Assembled) => void): void {
      if (this.#table) work(this.#table);
      else if (this.#early) this.#early.push(work);
      else throw new CaromError(REMOVED);
    }

    #start(): void {
      this.#stop();
      this.#hasPanel = this.#wantsPanel;
      this.#table = assemble(this.#frame, this.#hasPanel, this.#events);
      void this.#open();
      for (const work of this.#early ?? []) work(this.#table);
      this.#early = null;
    }

    #stop(): void {
      this.#requests++;
      this.#table?.viewer.dispose();
      this.#table = null;
    }

    async #open(): Promise<void> {
      const request = ++this.#requests;
      const { src } = this;
      const editor = this.#table?.editor;
      let outcome = new Event('load');
      try {
        // With no editor, the viewer refuses with its reason.
        if (!editor) await this.viewer?.snapshot();
        else await (src ? editor.files.openUrl(src) : editor.scenes.openDefault());
      } catch (error) {
        const text = reasonOf(error);
        outcome = new ErrorEvent('error', { error, message: text });
        if (request === this.#requests) editor?.state.update({ message: { text, lasting: true } });
      }
      if (request === this.#requests) this.dispatchEvent(outcome);
    }
  }

  customElements.define(TAG, TableElement);
}
