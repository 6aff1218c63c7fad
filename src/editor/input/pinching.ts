import { mayEdit } from '../../scene/access.ts';
import type { Editor } from '../editor.ts';
import { Fingers } from './fingers.ts';

/**
 * Gives two fingers on the table to the camera, unless the hand `isAtWork`. Call it before anything else listens to the
 * pointer: the others hear a first finger's moves once it is no pinch, and else that it has been cancelled.
 */
export function addPinching(editor: Editor, isAtWork: (timeMs: number) => boolean): void {
  const { view, stage, state, signal } = editor;
  /** An event forgets its target in a shadow tree. */
  const targets = new WeakMap<PointerEvent, EventTarget>();
  let isSending = false;
  const send = (event: PointerEvent, down: PointerEvent): void => {
    isSending = true;
    targets.get(down)?.dispatchEvent(event);
    isSending = false;
  };
  const fingers = new Fingers<PointerEvent>({
    mayPinch: (timeMs) => mayEdit(state.current.access) && !isAtWork(timeMs),
    replay: send,
    cancel: (down) => {
      const { pointerId, pointerType } = down;
      send(
        new PointerEvent('pointercancel', { pointerId, pointerType, bubbles: true, composed: true }),
        down,
      );
    },
    pinch: (slides) => view.pinch(slides),
  });
  const listen = (target: EventTarget, type: string, hear: (event: PointerEvent) => unknown): void => {
    const listener = (event: Event): void => {
      const touch = event as PointerEvent;
      if (touch.pointerType === 'touch' && !isSending && hear(touch) === false)
        event.stopImmediatePropagation();
    };
    target.addEventListener(type, listener, { capture: true, signal });
  };
  listen(stage, 'pointerdown', (event) => {
    targets.set(event, event.target ?? stage);
    return fingers.land(event);
  });
  listen(window, 'pointermove', (event) => fingers.move(event));
  listen(window, 'pointerup', (event) => fingers.lift(event));
  listen(window, 'pointercancel', (event) => fingers.drop(event));
}
