import { type Gesture, keepOnTable } from '../../document/commands/gestures.ts';
import { isGate, isPiston, middleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall, WallState } from '../../scene/types.ts';
import type { SceneControl } from '../scenes/scene-control.ts';
import type { Core } from '../state/core.ts';
import { select, selectedId, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { roundUp } from '../text/format.ts';

/** The simulated seconds that the engine's hand is given to bring a piston one stride on. */
const SETTLING_SECONDS = 1.25;
/** About this many pushes take a piston across the table. */
const STRIDES_ACROSS = 40;
/** A push that is less in line with a piston's track than this runs across it. */
const LEAST_ALIGNMENT = 0.1;

interface Hold {
  id: number;
  to: Vector;
  /** The simulated time of the last push; null until the worker has had it. */
  since: number | null;
  era: number;
}

/** Whether the hand can do more with a wall than select it. */
export function isHandled(wall: WallState): boolean {
  return isGate(wall) || isPiston(wall);
}

/** What the page calls a wall. */
export function kindOf(wall: Wall): 'Piston' | 'Gate' | 'Wall' {
  if (isPiston(wall)) return 'Piston';
  return isGate(wall) ? 'Gate' : 'Wall';
}

/** Works gates and pistons for the pointer, the panel and the keys alike. */
export class WallControl {
  private hold: Hold | null = null;

  constructor(
    private readonly core: Pick<Core, 'state' | 'simulation'>,
    private readonly scenes: SceneControl,
  ) {
    core.state.watch(['status', 'paused', 'selection'], (state) => {
      if (this.hold && this.isOver(this.hold, state)) this.letGo();
    });
  }

  /** Opens or shuts a gate, and selects any other wall. */
  async click(wall: WallState): Promise<void> {
    if (isGate(wall)) await this.swing(wall);
    else select(this.core.state, 'walls', wall.id);
  }

  /** Opens or shuts a gate, for this run alone. It does nothing to another wall, or to none. */
  async swing(wall: WallState | undefined): Promise<void> {
    if (wall && isGate(wall)) await this.scenes.edit([{ type: 'swingGate', id: wall.id }]);
  }

  /** Takes the selected piston one stride along its track, the way that `direction` leans on the table. */
  pushSelected(direction: Vector): void {
    const { state } = this.core;
    const { status, paused } = state.current;
    const wall = selectedPart(state.current, 'walls');
    if (!status || !wall || !isPiston(wall)) return;
    const normal = normalOf(wall);
    const alignment = normal.x * direction.x + normal.y * direction.y;
    if (Math.abs(alignment) < LEAST_ALIGNMENT) return;
    const { table } = status.settings;
    const stride = Math.sign(alignment) * roundUp(Math.max(table.width, table.height) / STRIDES_ACROSS);
    const { x, y } = this.hold?.to ?? middleOf(wall);
    const wanted = { x: x + stride * normal.x, y: y + stride * normal.y };
    const to = keepOnTable(wanted, { radius: 0, fixed: true }, table);
    const { id } = wall;
    this.send({ type: 'take', id });
    this.send({ type: 'move', id, to });
    this.hold = { id, to, since: null, era: status.era };
    if (paused) this.letGo();
    else this.startClock(this.hold);
    state.update({ hasDragged: true });
  }

  /** A busy page's status may be seconds old. Once an empty call is answered, the newer ones have all come. */
  private startClock(hold: Hold): void {
    const { state, simulation } = this.core;
    simulation.call({ type: 'script', requests: [] }).then(
      () => {
        hold.since = state.current.status?.time ?? 0;
      },
      () => this.letGo(),
    );
  }

  private isOver({ id, since, era }: Hold, { paused, selection, status }: EditorState): boolean {
    if (paused || selectedId({ selection }, 'walls') !== id || status?.era !== era) return true;
    return since !== null && (status.time < since || status.time > since + SETTLING_SECONDS);
  }

  private letGo(): void {
    if (this.hold) this.send({ type: 'letGo', id: this.hold.id, velocity: { x: 0, y: 0 } });
    this.hold = null;
  }

  private send(gesture: Gesture): void {
    this.core.simulation.notify({ type: 'gesture', gesture: { ...gesture, on: 'wall' } });
  }
}
