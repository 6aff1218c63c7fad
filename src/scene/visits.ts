/** A sphere's centre going into a counter, or out of it. */
interface Passage {
  zone: number;
  sphere: number;
  entered: boolean;
}

/** Keeps a listener from hearing of a removed sphere's visits to counters, but for the end of those it knows of. */
export class UnheardVisits {
  private readonly begun = new Set<string>();

  /** Whether the listener is to hear of this. Ask once for each, in order. */
  admits({ zone, sphere, entered }: Passage, isRemoved: boolean): boolean {
    const visit = `${zone} ${sphere}`;
    const wasUnheard = this.begun.delete(visit);
    if (entered && isRemoved) this.begun.add(visit);
    return entered ? !isRemoved : !wasUnheard;
  }
}
