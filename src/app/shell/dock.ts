import type { Core } from '../../editor/state/core.ts';
import { changeIcon, element, iconButton, observeChanges } from '../../editor/widgets/dom.ts';

const ICONS = { back: 'm14 7-5 5 5 5', on: 'm10 7 5 5-5 5', fold: 'm7 10 5 5 5-5', unfold: 'm7 14 5-5 5 5' };
/** The share of their height that plots keep in a column, however long it is. */
const LEAST_PLOT_SHARE = 0.55;

/** Holds the cards, with buttons to fold them away, and to page through a row that is longer than the screen. */
export class Dock {
  /** Holds `carom-card` elements, and takes no room while they are all `hidden`. */
  readonly element = element('section', 'dock', { ariaLabel: 'Instruments' });
  private readonly fold = iconButton('', 'Cards', () => this.toggleFolded());
  private readonly back = iconButton(ICONS.back, 'Previous card', () => this.turn(-1));
  private readonly on = iconButton(ICONS.on, 'Next card', () => this.turn(1));
  readonly buttons = element('div', 'dock-buttons', this.back, this.on, this.fold);
  private known: HTMLElement[] = [];
  private newest: HTMLElement | undefined;

  constructor(
    private readonly core: Pick<Core, 'state' | 'signal'>,
    private readonly onChange: () => void,
  ) {
    const dock = this.element;
    // So that the keys can scroll it.
    dock.tabIndex = 0;
    this.showFolded(false);
    dock.addEventListener('scroll', () => this.showPaging(), { passive: true });
    const cardsComeOrGo = { subtree: true, attributeFilter: ['hidden'] };
    observeChanges(core.signal, dock, cardsComeOrGo, () => this.takeStock() && onChange());
  }

  /** The open cards, unless the dock is folded away. */
  get shownCards(): HTMLElement[] {
    return this.element.hidden ? [] : this.known;
  }

  /** Notes which cards are open, and says whether that has changed. A new card unfolds the dock. */
  takeStock(): boolean {
    const { known } = this;
    const cards = [...this.element.querySelectorAll<HTMLElement>(':scope > :not([hidden])')];
    const added = cards.find((card) => !known.includes(card));
    this.known = cards;
    this.buttons.hidden = cards.length === 0;
    if (added) {
      // A card that is cut short can then be scrolled by the keys.
      for (const card of cards) card.tabIndex = 0;
      this.newest = this.core.state.current.pendingLoads === 0 ? added : cards[0];
      this.showFolded(false);
    }
    return added !== undefined || cards.length !== known.length;
  }

  /** Fits the cards in, and brings a new card into view. Call it once the cards have their places. */
  settle(): void {
    this.fitPlots();
    const { element: dock, newest } = this;
    // Not by `scrollIntoView`, which would move a host page too.
    if (newest) dock.scrollTo({ left: newest.offsetLeft, top: newest.offsetTop, behavior: 'instant' });
    this.newest = undefined;
    this.showPaging();
  }

  /** In a column that is too long, the plots give up height before any reading goes out of sight. */
  private fitPlots(): void {
    const dock = this.element;
    dock.style.setProperty('--carom-plot-share', '1');
    const excess = dock.scrollHeight - dock.clientHeight;
    const plots = [...dock.querySelectorAll('.carom-plot')].reduce((sum, plot) => sum + plot.clientHeight, 0);
    if (excess === 0 || plots === 0) return;
    // One pixel more, since the heights are rounded.
    const share = Math.max(LEAST_PLOT_SHARE, 1 - (excess + 1) / plots);
    dock.style.setProperty('--carom-plot-share', String(share));
  }

  private toggleFolded(): void {
    this.showFolded(!this.element.hidden);
    this.onChange();
  }

  private showFolded(isFolded: boolean): void {
    this.element.hidden = isFolded;
    changeIcon(this.fold, isFolded ? ICONS.unfold : ICONS.fold);
    this.fold.title = isFolded ? 'Show the cards' : 'Fold the cards away';
    this.fold.ariaExpanded = String(!isFolded);
  }

  private turn(way: 1 | -1): void {
    this.element.scrollBy({ left: way * (this.known[0]?.offsetWidth ?? 0) });
  }

  private showPaging(): void {
    const { scrollLeft, scrollWidth, clientWidth } = this.element;
    const beyond = scrollWidth - clientWidth;
    this.back.hidden = this.on.hidden = beyond <= 1;
    this.back.ariaDisabled = String(scrollLeft <= 1);
    this.on.ariaDisabled = String(scrollLeft >= beyond - 1);
  }
}
