// What every game on a pool table shares: it counts shots, keeps the score, and brings balls back.

import { type Command, partsNamed, velocityOfShot } from '../../document/commands/commands.ts';
import { placeOnCloth } from '../../document/commands/motion.ts';
import type { GameRules, TableEvent } from '../../document/history/game.ts';
import { isAtRest, notesOf, readLabels, readSettings } from '../../engine/readout.ts';
import type { Pocketing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import { headSpotOn } from '../../presets/pool-table.ts';
import { CaromError } from '../../scene/error.ts';
import { type Contact, type EightBall, type Game, NO_PART, type Scratch } from '../../scene/game.ts';
import { ballNumber, EIGHT, labelOfBall } from '../../scene/pool-balls.ts';
import { traitsOf } from '../../scene/spheres.ts';
import type { Vector } from '../../scene/vector.ts';
import { judge } from './eight-ball.ts';
import { judgeTrick } from './tricks.ts';

/** Seconds from a drop to the ball's return: time to see it drop, and the wait on a table that never stops. */
const RETURN = { soonest: 0.8, latest: 15 };
/** Seconds after which a shot is judged on a table that never stops. */
const LONGEST_SHOT = 30;
const NEW_GAME: Game = { shots: 0, pocketed: [] };
const HANDLING: readonly Command['type'][] = ['grab', 'drag', 'place', 'move'];

/** The ids of the balls on the table, by number. The cue ball is 0. */
export function ballsOn(world: World): Map<number, number> {
  const balls = new Map<number, number>();
  for (const [id, label] of readLabels(world)) {
    const number = ballNumber(label);
    if (number !== null) balls.set(number, id);
  }
  return balls;
}

/** The numbered balls on the table, in rising order. */
export function numbersOn(world: World): number[] {
  return [...ballsOn(world).keys()].filter((number) => number > 0).sort((a, b) => a - b);
}

function isJudged({ eightBall, trick }: Game): boolean {
  return Boolean(eightBall ?? trick);
}

function afterShot({ isHandled, ...game }: Game, time: number): Game {
  const { eightBall, trick, shot = { time, contacts: [] } } = game;
  return {
    ...game,
    shots: game.shots + 1,
    ...(isJudged(game) && { shot }),
    ...(eightBall && { eightBall: { ...eightBall, inHand: false } }),
    ...(trick && { trick: { number: trick.number } }),
  };
}

function checkInHand({ inHand, isBreak }: EightBall, { x }: Vector, world: World): void {
  if (!inHand) throw new CaromError('The cue ball can be moved only with ball in hand.');
  if (isBreak && x > headSpotOn(readSettings(world).table.width))
    throw new CaromError('The break is played from behind the head string.');
}

function onCommand(game: Game, command: Command, world: World): Game {
  if (command.type === 'applyImpulse' || velocityOfShot(world, command)) return afterShot(game, world.time);
  if (command.type === 'putDown' && game.eightBall) checkInHand(game.eightBall, command, world);
  const isHandling = HANDLING.includes(command.type) && partsNamed(command).spheres.length > 0;
  return isHandling && !game.isHandled ? { ...game, isHandled: true } : game;
}

function scores(game: Game, number: number): boolean {
  if (game.isHandled || (isJudged(game) && !game.shot)) return false;
  return !(number === EIGHT && game.eightBall?.isBreak);
}

function afterPocketing(game: Game, { time, sphere }: Pocketing): Game {
  const number = ballNumber(sphere.label);
  if (number === null) return game;
  const ball = { time, ...traitsOf(sphere) };
  if (number === 0) return { ...game, scratch: ball };
  if (!scores(game, number)) return { ...game, spotting: [...(game.spotting ?? []), { number, ball }] };
  return { ...game, pocketed: [...game.pocketed.filter((other) => other !== number), number] };
}

/** A sphere that is no ball takes no part in a shot. */
function contactsIn(events: readonly TableEvent[], world: World): Contact[] {
  const labels = new Map(readLabels(world));
  for (const event of events) if ('sphere' in event) labels.set(event.sphere.id, event.sphere.label ?? '');
  return events.flatMap((event): Contact[] => {
    const ball = ballNumber(labels.get('sphere' in event ? event.sphere.id : event.a));
    if (ball === null) return [];
    if ('sphere' in event) return [{ ball, meets: 'pocket', other: event.zone ?? NO_PART }];
    if (event.b === null) return [{ ball, meets: 'cushion', other: event.wall ?? NO_PART }];
    const other = ballNumber(labels.get(event.b));
    return other === null
      ? []
      : [{ ball: Math.min(ball, other), meets: 'ball', other: Math.max(ball, other) }];
  });
}

function afterEvents(before: Game, events: readonly TableEvent[], world: World): Game {
  let game = before;
  for (const event of events) if ('sphere' in event) game = afterPocketing(game, event);
  const { shot } = game;
  if (!shot || events.length === 0) return game;
  // A numbered ball that drops once the hand has had a part is no pot.
  const counted = contactsIn(events, world).filter(
    ({ ball, meets }) => !(game.isHandled && ball > 0 && meets === 'pocket'),
  );
  return { ...game, shot: { ...shot, contacts: [...shot.contacts, ...counted] } };
}

function afterJudging(game: Game, world: World): Game {
  const { shot, ...rest } = game;
  if (!shot || !(isAtRest(world) || world.time - shot.time >= LONGEST_SHOT)) return game;
  const { eightBall, trick } = game;
  return {
    ...rest,
    ...(eightBall && { eightBall: judge(eightBall, shot.contacts, numbersOn(world)) }),
    ...(trick && { trick: judgeTrick(trick.number, shot.contacts, world) }),
  };
}

/**
 * Puts a ball that is due on its spot, or if that is in a pocket, in the middle or on the other spot. Says whether the
 * ball is on the table. With no room, it goes on waiting.
 */
function bringBack(world: World, number: number, { time, ...ball }: Scratch): boolean {
  if (ballsOn(world).has(number)) return true;
  if (world.time - time < (isAtRest(world) ? RETURN.soonest : RETURN.latest)) return false;
  const spot = (number === 0 ? 1 : -1) * headSpotOn(readSettings(world).table.width);
  const place = [spot, 0, -spot].map((x) => placeOnCloth(world, { x, y: 0 }, ball.radius)).find(Boolean);
  try {
    if (place) world.add({ ...place, ...ball, label: labelOfBall(number) });
  } catch (error) {
    // The table is too full, or has become too small.
    if (!(error instanceof CaromError)) throw error;
  }
  return ballsOn(world).has(number);
}

function afterReturns(game: Game, world: World): Game {
  const { scratch, spotting = [], ...rest } = game;
  if (!scratch && spotting.length === 0) return game;
  const waiting = spotting.filter(({ number, ball }) => !bringBack(world, number, ball));
  return {
    ...rest,
    ...(scratch && !bringBack(world, 0, scratch) && { scratch }),
    ...(waiting.length > 0 && { spotting: waiting }),
  };
}

/** The score begins again, but not whose turn it is, nor what is owed. */
function restart({ shots, pocketed, ...rest }: Game): Game | undefined {
  const { scratch, spotting, shot, trick } = rest;
  if (Object.keys(rest).length === 0) return undefined;
  return {
    ...NEW_GAME,
    ...rest,
    ...(scratch && { scratch: { ...scratch, time: 0 } }),
    ...(spotting && {
      spotting: spotting.map(({ number, ball }) => ({ number, ball: { ...ball, time: 0 } })),
    }),
    ...(shot && { shot: { ...shot, time: 0 } }),
    ...(trick && { trick: { number: trick.number } }),
  };
}

export const POOL_RULES: GameRules = {
  newGame: NEW_GAME,
  hasHardBalls: true,
  isPlayedIn: (world) => notesOf(world).view?.pool === true,
  onCommand,
  afterStep(before, world, events, isAtHit) {
    const game = afterEvents(before, events, world);
    return isAtHit ? game : afterReturns(afterJudging(game, world), world);
  },
  restart,
};

/** Whether the last shot has been judged and every ball is back, so that the next may be played. */
export function isSettled({ shot, scratch, spotting }: Game): boolean {
  return !(shot || scratch || spotting);
}
