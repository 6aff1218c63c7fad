import { mayEdit } from '../../scene/access.ts';
import { isGate, isPiston } from '../../scene/parts.ts';
import type { WallState } from '../../scene/types.ts';
import type { HelpLine } from '../action.ts';
import { forEveryone, GESTURES } from '../action.ts';
import type { Editor } from '../editor.ts';
import { Press } from '../input/press.ts';
import { guidedPlace } from '../input/snapping.ts';
import { clickWall } from '../parts/walls.ts';
import { selectNone } from '../state/selection.ts';
import type { ToolInfo } from '../toolbox/tool.ts';
import type { Toolbox } from '../toolbox/toolbox.ts';
import { Grip } from './grip.ts';
import { Hover } from './hover.ts';
import { PistonGrip } from './piston-grip.ts';
import { targetOf } from './target.ts';

const DOUBLE_TAP = { withinMs: 400, withinPixels: 30 };
/** A finger that has rested this long on a sphere means to hold it, and is not the first of a pinch. */
const DELIBERATE_HOLD_MS = 1000;

/** The handles on arrows' tips and on the ruler follow the pointer by themselves. */
function isOnHandle({ target }: PointerEvent): boolean {
  return target instanceof Element && target.matches('.carom-tip, .carom-ruler-end');
}

/**
 * The hand's mouse, pen and fingers. Each is in one of three states: up, gripping a sphere or a piston, or pressed
 * on the cloth or another wall, where it belongs to the camera. Whichever of the last two begins first keeps the
 * other out.
 */
export class PointerInput {
  private readonly grips = new Map<number, Grip | PistonGrip>();
  private readonly clothPresses = new Map<number, Press>();
  private readonly hover: Hover;
  /** Whether each sphere on show is one. To move a peg is an edit. */
  private pegs: ArrayLike<number> = [];
  /** The last two presses, the newer first, or null for one that was not a tap on the cloth. */
  private clothTaps: (PointerEvent | null)[] = [];

