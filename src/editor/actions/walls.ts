import { isGate, isPiston, middleOf, normalOf } from '../../scene/parts.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import { dot, plus } from '../../scene/vector.ts';
import { forEveryone } from '../action.ts';
import type { Action, Editor } from '../editor.ts';
import { ARROWS, directionOf, nextId } from '../input/arrow-keys.ts';
import { ontoTable } from '../input/snapping.ts';
import { announcement } from '../parts/index.ts';
import { isWorkedByHand, swingGate } from '../parts/walls.ts';
import { select, selectedId, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { roundUp } from '../text/format.ts';

/** The simulated seconds that the engine's hand is given to bring a piston one stride on. */
const SETTLING_SECONDS = 1.25;
/** About this many pushes take a piston across the table. */
const STRIDES_ACROSS = 40;
/** A push that is less in line with a piston's track than this runs across it. */
const LEAST_ALIGNMENT = 0.1;

const group = 'Gates and pistons';

/** The selected wall, without waiting for the worker to describe it. */
function selectedWall(state: EditorState): WallState | undefined {
  const id = selectedId(state, 'walls');
  return state.walls.find((wall) => wall.id === id);
}

/** Takes the selected piston one stride along its track, the way that `direction` leans on the table. */
export function pushPiston({ state, hold }: Pick<Editor, 'state' | 'hold'>, direction: Vector): void {
  const { status } = state.current;
  const wall = selectedPart(state.current, 'walls');
  if (!status || !wall || !isPiston(wall)) return;
  const normal = normalOf(wall);
  const alignment = dot(normal, direction);
  if (Math.abs(alignment) < LEAST_ALIGNMENT) return;
  const { table } = status.settings;
  const stride = Math.sign(alignment) * roundUp(Math.max(table.width, table.height) / STRIDES_ACROSS);
  const goal = ontoTable(plus(hold.goal ?? middleOf(wall), normal, stride), table);
  hold.pull({ kind: 'walls', id: wall.id }, goal, SETTLING_SECONDS);
  state.update({ hasDragged: true });
}

export const SWING_GATE: Action = {
  name: 'Open or shut the gate',
  keys: ['o'],
  help: { group, text: 'Open it, or shut it' },
  isAllowed: forEveryone,
  async run(editor) {
    const wall = selectedWall(editor.state.current);
    if (!wall || !isGate(wall)) return;
    await swingGate(editor, wall);
    editor.say(announcement(editor.state.current, 'walls') ?? '');
  },
};

export const WALL_ACTIONS: Action[] = [
  {
    name: 'Select the next gate or piston',
    keys: ['g'],
    help: { group, text: 'Select the next' },
    isAllowed: forEveryone,
    run(editor) {
      const { current } = editor.state;
      const ids = Int32Array.from(current.walls.filter(isWorkedByHand), ({ id }) => id);
      editor.focusTable();
      if (ids.length === 0) editor.say('There are no gates or pistons on the table');
      else select(editor.state, 'walls', nextId(ids, selectedId(current, 'walls'), 1));
    },
  },
  SWING_GATE,
  {
    name: 'Push the piston',
    keys: ARROWS,
    repeats: true,
    help: { group, keys: ['Arrows'], text: 'Push the selected piston' },
    isAllowed: forEveryone,
    applies(state) {
      const wall = selectedWall(state);
      return wall !== undefined && isPiston(wall);
    },
    run(editor, chord) {
      const { x, y } = directionOf(chord);
      pushPiston(editor, editor.view.tableDirection(x, -y));
    },
  },
];
