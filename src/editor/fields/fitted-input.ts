/** The width of a point, a comma, a space or a minus sign, in widths of a digit. */
const THIN = 0.6;

/** Tells the style sheet how wide a field has to be to show all of its text, as `--carom-digits`. */
export function fitToText(input: HTMLInputElement): void {
  const thin = input.value.match(/[., -]/g)?.length ?? 0;
  const digits = input.value.length - (1 - THIN) * thin;
  input.closest<HTMLElement>('.lil-controller')?.style.setProperty('--carom-digits', digits.toFixed(1));
}
