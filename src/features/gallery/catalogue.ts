import type { PresetName } from '../../presets/index.ts';

/** The size of a tile's picture, in pixels. `npm run pictures` takes those of the presets at this size. */
export const PICTURE = { width: 480, height: 300 } as const;

/** The gallery's groups, each with its presets in order and a line about each. Fives fill the widest sheet's rows. */
export const GROUPS: Record<string, Partial<Record<PresetName, string>>> = {
  Play: {
    threeModes: 'Bounce, thud and stick',
    eightBall: 'Against the computer, or a friend',
    pool: 'Practise, and see each shot first',
    trickShot: 'Ten puzzles, up to six at once',
    empty: 'Build your own',
  },
  'Rolling and swinging': {
    marbleRun: 'Ramps, jumps and bowls',
    mill: 'A wheel that lifts marbles for ever',
    rollingRace: 'Slider, ball, shell or ring?',
    cradleOnStrings: 'Click, clack, and just as high',
    springs: 'A wave, from masses out of step',
  },
  Momentum: {
    twoSpheres: 'The textbook problem',
    newtonsCradle: 'One in, one out',
    recoil: 'Push apart from rest',
    ballisticPendulum: 'A bullet’s speed, from a block’s rise',
    heap: 'A heavy sphere against a crowd',
  },
  Gases: {
    gas: 'Maxwell’s curve, from hits alone',
    twoGases: 'Heavy and light share their energy',
    diffusion: 'Open the gate',
    piston: 'Squeeze a gas, and it warms',
    conduction: 'From a hot wall to a cold one',
  },
  'Chance and chaos': {
    doublePendulum: 'Six near starts, six fates',
    stadium: 'Order in a circle, chaos in a stadium',
    brownian: 'A grain, jostled from all sides',
    galton: 'Chance piles up in a bell',
    crystal: 'Grown from one seed',
  },
  'Grains and clumps': {
    sandpile: 'A cone that only friction holds up',
    hourglass: 'A steady stream through a neck',
    avalanche: 'Down through the pegs',
    granularCooling: 'A gas that clumps as it cools',
    magnets: 'Clusters that grow and turn',
  },
  Curiosities: {
    pi: 'Count the hits, and get its digits',
    classic: 'What a tutorial’s shortcuts get wrong',
  },
};
