import { capitalize, listOf } from '../../editor/text/format.ts';
import type { EightBall, Foul, Player, Verdict } from '../../scene/game.ts';
import { EIGHT } from '../../scene/pool-balls.ts';
import type { Opponent } from '../../scene/view.ts';
import { BREAK_CUSHIONS, groupOf, targetsOf } from './eight-ball.ts';
import { COMPUTER, NO_CUE_BALL } from './turn.ts';
import type { Score } from './worker.ts';

export function isCleared({ pocketed, remaining, isSpotting }: Score): boolean {
  return pocketed.length > 0 && remaining.length === 0 && !isSpotting;
}

export function shotsText(shots: number): string {
  return `${shots.toLocaleString('en-US')} ${shots === 1 ? 'shot' : 'shots'}`;
}

/** How practice stands, in a few words. */
export function standingText(score: Score): string {
  const { shots, remaining, scratched, isSpotting } = score;
  if (isCleared(score)) return shots > 0 ? `Table cleared in ${shotsText(shots)}!` : 'Table cleared';
  if (scratched) return 'Scratch! The cue ball dropped';
  if (isSpotting) return 'No shot, no score: the ball comes back';
  return `${remaining.length} ${remaining.length === 1 ? 'ball' : 'balls'} to go`;
}

/** A player in a sentence. `does` gives a verb the ending that suits the name. */
interface Named {
  name: string;
  own: string;
  does(verb: string): string;
}

export function playerNamed(player: Player, opponent: Opponent): Named {
  if (opponent !== 'friend' && player !== COMPUTER) return { name: 'you', own: 'your', does: (verb) => verb };
  const name = opponent === 'friend' ? `Player ${player + 1}` : 'the computer';
  return { name, own: `${name}’s`, does: (verb) => (verb === 'have' ? 'has' : `${verb}s`) };
}

export function winnerText(winner: Player, opponent: Opponent): string {
  const { name, does } = playerNamed(winner, opponent);
  return `${capitalize(name)} ${does('win')}!`;
}

function foulText(foul: Foul, { firstHit }: Verdict, { own }: Named): string {
  const texts: Record<Foul, string> = {
    scratch: 'the cue ball dropped',
    noHit: 'the cue ball hit no ball',
    wrongBall: `the ${firstHit} was hit first, ${firstHit === EIGHT ? 'before its time' : `and is not ${own} ball`}`,
    noCushion: 'after the hit, no ball dropped or met a cushion',
    weakBreak: `a break must pot a ball, or send ${BREAK_CUSHIONS} to a cushion`,
  };
  return texts[foul];
}

/** What the last shot came to; empty if that was nothing. */
function verdictText(game: EightBall, last: Verdict, opponent: Opponent): string {
  const { player, potted, foul, choseGroup } = last;
  const named = playerNamed(player, opponent);
  const who = capitalize(named.name);
  if (game.winner === player) return 'The 8 is down.';
  if (game.winner !== undefined)
    return `${who} potted the 8 ${foul ? `on a foul: ${foulText(foul, last, named)}` : 'too soon'}.`;
  if (foul) return `Foul: ${foulText(foul, last, named)}.`;
  if (potted.includes(EIGHT)) return 'The 8 dropped on the break, and comes back.';
  if (choseGroup) return `${who} ${named.does('have')} the ${groupOf(game, player)}.`;
  return potted.length > 0 ? `${who} potted the ${listOf(potted.map(String))}.` : '';
}

function promptText(game: EightBall, remaining: number[], opponent: Opponent): string {
  const { name, own, does } = playerNamed(game.turn, opponent);
  if (game.isBreak) return `${capitalize(own)} break.`;
  if (game.inHand) return `${capitalize(name)} ${does('have')} ball in hand.`;
  if (targetsOf(game, remaining).includes(EIGHT)) return `${capitalize(own)} shot, on the 8.`;
  if (game.last?.player === game.turn)
    return game.turn === COMPUTER && opponent !== 'friend' ? 'It goes on.' : 'Shoot again.';
  return `${capitalize(own)} shot${game.solids === undefined ? ': the table is open' : ''}.`;
}

/** What the last shot came to, and what happens next. */
export function eightBallText(score: Score, game: EightBall, opponent: Opponent): string {
  if (score.isInPlay) return '';
  if (score.lacksCue) return NO_CUE_BALL;
  const verdict = game.last ? verdictText(game, game.last, opponent) : '';
  if (game.winner !== undefined) return `${verdict} ${winnerText(game.winner, opponent)}`.trim();
  return `${verdict} ${score.isWaiting ? '' : promptText(game, score.remaining, opponent)}`.trim();
}
