// The rules of eight-ball. No shot is called, and every foul gives ball in hand anywhere.

import type { Contact, EightBall, Foul, Player } from '../../scene/game.ts';
import { EIGHT } from '../../scene/pool-balls.ts';

/** A break that pots nothing has to send this many numbered balls to a cushion. */
export const BREAK_CUSHIONS = 4;

export type Group = 'solids' | 'stripes';

function otherPlayer(player: Player): Player {
  return player === 0 ? 1 : 0;
}

function groupOfBall(ball: number): Group | null {
  return ball === EIGHT ? null : ball < EIGHT ? 'solids' : 'stripes';
}

/** Null while the table is open. */
export function groupOf({ solids }: EightBall, player: Player): Group | null {
  return solids === undefined ? null : solids === player ? 'solids' : 'stripes';
}

/** The balls that a player may hit first, of these numbered balls on the table. */
export function targetsOf(game: EightBall, balls: readonly number[], player = game.turn): number[] {
  if (game.isBreak) return [...balls];
  const group = groupOf(game, player);
  const own = balls.filter((ball) => (group ? groupOfBall(ball) === group : ball !== EIGHT));
  return own.length > 0 ? own : balls.filter((ball) => ball === EIGHT);
}

function foulIn(game: EightBall, contacts: readonly Contact[], targets: number[]): Foul | undefined {
  const first = contacts.findIndex(({ ball, meets }) => ball === 0 && meets === 'ball');
  if (contacts.some(({ ball, meets }) => ball === 0 && meets === 'pocket')) return 'scratch';
  if (first < 0) return 'noHit';
  if (!targets.includes(contacts[first].other)) return 'wrongBall';
  const after = contacts.slice(first);
  if (after.some(({ meets }) => meets === 'pocket')) return undefined;
  const cushioned = new Set(after.filter(({ meets }) => meets === 'cushion').map(({ ball }) => ball));
  if (!game.isBreak) return cushioned.size > 0 ? undefined : 'noCushion';
  cushioned.delete(0);
  return cushioned.size >= BREAK_CUSHIONS ? undefined : 'weakBreak';
}

/** The game after a shot. `left` are the numbered balls that are still on the table. */
export function judge(game: EightBall, contacts: readonly Contact[], left: readonly number[]): EightBall {
  if (game.winner !== undefined) return game;
  const { turn: player, isBreak } = game;
  const opponent = otherPlayer(player);
  const potted = contacts.filter(({ ball, meets }) => ball > 0 && meets === 'pocket').map(({ ball }) => ball);
  const targets = targetsOf(game, [...left, ...potted]);
  const foul = foulIn(game, contacts, targets);
  const firstHit = contacts.find(({ ball, meets }) => ball === 0 && meets === 'ball')?.other;
  const last = { player, potted, ...(firstHit && { firstHit }), ...(foul && { foul }) };
  const next = { ...game, isBreak: false, inHand: false, last };
  // The 8 comes back if it drops on the break.
  if (potted.includes(EIGHT) && !isBreak)
    return { ...next, winner: !foul && targets.includes(EIGHT) ? player : opponent };
  if (foul) return { ...next, turn: opponent, inHand: true };
  const scored = potted.find((ball) => targets.includes(ball));
  if (scored === undefined) return { ...next, turn: opponent };
  if (isBreak || game.solids !== undefined) return next;
  const solids = groupOfBall(scored) === 'solids' ? player : opponent;
  return { ...next, solids, last: { ...last, choseGroup: true } };
}
