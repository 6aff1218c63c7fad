import { speedText } from '../../app/shell/speed-list.ts';
import type { EditorState } from '../state/state.ts';
import { capitalize } from '../text/format.ts';

/** Puts in a few words what a shortcut has done, from the states after and before it. */
export type Teller = (after: EditorState, before: EditorState) => string;

const onOrOff = (name: string, isOn: boolean): string => `${name} ${isOn ? 'on' : 'off'}`;

export const sound: Teller = (state) => onOrOff('Sound', state.sound);
export const ruler: Teller = (state) => onOrOff('Ruler', state.ruler);
export const trails: Teller = ({ instruments }) => onOrOff('Trails', instruments.trails);
export const theme: Teller = (state) => `${capitalize(state.theme)} theme`;
export const projection: Teller = (state) => (state.projection === 'top' ? 'Top view' : '3D view');
export const framing: Teller = () => 'Camera reset';
export const speed: Teller = (state) => `Playback speed ${speedText(state.speed)}`;
export const pause: Teller = ({ paused }) => (paused ? 'Paused' : 'Playing');
export const time: Teller = ({ status }) => `At ${(status?.time ?? 0).toFixed(3)} s`;
export const reset: Teller = () => 'Back at the start';
export const undo: Teller = ({ scene }, before) => {
  if (scene.id !== before.scene.id) return `Back to ${scene.name || 'the scene before'}; Redo returns`;
  return before.status?.canUndo ? 'Undone' : 'Nothing to undo';
};
export const redo: Teller = (_, { status }) => (status?.canRedo ? 'Redone' : 'Nothing to redo');
export const following = (state: EditorState): string =>
  state.following === 'off' ? 'Not following' : `Following from ${state.following}`;
