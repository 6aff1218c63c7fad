import { GUI } from 'lil-gui';
import { type Selection, sizeOf } from '../../document/parts/selection.ts';
import { mayEdit, shows } from '../../scene/access.ts';
import { KINDS, type Kind } from '../../scene/kinds.ts';
import type { Vector } from '../../scene/types.ts';
import type { ToolName } from '../../scene/view.ts';
import type { Editor } from '../editor.ts';
import { Controls } from '../fields/controls.ts';
import { FieldBox } from '../fields/field-box.ts';
import { followPointers, preventBrowserFling } from '../input/pointers.ts';
import { Press } from '../input/press.ts';
import { pointingOf, toolPoint } from '../input/tool-point.ts';
import { PARTS, partAt } from '../parts/index.ts';
import { sphereColor } from '../parts/spheres.ts';
import { select, selectedId, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { closeButton, element, observeChanges, setText, showDot } from '../widgets/dom.ts';
import { KIND_CONTROLS } from './kinds.ts';

/** With any other tool, a tap makes, erases or aims something. */
const TOOLS_THAT_SELECT: ToolName[] = ['hand', 'select'];

interface Touch {
  press: Press;
  selection: Selection;
  /** Whether the finger came down on the selected part, which may move on before the finger lifts. */
  isOnSelection: boolean;
  /** The zone that the touch may select, if it is on no other part. */
  zoneId: number | undefined;
}

function touchOf(editor: Editor, event: PointerEvent, mayTakeZone: boolean): Touch {
  const { selection, tool } = editor.state.current;
  const point = toolPoint(editor, {}, pointingOf(event));
  const part = point && partAt(point);
  return {
    press: new Press(event),
    selection,
    isOnSelection: KINDS.some(
      (kind) => point && PARTS[kind].hit(point)?.id === selectedId({ selection }, kind),
    ),
    zoneId: mayTakeZone && tool === 'hand' && part?.kind === 'zones' ? part.id : undefined,
  };
}

/** CSS pixels around a tap that the sheet leaves clear. */
const CLEAR_OF_TAP = 36;
/** CSS pixels by which the sheet's title is pushed toward the edge to dismiss the sheet. */
const SWIPE = 24;

function mayShow({ access }: EditorState, kind: Kind): boolean {
  return mayEdit(access) && shows(access, KIND_CONTROLS[kind].control);
}

/** The kind of the part that is selected alone, if the reader may edit it. */
function kindToShow(state: EditorState): Kind | undefined {
  return KINDS.find((kind) => selectedId(state, kind) !== null && mayShow(state, kind));
}

/** On a phone, whose panel is folded away: the fields of what was tapped. It lies over the table, which stays put. */
export class SelectionSheet {
  private readonly title = element('span', 'sheet-name');
  private readonly body = element('div', 'sheet-fields');
  private readonly element = element('section', 'selection-sheet', { ariaLabel: 'Fields of the selection' });
  private readonly box: FieldBox;
  /** A kind's controls are built when they are first needed. */
  private readonly fields: Partial<Record<Kind, Controls>> = {};
  /** Undefined while the sheet is down. */
  private kind: Kind | undefined;
  /** The tap to keep clear of, until the part's values have come and the sheet has its full height. */
  private tap: Vector | null = null;

  constructor(
    private readonly editor: Editor,
    private readonly root: HTMLElement,
  ) {
    const { state, signal } = editor;
    this.element.append(this.createHeader(), this.body);
    this.box = new FieldBox(editor, this.element, () => this.lower());
    this.box.follow(() => this.kind && this.fill());
    this.followTaps();
    state.watch(['tool'], () => this.lower());
    observeChanges(
      signal,
      root,
      { attributeFilter: ['class'] },
      () => this.isWanted('touch') || this.lower(),
    );
    for (const type of ['resize', 'scroll'])
      window.visualViewport?.addEventListener(type, () => this.keepAboveKeyboard(), { signal });
    signal.addEventListener('abort', () => {
      for (const { gui } of Object.values(this.fields)) gui.destroy();
    });
  }

  /** Raises the sheet at a tap that selects something, and lowers it at a drag. It takes no event away. */
  private followTaps(): void {
    const { editor } = this;
    const { state, signal } = editor;
    let touch: Touch | null = null;
    const settle = ({ press: { start }, selection, isOnSelection, zoneId }: Touch): void => {
      if (signal.aborted) return;
      if (zoneId !== undefined && sizeOf(state.current.selection) === 0) select(state, 'zones', zoneId);
      if (isOnSelection || state.current.selection !== selection)
        this.raise({ x: start.clientX, y: start.clientY });
    };
    followPointers(editor, {
      down: (event) => {
        const selects = TOOLS_THAT_SELECT.includes(state.current.tool) && this.isWanted(event.pointerType);
        // The hand passes over zones, so it is the sheet that selects one at a tap.
        const mayTakeZone = !this.kind && mayShow(state.current, 'zones');
        touch = selects && event.isPrimary && event.button === 0 ? touchOf(editor, event, mayTakeZone) : null;
        // A second finger makes a pinch of the first.
        if (!event.isPrimary) this.lower();
      },
      move: (event) => {
        if (touch?.press.start.pointerId !== event.pointerId) return;
        touch.press.follow(event);
        if (touch.press.dragging) this.lower();
      },
      end(event) {
        if (touch?.press.start.pointerId !== event.pointerId) return;
        // The timer lets the hand or the tool have the same event first.
        if (touch.press.isTap(event)) setTimeout(settle, 0, touch);
        touch = null;
      },
    });
  }

  private isWanted(pointerType: string): boolean {
    const small = pointerType === 'mouse' ? '.carom-narrow' : '.carom-narrow, .carom-low';
    return this.root.matches(small) && !this.root.matches('.carom-panel-open');
  }

  private createHeader(): HTMLElement {
    const close = closeButton('Close the fields', () => this.lower());
    const header = element('div', 'sheet-top', this.title, close);
    preventBrowserFling(header);
    let startY: number | null = null;
    header.addEventListener('pointerdown', ({ clientY }) => {
      startY = clientY;
    });
    header.addEventListener('pointermove', ({ clientY, buttons }) => {
      const outward = this.element.matches('.carom-at-top') ? -1 : 1;
      if (buttons === 0) startY = null;
      if (startY !== null && outward * (clientY - startY) > SWIPE) this.lower();
    });
    return header;
  }

  private raise(tap: Vector): void {
    this.tap = tap;
    this.fill();
  }

  /** Shows the sheet at the foot of the viewer, unless that would cover the tap and the top would not. */
  private place(tap: Vector): void {
    const { element: sheet, root } = this;
    if (!sheet.isConnected) root.append(sheet);
    const viewer = root.getBoundingClientRect();
    sheet.style.translate = '';
    sheet.classList.toggle('carom-at-left', tap.x > viewer.left + viewer.width / 2);
    const clearanceAt = (isAtTop: boolean): number => {
      sheet.classList.toggle('carom-at-top', isAtTop);
      const { left, right, top, bottom } = sheet.getBoundingClientRect();
      return Math.max(left - tap.x, tap.x - right, top - tap.y, tap.y - bottom);
    };
    const [atTop, atFoot] = [clearanceAt(true), clearanceAt(false)];
    sheet.classList.toggle('carom-at-top', atFoot < CLEAR_OF_TAP && atTop > atFoot);
    this.body.scrollTop = 0;
  }

  private lower(): void {
    if (!this.kind) return;
    this.kind = undefined;
    if (this.element.matches(':focus-within')) this.editor.focusTable();
    this.element.remove();
  }

  private fill(): void {
    const { editor, body, title } = this;
    const state = editor.state.current;
    const kind = kindToShow(state);
    if (!kind) {
      this.lower();
      return;
    }
    this.kind = kind;
    this.fields[kind] ??= this.createFields(kind);
    const fields = this.fields[kind];
    if (body.firstChild !== fields.gui.domElement) body.replaceChildren(fields.gui.domElement);
    fields.refresh();
    setText(title, KIND_CONTROLS[kind].title(state));
    showDot(title, sphereColor(editor, selectedId(state, 'spheres')));
    if (this.tap) this.place(this.tap);
    if (selectedPart(state, kind)) this.tap = null;
  }

  private createFields(kind: Kind): Controls {
    const fields = new Controls(this.box, new GUI({ autoPlace: false, injectStyles: false }));
    fields.gui.$title.remove();
    KIND_CONTROLS[kind].addFields(fields);
    return fields;
  }

  /** A phone's keyboard covers the foot of the page without making the page any shorter. */
  private keepAboveKeyboard(): void {
    const { element: sheet, root } = this;
    const seen = window.visualViewport;
    if (!seen || !this.kind) return;
    sheet.style.translate = '';
    if (!sheet.querySelector('input:focus')) return;
    const { top, bottom } = sheet.getBoundingClientRect();
    const highest = root.getBoundingClientRect().top - top;
    const shift = Math.min(Math.max(seen.offsetTop - top, 0), seen.offsetTop + seen.height - bottom);
    sheet.style.translate = `0 ${Math.max(shift, highest)}px`;
  }
}
