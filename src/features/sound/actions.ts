import type { Action } from '../../editor/action.ts';
import { forEveryone } from '../../editor/action.ts';

const SPEAKER = 'M4 9.5v5h3.5L12 18V6L7.5 9.5z';

export const SOUND: Action = {
  name: 'Sound',
  icon: ({ sound }) =>
    SPEAKER + (sound ? 'M15.5 9a4.5 4.5 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11' : 'M16 9.5l5 5M21 9.5l-5 5'),
  bar: 'sound',
  keys: ['m'],
  help: { group: 'General', text: 'Sound on, or off' },
  isAllowed: forEveryone,
  isOn: ({ sound }) => sound,
  run: ({ state }) => state.update({ sound: !state.current.sound }),
  feedback: ({ sound }) => `Sound ${sound ? 'on' : 'off'}`,
};
