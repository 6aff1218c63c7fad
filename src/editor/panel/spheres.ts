import type { MixedField } from '../../document/readings/selection-watch.ts';
import { mayEdit, shows, singlesOut } from '../../scene/access.ts';
import type { FieldSpec } from '../../scene/field.ts';
import { FIELDS, LISTED_KINDS } from '../../scene/kinds.ts';
import { LIMITS } from '../../scene/limits.ts';
import { isPivot } from '../../scene/links.ts';
import { NO_SPIN } from '../../scene/spheres.ts';
import type { Sphere, SphereChanges } from '../../scene/types.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';
import { createActionButton } from '../actions/buttons.ts';
import { SELECTION_ACTIONS } from '../actions/selection.ts';
import { BURST } from '../actions/spheres.ts';
import type { Editor } from '../editor.ts';
import { tryValue } from '../fields/complaints.ts';
import type { Condition, Controls } from '../fields/controls.ts';
import { PartFields, type Parts } from '../fields/part-fields.ts';
import { describeEnergy } from '../selection/energy.ts';
import { SpeedAndAngle } from '../selection/speed-and-angle.ts';
import {
  burstEnergy,
  describeSelection,
  differIn,
  hasGroup,
  select,
  selectedId,
  selectedSpheres,
} from '../state/selection.ts';
import type { EditorState, Following } from '../state/state.ts';
import { spherePhrase } from '../text/names.ts';
import { element } from '../widgets/dom.ts';
import { addSphereMaterial, addSpin } from './materials.ts';
import { addRemoveButton } from './parts-folder.ts';
import { addPlotButton } from './plot-button.ts';

/** Whether the Selection folder shows. */
function offersActions(state: EditorState): boolean {
  return state.tool === 'select' || hasGroup(state);
}

/** Buttons for all that the keys do with the selection, since a finger has no keys. */
function addSelectionActions(panel: Controls): void {
  const { editor } = panel;
  const { state, selected } = editor;
  const folder = panel.folder(
    (current) => (hasGroup(current) ? `Selection: ${describeSelection(current.selection)}` : 'Selection'),
    { open: true },
  );
  panel.showWhile(offersActions, folder.gui);
  const buttons = SELECTION_ACTIONS.map((action) => createActionButton(editor, action));
  folder.gui.$children.append(element('div', 'files', ...buttons));
  folder.toggle('Add to selection', {
    tooltip: 'As if Shift were held.',
    read: ({ tool }) => (tool === 'select' ? selected.isAdding : undefined),
    write: (isAdding) => Object.assign(selected, { isAdding }),
  });

  const reveal = (): void => {
    const { current } = state;
    // Any other part that is selected alone has scrolled to its own folder.
    const isListed = LISTED_KINDS.some((kind) => selectedId(current, kind) !== null);
    if (offersActions(current) && !isListed) panel.scrollTo(folder);
  };
  // The folders below this one scroll to themselves first.
  state.watch(['selection', 'tool'], () => queueMicrotask(reveal));
}

const FOLLOW_CHOICES = { no: 'off', 'from above': 'above', 'from behind': 'behind' } as const;

function choicesOf(spec: FieldSpec | undefined): readonly unknown[] {
  if (spec?.type === 'boolean') return [false, true];
  return spec?.type === 'choice' ? spec.options : [];
}

/**
 * Spheres that stand for all the selected ones, which may be a million: the first, with each choice in which the others
 * differ from it. A control then shows if any of the selected spheres may have a use for it.
 */
function representatives(state: EditorState): Sphere[] {
  const selected = selectedSpheres(state);
  if (!selected) return [];
  let spheres = [selected.first];
  for (const name of selected.mixed) {
    const choices = choicesOf(FIELDS.spheres[name]);
    if (choices.length > 0)
      spheres = spheres.flatMap((sphere) => choices.map((choice) => ({ ...sphere, [name]: choice })));
  }
  return spheres;
}

/** During a pause, only the arrows would show what a change of velocity or spin has done. */
function revealArrows(editor: Editor, kind: 'velocityArrows' | 'spinArrows' = 'velocityArrows'): void {
  const { paused, instruments } = editor.state.current;
  if (paused && !instruments[kind]) editor.setInstruments({ [kind]: true });
}

function selectedSphereParts(editor: Editor): Parts<Sphere, SphereChanges> {
  return {
    list: representatives,
    differIn: (name, state) => differIn(name as MixedField, state),
    async change(changesFor, stroke) {
      const changes = representatives(editor.state.current).map(changesFor).find(Boolean);
      if (!changes) return;
      if ('x' in changes || 'y' in changes) await editor.selected.place(changes, stroke);
      else await editor.selected.set(changes, stroke);
      if ('vx' in changes || 'vy' in changes) revealArrows(editor);
      if (Object.keys(NO_SPIN).some((name) => name in changes)) revealArrows(editor, 'spinArrows');
    },
  };
}

