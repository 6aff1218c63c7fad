/** Copies a tree of typed arrays, lists, maps and sets of numbers, and objects built without arguments. */
export function deepCopy<T>(value: T): T {
  if (typeof value !== 'object' || value === null) return value;
  if (ArrayBuffer.isView(value)) return (value as unknown as Uint8Array).slice() as T;
  if (Array.isArray(value)) return value.map(deepCopy) as T;
  if (value instanceof Map) return new Map(value) as T;
  if (value instanceof Set) return new Set(value) as T;
  // Going through the constructor gives the copy the same hidden class, which keeps the hot code fast.
  const copy = new (value.constructor as new () => T)();
  for (const key in value) copy[key] = deepCopy(value[key]);
  return copy;
}

/** Roughly the bytes that such a tree takes. */
export function deepSize(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 8;
  if (ArrayBuffer.isView(value)) return 100 + value.byteLength;
  if (value instanceof Map || value instanceof Set) return 100 + 32 * value.size;
  return Object.values(value).reduce((sum: number, item) => sum + deepSize(item), 24);
}
