import type { Editor } from '../../editor/editor.ts';
import { capitalize } from '../../editor/text/format.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import type { Player } from '../../scene/game.ts';
import { EIGHT } from '../../scene/pool-balls.ts';
import type { Opponent } from '../../scene/view.ts';
import { createCard, createChoice } from '../widgets.ts';
import { createChannel, showBalls } from './balls.ts';
import { groupOf, targetsOf } from './eight-ball.ts';
import { createRackButton, rack } from './racking.ts';
import { scoreIn } from './turn.ts';
import { eightBallText, playerNamed } from './words.ts';

const OPPONENT_NAMES: Record<string, Opponent> = {
  'Easy computer': 'easy',
  'Medium computer': 'medium',
  'Hard computer': 'hard',
  'Player 2: a friend': 'friend',
};
const PLAYERS: Player[] = [0, 1];

/** Eight-ball's card: whose turn it is, with which balls, and what the last shot came to. */
export function createScoreboard(editor: Editor): HTMLElement {
  const { state } = editor;
  const firstName = element('span', 'player-name');
  const opponent = createChoice(editor, 'Opponent', OPPONENT_NAMES, (opponent) =>
    editor.setInstruments({ opponent }),
  );
  const channels = PLAYERS.map((player) => createChannel(`Balls of player ${player + 1}`));
  const sides = [firstName, opponent.element].map((name, player) =>
    element('div', 'player', name, channels[player]),
  );
  const news = element('p', 'game-news', { role: 'status' });
  const again = createRackButton(editor, 'New game', () =>
    rack(editor, 'eightBall', (state.current.status?.recipe.options.seed ?? 1) + 1),
  );
  const card = createCard(
    'game carom-scoreboard',
    'Eight-ball',
    ...sides,
    element('div', 'game-foot', news, again),
  );

  state.watch(['status', 'instruments', 'access'], (current) => {
    const score = scoreIn(current);
    const game = score?.eightBall;
    card.toggleAttribute('hidden', !game);
    if (!score || !game) return;
    const { instruments, access } = current;
    setText(firstName, capitalize(playerNamed(0, instruments.opponent).name));
    opponent.show(instruments.opponent);
    opponent.element.disabled = access.input === 'none';
    for (const player of PLAYERS) {
      const own = groupOf(game, player) ? targetsOf(game, score.remaining, player) : [];
      showBalls(channels[player], own, EIGHT - 1);
      sides[player].ariaCurrent = String((game.winner ?? game.turn) === player);
    }
    setText(news, eightBallText(score, game, instruments.opponent));
    news.classList.toggle('carom-foul', game.last?.foul !== undefined);
    again.hidden = game.isBreak || access.input === 'none';
    again.classList.toggle('carom-main', game.winner !== undefined);
  });
  return card;
}