/** The velocity as a textbook gives it. */
function addSpeedAndAngle(folder: Controls): void {
  const { editor } = folder;
  const velocity = new SpeedAndAngle(editor.state, editor.scenes);
  const speed = folder.number('Speed (m/s)', {
    read: () => velocity.read()?.size,
    write: (value: number, stroke) => velocity.setSpeed(value, stroke).then(() => revealArrows(editor)),
    isMixed: (state) => differIn('speed', state),
  });
  const angle = folder.number('Angle (°)', {
    slider: [-180, 180],
    tooltip: 'Anticlockwise from +x. A sphere at rest keeps it until it gets a speed.',
    read: () => velocity.read()?.angle,
    write: (value: number, stroke) => velocity.setAngle(value, stroke).then(() => revealArrows(editor)),
    isMixed: (state) => differIn('angle', state),
  });
  folder.showWhile((state) => representatives(state).some(({ fixed }) => !fixed), speed, angle);
}

function addBurst(folder: Controls): void {
  const { editor } = folder;
  const label = 'Burst energy (J)';
  const energy = folder.number(label, {
    limits: { min: 0, max: LIMITS.energy },
    read: burstEnergy,
    write: (joules: number) => editor.state.update({ burstEnergy: joules }),
  });
  const press = (): unknown =>
    tryValue(
      editor,
      label,
      burstEnergy(editor.state.current),
      () => BURST.run(editor, ''),
      energy.domElement,
    );
  const burst = folder.button('Burst', press);
  burst.domElement.title = 'Frees the spheres that are stuck to this one.';
  // A cluster that holds a peg cannot burst.
  const canBurst: Condition = (state) =>
    burstEnergy(state) !== undefined && state.status?.selected.cluster?.isPinned === false;
  folder.showWhile(canBurst, energy, burst);
}

/** A pivot's pin is small to aim at, and the hand takes the sphere under it. */
function addPivotButton(folder: Controls): void {
  const { state } = folder.editor;
  const pivotIn = (current: EditorState): number | null => {
    const id = selectedId(current, 'spheres');
    return (
      (id === null ? undefined : current.links.find((link) => link.a === id && isPivot(link))?.id) ?? null
    );
  };
  folder.button(
    'Edit its pivot',
    () => select(state, 'links', pivotIn(state.current)),
    (current) => pivotIn(current) !== null && shows(current.access, 'walls'),
  );
}

export function addSphereFields(folder: Controls): void {
  const { editor } = folder;
  const fields = new PartFields(folder, FIELDS.spheres, selectedSphereParts(editor));
  addPlotButton(folder, 'Plot', 'motion', (state) => representatives(state).some(({ fixed }) => !fixed));
  addBurst(folder);
  for (const name of ['mode', 'mass'] as const) fields.add(name);
  fields.add('radius');
  addSphereMaterial(fields);
  fields.addRest('trait');
  fields.add('fixed');
  addPivotButton(folder);
  fields.addRest('place');
  addSpeedAndAngle(folder);
  for (const name of ['vx', 'vy'] as const) fields.add(name);
  addSpin(fields);
  fields.addRest('motion');
  folder.readout('Energy in moving (J)', (state) => describeEnergy(state)?.moving);
  folder.readout('Energy in turning (J)', (state) => describeEnergy(state)?.turning);
  fields.addColor('Colour by mode', ({ mode }) => MODE_COLORS[mode]);
  fields.addRest('detail');
  const isAlone = (state: EditorState): boolean => selectedId(state, 'spheres') !== null;
  const follow = folder.choice<Following>('Camera follows', FOLLOW_CHOICES, {
    read: (state) => (state.followedId === selectedId(state, 'spheres') ? state.following : 'off'),
    write: (following) => editor.camera.follow(following),
  });
  folder.showWhile((state) => isAlone(state) && mayEdit(state.access), follow);
  addRemoveButton(folder, 'spheres', offersActions);
}

/** Such as "sphere #3", for a sphere that is selected alone. */
export function nameSelectedSpheres(state: EditorState): string {
  const id = selectedId(state, 'spheres');
  if (id !== null) return spherePhrase({ id, label: state.sphereLabels.get(id) });
  return state.selection.spheres.length > 1 ? 'spheres' : 'sphere';
}

/** Spheres are too many for a list, so their folder shows only while some are selected. */
export function addSpheresFolder(panel: Controls): Controls {
  addSelectionActions(panel);
  const folder = panel.folder((state) => `Selected ${nameSelectedSpheres(state)}`, { open: true });
  const hasSpheres = ({ selection }: EditorState): boolean => selection.spheres.length > 0;
  // A reader who has been given only this folder is told how to fill it.
  panel.showWhile((state) => hasSpheres(state) || singlesOut(state.access, 'selection'), folder.gui);
  folder.note((state) => (hasSpheres(state) ? undefined : 'Click a sphere to see its values.'));
  panel.editor.state.watch(['selection'], (state) => {
    if (!hasSpheres(state)) return;
    folder.gui.open();
    panel.scrollTo(folder);
  });
  return folder;
}
