import { forEveryone } from '../../editor/action.ts';
import type { Action } from '../../editor/editor.ts';
import { shows } from '../../scene/access.ts';
import { CaromError } from '../../scene/error.ts';
import { helpAction } from './help.ts';

function fullScreenAction(root: HTMLElement): Action {
  // Not on an iPhone, nor in a frame whose page does not allow it.
  const isOffered = document.fullscreenEnabled === true;
  const isOn = (): boolean => isOffered && root.matches(':fullscreen');
  return {
    name: 'Full screen',
    icon: () =>
      isOn() ? 'M4 9h5V4M15 4v5h5M20 15h-5v5M9 20v-5H4' : 'M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5',
    bar: isOffered ? 'window' : undefined,
    keys: ['shift+f'],
    help: { group: 'Camera', text: 'Full screen' },
    isAllowed: forEveryone,
    isOn,
    async run() {
      if (!isOffered) throw new CaromError('This browser offers no full screen here.');
      if (isOn()) return document.exitFullscreen();
      await root.requestFullscreen({ navigationUI: 'hide' }).catch(() => {
        throw new CaromError('The browser refused to fill the screen.');
      });
    },
  };
}

declare module '../../editor/state/state.ts' {
  interface EditorState {
    /** Whether the user has asked for the tools in a game. */
    wantsTools?: boolean;
  }
}

function toolsAction(root: HTMLElement): Action {
  return {
    name: 'Tools',
    tooltip: 'Show the tools that build',
    icon: 'M4 20l9-9M11 6l3-3 7 7-3 3z',
    bar: 'window',
    isAllowed: (access) => shows(access, 'tools'),
    applies: ({ turn, wantsTools }) =>
      root.matches('.carom-tools-away') || (turn !== null && wantsTools === true),
    isOn: ({ wantsTools }) => wantsTools === true,
    run: ({ state }) => state.update({ wantsTools: !state.current.wantsTools }),
  };
}

/** The actions that need the screen around the table. */
export function shellActions(root: HTMLElement, frameTable: () => void): Action[] {
  return [
    {
      name: 'Reset camera',
      icon: 'M3.5 11.5 12 4l8.5 7.5M6 9.5v10h4v-5h4v5h4v-10',
      bar: 'camera',
      keys: ['f'],
      help: { group: 'Camera', text: 'Frame the whole table' },
      run: frameTable,
      feedback: () => 'Camera reset',
    },
    toolsAction(root),
    fullScreenAction(root),
    helpAction(root),
  ];
}
