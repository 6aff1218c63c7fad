import { UnheardVisits } from '../../scene/visits.ts';
import { checkListener } from '../listeners.ts';
import type { State } from '../state.ts';
import type { ZoneCrossing, ZoneListener } from '../types.ts';
import { CrossingWatch } from './crossings.ts';

interface Subscriber {
  listener: ZoneListener;
  unheard: UnheardVisits;
  hasLeft: boolean;
}

/** A crossing, and those who were listening when it happened. */
interface News {
  crossing: ZoneCrossing;
  audience: readonly Subscriber[];
}

/** A world's zone listeners, and what they have yet to hear. */
export class ZoneNews {
  /** Null while nobody listens, so that nothing is followed. */
  watch: CrossingWatch | null = null;
  private subscribers: readonly Subscriber[] = [];
  private untold: News[] = [];
  private next = 0;

  constructor(private readonly state: State) {}

  get isEmpty(): boolean {
    return this.next === this.untold.length;
  }

  /** Returns a function that ends the subscription. The listener hears nothing of edits that came before it. */
  subscribe(listener: ZoneListener): () => void {
    checkListener(listener);
    this.gatherEdits();
    const subscriber = { listener, unheard: new UnheardVisits(), hasLeft: false };
    this.subscribers = [...this.subscribers, subscriber];
    this.watch ??= new CrossingWatch(this.state);
    return (): void => {
      subscriber.hasLeft = true;
      this.subscribers = this.subscribers.filter(({ hasLeft }) => !hasLeft);
      if (this.subscribers.length === 0) this.watch = null;
    };
  }

  /** Call between sub-steps. */
  gatherEdits(): void {
    this.watch?.noteEdits();
    this.gather();
  }

  /** Call after a sub-step, while its exits are still listed. */
  gatherSubStep(): void {
    this.watch?.endSubStep();
    this.gather();
  }

  /** Tells of the crossings up to a time. */
  tell(time: number, isRemoved: (id: number) => boolean): void {
    while (!this.isEmpty) {
      const { crossing, audience } = this.untold[this.next];
      if (crossing.time > time) return;
      this.next++;
      for (const { listener, unheard, hasLeft } of audience)
        if (!hasLeft && unheard.admits(crossing, isRemoved(crossing.sphere))) listener(crossing);
    }
    this.untold.length = this.next = 0;
  }

  private gather(): void {
    if (this.watch === null) return;
    for (const crossing of this.watch.take()) this.untold.push({ crossing, audience: this.subscribers });
  }
}
