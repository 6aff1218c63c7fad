import type { Editor } from '../../editor/editor.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { TRICKS } from '../../presets/trick-shots.ts';
import { createCard, createChoice } from '../widgets.ts';
import { createRackButton, rack, rackAgain } from './racking.ts';
import { scoreIn } from './turn.ts';

/** A trick shot's card: its goal, how the last try went, and the way to another try or another trick. */
export function createTrickCard(editor: Editor): HTMLElement {
  const { state } = editor;
  const present = (): number => scoreIn(state.current)?.trick?.number ?? 1;
  const open = (number: number): Promise<void> => rack(editor, 'trickShot', number);
  const names = Object.fromEntries(TRICKS.map(({ title }, at) => [`${at + 1}. ${title}`, String(at + 1)]));
  const choice = createChoice<string>(editor, 'Trick', names, (number) =>
    editor.report(open(Number(number))),
  );
  const retry = createRackButton(editor, 'Retry', () => rackAgain(editor, 'trickShot', present()));
  const next = createRackButton(editor, 'Next', () => open((present() % TRICKS.length) + 1));
  const goal = element('p', 'trick-goal');
  const news = element('p', 'game-news', { role: 'status' });
  const head = element('div', 'trick-head', choice.element, retry, next);
  const card = createCard('game carom-trick', 'Trick shot', head, goal, news);

  state.watch(['status', 'instruments', 'access'], (current) => {
    const score = scoreIn(current);
    card.toggleAttribute('hidden', !score?.trick);
    if (!score?.trick) return;
    const { number, isMade, miss = '' } = score.trick;
    const mayPlay = current.access.input !== 'none';
    choice.show(String(number));
    choice.element.disabled = !mayPlay;
    setText(goal, TRICKS[number - 1]?.goal ?? '');
    setText(news, isMade ? 'Made it!' : miss);
    news.classList.toggle('carom-foul', isMade === false);
    card.classList.toggle('carom-cleared', isMade === true);
    retry.hidden = !mayPlay || !(score.isInPlay || isMade !== undefined);
    next.hidden = !mayPlay;
    retry.classList.toggle('carom-main', isMade === false);
    next.classList.toggle('carom-main', isMade === true);
  });
  return card;
}
