// With `view.pool` on, a sphere's label says which ball it is.

export const CUE_LABEL = 'Cue';
/** The numbered balls are labelled "1" to "15". */
export const BALL_COUNT = 15;
export const EIGHT = 8;
export const FIRST_STRIPE = 9;

/** 0 is the cue ball. */
export function labelOfBall(number: number): string {
  return number === 0 ? CUE_LABEL : String(number);
}

/** 0 for the cue ball, and null for a sphere that is no ball. */
export function ballNumber(label: string | undefined): number | null {
  if (label === CUE_LABEL) return 0;
  return label !== undefined && /^[1-9]\d?$/.test(label) && Number(label) <= BALL_COUNT
    ? Number(label)
    : null;
}
