import { describeValue } from '../../scene/error.ts';

/** Tells a developer of fields that do nothing. They are no error, since a page may keep its own among them. */
export function warnOfStrays(taker: string, given: object, known: readonly string[]): void {
  const strays = Object.keys(given).filter((name) => !known.includes(name));
  if (strays.length === 0) return;
  console.warn(
    `Carom: ${taker} does nothing with ${strays.map(describeValue).join(', ')}. It takes ${known.join(', ')}.`,
  );
}
