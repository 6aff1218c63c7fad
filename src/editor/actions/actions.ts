import { sizeOf } from '../../document/commands/selection.ts';
import { mayEdit } from '../../scene/access.ts';
import { isPiston } from '../../scene/parts.ts';
import type { Vector, WallState } from '../../scene/types.ts';
import { PLAYBACK_SPEED } from '../../scene/view.ts';
import type { Editor } from '../editor.ts';
import { nextId } from '../input/steps.ts';
import { isHandled } from '../parts/wall-control.ts';
import { hasGroup, select, selectedId } from '../state/selection.ts';
import type { KeyCursor } from '../toolbox/key-cursor.ts';
import type { Announcer } from './announcer.ts';
import type { SphereKeys } from './sphere-keys.ts';

/** What the keys act on. */
export interface KeyTargets {
  editor: Editor;
  spheres: SphereKeys;
  cursor: KeyCursor;
  announcer: Announcer;
  stage: HTMLElement;
  layout: { root: HTMLElement; toggleHelp(): void; frameTable(): void };
}

export type Action = (targets: KeyTargets) => unknown;

export const ARROWS = ['arrowup', 'arrowleft', 'arrowdown', 'arrowright'];
export const LETTERS = ['w', 'a', 's', 'd'];
/** On the screen, with y up, in the order of the keys above. */
const DIRECTIONS: Vector[] = [
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 0 },
];
/** For one press: degrees, CSS pixels, and a factor. */
export const CAMERA = { turn: 5, pan: 30, zoom: 1.15 };

type Steer = (targets: KeyTargets, direction: Vector) => unknown;

export function fourWays(prefix: string, keys: string[], steer: Steer): Record<string, Action> {
  return Object.fromEntries(
    keys.map((key, at) => [prefix + key, (targets: KeyTargets) => steer(targets, DIRECTIONS[at])]),
  );
}

export const orbit: Steer = ({ editor }, { x, y }) =>
  editor.view.moveCamera({ orbit: x * CAMERA.turn, tilt: -y * CAMERA.turn });
export const pan: Steer = ({ editor }, { x, y }) =>
  editor.view.moveCamera({ panX: x * CAMERA.pan, panY: -y * CAMERA.pan });
export const zoom =
  (factor: number): Action =>
  ({ editor }) =>
    editor.view.moveCamera({ zoom: factor });

export const ifSelected =
  (steer: Steer, otherwise: Steer): Steer =>
  (targets, direction) =>
    (selectedId(targets.editor.state.current, 'spheres') === null ? otherwise : steer)(targets, direction);

/** The selected wall, without waiting for the worker to describe it. */
export function wallInHand({ state }: Editor): WallState | undefined {
  return state.current.walls.find(({ id }) => id === selectedId(state.current, 'walls'));
}

export const pushOrOrbit: Steer = (targets, way) => {
  const { view, walls } = targets.editor;
  const wall = wallInHand(targets.editor);
  return wall && isPiston(wall)
    ? walls.pushSelected(view.tableDirection(way.x, -way.y))
    : orbit(targets, way);
};

export const selectNextWall: Action = ({ editor: { state }, announcer }) => {
  const { walls } = state.current;
  const ids = Int32Array.from(walls.filter(isHandled), ({ id }) => id);
  if (ids.length === 0) announcer.say('There are no gates or pistons on the table');
  else select(state, 'walls', nextId(ids, selectedId(state.current, 'walls'), 1));
};

/** Takes the focus to the table, so that the arrows go to the sphere and not to a control. */
export const onTable =
  (action: Action): Action =>
  (targets) => {
    targets.stage.focus({ preventScroll: true });
    return action(targets);
  };

export const nextSphere = (step: 1 | -1): Action =>
  onTable(({ cursor, spheres }) => cursor.offer((keys) => keys.next(step)) || spheres.selectNext(step));

export const moveAll: Steer = ({ editor, cursor, spheres }, way) =>
  sizeOf(editor.state.current.selection) > 0 && mayEdit(editor.state.current.access)
    ? spheres.moveAll(way)
    : cursor.offer((keys) => keys.arrow(way, 'coarse'));

/** Whether the arrows move all that is selected: what a pointer has chosen with Select, or several things in hand. */
function movesSelection({ editor: { state }, cursor }: KeyTargets): boolean {
  if (state.current.tool === 'select') return !cursor.isShown && sizeOf(state.current.selection) > 0;
  return !cursor.isInUse && hasGroup(state.current);
}

/** Otherwise, with any tool but the hand, the arrows move its cursor. */
export const cursorOr =
  (isFine: boolean, otherwise: Steer): Steer =>
  (targets, way) => {
    if (movesSelection(targets)) return targets.spheres.moveAll(way, isFine);
    return targets.cursor.isInUse
      ? onTable(({ cursor }) => cursor.step(way, isFine))(targets)
      : otherwise(targets, way);
  };

export const scaleSpeed =
  (factor: number): Action =>
  ({ editor }) => {
    const speed = Math.min(
      PLAYBACK_SPEED.max,
      Math.max(PLAYBACK_SPEED.min, editor.state.current.speed * factor),
    );
    editor.state.update({ speed });
  };

export const toggleRuler: Action = ({ editor: { state }, stage }) => {
  state.update({ ruler: !state.current.ruler });
  stage.querySelector<HTMLElement>('.carom-ruler-end')?.focus({ preventScroll: true });
};

export const remove: Action = ({ editor }) => editor.removeSelected();
