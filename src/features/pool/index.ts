import type { Editor } from '../../editor/editor.ts';
import { button, element, setText } from '../../editor/widgets/dom.ts';
import { ballColor } from '../../presets/colors.ts';
import { FIRST_STRIPE } from '../../scene/pool-balls.ts';
import type { Feature } from '../feature.ts';
import { createCard } from '../widgets.ts';
import { POOL_LOOK } from './look.ts';
import styles from './pool.css?inline';
import type { Score } from './worker.ts';

function isCleared({ pocketed, remaining }: Score): boolean {
  return pocketed.length > 0 && remaining.length === 0;
}

function shotsText(shots: number): string {
  return `${shots.toLocaleString('en-US')} ${shots === 1 ? 'shot' : 'shots'}`;
}

/** How the game stands, in a few words. */
export function standingText(score: Score): string {
  const { shots, remaining, scratched } = score;
  if (isCleared(score)) return shots > 0 ? `Table cleared in ${shotsText(shots)}!` : 'Table cleared';
  if (scratched) return 'Scratch: cue ball returning';
  return `${remaining.length} ${remaining.length === 1 ? 'ball' : 'balls'} to go`;
}

/** Resets, or opens the preset if the game was opened halfway and has no full rack. Undo takes back either. */
export function rackAgain({ state, scenes }: Pick<Editor, 'state' | 'scenes'>): Promise<void> {
  if (state.current.status?.score?.resetRacks) return scenes.reset();
  return scenes.open({ preset: 'pool', options: {}, view: scenes.viewing.current({ withPause: false }) });
}

const SCRATCH_NOTICE = 'Scratch! The cue ball dropped, and comes back to the head spot.';

function createBall(number: number): HTMLElement {
  const ball = element('li', 'ball', element('span', 'ball-number', String(number)));
  ball.classList.toggle('carom-striped', number >= FIRST_STRIPE);
  ball.style.setProperty('--carom-ball', ballColor(number));
  return ball;
}

/** Leaves alone the balls that are there already, so that only a new one rolls in. */
function showBalls(list: HTMLElement, { pocketed, remaining }: Score): void {
  const shown = [...list.children];
  const firstWrong = shown.findIndex((ball, at) => ball.textContent !== String(pocketed[at]));
  for (const ball of firstWrong < 0 ? [] : shown.slice(firstWrong)) ball.remove();
  list.append(...pocketed.slice(list.children.length).map(createBall));
  list.style.setProperty('--carom-places', String(Math.max(pocketed.length + remaining.length, 1)));
}

/** The pocketed balls, the count of shots, and how the game stands. It is hidden in any other scene. */
function createTray(editor: Editor): HTMLElement {
  const shots = element('span', 'tray-shots');
  const list = element('ol', 'tray-balls');
  list.setAttribute('aria-label', 'Pocketed balls');
  const standing = element('span', 'tray-standing');
  standing.setAttribute('role', 'status');
  const again = button('tray-again', 'Rack again', 'Rack again', () => {
    // The button is about to go.
    editor.focusTable();
    editor.report(rackAgain(editor));
  });
  const tray = createCard('tray', 'Tray', element('div', 'tray-layout', shots, again, list, standing));
  let wasScratched = false;
  editor.state.watch(['status', 'instruments', 'access'], ({ status, instruments, access, paused }) => {
    const score = instruments.pool ? status?.score : null;
    tray.toggleAttribute('hidden', !score);
    const isNewScratch = score?.scratched && !wasScratched && !paused;
    wasScratched = score?.scratched ?? false;
    // The cue ball may be back within a second, too soon for the tray's word to be seen.
    if (isNewScratch) editor.state.update({ message: { text: SCRATCH_NOTICE, calm: true } });
    if (!score) return;
    setText(shots, shotsText(score.shots));
    showBalls(list, score);
    setText(standing, standingText(score));
    tray.classList.toggle('carom-cleared', isCleared(score));
    const offersRack = isCleared(score) && access.input !== 'none';
    again.toggleAttribute('hidden', !offersRack);
    shots.toggleAttribute('hidden', offersRack);
  });
  return tray;
}

/** The look of a pool table and the tray of pocketed balls, in a scene whose view has `pool`. */
export const pool: Feature = {
  styles,
  mount(editor, { dock }) {
    const { state, view } = editor;
    state.update({ games: [...state.current.games, 'pool'] });
    state.watch(['instruments'], ({ instruments }) =>
      view.painter.setLook(instruments.pool ? POOL_LOOK : null),
    );
    dock.append(createTray(editor));
  },
};
