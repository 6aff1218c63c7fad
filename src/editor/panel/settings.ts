import type { Controller } from 'lil-gui';
import { CLOTHS } from '../../scene/materials.ts';
import { DEFAULT_SETTINGS, SETTINGS_FIELDS, TABLE_FIELDS } from '../../scene/settings.ts';
import { type Settings, type SettingsChanges, SIDES, type Side, type Table } from '../../scene/types.ts';
import { type Condition, type Controls, untilNextScene } from '../fields/controls.ts';
import { onePart, PartFields } from '../fields/part-fields.ts';
import { usesSpin } from '../state/state.ts';
import { addNamedChoice, addSurfaceMaterial } from './materials.ts';

function settingsFields(folder: Controls): PartFields<Settings, SettingsChanges> {
  const { state, scenes } = folder.editor;
  const settings = onePart<Settings, SettingsChanges>(
    state,
    (status) => status.settings,
    (changes, _, stroke) => scenes.adjust({ type: 'configure', changes }, stroke),
  );
  return new PartFields(folder, SETTINGS_FIELDS, settings);
}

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
  const folder = panel.folder('Table and rules');
  const settings = settingsFields(folder);
  settings.addRest('trait');
  const table = settings.within<Table>('table');
  for (const name of ['width', 'height'] as const) table.add(name);
  addSurfaceMaterial(table, 'Rail material');
  table.add('combineRestitution');
  table.add('friction');
  addNamedChoice(table, 'Cloth', CLOTHS, {
    tooltip: 'On felt a sphere skids, and then rolls. On a slick cloth it only slides.',
  });
  folder.showWhile(untilNextScene(usesSpin), table.add('slidingFriction'), table.add('spinFriction'));
  table.addRest('trait');
  settings.within('gravity').addRest('trait');
  addOpenSides(folder);
}

/** The settings that a scene is about: the rules, the tilt and the table's numbers, where they are not the defaults. */
export function addMainSettings(panel: Controls): void {
  const settings = settingsFields(panel);
  const showIfUnusual = (row: Controller, read: (settings: Settings) => unknown): void => {
    const isUnusual: Condition = ({ status }) =>
      status !== null && read(status.settings) !== read(DEFAULT_SETTINGS);
    panel.showWhile(untilNextScene(isUnusual), row);
  };
  showIfUnusual(settings.add('rules'), ({ rules }) => rules);
  for (const axis of ['x', 'y'] as const)
    showIfUnusual(settings.within('gravity').add(axis), ({ gravity }) => gravity[axis]);
  // Nearly every scene has a size of its own.
  const { width, height, ...others } = TABLE_FIELDS;
  for (const name of Object.keys(others) as (keyof Table)[])
    if ('slider' in TABLE_FIELDS[name])
      showIfUnusual(settings.within('table').add(name), ({ table }) => table[name]);
}
