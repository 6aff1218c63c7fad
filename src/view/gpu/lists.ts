/** For each id, its index in an earlier list, or −1 if it is new. Both lists are in rising order. */
export function originsOf(ids: Int32Array, earlier: Int32Array): Int32Array {
  const origins = new Int32Array(ids.length);
  for (let index = 0, old = 0; index < ids.length; index++) {
    while (old < earlier.length && earlier[old] < ids[index]) old++;
    origins[index] = old < earlier.length && earlier[old] === ids[index] ? old : -1;
  }
  return origins;
}

/** The index of an id in a rising list, or −1. */
export function indexIn(ids: Int32Array, id: number): number {
  let low = 0;
  let high = ids.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}

/** Whether two lists are of one length, and agree at every `stride`th place. */
export function areAlike(first: ArrayLike<unknown>, second: ArrayLike<unknown>, stride = 1): boolean {
  if (first === second) return true;
  for (let at = 0; at < first.length; at += stride) if (first[at] !== second[at]) return false;
  return first.length === second.length;
}

/** Returns a function that says whether any of its arguments differs from that of its last call. */
export function changeDetector(): (...values: unknown[]) => boolean {
  let last: unknown[] = [];
  return (...values) => {
    const before = last;
    last = values;
    return !areAlike(values, before);
  };
}
