import type { Summary } from './shelf.ts';

// Two tabs that only play one scene each keep a save of it, for their own reload. Those saves hold the same work.

export function areTwins(a: Summary, b: Summary): boolean {
  return a.id === b.id && a.revision === b.revision && a.name === b.name;
}

/** The edited scenes in their order, with one save for each set of twins: a preferred one, or else the first. */
export function withoutTwins(summaries: Summary[], isPreferred: (summary: Summary) => boolean): Summary[] {
  const edited = summaries.filter((summary) => summary.edited);
  return edited.filter((summary) => {
    const twins = edited.filter((other) => areTwins(summary, other));
    return summary === (twins.find(isPreferred) ?? twins[0]);
  });
}
