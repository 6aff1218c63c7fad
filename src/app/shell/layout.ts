import type { Editor } from '../../editor/editor.ts';
import { isTilted } from '../../editor/state/state.ts';
import type { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { element, observeSizes } from '../../editor/widgets/dom.ts';
import type { Places } from '../../features/feature.ts';
import { shows } from '../../scene/access.ts';
import { DEFAULT_TABLE } from '../../scene/settings.ts';
import type { Insets } from '../../view/camera/framing.ts';
import { shellActions } from './actions.ts';
import { Dock } from './dock.ts';
import { createHeading } from './heading.ts';
import { createHint } from './hints.ts';
import { createNotices } from './notices.ts';
import type { Panel } from './panel.ts';
import { type DockPlace, insetsForCards, placeDock, type Size, shapeOf, sumOf } from './table-room.ts';
import { createStrip, createToolbar, createVariants, fitToolbar } from './toolbar.ts';

/** In CSS pixels, like all below: a viewer narrower than this has no room for the panel beside the table. */
const NARROW = 600;
/** A viewer lower than this has no room for the scene's description. */
const LOW = 520;
/** A narrow viewer lower than this, such as an embed on a phone, has small buttons and no notes. */
const SMALL = 340;
/** With less width than this left by the panel, the bar runs on under it. */
const ROOM_FOR_BAR = 880;
/** A chart at least this wide has its figures beside its plot, and so can be lower. */
const WIDE_CARD = 440;
const CARD_HEIGHT = { wide: 160, narrow: 196, mostShare: 0.3 };
/** The share of the viewer's height up to which a row of charts grows, to show all their readings. */
const TALLEST_ROW = 0.45;
const COLUMN_WIDTH = { usual: 300, low: 250 };
/** The gap between two parts of the interface. */
const SPACING = 8;
/** The height of the line with the legend and the hint, which holds buttons for a finger on a phone. */
const NOTES_HEIGHT = { usual: 30, low: 24, phone: 46 };
/** How far that line may reach onto the rail of a table that is short of height. A phone's buttons may not. */
const NOTES_ON_RAIL = 10;

/** The room that the table was last framed in. A framing lasts until the scene or the viewer's size changes, or the user asks. */
interface Framing {
  insets: Insets;
  room: Size;
  shape: number;
  place: DockPlace;
  keepsPanelRoom: boolean;
  /** The depth of the cards that the table was framed with; null until the scene that brings them is in. */
  opening: number | null;
}

/** Lays the interface over the table, and tells the view which part is left clear. */
export class Layout {
  private readonly dock: Dock;
  private readonly toolbar: HTMLElement;
  /** The strip: a column at the left, or on a phone a row at the bottom. */
  private readonly tools: HTMLElement;
  private readonly variants: HTMLElement;
  private readonly notes: HTMLElement;
  private readonly heading: HTMLElement;
  private readonly observer: ResizeObserver;
  private setting = '';
  private framing: Framing | null = null;
  /** The most room that the cards now on show have taken, so that the table holds still as their text changes. */
  private taken = { cards: [] as HTMLElement[], depth: 0 };

  constructor(
    private readonly editor: Editor,
    private readonly root: HTMLElement,
    private readonly panel: Panel | null,
    tools: Toolbox,
  ) {
    this.heading = createHeading(editor, root, panel !== null);
    this.dock = new Dock(editor, () => this.arrange());
    this.toolbar = createToolbar(editor);
    this.variants = createVariants(editor, tools);
    this.tools = element('div', 'tools', createStrip(editor), this.variants);
    this.notes = element('div', 'notes', createHint(editor));
    const foot = element('div', 'foot', this.notes, this.dock.buttons);
    const middle = element('div', 'middle', editor.toast, createNotices(editor), foot);
    const field = element('div', 'table-room', middle, this.dock.element);
    const parts: HTMLElement[] = [element('div', 'overlay', this.heading, field, this.tools, this.toolbar)];
    if (this.panel) parts.push(this.panel.element);
    root.append(...parts, editor.announcer);
    editor.actions.add(...shellActions(root, () => this.frameTable()));

    this.observer = observeSizes(editor.signal, () => this.arrange());
    for (const part of [this.dock.element, ...parts]) this.observer.observe(part);
  }

  /** Where features put their elements. */
  get places(): Pick<Places, 'title' | 'notes' | 'dock'> {
    const title = this.heading.firstElementChild as HTMLElement;
    return { title, notes: this.notes, dock: this.dock.element };
  }

  /** Call once the dock is filled: a load then frames the table around its own heading and cards. */
  followScene(): void {
    for (const card of this.dock.element.children) this.observer.observe(card);
    this.editor.state.watch(
      ['scene', 'instruments', 'access', 'projection', 'pendingLoads', 'turn', 'tool', 'wantsTools'],
      () => this.arrange(),
    );
  }

  /** Shows the whole table, in the room that there is now. */
  private frameTable(): void {
    this.framing = null;
    this.arrange();
    this.editor.view.setCameraPose(null);
  }

  private get hasPanel(): boolean {
    return this.panel !== null && shows(this.editor.state.current.access, 'panel');
  }

  private get isPanelOpen(): boolean {
    return this.hasPanel && this.panel?.isOpen === true;
  }

  /** On a phone the panel folds, and it is as it was once there is room again. */
  private get onPhone(): boolean {
    const { clientWidth, clientHeight } = this.root;
    return clientWidth < NARROW || (clientHeight < LOW && matchMedia('(pointer: coarse)').matches);
  }

  /** A game puts the tools away while Aim is in hand, if its shots are judged or they would take a row of a phone. */
  private get areToolsAway(): boolean {
    const { turn, tool, wantsTools } = this.editor.state.current;
    const takeRow = this.root.clientWidth < NARROW && this.root.clientHeight >= LOW;
    return turn !== null && tool === 'aim' && !wantsTools && (turn.isJudged || takeRow);
  }

  private mark(name: string, isOn: boolean): void {
    this.root.classList.toggle(`carom-${name}`, isOn);
  }

  private setLength(name: string, pixels: number): void {
    this.root.style.setProperty(`--carom-${name}`, `${pixels}px`);
  }

  /** Places all but the cards, and returns what each side of the viewer loses by that. */
  private placeFurniture(keepsPanelRoom: boolean): Insets {
    const { root, tools, variants, heading, toolbar } = this;
    const { clientWidth: width, clientHeight: height } = root;
    const [narrow, low] = [width < NARROW, height < LOW];
    const hasToolRow = narrow && !low;
    const small = narrow && height < SMALL;
    this.mark('small', small);
    this.mark('narrow', narrow);
    this.mark('low', low);
    this.mark('tool-row', hasToolRow);
    const isPlaying = this.editor.state.current.turn !== null;
    this.mark('playing', isPlaying);
    this.mark('tools-away', this.areToolsAway);
    this.mark('with-panel', this.hasPanel);
    this.mark('panel-open', this.isPanelOpen);
    const variantsHome = narrow || low ? this.notes : tools;
    if (variants.parentElement !== variantsHome)
      variantsHome.insertBefore(variants, variantsHome.children[1] ?? null);

    const choices = [...tools.children[0].children].filter((choice) => choice.clientHeight > 0);
    const count = Math.max(1, choices.length);
    const isTooLong = count * (choices[0]?.clientHeight ?? 0) + 2 * SPACING > height;
    tools.style.setProperty('--carom-strip-rows', String(isTooLong ? Math.ceil(count / 2) : count));
    const left = hasToolRow ? 0 : tools.offsetLeft + tools.offsetWidth;
    this.setLength('strip-width', left && tools.offsetWidth + SPACING);
    const style = getComputedStyle(root);
    const [gap, panelWidth] = ['gap', 'panel-width'].map((name) =>
      Number.parseFloat(style.getPropertyValue(`--carom-${name}`)),
    );
    const hasColumn = !narrow && (keepsPanelRoom || this.isPanelOpen);
    const right = hasColumn ? gap + panelWidth : 0;
    this.setLength('panel-room', hasColumn ? panelWidth + SPACING : 0);
    this.mark('long-bar', width - left - right < ROOM_FOR_BAR);
    fitToolbar(toolbar);
    const depthOf = (part: HTMLElement): number => (part.offsetHeight > 0 ? height - part.offsetTop : 0);
    const barDepth = depthOf(toolbar);
    this.setLength('bar-depth', Math.max(barDepth + SPACING, gap));
    const notes = small
      ? 0
      : barDepth && NOTES_HEIGHT[low || (narrow && isPlaying) ? 'low' : narrow ? 'phone' : 'usual'];
    const bottom = Math.max(barDepth, hasToolRow ? depthOf(tools) : 0) + notes;
    const top = heading.offsetTop + heading.offsetHeight;
    const margin = SPACING / 2;
    return { top: top + margin, right: right + margin, bottom: bottom || margin, left: left + margin };
  }

  private frame(): Framing {
    const { clientWidth: width, clientHeight: height } = this.root;
    const { current } = this.editor.state;
    const keepsPanelRoom = this.isPanelOpen && !this.onPhone;
    const insets = this.placeFurniture(keepsPanelRoom);
    if (!keepsPanelRoom) insets.right = SPACING / 2;
    const room = { width: width - insets.left - insets.right, height: height - insets.top - insets.bottom };
    const table = current.status?.settings.table ?? DEFAULT_TABLE;
    const shape = shapeOf(table, current.projection, height > width && !isTilted(current));
    const cards = { width: this.columnWidth + SPACING, height: this.rowHeight(room, 1) + SPACING };
    this.taken = { cards: [], depth: 0 };
    return { insets, room, shape, place: placeDock(room, shape, cards), keepsPanelRoom, opening: null };
  }

  private get columnWidth(): number {
    // A game's slider for the power needs the width.
    return this.root.clientHeight < LOW && !this.editor.state.current.turn
      ? COLUMN_WIDTH.low
      : COLUMN_WIDTH.usual;
  }

  private rowHeight({ width }: Size, count: number): number {
    const height = width / count >= WIDE_CARD + 2 * SPACING ? CARD_HEIGHT.wide : CARD_HEIGHT.narrow;
    return Math.min(height, Math.round(CARD_HEIGHT.mostShare * this.root.clientHeight));
  }

  /** Places the cards, and returns how far they reach into the room: 0 if there are none. */
  private placeCards({ room, place }: Framing): number {
    const { element: dock, shownCards: cards } = this.dock;
    this.mark('dock-beside', place === 'beside');
    this.setLength('column-width', this.columnWidth);
    this.setLength('card-height', this.rowHeight(room, cards.length));
    this.setLength('most-card-height', Math.round(TALLEST_ROW * this.root.clientHeight));
    this.dock.settle();
    const depth = place === 'beside' ? dock.offsetWidth : dock.offsetHeight;
    const { taken } = this;
    const areSame = cards.length === taken.cards.length && cards.every((card) => taken.cards.includes(card));
    this.taken = { cards, depth: Math.max(areSame ? taken.depth : 0, depth && depth + SPACING) };
    return this.taken.depth;
  }

  private arrange(): void {
    const { root, panel } = this;
    // A hidden viewer has no size to go by.
    if (root.clientWidth === 0) return;
    panel?.shutWhile('small screen', this.onPhone);
    this.dock.takeStock();
    const { scene, access, projection, pendingLoads, turn } = this.editor.state.current;
    const { clientWidth: width, clientHeight: height } = root;
    // A game's table makes way for the panel, and takes the room back.
    const game = turn && [this.areToolsAway, this.isPanelOpen && !this.onPhone];
    const setting = JSON.stringify([scene.id, access, projection, width, height, game]);
    if (this.framing && setting === this.setting) this.placeFurniture(this.framing.keepsPanelRoom);
    else this.framing = this.frame();
    this.setting = setting;

    const { insets, room, shape, place } = this.framing;
    const present = this.placeCards(this.framing);
    const opening = this.framing.opening ?? present;
    if (pendingLoads === 0) this.framing.opening = opening;
    const usual = access.controls
      ? 0
      : SPACING + (place === 'below' ? this.rowHeight(room, 1) : this.columnWidth);
    const cards = insetsForCards(room, shape, place, { opening, usual, present });
    const isShort = place === 'below' && present > 0 && room.height - present < room.width / shape;
    const isRoomy = width >= NARROW && height >= LOW;
    const leeway = isShort && isRoomy && shows(access, 'toolbar') ? NOTES_ON_RAIL : 0;
    this.editor.view.rig.setInsets(sumOf(insets, cards, { bottom: -leeway }));
  }
}
