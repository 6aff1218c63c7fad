import { FIELDS } from '../../scene/kinds.ts';
import { LIMITS } from '../../scene/limits.ts';
import { isGate, isPiston, normalOf } from '../../scene/parts.ts';
import type { Vector, Wall, WallChanges, WallState } from '../../scene/types.ts';
import { ZERO } from '../../scene/vector.ts';
import { pushPiston, SWING_GATE } from '../actions/walls.ts';
import type { Condition, Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { isWorkedByHand, wallNoun } from '../parts/walls.ts';
import { selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { roundUp } from '../text/format.ts';
import { addSurfaceMaterial } from './materials.ts';
import { addRemoveButton, type NamedPart, selectedParts } from './parts-folder.ts';

/** What the picker shows for a wall with no colour of its own. */
const WOOD = '#7a4a2b';
/** Joules that stand in for the mean energy of spheres at rest. */
const USUAL_ENERGY = 5;

export const WALL_KINDS: Record<string, WallChanges> = {
  Wall: { role: null, open: false, fixed: true },
  Gate: { role: 'gate', fixed: true },
  Piston: { role: 'piston', open: false, fixed: true, bulge: 0 },
};

/** Back and forth, for a piston that slides more along x, and one that slides more along y. */
const PUSHES = [
  { x: 'Push left', y: 'Push down', sign: -1 },
  { x: 'Push right', y: 'Push up', sign: 1 },
];

function selectedIs(test: (wall: WallState) => boolean): Condition {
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

/** Buttons that do what the pointer does to a gate or a piston. */
function addHandButtons(folder: Controls): void {
  const { editor } = folder;
  folder.button(
    (state) => (selectedPart(state, 'walls')?.open ? 'Shut for this run' : 'Open for this run'),
    () => editor.actions.run(SWING_GATE),
    selectedIs(isGate),
  );
  for (const push of PUSHES) {
    const press = (): void => pushPiston(editor, { ...ZERO, [trackOf(editor.state.current)]: push.sign });
    const button = folder.button((state) => push[trackOf(state)], press, selectedIs(isPiston));
    button.domElement.classList.add('carom-paired');
  }
}

/** What a wall is made of, wherever it stands. The Wall tool has these too. */
export function addWallTraits<Part extends Wall>(fields: PartFields<Part, WallChanges>): void {
  const kind = fields.bind<string>({ read: wallNoun, write: (name) => WALL_KINDS[name] });
  fields.folder.choice('Kind', Object.keys(WALL_KINDS), kind);
  for (const name of ['fixed', 'open', 'mass', 'thickness'] as const) fields.add(name);
  addSurfaceMaterial(fields, 'Material');
  fields.addRest('trait');
  fields.addColor('Plain colour', () => WOOD);
}

/** A wall that is heated starts hotter than the spheres, so that something is seen to happen. */
function addTemperature(fields: PartFields<WallState, WallChanges>): void {
  const usual = ({ status }: EditorState): number =>
    Math.min(roundUp(2 * (status?.meanKineticEnergy || USUAL_ENERGY)), LIMITS.energy);
  fields.addSwitched('temperature', 'Hot or cold', usual, { label: 'Temperature kT' });
  fields.folder.note((state) =>
    state.status?.settings.thermostat !== undefined &&
    fields.parts.list(state).some(({ temperature }) => temperature !== undefined)
      ? 'The thermostat undoes what this wall does. Turn off “Hold the temperature”.'
      : undefined,
  );
}

export function addWallFields(folder: Controls): void {
  addHandButtons(folder);
  const fields = new PartFields(folder, FIELDS.walls, selectedParts(folder.editor, 'walls'));
  addWallTraits(fields);
  addTemperature(fields);
  fields.add('bulge');
  fields.addRest('place', 'motion', 'detail');
  addRemoveButton(folder, 'walls');
}

/** Gates and pistons come first. */
export function nameWalls({ walls }: EditorState): NamedPart[] {
  return [...walls.filter(isWorkedByHand), ...walls.filter((wall) => !isWorkedByHand(wall))].map((wall) => ({
    ...wall,
    name: `${wallNoun(wall)} #${wall.id}`,
  }));
}
