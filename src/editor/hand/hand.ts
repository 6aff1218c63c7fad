import { mayEdit } from '../../scene/access.ts';
import { KINDS, type Kind, LISTED_KINDS } from '../../scene/kinds.ts';
import { isGate, isPiston, middleOf } from '../../scene/parts.ts';
import { distance } from '../../scene/vector.ts';
import type { DrawnSphere } from '../../view/spheres/sphere-data.ts';
import type { TableView } from '../../view/table-view.ts';
import type { PickedWall } from '../../view/walls/wall-data.ts';
import { forEveryone, GESTURES, type HelpLine } from '../action.ts';
import type { Editor } from '../editor.ts';
import { followPointers } from '../input/pointers.ts';
import { capturePointer, Press } from '../input/press.ts';
import { constrainPlace } from '../input/snapping.ts';
import { pointingOf, toolPoint } from '../input/tool-point.ts';
import { partAt } from '../parts/index.ts';
import { CLAIM } from '../parts/part-kind.ts';
import { addSphere } from '../parts/spheres.ts';
import { clickWall, isWorkedByHand, swingGate } from '../parts/walls.ts';
import { select, selectNone } from '../state/selection.ts';
import { mayHandle } from '../state/state.ts';
import type { ToolInfo } from '../toolbox/tool.ts';
import { type Grabbed, Grip } from './grip.ts';

const DOUBLE_TAP = { withinMs: 400, withinPixels: 30 };
/** A finger that has rested this long on a sphere means to hold it, and is not the first of a pinch. */
const DELIBERATE_HOLD_MS = 1000;
/** The radius, in CSS pixels, from which a sphere can be aimed at in a crowd. */
const SMALLEST_AIMED_AT = 8;
/** Up to this many spheres, the highlight follows spheres that pass under a resting pointer. */
const LARGEST_TRACKED_COUNT = 2000;

/** The handles on arrows' tips and on the ruler follow the pointer by themselves. */
function isOnHandle({ target }: PointerEvent): boolean {
  return target instanceof Element && target.matches('.carom-tip, .carom-ruler-end');
}

/** Whether the pointer is on the sphere itself, and the sphere is large enough for that to be meant. */
function isAimedAt(view: TableView, sphere: DrawnSphere, { clientX, clientY }: PointerEvent): boolean {
  const point = view.tablePoint(clientX, clientY, sphere.radius);
  const beside = view.tablePoint(clientX + SMALLEST_AIMED_AT, clientY, sphere.radius);
  if (!point || !beside) return false;
  return Math.max(distance(point, sphere), distance(point, beside)) <= sphere.radius;
}

/** The sphere, or else the gate or piston, that a pointer means. Some sphere of a gas is always near, and must not get in the way. */
function targetOf({ view, state }: Editor, event: PointerEvent): { sphere?: DrawnSphere; wall?: PickedWall } {
  const { clientX, clientY, pointerType } = event;
  const picked = view.pick('spheres', clientX, clientY, pointerType);
  const sphere = picked && mayHandle(state.current, picked.id) ? picked : undefined;
  const wall = view.pick('walls', clientX, clientY, pointerType, isWorkedByHand);
  return !wall || (sphere && !wall.onHandle && isAimedAt(view, sphere, event)) ? { sphere } : { wall };
}

/**
 * The Hand tool. Unlike the others, it follows several pointers at once. Each either grips a sphere or a piston, or
 * presses elsewhere and so belongs to the camera. Whichever of the two begins first keeps the other out.
 */
export class Hand {
  private readonly grips = new Map<number, Grip>();
  private readonly clothPresses = new Map<number, Press>();
  /** The mouse or pen that is over the table, and not pressed. */
  private hovering: PointerEvent | null = null;
  /** The last two presses, the newer first, with null for a press that was not a tap on the cloth. */
  private clothTaps: (PointerEvent | null)[] = [];

