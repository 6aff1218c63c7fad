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

function foulText(foul: Foul, { firstHit }: Verdict): string {
  const texts: Record<Foul, string> = {
    scratch: 'the cue ball dropped',
    noHit: 'the cue ball hit no ball',
    wrongBall: `the ${firstHit} was hit first, ${firstHit === EIGHT ? 'too soon' : 'an opponent’s ball'}`,
    noCushion: 'no ball met a cushion after the hit',
    weakBreak: `under ${BREAK_CUSHIONS} balls met a cushion on the break`,
  };
  return texts[foul];
}

/** What the last shot came to; empty if that was nothing. */
function verdictText(game: EightBall, last: Verdict, opponent: Opponent): string {
  const { player, potted, foul, choseGroup } = last;
  const { name, own, does } = playerNamed(player, opponent);
  const who = capitalize(name);
  if (game.winner === player) return 'The 8 is down.';
  if (game.winner !== undefined)
    return `${who} potted the 8 ${foul ? `on a foul: ${foulText(foul, last)}` : 'too soon'}.`;
  if (foul) return `${capitalize(own)} foul: ${foulText(foul, last)}.`;
  if (potted.includes(EIGHT)) return 'The 8 dropped on the break, and comes back.';
  if (potted.length === 0) return '';
  const whose = game.turn === player ? 'the' : playerNamed(game.turn, opponent).own;
  const group = choseGroup ? `, and ${does('have')} the ${groupOf(game, player)}` : '';
  return `${who} potted ${whose} ${listOf(potted.map(String))}${group}.`;
}

function promptText(game: EightBall, remaining: number[], opponent: Opponent): string {
  const { name, own } = playerNamed(game.turn, opponent);
  const whose = capitalize(own);
  if (game.isBreak) return `${whose} break.`;
  if (game.inHand) return `Ball in hand to ${name}.`;
  const shot = game.last?.player === game.turn ? `${whose} shot again` : `${whose} shot`;
  if (targetsOf(game, remaining).includes(EIGHT)) return `${shot}, on the 8.`;
  return game.solids === undefined ? `${shot}: the table is open.` : `${shot}.`;
}

/** What the last shot came to, and what happens next. */
export function eightBallText(score: Score, game: EightBall, opponent: Opponent): string {
  if (score.isInPlay) return '';
  if (score.lacksCue) return NO_CUE_BALL;
  const verdict = game.last ? verdictText(game, game.last, opponent) : '';
  if (game.winner !== undefined) return `${verdict} ${winnerText(game.winner, opponent)}`.trim();
  return `${verdict} ${score.isWaiting ? '' : promptText(game, score.remaining, opponent)}`.trim();
}
