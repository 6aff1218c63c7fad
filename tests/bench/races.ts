import { presets } from '../../src/presets/index.ts';
import { net } from '../engine/linkages.ts';
import { pegBoard } from '../engine/peg-board.ts';
import { mixed, rough } from '../engine/scenes.ts';
import { standardGas, standardPile } from '../engine/standard-scenes.ts';

export const NETS = / net /;

/** `lead` steps pass untimed, and so does the first round of `steps`. */
export const RACES = [
  { name: 'gas of 10,000', scene: () => standardGas({ count: 10_000 }), lead: 140, steps: 40 },
  { name: 'gas of 100,000', scene: () => standardGas({ count: 100_000 }), lead: 24, steps: 6 },
  {
    name: '10,000 at packing 0.7',
    scene: () => standardGas({ count: 10_000, packing: 0.7 }),
    lead: 40,
    steps: 10,
  },
  {
    name: 'gas of 10,000, tilt 1 m/s²',
    scene: () => ({ ...standardGas({ count: 10_000 }), gravity: { y: -1 } }),
    lead: 100,
    steps: 20,
  },
  { name: 'the pile, seconds 1 to 4.5', scene: () => standardPile(), lead: 30, steps: 30 },
  // It has settled by then, and is not yet asleep: the peers never sleep.
  { name: 'the pile, seconds 6 to 9.5', scene: () => standardPile(), lead: 330, steps: 30 },
  {
    name: 'the pile with friction 0.5, seconds 1 to 4.5',
    scene: () => rough(standardPile(), 0.5),
    lead: 30,
    steps: 30,
  },
  { name: 'a mixed pile, seconds 1 to 4.5', scene: () => mixed(standardPile()), lead: 30, steps: 30 },
  {
    name: 'Avalanche of 5,000, seconds 3 to 10',
    scene: () => presets.avalanche({ count: 5000 }),
    lead: 120,
    steps: 60,
  },
  {
    name: '2,600 among pegs, seconds 2 to 9',
    scene: () => pegBoard(2600),
    lead: 60,
    steps: 60,
  },
  {
    name: 'a net of 10,000 springs',
    scene: () => net(71, 71, { kind: 'spring', stiffness: 1000 }, 'row'),
    lead: 60,
    steps: 30,
  },
  { name: 'a net of 1,000 rods', scene: () => net(22, 23, { kind: 'rod' }, 'row'), lead: 120, steps: 60 },
  {
    name: 'the same net of rods, held at two corners',
    scene: () => net(22, 23, { kind: 'rod' }, 'corners'),
    lead: 120,
    steps: 60,
  },
];
