import { CUE_LABEL } from '../../scene/pool-balls.ts';
import type { Feature } from '../feature.ts';
import { POOL_LOOK } from './look.ts';
import styles from './pool.css?inline';
import { createTray } from './tray.ts';

/** The look of a pool table and the tray of pocketed balls, in a scene whose view has `pool`. */
export const pool: Feature = {
  styles,
  mount(editor, { dock }) {
    const { state, view } = editor;
    state.update({ games: [...state.current.games, 'pool'] });
    state.watch(['instruments'], ({ instruments }) => {
      view.painter.setLook(instruments.pool ? POOL_LOOK : null);
      state.update({ cueLabel: instruments.pool ? CUE_LABEL : null });
    });
    dock.append(createTray(editor));
  },
};
