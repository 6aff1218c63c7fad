import type { Gesture } from '../../document/commands/hands.ts';
import type { Vector } from '../../scene/types.ts';
import type { Core } from '../state/core.ts';
import { selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';

/** The velocity with which to let go of a sphere that is put down. A free piston keeps the velocity that it has. */
export const PUT_DOWN: Vector = { x: 0, y: 0 };

/** What the engine's hand can hold: a sphere, or a wall that is a piston. */
export interface Holdable {
  kind: 'spheres' | 'walls';
  id: number;
}

export function sendGesture(
  { simulation }: Pick<Core, 'simulation'>,
  kind: Holdable['kind'],
  gesture: Gesture,
): void {
  simulation.notify({ type: 'gesture', gesture: kind === 'walls' ? { ...gesture, on: 'wall' } : gesture });
}

interface Held extends Holdable {
  goal: Vector;
  era: number | undefined;
  /** The simulated times between which the hold lasts; null until the worker has had the last key. */
  span: { start: number; end: number } | null;
}

/** Pulls the selected sphere or piston for the arrow keys, and lets go once it has had time to arrive. */
export class KeyHold {
  private held: Held | null = null;

  constructor(private readonly core: Pick<Core, 'state' | 'simulation'>) {
    core.state.watch(['status', 'paused', 'selection'], (state) => {
      if (this.held && isOver(this.held, state)) this.letGo();
    });
  }

  /** Where the held part is being pulled to; undefined if nothing is held. */
  get goal(): Vector | undefined {
    return this.held?.goal;
  }

  /** `seconds` is the simulated time that the engine's hand is given. During a pause the part is placed at once. */
  pull({ kind, id }: Holdable, goal: Vector, seconds: number): void {
    const { state, simulation } = this.core;
    sendGesture(this.core, kind, { type: 'take', id });
    sendGesture(this.core, kind, { type: 'move', id, to: goal });
    const held: Held = { kind, id, goal, era: state.current.status?.era, span: null };
    this.held = held;
    if (state.current.paused) {
      this.letGo();
      return;
    }
    // A busy page's status may be seconds old. Once an empty call is answered, the newer ones have all come.
    simulation.call({ type: 'script', requests: [] }).then(
      () => {
        const start = state.current.status?.time ?? 0;
        held.span = { start, end: start + seconds };
      },
      () => this.letGo(),
    );
  }

  letGo(): void {
    const { held } = this;
    if (held) sendGesture(this.core, held.kind, { type: 'letGo', id: held.id, velocity: PUT_DOWN });
    this.held = null;
  }
}

function isOver({ kind, id, era, span }: Held, state: EditorState): boolean {
  const { paused, status } = state;
  if (paused || selectedId(state, kind) !== id || !status || status.era !== era) return true;
  return span !== null && (status.time < span.start || status.time > span.end);
}
