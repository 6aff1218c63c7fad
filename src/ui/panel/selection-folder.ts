import { MODES, type Sphere, type SphereState } from '../../scene/types.ts';
import type { AppState } from '../state.ts';
import type { Binding, Controls } from './controls.ts';

const TITLE = 'Selected sphere';

function selected({ status, selectedId }: AppState): SphereState | undefined {
  return status?.inspected?.id === selectedId ? status.inspected : undefined;
}

function isFree(state: AppState): boolean {
  return selected(state)?.fixed === false;
}

export function addSelectionFolder(panel: Controls): void {
  const { app } = panel;
  const field = <Key extends keyof Sphere>(key: Key): Binding<SphereState[Key]> => ({
    read: (state) => selected(state)?.[key],
    write: (value, stroke) => {
      const id = app.state.current.selectedId;
      return id !== null && app.scenes.edit([{ type: 'set', id, changes: { [key]: value } }], stroke);
    },
  });
  const folder = panel.folder(TITLE);
  folder.choice('Mode', MODES, field('mode'));
  folder.number('Mass (kg)', { slider: [0.1, 1000], logarithmic: true, ...field('mass'), enabled: isFree });
  folder.number('Radius (m)', { slider: [0.05, 3], logarithmic: true, ...field('radius') });
  folder.number('Restitution', {
    slider: [0, 1],
    ...field('restitution'),
    enabled: (state) => selected(state)?.mode === 'inelastic',
  });
  folder.number('Position x (m)', field('x'));
  folder.number('Position y (m)', field('y'));
  folder.number('Velocity x (m/s)', { ...field('vx'), enabled: isFree });
  folder.number('Velocity y (m/s)', { ...field('vy'), enabled: isFree });
  folder.toggle('Fixed', field('fixed'));
  folder.button(
    'Remove',
    () => app.removeSelected(),
    ({ selectedId }) => selectedId !== null,
  );

  // The panel scrolls to the folder, and back when the selection ends.
  const list = panel.gui.$children;
  let scrollBefore: number | null = null;
  app.state.watch(['selectedId'], ({ selectedId }) => {
    folder.gui.title(selectedId === null ? TITLE : `${TITLE} #${selectedId}`).open(selectedId !== null);
    if (selectedId !== null) {
      scrollBefore ??= list.scrollTop;
      list.scrollTop = folder.gui.domElement.offsetTop - list.offsetTop;
    } else if (scrollBefore !== null) {
      list.scrollTop = scrollBefore;
      scrollBefore = null;
    }
  });
}