  constructor(
    private readonly editor: Editor,
    private readonly stage: HTMLElement,
    private readonly tools: Pick<Toolbox, 'tool'>,
  ) {
    this.hover = new Hover(editor, stage);
    editor.onFrame(({ traits }) => {
      this.pegs = traits.fixed;
    });
    // On the way down, so that a press on a sphere never reaches the camera's controls.
    const options = { capture: true, signal: editor.signal };
    stage.addEventListener('pointerdown', (event) => this.onDown(event), options);
    stage.addEventListener('pointermove', (event) => this.onMove(event), options);
    stage.addEventListener('pointerleave', () => this.hover.follow(null), options);
    stage.addEventListener('dblclick', () => this.onDoubleClick(), options);
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const) {
      window.addEventListener(type, (event) => this.onEnd(event), options);
    }
    window.addEventListener('blur', () => this.cancelAll(), { signal: editor.signal });
    editor.signal.addEventListener('abort', () => this.cancelAll());
    editor.state.watch(['scene', 'tool'], () => this.cancelAll());
    editor.state.watch(['tool'], () => this.hover.follow(null));
  }

  /** Whether a sphere or a piston is being dragged at this time, or held on purpose. */
  isAtWork(timeMs: number): boolean {
    return [...this.grips.values()].some(
      ({ press }) => press.dragging || timeMs - press.start.timeStamp >= DELIBERATE_HOLD_MS,
    );
  }

  private onDown(event: PointerEvent): void {
    const { editor, grips, clothPresses } = this;
    this.stage.focus({ preventScroll: true });
    if (isOnHandle(event) || this.tools.tool) return;
    const mayGrab =
      editor.state.current.access.input !== 'none' && event.button === 0 && clothPresses.size === 0;
    const { sphere, wall } = mayGrab ? targetOf(editor.view, event) : {};
    const piston = wall && isPiston(wall.wall) ? wall : undefined;
    if (!sphere && !piston && grips.size === 0) {
      clothPresses.set(event.pointerId, new Press(event));
      // Of two fingers, neither is a tap.
      if (clothPresses.size > 1) for (const press of clothPresses.values()) press.dragging = true;
      return;
    }
    event.stopPropagation();
    if (grips.has(event.pointerId)) return;
    if (sphere && this.pegs[sphere.index] && !mayEdit(editor.state.current.access)) return;
    if (sphere && !this.heldIds('sphere').includes(sphere.id))
      this.begin(new Grip(editor, sphere, event), event);
    if (piston && !this.heldIds('wall').includes(piston.id))
      this.begin(new PistonGrip(editor, piston, event), event);
  }

  private begin(grip: Grip | PistonGrip, event: PointerEvent): void {
    // An event made by a script has no live pointer to capture.
    if (event.isTrusted) this.editor.view.canvas.setPointerCapture(event.pointerId);
    this.grips.set(event.pointerId, grip);
    this.clothTaps = [];
    this.showGrips();
  }

  private onMove(event: PointerEvent): void {
    if (this.tools.tool) return;
    this.grips.get(event.pointerId)?.move(event);
    this.clothPresses.get(event.pointerId)?.follow(event);
    this.hover.follow(this.grips.size + this.clothPresses.size === 0 && !isOnHandle(event) ? event : null);
  }

  private onEnd(event: PointerEvent): void {
    const grip = this.grips.get(event.pointerId);
    if (grip) {
      this.grips.delete(event.pointerId);
      if (event.type === 'pointerup') grip.release(event);
      else grip.cancel();
      this.showGrips();
    }
    const press = this.clothPresses.get(event.pointerId);
    if (press) {
      this.clothPresses.delete(event.pointerId);
      const isTap = event.button === 0 && press.isTap(event);
      const wall = isTap ? this.wallAt(press.start) : undefined;
      this.clothTaps = [isTap && !wall ? event : null, this.clothTaps[0]];
      if (wall) this.editor.report(clickWall(this.editor, wall));
      else if (isTap) this.onClothTap(event);
    }
  }

  /** A gate comes before the walls that it meets. */
  private wallAt({ clientX, clientY, pointerType }: PointerEvent): WallState | undefined {
    const { view } = this.editor;
    const gate = view.pickWall(clientX, clientY, pointerType, isGate);
    return (gate ?? view.pick('walls', clientX, clientY, pointerType))?.wall;
  }

  private onClothTap(tap: PointerEvent): void {
    selectNone(this.editor.state);
    const [, before] = this.clothTaps;
    // A mouse has `dblclick`, which follows the user's own setting; not every browser sends it for touch.
    if (tap.pointerType === 'mouse' || !before) return;
    const distance = Math.hypot(tap.clientX - before.clientX, tap.clientY - before.clientY);
    if (tap.timeStamp - before.timeStamp < DOUBLE_TAP.withinMs && distance < DOUBLE_TAP.withinPixels) {
      this.addSphere(tap);
    }
  }

  private onDoubleClick(): void {
    const [second, first] = this.clothTaps;
    if (first && second) this.addSphere(second);
  }

  private addSphere({ clientX, clientY }: PointerEvent): void {
    const { editor } = this;
    const { status } = editor.state.current;
    this.clothTaps = [];
    const onCloth = editor.view.tablePoint(clientX, clientY);
    if (!status || !onCloth || !mayEdit(editor.state.current.access)) return;
    const { width, height } = status.settings.table;
    if (Math.abs(onCloth.x) > width / 2 || Math.abs(onCloth.y) > height / 2) return;
    const point = editor.view.tablePoint(clientX, clientY, status.census.typical.radius) ?? onCloth;
    editor.report(editor.addSphere(guidedPlace(editor, point)));
  }

  private cancelAll(): void {
    for (const grip of this.grips.values()) grip.cancel();
    this.grips.clear();
    this.clothPresses.clear();
    this.clothTaps = [];
    this.showGrips();
  }

  private heldIds(on: 'sphere' | 'wall'): number[] {
    return [...this.grips.values()].flatMap((grip) => (grip.on === on ? grip.id : []));
  }

  private showGrips(): void {
    const { view } = this.editor;
    view.highlight('spheres', { held: this.heldIds('sphere') });
    view.highlight('walls', { held: this.heldIds('wall') });
    view.setOrbitEnabled(this.grips.size === 0);
    this.stage.classList.toggle('carom-grabbing', this.grips.size > 0);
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
