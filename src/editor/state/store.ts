/** A record whose fields can be watched. A field counts as changed when it is a different value or object. */
export class StateStore<State extends object> {
  private readonly watchers: { keys?: readonly (keyof State)[]; listener: (state: State) => void }[] = [];

  constructor(private state: State) {}

  get current(): Readonly<State> {
    return this.state;
  }

  update(changes: Partial<State>): void {
    const before = this.state;
    const after = { ...before, ...changes };
    this.state = after;
    for (const { keys = Object.keys(changes) as (keyof State)[], listener } of [...this.watchers]) {
      if (keys.some((key) => !Object.is(before[key], after[key]))) listener(this.state);
    }
  }

  /** Calls the listener now, and whenever one of these fields changes. */
  watch(keys: readonly (keyof State)[], listener: (state: Readonly<State>) => void): void {
    this.watchers.push({ keys, listener });
    listener(this.state);
  }

  watchAll(listener: (state: Readonly<State>) => void): void {
    this.watchers.push({ listener });
    listener(this.state);
  }

  dispose(): void {
    this.watchers.length = 0;
  }
}
