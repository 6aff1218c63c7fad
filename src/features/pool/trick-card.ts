import type { Editor } from '../../editor/editor.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { TRICKS } from '../../presets/trick-shots.ts';
import { createCard, createChoice } from '../widgets.ts';
import { createRackButton, rack, rackAgain } from './racking.ts';
import { scoreIn } from './turn.ts';

declare module '../../editor/state/state.ts' {
  interface EditorState {
    /** The numbers of the trick shots that the user has made. */
    madeTricks?: number[];
  }
}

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

  const missed = new Set<number>();
  state.watch(['madeTricks'], ({ madeTricks = [] }) => {
    for (const [at, name] of Object.keys(names).entries())
      choice.element.options[at].text = madeTricks.includes(at + 1) ? `${name} ✓` : name;
  });
  state.watch(['status', 'instruments', 'access'], (current) => {
    const score = scoreIn(current);
    card.toggleAttribute('hidden', !score?.trick);
    if (!score?.trick) return;
    const { number, isMade, miss = '' } = score.trick;
    const mayPlay = current.access.input !== 'none';
    choice.show(String(number));
    choice.element.disabled = !mayPlay;
    setText(goal, TRICKS[number - 1]?.goal ?? '');
    const { madeTricks: made = [], hasDragged } = current;
    if (isMade === false) missed.add(number);
    // A link that plays someone else's shot makes no trick of the user's.
    if (isMade && hasDragged && !made.includes(number)) state.update({ madeTricks: [...made, number] });
    const count = state.current.madeTricks?.length;
    const hint = missed.has(number) && TRICKS[number - 1] ? `Hint: ${TRICKS[number - 1].hint}` : '';
    setText(news, isMade ? `Made it!${count ? ` That is ${count} of ${TRICKS.length}.` : ''}` : miss || hint);
    news.classList.toggle('carom-foul', isMade === false);
    card.classList.toggle('carom-cleared', isMade === true);
    retry.hidden = !mayPlay || !(score.isInPlay || isMade !== undefined);
    next.hidden = !mayPlay;
    retry.classList.toggle('carom-main', isMade === false);
    next.classList.toggle('carom-main', isMade === true);
  });
  return card;
}
