import type { App } from './app.ts';
import { createHeading, createHint, createLegend } from './captions.ts';
import { element } from './dom.ts';
import { createNotices } from './notices.ts';
import { Panel } from './panel/panel.ts';
import { createToolbar } from './toolbar.ts';

/** In CSS pixels: a viewer narrower than this has no room for the panel beside the table. */
const NARROW = 600;
/** And one lower than this has none for the scene's description. */
const LOW = 520;

/** Lays the interface over the table, and tells the view which part is left clear. */
export class Layout {
  private readonly heading: HTMLElement;
  private readonly footer: HTMLElement;
  private readonly panel: Panel | null;
  private insets = '';
  private onPhone = false;
  private wasOpenWithRoom = true;

  constructor(
    private readonly app: App,
    private readonly root: HTMLElement,
    withPanel: boolean,
  ) {
    this.heading = createHeading(app);
    this.footer = element('div', 'footer', createLegend(), createToolbar(app), createHint(app));
    this.panel = withPanel ? new Panel(app) : null;
    const parts = [element('div', 'overlay', this.heading, createNotices(app), this.footer)];
    if (this.panel) parts.push(this.panel.element);
    root.append(...parts);

    // Changing the layout from inside a ResizeObserver would be reported as a loop.
    let request = 0;
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(request);
      request = requestAnimationFrame(() => this.arrange());
    });
    for (const part of [root, this.heading, this.footer, ...parts]) observer.observe(part);
    app.signal.addEventListener('abort', () => {
      observer.disconnect();
      cancelAnimationFrame(request);
    });
    // At once, so that a load frames the table around its own heading.
    app.state.watch(['scene'], () => this.arrange());
  }

  /** The panel folds when the viewer shrinks to a phone's size, and is as it was once there is room again. */
  private foldToFit(panel: Panel): void {
    const { clientWidth, clientHeight } = this.root;
    const onPhone = clientWidth < NARROW || (clientHeight < LOW && matchMedia('(pointer: coarse)').matches);
    // A hidden viewer has no size to go by.
    if (clientWidth === 0 || onPhone === this.onPhone) return;
    this.onPhone = onPhone;
    if (onPhone) this.wasOpenWithRoom = panel.isOpen;
    panel.setOpen(!onPhone && this.wasOpenWithRoom);
  }

  private arrange(): void {
    const { root, panel } = this;
    if (panel) this.foldToFit(panel);
    const narrow = root.clientWidth < NARROW;
    const beside = panel?.isOpen === true && !narrow;
    root.classList.toggle('carom-narrow', narrow);
    root.classList.toggle('carom-low', root.clientHeight < LOW);
    root.classList.toggle('carom-with-panel', panel !== null);
    root.classList.toggle('carom-panel-open', panel?.isOpen === true);
    const bottomOf = (part: HTMLElement): number => part.offsetTop + part.offsetHeight;
    const insets = {
      top: Math.max(bottomOf(this.heading), panel && !beside ? bottomOf(panel.element) : 0),
      right: beside ? root.clientWidth - panel.element.offsetLeft : 0,
      bottom: root.clientHeight - this.footer.offsetTop,
      left: 0,
    };
    if (JSON.stringify(insets) === this.insets) return;
    this.insets = JSON.stringify(insets);
    this.app.view.setInsets(insets);
  }
}
