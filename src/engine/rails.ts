// Where a slot is expected, these stand for the rails. The far rail of each axis is the near one plus 1.
export const RIGHT_RAIL = -2;
export const LEFT_RAIL = -3;
export const TOP_RAIL = -4;
export const BOTTOM_RAIL = -5;

/** The unit vector from the table toward a rail. */
export function railNormalX(rail: number): number {
  return rail === RIGHT_RAIL ? 1 : rail === LEFT_RAIL ? -1 : 0;
}

export function railNormalY(rail: number): number {
  return rail === TOP_RAIL ? 1 : rail === BOTTOM_RAIL ? -1 : 0;
}
