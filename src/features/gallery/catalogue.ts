import type { PresetName } from '../../presets/index.ts';

/** The size of a tile's picture, in pixels. `npm run pictures` takes those of the presets at this size. */
export const PICTURE = { width: 480, height: 300 } as const;

/** The gallery's groups, each with its presets in order and a line about each. Fives fill the widest sheet's rows. */
export const GROUPS: Record<string, Partial<Record<PresetName, string>>> = {
  Play: {
    threeModes: 'Bounce, thud and stick',
    eightBall: 'Against the computer, or a friend',
    pool: 'Practise, and see each shot first',
    trickShot: 'Ten puzzles, from a bank to six at once',
    marbleRun: 'Ramps and bowls, for ever',
    rollingRace: 'Slider, ball, shell or ring?',
    heap: 'A heavy sphere against a crowd',
    magnets: 'Clusters that grow and turn',
    crystal: 'Grown from one seed',
    stadium: 'Order in a circle, chaos in a stadium',
    empty: 'Build your own',
  },
  Momentum: {
    twoSpheres: 'The textbook problem',
    newtonsCradle: 'One in, one out',
    recoil: 'Push apart from rest',
    pi: 'Count the hits, and get its digits',
    classic: 'What a tutorial’s shortcuts get wrong',
  },
  Gases: {
    gas: 'Maxwell’s curve, from hits alone',
    twoGases: 'Heavy and light share their energy',
    diffusion: 'Open the gate',
    piston: 'Squeeze a gas, and it warms',
    brownian: 'A grain, jostled from all sides',
  },
  Grains: {
    sandpile: 'A cone that only friction holds up',
    hourglass: 'A steady stream through a neck',
    galton: 'Chance piles up in a bell',
    avalanche: 'Down through the pegs',
    granularCooling: 'A gas that clumps as it cools',
  },
};
