import { CaromError, describeValue } from '../scene/error.ts';

export function checkListener(listener: unknown): void {
  if (typeof listener !== 'function')
    throw new CaromError(`listener must be a function, got ${describeValue(listener)}`);
}

/** Those who want to hear of one kind of event. */
export class Listeners<Event> {
  /** The list is replaced, never changed, so that a listener may subscribe or leave while it is being called. */
  subscriptions: readonly { listener: (event: Event) => void }[] = [];

  /** Returns a function that ends the subscription. */
  add(listener: (event: Event) => void): () => void {
    checkListener(listener);
    const subscription = { listener };
    this.subscriptions = [...this.subscriptions, subscription];
    return (): void => {
      this.subscriptions = this.subscriptions.filter((other) => other !== subscription);
    };
  }
}
