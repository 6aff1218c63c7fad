import { TOOL_LIST } from '../../app/shell/tool-list.ts';
import { NOTHING_SELECTED } from '../../document/commands/selection.ts';
import { toggleFullScreen } from '../widgets/full-screen.ts';
import {
  type Action,
  ARROWS,
  CAMERA,
  cursorOr,
  fourWays,
  ifSelected,
  LETTERS,
  moveAll,
  nextSphere,
  onTable,
  orbit,
  pan,
  pushOrOrbit,
  remove,
  scaleSpeed,
  selectNextWall,
  toggleRuler,
  wallInHand,
  zoom,
} from './actions.ts';
import * as news from './news.ts';

/** One line of the help sheet, and the keys behind it. */
export interface Shortcut {
  /** The keys as the help sheet shows them. */
  caps: string[];
  does: string;
  /** By chord: `mod+` (Ctrl or ⌘), `shift+`, and the key in lower case. A sign needs no `shift+`. */
  actions: Record<string, Action>;
  /** For a line with no actions: the chord that it goes with. Without it, it is for those who may edit. */
  offeredWith?: string;
  /** Whether a held key acts again and again. */
  repeats?: boolean;
  /** What to show for a moment afterwards, where the effect is not plain to see. */
  tells?: news.Teller;
}

