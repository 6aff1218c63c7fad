import { type Selection, sizeOf } from '../../document/parts/selection.ts';
import { KINDS } from '../../scene/kinds.ts';
import type { Vector } from '../../scene/types.ts';
import type { ToolName } from '../../scene/view.ts';
import type { Editor } from '../editor.ts';
import { followPointers } from '../input/pointers.ts';
import { Press } from '../input/press.ts';
import { pointingOf, toolPoint } from '../input/tool-point.ts';
import { partAt } from '../parts/index.ts';
import { select, selectedId } from '../state/selection.ts';

/** With any other tool, a tap makes, erases or aims something. */
const TOOLS_THAT_SELECT: ToolName[] = ['hand', 'select'];

interface TapListener {
  isWanted(event: PointerEvent): boolean;
  /** Asked at the press. The hand passes over zones, so a tap in one selects it only if this allows. */
  mayTakeZone(): boolean;
  /** A tap has selected something, or landed on what was selected. In client pixels. */
  onTap(point: Vector): void;
  /** A throw, a stroke or a move of the camera has begun. */
  onDrag(): void;
}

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
    isOnSelection: KINDS.some((kind) => point?.pick(kind)?.id === selectedId({ selection }, kind)),
    zoneId: mayTakeZone && tool === 'hand' && part?.kind === 'zones' ? part.id : undefined,
  };
}

/** Tells the taps on the table that select something from all else that pointers do there. It takes no event away. */
export function followTaps(editor: Editor, listener: TapListener): void {
  const { state, signal } = editor;
  let touch: Touch | null = null;
  const settle = ({ press, selection, isOnSelection, zoneId }: Touch): void => {
    if (signal.aborted) return;
    if (zoneId !== undefined && sizeOf(state.current.selection) === 0) select(state, 'zones', zoneId);
    if (isOnSelection || state.current.selection !== selection)
      listener.onTap({ x: press.start.clientX, y: press.start.clientY });
  };
  followPointers(editor, {
    down(event) {
      const selects = TOOLS_THAT_SELECT.includes(state.current.tool) && listener.isWanted(event);
      // A second finger makes a pinch of the first.
      const isFirst = event.isPrimary && event.button === 0;
      touch = selects && isFirst ? touchOf(editor, event, listener.mayTakeZone()) : null;
      if (!event.isPrimary) listener.onDrag();
    },
    move(event) {
      if (touch?.press.start.pointerId !== event.pointerId) return;
      touch.press.follow(event);
      if (touch.press.dragging) listener.onDrag();
    },
    end(event) {
      if (touch?.press.start.pointerId !== event.pointerId) return;
      // The timer lets the hand or the tool have the same event first.
      if (touch.press.isTap(event)) setTimeout(settle, 0, touch);
      touch = null;
    },
  });
}
