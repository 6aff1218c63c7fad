import { type Box, boxOfElement } from './obstacles.ts';

/** The parts of the interface that lie over the table, and would hide a label. */
const COVERS = `.carom-panel, .carom-selection-sheet, .carom-heading, .carom-strip, .carom-kinds, .carom-toolbar,
  .carom-dock, .carom-dock-buttons, .carom-legend, .carom-hint:not(.carom-gone), .carom-notices > *`;
/** Their sizes change when what they hold comes or goes. */
const HOLDERS = '.carom-notes, .carom-notices, .carom-hint';

/** Knows where the interface covers the table, without measuring the page at each frame. */
export class Covers {
  private measured: Box[] | null = null;
  private corner = '';

  /** `onChange` is called when any of them may have moved. */
  constructor(
    private readonly root: HTMLElement,
    signal: AbortSignal,
    onChange: () => void,
  ) {
    let request = 0;
    const forget = (): void => {
      this.measured = null;
      cancelAnimationFrame(request);
      request = requestAnimationFrame(onChange);
    };
    const sizes = new ResizeObserver(forget);
    const observeAll = (): void => {
      for (const part of [root, ...root.querySelectorAll(`${COVERS}, ${HOLDERS}`)]) sizes.observe(part);
      forget();
    };
    // The root's classes say how the parts are laid out, and the sheet comes and goes.
    const changes = new MutationObserver(observeAll);
    changes.observe(root, { childList: true, attributeFilter: ['class', 'style'] });
    observeAll();
    signal.addEventListener('abort', () => {
      sizes.disconnect();
      changes.disconnect();
      cancelAnimationFrame(request);
    });
  }

  /** In client pixels, as is `view`, which moves when a host page scrolls. */
  boxes(view: Box): Box[] {
    const corner = `${view.x} ${view.y}`;
    if (corner !== this.corner) this.measured = null;
    this.corner = corner;
    this.measured ??= Array.from(this.root.querySelectorAll(COVERS), boxOfElement).filter(
      ({ width }) => width > 0,
    );
    return this.measured;
  }
}
