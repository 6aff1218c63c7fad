// How a game of pool stands, in a scene's `game`. The viewer applies the rules, and a world only carries this along.

import * as v from 'valibot';
import { applyFields } from './check-fields.ts';
import type { Fields } from './field.ts';
import { BALL_COUNT } from './pool-balls.ts';
import { durationSchema, oneOf, record, schemaOf, yesOrNo } from './schema.ts';
import { SPHERE_FIELDS, TRAIT_NAMES, type Traits } from './spheres.ts';

/** A ball that has dropped and has yet to come back, and when it dropped. */
export type Scratch = Traits & { time: number };

const CONTACTS = ['ball', 'cushion', 'pocket'] as const;
/** The `other` of a contact with a rail or an open side. */
export const NO_PART = -1;

/** Something that a ball has met in a shot. Balls go by their numbers, and the cue ball is 0. */
export interface Contact {
  ball: number;
  meets: (typeof CONTACTS)[number];
  /** The other ball, which has the higher number; or the id of the wall or the pocket. */
  other: number;
}

/** A shot whose balls have yet to stop. */
export interface ShotInPlay {
  /** When it was struck. */
  time: number;
  contacts: Contact[];
}

/** 1 is the computer, unless two people play. */
export type Player = 0 | 1;
const FOULS = ['scratch', 'noHit', 'wrongBall', 'noCushion', 'weakBreak'] as const;
export type Foul = (typeof FOULS)[number];

/** What a shot in eight-ball came to. */
export interface Verdict {
  player: Player;
  potted: number[];
  firstHit?: number;
  foul?: Foul;
  choseGroup?: boolean;
}

export interface EightBall {
  turn: Player;
  isBreak: boolean;
  /** Whether the player may place the cue ball: anywhere, or for the break behind the head string. */
  inHand: boolean;
  /** Who has the solids. It is left out while the table is open. */
  solids?: Player;
  winner?: Player;
  last?: Verdict;
}

export interface Trick {
  /** From 1. */
  number: number;
  /** Whether the latest shot met the goal. It is left out until that shot is over. */
  isMade?: boolean;
  /** Why it did not, in a line. */
  miss?: string;
}

export interface Game {
  shots: number;
  /** The numbers of the balls, in the order in which they dropped. */
  pocketed: number[];
  scratch?: Scratch;
  /** Numbered balls that dropped for no score. */
  spotting?: { number: number; ball: Scratch }[];
  /** Whether a ball has been moved by hand since the last shot. Until the next, nothing scores. */
  isHandled?: boolean;
  /** A game with neither of these two is practice. */
  eightBall?: EightBall;
  trick?: Trick;
  /** Kept only where shots are judged. */
  shot?: ShotInPlay;
}

/** Every version has written these traits of a pocketed cue ball. Any other may be missing. */
const FIRST_TRAITS = ['radius', 'mass', 'mode', 'restitution'];
const SCRATCH_FIELDS: Fields = Object.fromEntries([
  ['time', { type: 'number', isSize: true, required: true }],
  ...TRAIT_NAMES.map((name) => [
    name,
    { ...SPHERE_FIELDS[name], clearable: false, required: FIRST_TRAITS.includes(name) },
  ]),
]);

const wholeNumber = (min: number, max = Number.MAX_SAFE_INTEGER): v.GenericSchema<number> =>
  schemaOf({ type: 'number', whole: true, limits: { min, max } });
const listOf = (item: v.GenericSchema): v.GenericSchema<unknown[]> => v.array(item, 'must be a list');
const scratchSchema = (owner: string): v.GenericSchema =>
  v.pipe(
    v.unknown(),
    v.transform((input) => applyFields(SCRATCH_FIELDS, {}, input, owner, { isNew: true })),
  );

const player = wholeNumber(0, 1);
const numberedBall = wholeNumber(1, BALL_COUNT);
const contact = record({
  ball: wholeNumber(0, BALL_COUNT),
  meets: oneOf(CONTACTS),
  other: wholeNumber(NO_PART),
});
const verdict = record({
  player,
  potted: listOf(numberedBall),
  firstHit: v.optional(numberedBall),
  foul: v.optional(oneOf(FOULS)),
  choseGroup: v.optional(yesOrNo),
});

export const gameSchema = record({
  shots: schemaOf({ type: 'number', whole: true, isSize: true }),
  pocketed: v.pipe(
    listOf(numberedBall),
    v.check((numbers) => new Set(numbers).size === numbers.length, 'must name each ball only once'),
  ),
  scratch: v.optional(scratchSchema('game.scratch')),
  spotting: v.optional(listOf(record({ number: numberedBall, ball: scratchSchema('game.spotting.ball') }))),
  isHandled: v.optional(yesOrNo),
  eightBall: v.optional(
    record({
      turn: player,
      isBreak: yesOrNo,
      inHand: yesOrNo,
      solids: v.optional(player),
      winner: v.optional(player),
      last: v.optional(verdict),
    }),
  ),
  trick: v.optional(
    record({
      number: wholeNumber(1),
      isMade: v.optional(yesOrNo),
      miss: v.optional(v.string('must be text')),
    }),
  ),
  shot: v.optional(record({ time: durationSchema, contacts: listOf(contact) })),
});
