import type { Editor } from '../../editor/editor.ts';
import type { MarkBoard } from '../../editor/marks/mark-board.ts';
import { offsetIn } from '../../editor/marks/obstacles.ts';
import type { EditorState } from '../../editor/state/state.ts';
import { element, setText } from '../../editor/widgets/dom.ts';
import { ZERO } from '../../scene/vector.ts';
import { scoreIn } from './turn.ts';
import { isCleared, winnerText } from './words.ts';

function resultIn(state: EditorState): string {
  const score = scoreIn(state);
  if (score?.trick) return score.trick.isMade ? 'Made it!' : '';
  if (!score?.eightBall) return score && isCleared(score) ? 'Cleared!' : '';
  const { winner } = score.eightBall;
  return winner === undefined ? '' : winnerText(winner, state.instruments.opponent);
}

/** Shows how a game has ended in the middle of the table, which is as far from the pockets as can be. */
export function showResult({ state, view, stage }: Editor, marks: MarkBoard): void {
  const banner = element('div', 'game-banner', { hidden: true });
  stage.append(element('div', 'marks', { ariaHidden: 'true' }, banner));
  marks.add((context) => {
    const middle = banner.textContent ? view.screenPoint(ZERO) : null;
    banner.hidden = !middle;
    if (middle) banner.style.translate = offsetIn(context.stage, middle);
    return null;
  });
  state.watch(['status', 'instruments'], (current) => {
    const result = resultIn(current);
    if (result === banner.textContent) return;
    setText(banner, result);
    marks.update();
  });
}
