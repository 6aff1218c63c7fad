import { TOPICS } from '../../runtime/protocol/events.ts';
import { CaromError, describeValue } from '../../scene/error.ts';
import { check, oneOf } from '../../scene/schema.ts';
import type { ViewerEvents } from './types.ts';

type Name = keyof ViewerEvents;

const nameSchema = oneOf([...TOPICS, 'select', 'frame'] satisfies Name[]);

interface Subscription {
  name: Name;
  listener: (event: never) => void;
}

/** A script's listeners. They can outlast one table, and go on with the next. */
export class Events {
  /** Hears that a listener has come or gone. */
  onChange: (() => void) | null = null;
  private readonly subscriptions = new Set<Subscription>();

  readonly on = <Given extends Name>(
    name: Given,
    listener: (event: ViewerEvents[Given]) => void,
  ): (() => void) => {
    check(nameSchema, name, 'name');
    if (typeof listener !== 'function')
      throw new CaromError(`listener must be a function, got ${describeValue(listener)}`);
    const subscription = { name, listener };
    this.subscriptions.add(subscription);
    this.onChange?.();
    return (): void => {
      if (this.subscriptions.delete(subscription)) this.onChange?.();
    };
  };

  has(name: Name): boolean {
    return [...this.subscriptions].some((subscription) => subscription.name === name);
  }

  /** What a listener throws is reported to the page, as the DOM's events do it. `isStale` is asked before each listener. */
  emit<Given extends Name>(name: Given, event: ViewerEvents[Given], isStale?: () => boolean): void {
    for (const subscription of [...this.subscriptions]) {
      if (subscription.name !== name || !this.subscriptions.has(subscription) || isStale?.()) continue;
      try {
        subscription.listener.call(undefined, event as never);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
