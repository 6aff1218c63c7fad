import { type Access, mayEdit, shows } from '../../scene/access.ts';
import type { Vector } from '../../scene/types.ts';
import { times, ZERO } from '../../scene/vector.ts';
import type { Action, Editor } from '../editor.ts';
import { axisToward } from '../input/arrow-keys.ts';
import { isTilted } from '../state/state.ts';

type Host = Pick<Editor, 'state' | 'scenes'>;

/** The size, in metres, of a new table on an upright screen. */
const UPRIGHT_TABLE = { width: 14, height: 20 };
/** In m/s². It is the same on any table, so that a class gets the same periods on any screen. */
const EARTH_GRAVITY = 9.81;

/** Opens an empty table, which undo takes back. */
export function openEmptyTable({ scenes }: Host, isUpright: boolean): Promise<void> {
  return scenes.openPreset('empty', isUpright ? UPRIGHT_TABLE : {});
}

/** Levels a tilted table, and tilts a level one: as it last was, or else toward the rail that is lowest on screen. */
export class TiltSwitch {
  private last: { sceneId: number; gravity: Vector } | null = null;

  constructor(private readonly editor: Host) {}

  /** `down` is the axis of the table that points down the screen. */
  async flip(down: Vector = { x: 0, y: -1 }): Promise<void> {
    const { state, scenes } = this.editor;
    const { status, scene } = state.current;
    if (!status) return;
    const tilt = this.last?.sceneId === scene.id ? this.last.gravity : times(down, EARTH_GRAVITY);
    const gravity = isTilted(state.current) ? ZERO : tilt;
    if (gravity === ZERO) this.last = { sceneId: scene.id, gravity: status.settings.gravity };
    await scenes.adjust({ type: 'configure', changes: { gravity } });
  }
}

const mayBuild = (access: Access): boolean => mayEdit(access) && shows(access, 'tools');

export function tableActions(editor: Editor): Action[] {
  const tilt = new TiltSwitch(editor);
  return [
    {
      name: 'New',
      tooltip: 'A new, empty table',
      icon: 'M6 3.5h8l4 4v13H6zM12 10.5v6M9 13.5h6',
      bar: 'table',
      isAllowed: mayBuild,
      run: ({ view: { canvas } }) => openEmptyTable(editor, canvas.clientHeight > canvas.clientWidth),
    },
    {
      name: 'Tilt',
      tooltip: 'Tilt the table, or level it',
      icon: 'M3.5 9.5v10h17zM12.5 9.5a2.7 2.7 0 1 0 5.4 0a2.7 2.7 0 1 0-5.4 0',
      bar: 'table',
      isAllowed: mayBuild,
      isOn: isTilted,
      run: ({ view }) => tilt.flip(axisToward(view, { x: 0, y: -1 })),
    },
  ];
}
