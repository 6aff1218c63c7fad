import type { Action } from '../editor.ts';
import { ARROWS, directionOf, LETTERS, withPrefix } from '../input/arrow-keys.ts';
import { capitalize } from '../text/format.ts';

/** How far one press of a key moves the camera: in degrees, in CSS pixels, and as a factor. */
const STEP = { turn: 5, pan: 30, zoom: 1.15 };

const group = 'Camera';

export const VIEW_ACTIONS: Action[] = [
  {
    name: 'Orbit',
    keys: [...LETTERS, ...ARROWS],
    repeats: true,
    help: { group, keys: ['W', 'A', 'S', 'D'], text: 'Orbit; arrows too, with no selection' },
    run({ view }, chord) {
      const { x, y } = directionOf(chord);
      view.rig.move({ orbit: x * STEP.turn, tilt: -y * STEP.turn });
    },
  },
  {
    name: 'Pan',
    keys: withPrefix('shift+', [...LETTERS, ...ARROWS]),
    repeats: true,
    help: { group, keys: ['Shift+WASD'], text: 'Pan' },
    run({ view }, chord) {
      const { x, y } = directionOf(chord);
      view.rig.move({ panX: x * STEP.pan, panY: -y * STEP.pan });
    },
  },
  {
    name: 'Zoom',
    keys: ['+', '=', '-'],
    repeats: true,
    help: { group, keys: ['+', '−'], text: 'Zoom in, or out' },
    run: ({ view }, chord) => view.rig.move({ zoom: chord === '-' ? 1 / STEP.zoom : STEP.zoom }),
  },
  {
    name: 'Top view',
    icon: 'M3 5.5h18v13H3zM9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0',
    bar: 'camera',
    keys: ['t'],
    help: { group, text: 'Top view' },
    isOn: ({ projection }) => projection === 'top',
    run: ({ state }) =>
      state.update({ projection: state.current.projection === 'top' ? 'perspective' : 'top' }),
    feedback: ({ projection }) => (projection === 'top' ? 'Top view' : '3D view'),
  },
  {
    name: 'Follow a sphere',
    icon: 'M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0M5 12a7 7 0 1 0 14 0a7 7 0 1 0-14 0M12 2.5V5M12 19v2.5M2.5 12H5M19 12h2.5',
    bar: 'camera',
    keys: ['v'],
    help: { group, text: 'Follow a sphere: from above, behind, or not' },
    isOn: ({ following }) => following !== 'off',
    run: ({ camera }) => camera.cycleFollowing(),
    feedback: ({ following }) => (following === 'off' ? 'Not following' : `Following from ${following}`),
  },
  {
    name: 'Trails',
    keys: ['shift+t'],
    help: { group: 'General', text: 'Trails on, or off' },
    run: (editor) => editor.setInstruments({ trails: !editor.state.current.instruments.trails }),
    feedback: ({ instruments }) => `Trails ${instruments.trails ? 'on' : 'off'}`,
  },
  {
    name: 'Theme',
    keys: ['shift+n'],
    help: { group: 'General', text: 'Light theme, or dark' },
    run: ({ state }) => state.update({ theme: state.current.theme === 'light' ? 'dark' : 'light' }),
    feedback: ({ theme }) => `${capitalize(theme)} theme`,
  },
];
