import { isGate, isPiston, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall, WallChanges, WallState } from '../../scene/types.ts';
import { pushPiston, SWING_GATE } from '../actions/walls.ts';
import type { Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { selectedWalls } from '../parts/selected-parts.ts';
import { addWallPlace, addWallTraits } from '../parts/wall-fields.ts';
import { isWorkedByHand, kindOf } from '../parts/walls.ts';
import { selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { addPartsFolder, addRemoveButton } from './parts-folder.ts';

/** Back and forth, for a piston that slides more along x, and one that slides more along y. */
const PUSHES = [
  { x: 'Push left', y: 'Push down', sign: -1 },
  { x: 'Push right', y: 'Push up', sign: 1 },
];

function ofSelected(test: (wall: WallState) => boolean): (state: EditorState) => boolean {
  return (state) => {
    const wall = selectedPart(state, 'walls');
    return wall !== undefined && test(wall);
  };
}

function trackOf(state: EditorState): keyof Vector {
  const wall = selectedPart(state, 'walls');
  const { x, y } = wall ? normalOf(wall) : { x: 1, y: 0 };
  return Math.abs(x) >= Math.abs(y) ? 'x' : 'y';
}

/** What the pointer does to a gate or a piston, for those who have none. */
function addActions(folder: Controls): void {
  const { editor } = folder;
  const { state } = editor;
  const swing = folder.button(
    (current) => (selectedPart(current, 'walls')?.open ? 'Shut for this run' : 'Open for this run'),
    () => editor.actions.run(SWING_GATE),
  );
  folder.showWhile(ofSelected(isGate), swing);
  const pushes = PUSHES.map((push) =>
    folder.button(
      (current) => push[trackOf(current)],
      () => pushPiston(editor, { x: 0, y: 0, [trackOf(state.current)]: push.sign }),
    ),
  );
  folder.showWhile(ofSelected(isPiston), ...pushes);
}

/** Of the selected wall, or those that several share. */
export function addWallFields(folder: Controls): void {
  addActions(folder);
  const fields = new PartFields<Wall, WallChanges>(folder, selectedWalls(folder.editor));
  addWallTraits(fields);
  addWallPlace(fields);
  addRemoveButton(folder, 'walls');
}

export function wallName(wall: WallState): string {
  return `${kindOf(wall)} #${wall.id}`;
}

export function addWallsFolder(panel: Controls): void {
  // Gates and pistons come first.
  const folder = addPartsFolder(panel, 'walls', ({ walls }) =>
    [...walls.filter(isWorkedByHand), ...walls.filter((wall) => !isWorkedByHand(wall))].map((wall) => ({
      ...wall,
      name: wallName(wall),
    })),
  );
  addWallFields(folder);
}