  constructor(private readonly editor: Editor) {
    const { stage, state, signal, loop } = editor;
    followPointers(editor, {
      down: (event) => this.onDown(event),
      move: (event) => this.onMove(event),
      leave: () => this.isChosen && this.hover(null),
      end: (event) => this.onEnd(event),
      blur: () => this.cancelAll(),
    });
    window.addEventListener('lostpointercapture', (event) => this.onEnd(event), { capture: true, signal });
    stage.addEventListener('dblclick', () => this.onDoubleClick(), { capture: true, signal });
    signal.addEventListener('abort', () => this.cancelAll());
    state.watch(['scene', 'tool'], () => this.cancelAll());
    state.watch(['tool'], () => this.hover(null));
    loop.onDraw(() => {
      if (this.hovering && editor.view.spheres.count <= LARGEST_TRACKED_COUNT) this.hover(this.hovering);
    });
  }

  /** Whether a sphere or a piston is being dragged at this time, or held on purpose. */
  isAtWork(timeMs: number): boolean {
    return [...this.grips.values()].some(
      ({ press }) => press.dragging || timeMs - press.start.timeStamp >= DELIBERATE_HOLD_MS,
    );
  }

  private get isChosen(): boolean {
    return this.editor.state.current.tool === 'hand';
  }

  private onDown(event: PointerEvent): void {
    const { editor, grips, clothPresses } = this;
    const { view, state } = editor;
    editor.focusTable();
    if (isOnHandle(event) || !this.isChosen) return;
    const { access } = state.current;
    const mayGrab = access.input !== 'none' && event.button === 0 && clothPresses.size === 0;
    const { sphere, wall } = mayGrab ? targetOf(editor, event) : {};
    const piston = wall && isPiston(wall.wall) ? wall : undefined;
    if (!sphere && !piston && grips.size === 0) {
      clothPresses.set(event.pointerId, new Press(event));
      // Of two fingers, neither is a tap.
      if (clothPresses.size > 1) for (const press of clothPresses.values()) press.dragging = true;
      return;
    }
    event.stopPropagation();
    // To move a peg is an edit.
    if (sphere && (mayEdit(access) || !view.spheres.fixed[sphere.index])) {
      const { id, x, y, radius: height } = sphere;
      const click = (): void => select(state, 'spheres', id);
      this.grip(event, { kind: 'spheres', id, centre: { x, y }, height, click });
    } else if (piston) {
      const { id, wall, height } = piston;
      const click = (): unknown => clickWall(editor, wall);
      this.grip(event, { kind: 'walls', id, centre: middleOf(wall), height, isLocked: wall.fixed, click });
    }
  }

  private grip(event: PointerEvent, part: Grabbed): void {
    if (this.grips.has(event.pointerId) || this.heldIds(part.kind).includes(part.id)) return;
    capturePointer(this.editor.view.canvas, event);
    this.grips.set(event.pointerId, new Grip(this.editor, part, event));
    this.clothTaps = [];
    this.showGrips();
  }

  private onMove(event: PointerEvent): void {
    if (!this.isChosen) return;
    this.grips.get(event.pointerId)?.move(event);
    this.clothPresses.get(event.pointerId)?.follow(event);
    const isFree = this.grips.size + this.clothPresses.size === 0 && !isOnHandle(event);
    this.hover(isFree && event.pointerType !== 'touch' ? event : null);
  }

  /** Shows by a highlight and the cursor what a press would grab or click. */
  private hover(event: PointerEvent | null): void {
    const { view, stage } = this.editor;
    const { sphere, wall } = event ? targetOf(this.editor, event) : {};
    this.hovering = event;
    view.highlight('spheres', { hovered: sphere?.id ?? null });
    view.highlight('walls', { hovered: wall?.id ?? null });
    const canGrab = wall ? isPiston(wall.wall) : sphere !== undefined;
    stage.classList.toggle('carom-can-grab', canGrab);
    stage.classList.toggle('carom-can-click', wall !== undefined && !canGrab);
  }

  private onEnd(event: PointerEvent): void {
    const grip = this.grips.get(event.pointerId);
    const press = this.clothPresses.get(event.pointerId);
    this.grips.delete(event.pointerId);
    this.clothPresses.delete(event.pointerId);
    if (grip) {
      if (event.type === 'pointerup') grip.release(event);
      else grip.cancel();
      this.showGrips();
    } else if (press) {
      const isClothTap = event.button === 0 && press.isTap(event) && !this.clickPart(press.start);
      this.clothTaps = [isClothTap ? event : null, this.clothTaps[0]];
      if (isClothTap) this.onClothTap(event);
    }
  }

