import { mayEdit, mayUse, shows } from '../../scene/access.ts';
import { forEveryone } from '../action.ts';
import type { Action } from '../editor.ts';
import { ARROWS, directionOf, withPrefix } from '../input/arrow-keys.ts';
import type { KeyCursor } from '../toolbox/key-cursor.ts';
import type { ToolInfo } from '../toolbox/tool.ts';

function chooseTool({ name, label, key, icon }: ToolInfo): Action {
  return {
    name: label,
    icon,
    bar: 'tools',
    keys: [key],
    help: { group: 'Tools', text: label },
    isAllowed(access, { tool }) {
      // With no strip, a reader still changes between the tools that throw, but keeps any other that was given.
      const onlyThrows = [tool, name].every((each) => mayUse({ input: 'throw' }, each));
      return mayUse(access, name) && (shows(access, 'tools') || onlyThrows);
    },
    isOn: ({ tool }) => tool === name,
    run(editor) {
      editor.focusTable();
      editor.state.update({ tool: name });
    },
  };
}

/** Choosing a tool, and working the chosen one with the arrow keys. */
export function toolActions(tools: readonly ToolInfo[], cursor: KeyCursor): Action[] {
  return [
    ...tools.map(chooseTool),
    {
      name: 'Move the cursor',
      keys: [...ARROWS, ...withPrefix('shift+', ARROWS)],
      repeats: true,
      help: {
        group: 'Tools',
        keys: ['Arrows'],
        text: 'Move a tool’s cursor; finely with Shift',
        isAllowed: mayEdit,
      },
      isAllowed: forEveryone,
      applies: ({ tool }) => tool !== 'hand',
      run(editor, chord) {
        editor.focusTable();
        cursor.step(directionOf(chord), chord.startsWith('shift+'));
      },
    },
    {
      name: 'Take a long step',
      keys: withPrefix('mod+', ARROWS),
      repeats: true,
      isAllowed: forEveryone,
      applies: ({ tool }) => tool !== 'hand',
      run: (_, chord) => cursor.offer((keys) => keys.arrow(directionOf(chord), 'coarse')),
    },
  ];
}
