import { notesOf, setNotes } from '../../engine/readout.ts';
import type { Collision, Pocketing } from '../../engine/types.ts';
import type { World } from '../../engine/world.ts';
import type { Game } from '../../scene/game.ts';
import { applyCommand, type Command } from '../commands/commands.ts';

export type TableEvent = Collision | Pocketing;

/**
 * The rules of a game. Each hook takes the game's state and returns the next one, or the same object if nothing
 * has changed. The state is kept in the world, and a hook may depend on nothing but its arguments, so that
 * replays, rewinds and previews all come to the same bits.
 */
export interface GameRules {
  /** The state before the first shot. */
  newGame: Game;
  /** Whether its balls sound elastic even though they lose a little in a hit. */
  hasHardBalls: boolean;
  isPlayedIn(world: World): boolean;
  /** Sees the world before the command, and may refuse it by a CaromError. The result is dropped if the world does. */
  onCommand(game: Game, command: Command, world: World): Game;
  /**
   * Hears the step's events, in order. It may edit the world, except when `isAtHit`: a hit that time has stopped at is
   * about to be inspected.
   */
  afterStep(game: Game, world: World, events: readonly TableEvent[], isAtHit: boolean): Game;
  /** What carries over when the clock begins again at zero. */
  restart(game: Game): Game | undefined;
}

const games = new Set<GameRules>();

/** The worker calls this for each feature that has a game, before it opens a document. */
export function addGame(rules: GameRules): void {
  games.add(rules);
}

export function rulesOf(world: World): GameRules | undefined {
  for (const rules of games) if (rules.isPlayedIn(world)) return rules;
  return undefined;
}

export function gameIn(world: World, rules: GameRules): Game {
  return notesOf(world).game ?? rules.newGame;
}

/** The state to go on with when the world's clock begins again at zero. */
export function restartedGame(world: World): Game | undefined {
  const rules = rulesOf(world);
  return rules?.restart(gameIn(world, rules));
}

function store(world: World, rules: GameRules, game: Game): void {
  if (game !== gameIn(world, rules)) setNotes(world, { ...notesOf(world), game });
}

/** Does the command, and lets the world's game hear of it. */
export function commandUnderRules(world: World, command: Command): void {
  const rules = rulesOf(world);
  const game = rules?.onCommand(gameIn(world, rules), command, world);
  applyCommand(world, command);
  if (rules && game) store(world, rules, game);
}

/**
 * Runs `step`, which lets time pass and returns the hit that it stops at, and lets the world's game hear what
 * happens.
 */
export function stepUnderRules<Hit>(world: World, step: () => Hit | undefined): Hit | undefined {
  const rules = rulesOf(world);
  if (!rules) return step();
  const events: TableEvent[] = [];
  const hear = (event: TableEvent): number => events.push(event);
  const stops = [world.onCollision(hear), world.onPocket(hear)];
  let hit: Hit | undefined;
  try {
    hit = step();
  } finally {
    for (const stop of stops) stop();
  }
  store(world, rules, rules.afterStep(gameIn(world, rules), world, events, hit !== undefined));
  return hit;
}
