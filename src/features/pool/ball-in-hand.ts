import type { Editor } from '../../editor/editor.ts';
import { ARROWS, axisToward, directionOf } from '../../editor/input/arrow-keys.ts';
import type { MarkBoard } from '../../editor/marks/mark-board.ts';
import { offsetIn } from '../../editor/marks/obstacles.ts';
import { KeyStrokes, newestOnly, newStroke } from '../../editor/scenes/strokes.ts';
import { type EditorState, shootableIds } from '../../editor/state/state.ts';
import { describePlace } from '../../editor/text/format.ts';
import { element, icon, labelled } from '../../editor/widgets/dom.ts';
import { headSpotOn } from '../../presets/pool-table.ts';
import { mayAim } from '../../scene/access.ts';
import { clamp, normalized, plus, type Vector } from '../../scene/vector.ts';
import type { DrawnSphere } from '../../view/spheres/sphere-data.ts';
import { createHandle, toggleFocus } from '../widgets.ts';
import { scoreIn } from './turn.ts';

const MOVE_ICON = 'M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3';
/** CSS pixels from the ball's outline to the handle that stands beside it. */
const BESIDE = 34;
/** A key's step, in radii. */
const STEP = { plain: 1, fine: 0.1 };

function hasBallInHand(state: EditorState): boolean {
  const mayPlay = state.turn?.bar === null && !state.shownShot && state.access.input !== 'none';
  return mayPlay && scoreIn(state)?.eightBall?.inHand === true;
}

/**
 * A handle that moves the cue ball while the player has it in hand. After a foul it lies on the ball, until that has
 * been put down. Otherwise it stands beside the ball, which can then be pulled back as usual.
 */
export function offerBallInHand(editor: Editor, marks: MarkBoard): void {
  const { state, view, scenes } = editor;
  const send = newestOnly(editor);
  const keyStrokes = new KeyStrokes();
  /** The turn in which the ball was last put down, and the side of the ball that the handle keeps to while it is held. */
  let placedIn = '';
  let heldAt: Vector | null = null;
  let offset: Vector = { x: 0, y: 0 };

  const turnNow = (): string => `${state.current.status?.era} ${scoreIn(state.current)?.shots}`;
  const isBreak = (): boolean => scoreIn(state.current)?.eightBall?.isBreak === true;
  const cueBall = (): DrawnSphere | null =>
    hasBallInHand(state.current)
      ? view.spheres.at(view.spheres.indexOf(shootableIds(state.current)?.[0] ?? -1))
      : null;
  const putDown = ({ id, radius }: DrawnSphere, to: Vector, stroke: number): void => {
    const { width, height } = view.table;
    // The cushions stand on the table, and are under two radii deep.
    const [endward, sideward] = [width, height].map((size) => size / 2 - 2 * radius);
    const x = clamp(to.x, -endward, isBreak() ? headSpotOn(width) : endward);
    send(() => scenes.edit([{ type: 'putDown', id, x, y: clamp(to.y, -sideward, sideward) }], stroke));
  };

  const handle = createHandle('in-hand', 'Ball in hand: drag to move the cue ball (H)', () => {
    const ball = cueBall();
    const from = ball && view.screenPoint(ball, ball.radius);
    if (!ball || !from) return null;
    const stroke = newStroke();
    heldAt = offset;
    return {
      from,
      move(to) {
        const place = view.tablePoint(to.x, to.y, ball.radius);
        if (place && cueBall()) putDown(ball, place, stroke);
      },
      end() {
        [heldAt, placedIn] = [null, turnNow()];
        editor.focusTable();
        marks.update();
      },
    };
  });
  labelled(handle, 'slider', 'Cue ball in hand').append(icon(MOVE_ICON));
  Object.assign(handle, { tabIndex: 0, hidden: true, ariaValueNow: '0' });
  handle.addEventListener('keydown', (event) => {
    const [key, ball] = [event.key.toLowerCase(), cueBall()];
    if (key === 'enter') editor.focusTable();
    if (!ARROWS.includes(key) || !ball) return;
    event.preventDefault();
    const step = ball.radius * (event.shiftKey ? STEP.fine : STEP.plain);
    putDown(ball, plus(ball, axisToward(view, directionOf(key)), step), keyStrokes.next('in hand'));
  });
  editor.stage.append(element('div', 'marks', handle));
  editor.actions.add({
    name: 'Move the cue ball',
    keys: ['h'],
    help: { group: 'Aim', text: 'With ball in hand, give the arrows to the cue ball' },
    isAllowed: mayAim,
    run: () => toggleFocus(editor, handle),
  });

  marks.add(({ stage }) => {
    const ball = cueBall();
    const disc = ball && view.screenDisc(ball, ball.radius);
    if (!disc && handle.matches(':focus')) editor.focusTable();
    handle.hidden = !disc;
    if (!ball || !disc) return null;
    const isOnBall = !isBreak() && placedIn !== turnNow();
    // Across the table and toward its middle, where there is always room.
    const across =
      view.screenPoint(plus(ball, { x: 0, y: ball.y > 0 ? -1 : 1 }, ball.radius), ball.radius) ?? disc;
    const way = normalized(plus(across, disc, -1));
    offset = heldAt ?? plus({ x: 0, y: 0 }, way, isOnBall ? 0 : disc.radius + BESIDE);
    handle.classList.toggle('carom-on-ball', isOnBall);
    handle.style.setProperty('--carom-ball-across', `${2 * disc.radius}px`);
    handle.style.translate = offsetIn(stage, plus(disc, offset));
    handle.ariaValueText = describePlace(ball);
    return { obstacles: [] };
  });
  state.watch(['turn', 'shownShot', 'access'], () => marks.update());
}
