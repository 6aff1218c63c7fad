import { mayEdit } from '../../scene/access.ts';
import type { Vector } from '../../scene/types.ts';
import { distance } from '../../scene/vector.ts';
import type { Slide } from '../../view/camera/viewpoint.ts';
import type { Editor } from '../editor.ts';

/** The fingers of a pinch land up to this far apart in time, by when the first may have slid this many CSS pixels. */
const LANDING = { ms: 160, pixels: 30 };

/** What `Fingers` needs of a pointer event. */
export type Touch = Pick<PointerEvent, 'pointerId' | 'clientX' | 'clientY' | 'timeStamp' | 'isPrimary'>;

export interface FingerHost<Event extends Touch> {
  /** False while a finger drags a sphere or a piston, or the camera is not the user's to move. */
  mayPinch(timeMs: number): boolean;
  /** Passes on a move that was kept back, of the finger that landed with `down`. */
  replay(move: Event, down: Event): void;
  /** Tells the hand or tool that had this finger to cancel what the finger began. */
  cancel(down: Event): void;
  /** Moves the camera by the fingers' slides, in client pixels. */
  pinch(slides: Slide[]): void;
}

interface Finger<Event> {
  down: Event;
  at: Vector;
  /** The finger's moves so far, while it may yet be the first of a pinch. */
  keptBack: Event[] | null;
}

function placeOf({ clientX, clientY }: Touch): Vector {
  return { x: clientX, y: clientY };
}

/**
 * Tells a pinch from the fingers that are for the hand, a tool or a handle. It goes by the events' own times, so a
 * slow page decides as a fast one does. `land` and `move` say whether other listeners are to hear the event.
 */
export class Fingers<Event extends Touch> {
  private readonly fingers = new Map<number, Finger<Event>>();
  /** A pinch lasts until the last finger lifts, so that a finger left over only pans. */
  private isPinching = false;

  constructor(private readonly host: FingerHost<Event>) {}

  land(event: Event): boolean {
    const { fingers, host } = this;
    // The end of an earlier touch may have gone unheard.
    if (event.isPrimary) fingers.clear();
    const isFirst = fingers.size === 0;
    if (isFirst) this.isPinching = false;
    const mayPinch = this.isPinching || host.mayPinch(event.timeStamp);
    if (!isFirst && !this.isPinching && mayPinch) {
      this.isPinching = true;
      for (const finger of fingers.values()) {
        finger.keptBack = null;
        host.cancel(finger.down);
      }
    }
    const keptBack = isFirst && mayPinch ? [] : null;
    fingers.set(event.pointerId, { down: event, at: placeOf(event), keptBack });
    return !this.isPinching;
  }

  move(event: Event): boolean {
    const finger = this.fingers.get(event.pointerId);
    if (!finger) return true;
    const to = placeOf(event);
    if (this.isPinching) {
      const pair = [...this.fingers.values()].slice(0, 2);
      if (pair.includes(finger))
        this.host.pinch(pair.map((each) => ({ from: each.at, to: each === finger ? to : each.at })));
      finger.at = to;
      return false;
    }
    finger.at = to;
    const { down, keptBack } = finger;
    const slid = distance(to, placeOf(down));
    if (keptBack && event.timeStamp - down.timeStamp < LANDING.ms && slid < LANDING.pixels) {
      keptBack.push(event);
      return false;
    }
    this.release(finger);
    return true;
  }

  /** Call this before other listeners hear that the finger has lifted. */
  lift({ pointerId }: Event): void {
    const finger = this.fingers.get(pointerId);
    this.fingers.delete(pointerId);
    if (finger) this.release(finger);
  }

  /** The browser has taken the finger away. */
  drop({ pointerId }: Event): void {
    this.fingers.delete(pointerId);
  }

  private release(finger: Finger<Event>): void {
    const moves = finger.keptBack ?? [];
    finger.keptBack = null;
    for (const move of moves) this.host.replay(move, finger.down);
  }
}

/**
 * Gives two fingers on the table to the camera, unless the hand `isAtWork`. Call it before anything else listens to the
 * pointer: they hear a first finger's moves once these prove to be no pinch, and otherwise a cancellation.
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
      const init = {
        pointerId: down.pointerId,
        pointerType: down.pointerType,
        bubbles: true,
        composed: true,
      };
      send(new PointerEvent('pointercancel', init), down);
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