export const SHORTCUTS: Record<string, Shortcut[]> = {
  Spheres: [
    {
      caps: ['N', 'P'],
      does: 'Select the next, or the previous',
      repeats: true,
      actions: {
        n: nextSphere(1),
        p: nextSphere(-1),
      },
    },
    {
      caps: ['Arrows'],
      does: 'Move the selected sphere',
      repeats: true,
      actions: fourWays(
        '',
        ARROWS,
        cursorOr(
          false,
          ifSelected(({ spheres }, way) => spheres.move(way), pushOrOrbit),
        ),
      ),
    },
    {
      caps: ['Shift+Arrows'],
      does: 'Throw it, harder with each press',
      repeats: true,
      actions: fourWays(
        'shift+',
        ARROWS,
        cursorOr(
          true,
          ifSelected(({ spheres }, way) => spheres.push(way), pan),
        ),
      ),
    },
    { caps: ['0'], does: 'Stop it', actions: { 0: ({ spheres }) => spheres.push(null) } },
    {
      caps: ['I'],
      does: 'Insert one at the centre',
      actions: { i: onTable(({ editor }) => editor.addSphere({ x: 0, y: 0 })) },
    },
    { caps: ['B'], does: 'Burst its cluster', actions: { b: ({ editor }) => editor.burstSelected() } },
    { caps: ['Delete'], does: 'Remove it', actions: { delete: remove, backspace: remove } },
    {
      caps: ['Esc'],
      does: 'Select none',
      actions: {
        escape: ({ editor, cursor }) =>
          cursor.escape() || editor.state.update({ selection: NOTHING_SELECTED, message: null }),
      },
    },
  ],
  Tools: [
    ...TOOL_LIST.map(({ name, label, key }) => ({
      caps: [key],
      does: label,
      actions: { [key]: onTable(({ editor }) => editor.state.update({ tool: name })) },
    })),
    // The arrows and Esc are bound with the spheres' keys, and the cursor hears Enter by itself.
    { caps: ['Arrows'], does: 'Move a tool’s cursor; finely with Shift', actions: {} },
    { caps: ['Enter'], does: 'Press it, or release it', actions: {} },
    { caps: ['Esc'], does: 'Cancel the stroke', actions: {} },
  ],
  // Its keys are bound with the spheres' and the selection's.
  Aim: [
    { caps: ['N', 'P'], does: 'Choose the sphere to shoot', actions: {}, offeredWith: '2' },
    { caps: ['←', '→'], does: 'Turn; finely with Shift, far with Ctrl', actions: {}, offeredWith: '2' },
    { caps: ['↑', '↓'], does: 'Harder, or softer; likewise', actions: {}, offeredWith: '2' },
    { caps: ['Enter', 'Esc'], does: 'Shoot, or cancel', actions: {}, offeredWith: '2' },
  ],
  Selection: [
    {
      caps: ['Ctrl+A'],
      does: 'Select all',
      actions: { 'mod+a': onTable(({ editor }) => editor.selectAll()) },
    },
    {
      caps: ['Ctrl+Arrows'],
      does: 'Move it, with any tool',
      repeats: true,
      actions: fourWays('mod+', ARROWS, moveAll),
    },
    {
      caps: ['Ctrl+D'],
      does: 'Duplicate it',
      actions: { 'mod+d': ({ editor }) => editor.selected.duplicate() },
    },
    // The browser has these keys, and tells the clipboard's own listeners.
    { caps: ['Ctrl+C', 'Ctrl+X'], does: 'Copy it, or cut it', actions: {} },
    { caps: ['Ctrl+V'], does: 'Paste', actions: {} },
    {
      caps: ['Ctrl+G'],
      does: 'Stick its spheres together',
      actions: { 'mod+g': ({ editor }) => editor.selected.stick() },
    },
  ],
  'Gates and pistons': [
    { caps: ['G'], does: 'Select the next', actions: { g: onTable(selectNextWall) } },
    {
      caps: ['O'],
      does: 'Open it, or shut it',
      actions: { o: ({ editor }) => editor.walls.swing(wallInHand(editor)) },
    },
    // The keys are bound with the spheres'.
    { caps: ['Arrows'], does: 'Push the selected piston', actions: {} },
  ],
  Measuring: [
    { caps: ['U'], does: 'Ruler on, or off', tells: news.ruler, actions: { u: toggleRuler } },
    // Its ends hear these by themselves.
    { caps: ['Tab', 'Arrows'], does: 'Choose an end of it, and move that', actions: {} },
    { caps: ['Enter'], does: 'Put that end on the nearest centre or wall end', actions: {} },
    { caps: ['K'], does: 'Keep this run, to compare', actions: { k: ({ editor }) => editor.runs.keep() } },
  ],
  Camera: [
    {
      caps: ['W', 'A', 'S', 'D'],
      does: 'Orbit; arrows too, with no selection',
      repeats: true,
      actions: fourWays('', LETTERS, orbit),
    },
    { caps: ['Shift+WASD'], does: 'Pan', repeats: true, actions: fourWays('shift+', LETTERS, pan) },
    {
      caps: ['+', '−'],
      does: 'Zoom in, or out',
      repeats: true,
      actions: { '+': zoom(CAMERA.zoom), '=': zoom(CAMERA.zoom), '-': zoom(1 / CAMERA.zoom) },
    },
    {
      caps: ['T'],
      does: 'Top view',
      tells: news.projection,
      actions: { t: ({ editor }) => editor.toggleTopView() },
    },
    {
      caps: ['V'],
      does: 'Follow a sphere: from above, behind, or not',
      tells: news.following,
      actions: { v: ({ editor }) => editor.cycleFollowing() },
    },
    {
      caps: ['F'],
      does: 'Frame the whole table',
      tells: news.framing,
      actions: { f: ({ layout }) => layout.frameTable() },
    },
    {
      caps: ['Shift+F'],
      does: 'Full screen',
      actions: { 'shift+f': ({ layout }) => toggleFullScreen(layout.root) },
    },
  ],
  Time: [
    {
      caps: ['Space'],
      does: 'Pause, or play',
      tells: news.pause,
      actions: { ' ': ({ editor }) => editor.togglePause() },
    },
    {
      caps: [',', '.'],
      does: 'One step back, or on',
      tells: news.time,
      repeats: true,
      actions: { ',': ({ editor }) => editor.stepBack(), '.': ({ editor }) => editor.singleStep() },
    },
    {
      caps: ['J', 'L'],
      does: 'A second back, or on',
      tells: news.time,
      repeats: true,
      actions: { j: ({ editor }) => editor.seekBy(-1), l: ({ editor }) => editor.seekBy(1) },
    },
    {
      caps: ['Shift+J', 'Shift+L'],
      does: 'To the timeline’s start, or end',
      tells: news.time,
      actions: {
        'shift+j': ({ editor }) => editor.seekTo(-Number.MAX_VALUE),
        'shift+l': ({ editor }) => editor.seekTo(Number.MAX_VALUE),
      },
    },
    {
      caps: ['C'],
      does: 'Run to the next collision',
      actions: { c: ({ editor }) => editor.runToCollision() },
    },
    {
      caps: ['<', '>'],
      does: 'Half, or twice, the speed',
      tells: news.speed,
      actions: { '<': scaleSpeed(0.5), '>': scaleSpeed(2) },
    },
    {
      caps: ['R'],
      does: 'Start again, keeping what you built',
      tells: news.reset,
      actions: { r: ({ editor }) => editor.scenes.reset() },
    },
  ],
  General: [
    {
      caps: ['Ctrl+Z'],
      does: 'Undo (⌘ on a Mac)',
      tells: news.undo,
      actions: { 'mod+z': ({ editor }) => editor.undo() },
    },
    {
      caps: ['Ctrl+Shift+Z'],
      does: 'Redo',
      tells: news.redo,
      actions: { 'mod+shift+z': ({ editor }) => editor.redo(), 'mod+y': ({ editor }) => editor.redo() },
    },
    {
      caps: ['M'],
      does: 'Sound on, or off',
      tells: news.sound,
      actions: { m: ({ editor }) => editor.toggleSound() },
    },
    {
      caps: ['Shift+T'],
      does: 'Trails on, or off',
      tells: news.trails,
      actions: {
        'shift+t': ({ editor }) =>
          editor.setInstruments({ trails: !editor.state.current.instruments.trails }),
      },
    },
    {
      caps: ['Shift+N'],
      does: 'Light theme, or dark',
      tells: news.theme,
      actions: {
        'shift+n': ({ editor: { state } }) =>
          state.update({ theme: state.current.theme === 'light' ? 'dark' : 'light' }),
      },
    },
    { caps: ['?'], does: 'This sheet', actions: { '?': ({ layout }) => layout.toggleHelp() } },
  ],
};
