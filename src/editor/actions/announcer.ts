import { isGate, isPiston, middleOf } from '../../scene/parts.ts';
import type { SphereState, WallState } from '../../scene/types.ts';
import type { Editor } from '../editor.ts';
import { kindOf } from '../parts/walls.ts';
import { describeSelection, hasGroup, selectedId, selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { capitalize, describePlace, describeVelocity, formatAmount } from '../text/format.ts';
import { spherePhrase } from '../text/names.ts';

function nameOf(kind: string, { id, label }: WallState): string {
  return label ? `${kind} ${id}, ${label},` : `${kind} ${id}`;
}

function describeWall(wall: WallState): string {
  const states = [
    ...(isGate(wall) ? [wall.open ? 'open' : 'shut'] : []),
    ...(isPiston(wall) ? [wall.fixed ? 'locked' : 'free', formatAmount(wall.mass, 'kilogram')] : []),
  ];
  const kind = `${nameOf(kindOf(wall), wall)} selected${states.length > 0 ? ': ' : ''}${states.join(', ')}.`;
  return `${kind} ${describePlace(middleOf(wall))}`;
}

function describeSphere(sphere: SphereState): string {
  const { mode, mass, fixed, vx, vy } = sphere;
  const kind = `${capitalize(spherePhrase(sphere))} selected: ${mode}, ${fixed ? 'fixed' : formatAmount(mass, 'kilogram')}.`;
  return `${kind} ${describePlace(sphere)} ${describeVelocity({ x: vx, y: vy })}`;
}

/** Changes with the selection, and when a selected gate swings. */
function subjectOf(state: EditorState): string {
  return `${selectedId(state, 'spheres')} ${selectedId(state, 'walls')} ${selectedPart(state, 'walls')?.open} ${describeSelection(state.selection)} ${state.selection.spheres[0]}`;
}

/** Tells screen readers what others see on the table: the scene, the selection, and whether time runs. */
export function announceChanges(editor: Editor): void {
  const { state } = editor;
  let announced = subjectOf(state.current);
  state.watch(['selection', 'status'], (current) => {
    const [sphere, wall] = [selectedPart(current, 'spheres'), selectedPart(current, 'walls')];
    if (subjectOf(current) === announced) return;
    if (sphere) editor.say(describeSphere(sphere));
    else if (wall) editor.say(describeWall(wall));
    else if (hasGroup(current)) editor.say(`${describeSelection(current.selection)} selected.`);
    else if ((selectedId(current, 'spheres') ?? selectedId(current, 'walls')) === null)
      editor.say('No sphere selected.');
    else return;
    announced = subjectOf(current);
  });
  state.watch(['paused'], ({ paused, status }) => status && editor.say(paused ? 'Paused.' : 'Playing.'));
  state.watch(['scene'], ({ scene, status, paused }) => {
    if (!status) return;
    const spheres = formatAmount(status.count, 'sphere');
    editor.say(`${scene.name ?? 'Scene'}: ${spheres}, ${paused ? 'paused' : 'playing'}.`);
  });
}
