import type { HelpLine } from '../action.ts';
import type { Action, Editor } from '../editor.ts';
import type { KeyCursor } from '../toolbox/key-cursor.ts';
import type { ToolInfo } from '../toolbox/tool.ts';
import { selectionActions } from './selection.ts';
import { SphereKeys, sphereActions } from './spheres.ts';
import { tableActions } from './table.ts';
import { TIME_ACTIONS } from './time.ts';
import { toolActions } from './tools.ts';
import { VIEW_ACTIONS } from './view.ts';
import { WALL_ACTIONS } from './walls.ts';

/** The editor's own actions. Several share the arrow keys, which go to the first in this list that applies. */
export function editorActions(editor: Editor, tools: readonly ToolInfo[], cursor: KeyCursor): Action[] {
  const spheres = new SphereKeys(editor);
  return [
    ...selectionActions(spheres, cursor),
    ...toolActions(tools, cursor),
    ...sphereActions(spheres, cursor),
    ...WALL_ACTIONS,
    ...VIEW_ACTIONS,
    ...TIME_ACTIONS,
    ...tableActions(editor),
  ];
}

/** Help for the keys that a tool's cursor hears by itself. */
export const EDITOR_HELP: HelpLine[] = [
  { group: 'Tools', keys: ['Enter'], text: 'Press it, or release it' },
  { group: 'Tools', keys: ['Esc'], text: 'Cancel the stroke' },
];
