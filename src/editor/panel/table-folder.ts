import { RULES, type SettingsChanges, SIDES, type Side, type Table, type Vector } from '../../scene/types.ts';
import type { Binding, Controls } from '../fields/controls.ts';

const SIZE = { slider: [4, 200], logarithmic: true } as const;
const TILT = { slider: [-10, 10] } as const;

function addOpenSides(folder: Controls): void {
  const { scenes, state } = folder.editor;
  const isOpen = (side: Side): boolean => state.current.status?.settings.table.open?.includes(side) ?? false;
  // The four share one list, so each change waits for the answer to the one before.
  let earlier: Promise<unknown> = Promise.resolve();
  for (const side of SIDES) {
    const write = (isWanted: boolean): Promise<void> => {
      const work = earlier.then(() => {
        const open = SIDES.filter((each) => (each === side ? isWanted : isOpen(each)));
        return scenes.adjust({ type: 'configure', changes: { table: { open } } });
      });
      earlier = work.catch(() => undefined);
      return work;
    };
    folder.toggle(`Open ${side} side`, { read: () => isOpen(side), write });
  }
}

export function addTableFolder(panel: Controls): void {
  const configure = (changes: SettingsChanges, stroke?: number): Promise<void> =>
    panel.editor.scenes.adjust({ type: 'configure', changes }, stroke);
  const table = (key: Exclude<keyof Table, 'open' | 'combineRestitution'>): Binding<number> => ({
    read: ({ status }) => status?.settings.table[key],
    write: (value, stroke) => configure({ table: { [key]: value } }, stroke),
  });
  const gravity = (axis: keyof Vector): Binding<number> => ({
    read: ({ status }) => status?.settings.gravity[axis],
    write: (value, stroke) => configure({ gravity: { [axis]: value } }, stroke),
  });
  const folder = panel.folder('Table and rules');
  folder.choice('Rules', RULES, {
    read: ({ status }) => status?.settings.rules,
    write: (rules) => configure({ rules }),
  });
  folder.number('Width (m)', { ...SIZE, ...table('width') });
  folder.number('Height (m)', { ...SIZE, ...table('height') });
  folder.number('Rail restitution', { slider: [0, 1], ...table('restitution') });
  folder.toggle('Combine restitutions', {
    read: ({ status }) => status?.settings.table.combineRestitution,
    write: (combineRestitution) => configure({ table: { combineRestitution } }),
  });
  folder.note(({ status }) =>
    status?.settings.table.combineRestitution
      ? 'A rail’s or a wall’s is multiplied by an inelastic sphere’s.'
      : 'At a rail or a wall, a sphere’s own does not count.',
  );
  folder.number('Friction (m/s²)', { slider: [0, 5], ...table('friction') });
  folder.number('Tilt x (m/s²)', { ...TILT, ...gravity('x') });
  folder.number('Tilt y (m/s²)', { ...TILT, ...gravity('y') });
  addOpenSides(folder);
}
