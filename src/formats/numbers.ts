/** The shortest text that reads back to the same bits. */
export function writeNumber(value: number): string {
  return Object.is(value, -0) ? '-0' : String(value);
}
