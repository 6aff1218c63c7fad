import type { SceneControl } from '../../editor/scenes/scene-control.ts';
import type { Core } from '../../editor/state/core.ts';
import { selectedId } from '../../editor/state/selection.ts';
import { TOPICS, type WorldEvent } from '../../runtime/protocol/events.ts';
import type { WorldRequest } from '../../runtime/protocol/requests.ts';
import { UnheardVisits } from '../../scene/visits.ts';
import type { Events } from './events.ts';

/** Carries a script's requests to the table's world, and what happens there back to its listeners. */
export class ScriptLink {
  /** The spheres that listeners have removed, of which events may still be on their way. */
  private readonly removed = new Set<unknown>();
  private readonly unheard = new UnheardVisits();
  private isTelling = false;

  constructor(
    private readonly core: Core & { scenes: SceneControl },
    private readonly audiences: readonly Events[],
  ) {
    const { simulation, state, signal } = core;
    const listen = (): void => {
      const topics = TOPICS.filter((topic) => audiences.some((events) => events.has(topic)));
      simulation.notify({ type: 'listen', topics });
    };
    for (const events of audiences) events.onChange = listen;
    signal.addEventListener('abort', () => {
      for (const events of audiences) events.onChange = null;
    });
    listen();
    simulation.onEvents = (events): void => this.tell(events);

    let told = JSON.stringify(state.current.selection);
    // Later, so that a listener does not run in the middle of a change of state.
    state.watch(['selection'], () =>
      queueMicrotask(() => {
        const { selection } = state.current;
        const text = JSON.stringify(selection);
        if (text === told) return;
        told = text;
        this.emit('select', { id: selectedId({ selection }, 'spheres'), ...structuredClone(selection) });
      }),
    );
  }

  readonly ask = (request: WorldRequest): Promise<unknown> => {
    const { scenes, simulation } = this.core;
    const reply = scenes.inTurn(() => simulation.request(request));
    if (this.isTelling && request.member === 'remove') {
      const [id] = request.args;
      const forget = (): unknown => this.removed.delete(id);
      this.removed.add(id);
      reply.then(forget, forget);
    }
    return reply;
  };

  readonly emit: Events['emit'] = (name, event, isStale) => {
    for (const events of this.audiences)
      events.emit(name, event, () => this.core.signal.aborted || isStale?.() === true);
  };

  private tell(events: readonly WorldEvent[]): void {
    const { removed } = this;
    this.isTelling = true;
    for (const { topic, event } of events) {
      if (topic === 'zone' && !this.unheard.admits(event, removed.has(event.sphere))) continue;
      this.emit(topic, event, () => 'a' in event && (removed.has(event.a) || removed.has(event.b)));
    }
    this.isTelling = false;
  }
}