  /** Swings the gate that was tapped, or selects any other part that is no mere area. Says whether there was either. */
  private clickPart(tap: PointerEvent): boolean {
    const { editor } = this;
    const gate = editor.view.pick('walls', tap.clientX, tap.clientY, tap.pointerType, isGate);
    const point = toolPoint(editor, {}, pointingOf(tap));
    // A sphere that is there now has rolled in since the press.
    const part = point && partAt(point, LISTED_KINDS);
    if (gate) editor.report(swingGate(editor, gate.wall));
    else if (part && part.claim > CLAIM.area) select(editor.state, part.kind, part.id);
    else return false;
    return true;
  }

  private onClothTap(tap: PointerEvent): void {
    selectNone(this.editor.state);
    const [, before] = this.clothTaps;
    // A mouse has `dblclick`, which follows the user's own setting; not every browser sends it for touch.
    if (tap.pointerType === 'mouse' || !before) return;
    const gap = Math.hypot(tap.clientX - before.clientX, tap.clientY - before.clientY);
    if (tap.timeStamp - before.timeStamp < DOUBLE_TAP.withinMs && gap < DOUBLE_TAP.withinPixels)
      this.addSphereAt(tap);
  }

  private onDoubleClick(): void {
    const [second, first] = this.clothTaps;
    if (first && second) this.addSphereAt(second);
  }

  private addSphereAt(tap: PointerEvent): void {
    const { editor } = this;
    const { status, access } = editor.state.current;
    this.clothTaps = [];
    const onCloth = toolPoint(editor, {}, pointingOf(tap));
    if (!status || !onCloth?.isOnTable || !mayEdit(access)) return;
    const point =
      editor.view.tablePoint(tap.clientX, tap.clientY, status.census.typical.radius) ?? onCloth.raw;
    editor.report(addSphere(editor, constrainPlace(editor, point)));
  }

  private cancelAll(): void {
    for (const grip of this.grips.values()) grip.cancel();
    this.grips.clear();
    this.clothPresses.clear();
    this.clothTaps = [];
    this.showGrips();
  }

  private heldIds(kind: Kind): number[] {
    return [...this.grips.values()].flatMap(({ part }) => (part.kind === kind ? part.id : []));
  }

  private showGrips(): void {
    const { view, stage } = this.editor;
    for (const kind of KINDS) view.highlight(kind, { held: this.heldIds(kind) });
    view.rig.setEnabled(this.grips.size === 0);
    stage.classList.toggle('carom-grabbing', this.grips.size > 0);
  }
}

const gesture = (how: string, text: string, isAllowed = mayEdit): HelpLine => ({
  group: GESTURES,
  keys: [how],
  text,
  isAllowed,
});

export const HAND_TOOL: ToolInfo = {
  name: 'hand',
  label: 'Hand',
  key: '1',
  icon: 'M8 13V6a1.5 1.5 0 0 1 3 0v5M11 6V4.5a1.5 1.5 0 0 1 3 0V11M14 6a1.5 1.5 0 0 1 3 0v5M17 8.5a1.5 1.5 0 0 1 3 0V15a6 6 0 0 1-6 6h-1.5a6 6 0 0 1-4.9-2.6L4.3 13.7a1.5 1.5 0 0 1 2.4-1.8L8 13.5',
  help: [
    gesture('Drag a sphere', 'Throw it; while paused, place it'),
    gesture('Drag a sphere', 'Throw it', (access) => !mayEdit(access)),
    gesture('Drag an arrow’s ring', 'While paused, set the velocity', forEveryone),
    gesture('Click', 'Select a sphere or a wall'),
    gesture('Click a gate', 'Open it, or shut it', forEveryone),
    gesture('Drag a piston', 'Push it', forEveryone),
    gesture('Double-click', 'Add a sphere on the cloth'),
    gesture('Drag the cloth', 'Orbit; scroll to zoom'),
    gesture('Two fingers', 'Zoom and pan, anywhere and with any tool'),
    gesture('Right-drag', 'Pan, with any tool'),
    gesture('Middle-drag', 'Orbit, with any tool but Hand'),
  ],
};
