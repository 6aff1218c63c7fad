import * as v from 'valibot';

// localStorage, which a browser may block or fill. Unlike IndexedDB, it can be written while a page closes.

/** Uses storage that throws where the browser blocks it. Returns undefined if it has thrown. */
export function attempt<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The entries under keys with this prefix that have this shape. What is damaged stays where it is. */
export function readLocal<Value>(prefix: string, schema: v.GenericSchema): [key: string, value: Value][] {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys
    .filter((key) => key.startsWith(prefix))
    .sort()
    .map((key): [string, Value] => [key, attempt(() => JSON.parse(localStorage.getItem(key) ?? ''))])
    .filter(([, value]) => v.is(schema, value));
}

/**
 * Without a value, removes the entry. It is a preference, or a back-up for IndexedDB, whose failures the page
 * reports.
 */
export function writeLocal(key: string, value?: object): void {
  attempt(() => (value ? localStorage.setItem(key, JSON.stringify(value)) : localStorage.removeItem(key)));
}
