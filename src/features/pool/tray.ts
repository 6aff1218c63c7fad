import type { Editor } from '../../editor/editor.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { createCard } from '../widgets.ts';
import { createChannel, showBalls } from './balls.ts';
import { createRackButton, rackAgain } from './racking.ts';
import { scoreIn } from './turn.ts';
import { isCleared, shotsText, standingText } from './words.ts';

/** The practice table's card: the pocketed balls, the count of shots, and how the game stands. */
export function createTray(editor: Editor): HTMLElement {
  const shots = element('span', 'tray-shots');
  const channel = createChannel('Pocketed balls');
  const standing = element('span', 'tray-standing', { role: 'status' });
  const again = createRackButton(editor, 'Rack again', () => rackAgain(editor));
  again.classList.add('carom-main');
  const tray = createCard('game carom-tray', 'Tray', shots, again, standing, channel);
  /** A ball may be back within a second, too soon for the word of it to be read. So that stays until the next shot. */
  let news = { text: '', shot: '' };
  editor.state.watch(['status', 'instruments', 'access'], (state) => {
    const score = scoreIn(state);
    const isShown = score !== null && !score.eightBall && !score.trick;
    tray.toggleAttribute('hidden', !isShown);
    if (!isShown) return;
    const { pocketed, remaining } = score;
    const shot = `${state.status?.era} ${state.status?.edits}`;
    if (score.scratched || score.isSpotting) news = { text: standingText(score), shot };
    setText(shots, shotsText(score.shots));
    showBalls(channel, pocketed, pocketed.length + remaining.length);
    setText(standing, news.shot === shot && !isCleared(score) ? news.text : standingText(score));
    tray.classList.toggle('carom-cleared', isCleared(score));
    const offersRack = isCleared(score) && state.access.input !== 'none';
    again.toggleAttribute('hidden', !offersRack);
    shots.toggleAttribute('hidden', offersRack);
  });
  return tray;
}
