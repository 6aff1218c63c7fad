import type { Feature } from '../feature.ts';
import { offerBallInHand } from './ball-in-hand.ts';
import { showResult } from './banner.ts';
import { POOL_LOOK } from './look.ts';
import styles from './pool.css?inline';
import { playComputer, skipSpinning } from './referee.ts';
import { createScoreboard } from './scoreboard.ts';
import { createTray } from './tray.ts';
import { createTrickCard } from './trick-card.ts';
import { followTurn } from './turn.ts';

/** The look of a pool table, and its games: practice, eight-ball and trick shots. It is on where a view has `pool`. */
export const pool: Feature = {
  styles,
  mount(editor, { dock, marks }) {
    const { state, view } = editor;
    state.update({ games: [...state.current.games, 'pool'] });
    state.watch(['instruments'], ({ instruments }) =>
      view.painter.setLook(instruments.pool ? POOL_LOOK : null),
    );
    followTurn(state);
    playComputer(editor);
    skipSpinning(editor);
    offerBallInHand(editor, marks);
    showResult(editor, marks);
    dock.append(createTray(editor), createScoreboard(editor), createTrickCard(editor));
  },
};
