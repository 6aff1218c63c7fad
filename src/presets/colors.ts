import { FIRST_STRIPE } from '../scene/pool-balls.ts';
import { mix } from './random.ts';

/** Colours that stand out on the cloth and from each other, in the order of the rainbow. */
export const RAINBOW = ['#ff6b6b', '#ff9b42', '#ffd23f', '#a6ee7a', '#5fe3e0', '#5aa9ff', '#d98cff'] as const;
export const [CORAL, ORANGE, YELLOW, LIME, TEAL, BLUE, VIOLET] = RAINBOW;
export const IVORY = '#f6f1e4';
export const STONE = '#9aa0a6';
export const SILVER = '#cfd5db';
export const OAK = '#a9713f';

/** The colour that lies a share of the way through the rainbow. */
export function rainbowAt(share: number): string {
  const place = share * (RAINBOW.length - 1);
  const channels = [1, 3, 5].map((at) => {
    const [from, to] = [Math.floor(place), Math.ceil(place)].map((index) =>
      Number.parseInt(RAINBOW[index].slice(at, at + 2), 16),
    );
    return Math.round(mix(from, to, place % 1)).toString(16);
  });
  return `#${channels.map((channel) => channel.padStart(2, '0')).join('')}`;
}

/** The colours of pool balls 1 to 8. The stripes repeat the first seven. */
const BALLS = ['#f5c518', '#1f5fd6', '#dc2f2f', '#6b35a8', '#f47b20', '#2fb56a', '#8c2332', '#16161a'];

/** 0 is the cue ball. */
export function ballColor(number: number): string {
  return number === 0 ? IVORY : BALLS[number < FIRST_STRIPE ? number - 1 : number - FIRST_STRIPE];
}
