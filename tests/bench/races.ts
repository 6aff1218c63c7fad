import { standardGas, standardPile } from '../../src/presets/standard.ts';

/** `lead` steps pass untimed, and so does the first round of `steps`. */
export const RACES = [
  { name: 'gas of 10,000', scene: () => standardGas({ count: 10_000 }), lead: 40, steps: 20 },
  { name: 'gas of 100,000', scene: () => standardGas({ count: 100_000 }), lead: 14, steps: 6 },
  {
    name: '10,000 at packing 0.7',
    scene: () => standardGas({ count: 10_000, packing: 0.7 }),
    lead: 20,
    steps: 10,
  },
  { name: 'the pile, from second 8', scene: () => standardPile(), lead: 420, steps: 60 },
  { name: 'the pile, seconds 1 to 4.5', scene: () => standardPile(), lead: 30, steps: 30 },
];
