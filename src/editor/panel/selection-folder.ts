import type { Controller } from 'lil-gui';
import type { SharedField } from '../../document/readings/selection-watch.ts';
import { mayEdit, singlesOut } from '../../scene/access.ts';
import { check, energySchema } from '../../scene/schema.ts';
import { MODES, type Sphere } from '../../scene/types.ts';
import { MODE_COLORS } from '../../view/theme/palette.ts';
import { BURST } from '../actions/spheres.ts';
import { tryValue } from '../fields/complaints.ts';
import type { Binding, Controls } from '../fields/controls.ts';
import { showMixed } from '../fields/mixed.ts';
import {
  burstEnergy,
  differIn,
  hasGroup,
  selectedId,
  selectedPart,
  selectedSpheres,
} from '../state/selection.ts';
import type { EditorState, Following } from '../state/state.ts';
import { spherePhrase } from '../text/names.ts';
import { setText } from '../widgets/dom.ts';
import { addSelectionActions, offersActions } from './selection-actions.ts';
import { addSpeedFields, aiming } from './speed-fields.ts';

const FOLLOW_CHOICES = { no: 'off', 'from above': 'above', 'from behind': 'behind' } as const;
const TITLE = 'Selected sphere';

/** Whether any of the selected spheres may have this value. */
function mayHave<Key extends SharedField>(key: Key, value: Sphere[Key]): (state: EditorState) => boolean {
  return (state) => selectedSpheres(state)?.first[key] === value || differIn(key, state);
}

function titleOf({ selection, sphereLabels }: EditorState): string {
  const id = selectedId({ selection }, 'spheres');
  if (selection.spheres.length > 1) return `${TITLE}s`;
  return id === null ? TITLE : `Selected ${spherePhrase({ id, label: sphereLabels.get(id) })}`;
}

/** For a button that is about to go, and would take the focus and the shortcuts along. */
function keepFocus({ gui }: Controls): void {
  const holder = gui.parent ? gui.$title : gui.domElement.closest<HTMLElement>('.carom-fields');
  holder?.focus({ preventScroll: true });
}

function addBurst(folder: Controls): void {
  const { editor } = folder;
  const label = 'Burst energy (J)';
  const energy = folder.number(label, {
    read: burstEnergy,
    write: async (joules) => editor.state.update({ burstEnergy: check(energySchema, joules, label) }),
  });
  const burst = folder.button(
    'Burst',
    () => {
      keepFocus(folder);
      return tryValue(
        editor,
        label,
        burstEnergy(editor.state.current),
        () => editor.actions.run(BURST),
        energy.domElement,
      );
    },
    ({ status }) => status?.selected.cluster?.isPinned === false,
  );
  burst.domElement.title = 'Frees the spheres that are stuck to this one, unless one of them is a peg.';
  folder.showWhile((state) => burstEnergy(state) !== undefined, energy, burst);
}

/** The fields of the selected sphere, or those that several share. */
export function addSphereFields(folder: Controls): void {
  const { editor } = folder;
  const { selected } = editor;
  const field = <Key extends SharedField>(key: Key): Binding<Sphere[Key]> => ({
    read: (state) => selectedSpheres(state)?.first[key],
    write: (value, stroke) => selected.set({ [key]: value }, stroke),
  });
  const coordinate = (axis: 'x' | 'y'): Binding<number> => ({
    read: (state) => selectedPart(state, 'spheres')?.[axis],
    write: (value, stroke) => selected.place({ [axis]: value }, stroke),
  });
  const shared = (
    key: SharedField,
    controller: Controller,
    ...also: ((state: EditorState) => boolean)[]
  ): void =>
    showMixed(editor, controller, (state) => differIn(key, state) || also.some((differs) => differs(state)));
  const isFree = mayHave('fixed', false);
  const hasOwnColor = (state: EditorState): boolean => selectedSpheres(state)?.first.color !== undefined;

  addBurst(folder);
  shared('mode', folder.choice('Mode', MODES, field('mode')));
  shared(
    'mass',
    folder.number('Mass (kg)', { slider: [0.1, 1000], logarithmic: true, ...field('mass'), enabled: isFree }),
  );
  shared('radius', folder.number('Radius (m)', { slider: [0.05, 3], logarithmic: true, ...field('radius') }));
  shared(
    'restitution',
    folder.number('Restitution', {
      slider: [0, 1],
      ...field('restitution'),
      enabled: mayHave('mode', 'inelastic'),
    }),
  );
  const ofOne = [
    folder.number('Position x (m)', coordinate('x')),
    folder.number('Position y (m)', coordinate('y')),
  ];
  folder.showWhile((state) => !hasGroup(state), ...ofOne);
  addSpeedFields(folder, isFree);
  shared('vx', folder.number('Velocity x (m/s)', { ...aiming(editor, field('vx')), enabled: isFree }));
  shared('vy', folder.number('Velocity y (m/s)', { ...aiming(editor, field('vy')), enabled: isFree }));
  shared('fixed', folder.toggle('Fixed', field('fixed')));
  const color = folder.color('Colour', {
    ...field('color'),
    read: (state) => {
      const first = selectedSpheres(state)?.first;
      return first && (first.color ?? MODE_COLORS[first.mode]);
    },
  });
  shared('color', color, (state) => !hasOwnColor(state) && differIn('mode', state));
  const uncolor = folder.button('Colour by mode', () => {
    keepFocus(folder);
    return selected.set({ color: null });
  });
  folder.showWhile((state) => hasOwnColor(state) || differIn('color', state), uncolor);
  const label = folder.text('Label', {
    ...field('label'),
    read: (state) => selectedSpheres(state)?.first.label ?? '',
    enabled: (state) => selectedSpheres(state) !== undefined,
  });
  shared('label', label);
  const follow = folder.choice<Following>('Camera follows', FOLLOW_CHOICES, {
    read: (state) => (state.followedId === selectedId(state, 'spheres') ? state.following : 'off'),
    write: (following) => editor.camera.follow(following),
  });
  folder.showWhile((state) => !hasGroup(state) && mayEdit(state.access), follow);
  const remove = folder.button(
    'Remove',
    () => editor.selected.remove(),
    (state) => selectedId(state, 'spheres') !== null,
  );
  folder.showWhile((state) => !offersActions(state), remove);
}

/** It shows while a sphere is selected. */
export function addSelectionFolder(panel: Controls): void {
  const { state } = panel.editor;
  addSelectionActions(panel);
  const folder = panel.folder(TITLE);
  addSphereFields(folder);
  state.watch(['selection', 'sphereLabels'], (current) => setText(folder.gui.$title, titleOf(current)));
  state.watch(['selection', 'access'], ({ selection, access }) => {
    const { gui } = folder;
    const hasSpheres = selection.spheres.length > 0;
    if (!hasSpheres && gui.domElement.matches(':focus-within'))
      gui.domElement.closest<HTMLElement>('.carom-fields')?.focus({ preventScroll: true });
    gui.show(hasSpheres || singlesOut(access, 'selection')).open(hasSpheres);
    if (hasSpheres) panel.scrollTo(folder);
  });
}
