import { FIRST_STRIPE } from '../scene/pool-balls.ts';

/** Colours that stand out on the cloth and from each other, in the order of the rainbow. */
export const RAINBOW = ['#ff6b6b', '#ff9b42', '#ffd23f', '#a6ee7a', '#5fe3e0', '#5aa9ff', '#d98cff'] as const;
export const [CORAL, ORANGE, YELLOW, LIME, TEAL, BLUE, VIOLET] = RAINBOW;
export const IVORY = '#f6f1e4';
export const STONE = '#9aa0a6';

/** The colours of pool balls 1 to 8. The stripes repeat the first seven. */
const BALLS = ['#f5c518', '#1f5fd6', '#dc2f2f', '#6b35a8', '#f47b20', '#2fb56a', '#8c2332', '#16161a'];

/** 0 is the cue ball. */
export function ballColor(number: number): string {
  return number === 0 ? IVORY : BALLS[number < FIRST_STRIPE ? number - 1 : number - FIRST_STRIPE];
}
