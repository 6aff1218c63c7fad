import { type Access, mayEdit, showsTime } from '../../scene/access.ts';
import { clamp } from '../../scene/vector.ts';
import { PLAYBACK_SPEED } from '../../scene/view.ts';
import { forEveryone } from '../action.ts';
import type { Action } from '../editor.ts';
import { type EditorState, isMoving } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';

const group = 'Time';

/** A reader has the keys for time only where a button for time is on show. */
export const mayMoveTime = (access: Access): boolean => mayEdit(access) || showsTime(access);

const tellTime = ({ status }: EditorState): string => `At ${(status?.time ?? 0).toFixed(3)} s`;

export const RESET: Action = {
  name: 'Reset',
  icon: 'M5 12a7 7 0 1 0 2.2-5.1L4.5 9.5M4.5 5v4.5H9',
  bar: 'reset',
  keys: ['r'],
  help: { group, text: 'Start again, keeping what you built' },
  isAllowed: mayMoveTime,
  // While time runs, the button would blink at each press.
  applies: ({ status, paused }) => status?.hasRun || !paused,
  run: ({ scenes }) => scenes.reset(),
  feedback: () => 'Back at the start',
};

export const PLAY: Action = {
  name: ({ paused }) => (paused ? 'Play' : 'Pause'),
  icon: ({ paused }) => (paused ? 'M8 5.5v13l10.5-6.5z' : 'M8.5 5.5v13M15.5 5.5v13'),
  bar: 'time',
  keys: [' '],
  help: { group, text: 'Pause, or play' },
  isAllowed: mayMoveTime,
  run: ({ state }) => state.update({ paused: !state.current.paused }),
  feedback: ({ paused }) => (paused ? 'Paused' : 'Playing'),
};

const SINGLE_STEP: Action = {
  name: 'Single step',
  icon: 'M6 6v12l9-6zM18.5 6v12',
  bar: 'time',
  keys: ['.', ','],
  repeats: true,
  help: { group, keys: [',', '.'], text: 'One step back, or on' },
  isAllowed: mayMoveTime,
  run: (editor, chord) => editor.step(chord === ',' ? -1 : 1),
  feedback: tellTime,
};

export const SKIP_TO_REST: Action = {
  name: 'Skip the wait',
  keys: ['x'],
  help: { group, text: 'On to when friction has stopped everything' },
  isAllowed: forEveryone,
  applies: (state) => isMoving(state) && Boolean(state.status?.settings.table.friction),
  run: (editor) => editor.actions.applies(SKIP_TO_REST) && editor.simulation.call({ type: 'skipToRest' }),
};

export const TIME_ACTIONS: Action[] = [
  RESET,
  PLAY,
  SINGLE_STEP,
  SKIP_TO_REST,
  {
    name: 'Skip a second',
    keys: ['j', 'l'],
    repeats: true,
    help: { group, keys: ['J', 'L'], text: 'A second back, or on' },
    isAllowed: mayMoveTime,
    run: (editor, chord) => editor.seekBy(chord === 'j' ? -1 : 1),
    feedback: tellTime,
  },
  {
    name: 'Skip to an end',
    keys: ['shift+j', 'shift+l'],
    help: { group, keys: ['Shift+J', 'Shift+L'], text: 'To the timeline’s start, or end' },
    isAllowed: mayMoveTime,
    run: (editor, chord) => editor.seekTo(chord === 'shift+j' ? -Number.MAX_VALUE : Number.MAX_VALUE),
    feedback: tellTime,
  },
  {
    name: 'Change the speed',
    keys: ['<', '>'],
    help: { group, keys: ['<', '>'], text: 'Half, or twice, the speed' },
    isAllowed: mayMoveTime,
    run({ state }, chord) {
      const speed = state.current.speed * (chord === '<' ? 0.5 : 2);
      state.update({ speed: clamp(speed, PLAYBACK_SPEED.min, PLAYBACK_SPEED.max) });
    },
    feedback: ({ speed }) => `Playback speed ${formatNumber(speed)}×`,
  },
  {
    name: 'Undo',
    icon: 'M9 6 5 10l4 4M5 10h9.5a4.5 4.5 0 0 1 0 9H11',
    bar: 'history',
    keys: ['mod+z'],
    help: { group: 'General', text: 'Undo (⌘ on a Mac)' },
    isButtonAllowed: forEveryone,
    applies: ({ status }) => status?.canUndo === true,
    run: ({ scenes }) => scenes.restore('undo'),
    feedback({ scene }, before) {
      if (scene.id !== before.scene.id) return `Back to ${scene.name || 'the scene before'}; Redo returns`;
      return before.status?.canUndo ? 'Undone' : 'Nothing to undo';
    },
  },
  {
    name: 'Redo',
    icon: 'm15 6 4 4-4 4M19 10H9.5a4.5 4.5 0 0 0 0 9H13',
    bar: 'history',
    keys: ['mod+shift+z', 'mod+y'],
    help: { group: 'General', text: 'Redo' },
    isButtonAllowed: forEveryone,
    applies: ({ status }) => status?.canRedo === true,
    run: ({ scenes }) => scenes.restore('redo'),
    feedback: (_, { status }) => (status?.canRedo ? 'Redone' : 'Nothing to redo'),
  },
];
