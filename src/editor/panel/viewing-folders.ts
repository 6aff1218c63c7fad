import { withoutNoise } from '../../formats/numbers.ts';
import type { Status } from '../../runtime/protocol/messages.ts';
import { singlesOut } from '../../scene/access.ts';
import { between, check } from '../../scene/schema.ts';
import { PLAYBACK_SPEED, type Theme } from '../../scene/view.ts';
import { QUALITIES, type QualityChoice } from '../../view/gpu/quality.ts';
import { RESET } from '../actions/time.ts';
import type { Binding, Condition, Controls } from '../fields/controls.ts';
import type { EditorState } from '../state/state.ts';
import { capitalize, formatMomentum, formatNumber } from '../text/format.ts';

// The folders for watching a run, which edit nothing in the scene.

function bindState<Key extends keyof EditorState>({ editor }: Controls, key: Key): Binding<EditorState[Key]> {
  return { read: (state) => state[key], write: (value) => editor.state.update({ [key]: value }) };
}

export function addMeasurementsFolder(panel: Controls, addFeatureRows: (folder: Controls) => void): void {
  const folder = panel.folder('Measurements');
  folder.openWhile(({ access }) => singlesOut(access, 'measurements'));
  const readout = (label: string, read: (status: Status) => string | number): void =>
    folder.readout(label, ({ status }) => (status ? String(read(status)) : undefined));
  addFeatureRows(folder);
  readout('Free spheres', ({ freeCount }) => freeCount);
  readout('Kinetic energy (J)', ({ measurement }) => formatNumber(measurement.kineticEnergy));
  const spinReadout = (label: string, read: (status: Status) => number): void =>
    folder.readout(label, ({ status }) => (status?.usesSpin ? formatNumber(read(status)) : undefined));
  spinReadout('Of it, turning (J)', ({ measurement }) => measurement.spinEnergy);
  folder.readout('In springs (J)', ({ status, links }) =>
    status && links.some(({ kind }) => kind === 'spring')
      ? formatNumber(status.measurement.springEnergy)
      : undefined,
  );
  readout('Momentum (kg·m/s)', formatMomentum);
  spinReadout(
    'Angular momentum (kg·m²/s)',
    ({ measurement: { angularMomentum, kineticEnergy }, count, census, settings }) =>
      withoutNoise(
        angularMomentum,
        Math.sqrt(kineticEnergy * count * census.typical.mass) * settings.table.width,
      ),
  );
  readout('Hits between spheres', ({ measurement }) => measurement.collisions);
  readout('Hits on rails', ({ measurement }) => measurement.railCollisions);
  folder.readout('Hits on walls', ({ status, walls }) =>
    status && walls.length > 0 ? String(status.measurement.wallCollisions) : undefined,
  );
  readout('Time (s)', ({ time }) => time.toFixed(2));
}

export function addPlaybackFolder(panel: Controls): void {
  const { editor } = panel;
  const folder = panel.folder('Playback');
  folder.toggle('Paused', bindState(folder, 'paused'));
  const speeds = between(PLAYBACK_SPEED.min, PLAYBACK_SPEED.max);
  folder.number('Playback speed (×)', {
    slider: [0.02, 5],
    logarithmic: true,
    read: ({ speed }) => speed,
    write: (speed: number) => editor.state.update({ speed: check(speeds, speed, 'Playback speed') }),
  });
  folder.button('Single step', () => editor.step(1));
  const canGoBack: Condition = ({ status, paused }) => !paused || status?.past.canGoBack === true;
  folder.button('Step back', () => editor.step(-1), canGoBack);
  const canReset = (): boolean => editor.actions.applies(RESET);
  folder.button('Reset', () => editor.actions.run(RESET), canReset);
}

export function addDisplayFolder(panel: Controls): void {
  const { editor } = panel;
  const folder = panel.folder('Display');
  folder.choice<Theme>('Theme', ['dark', 'light'], bindState(folder, 'theme'));
  folder.choice<QualityChoice>('Quality', ['auto', ...QUALITIES], bindState(folder, 'quality'));
  folder.toggle('Top view', {
    read: ({ projection }) => projection === 'top',
    write: (top) => editor.state.update({ projection: top ? 'top' : 'perspective' }),
  });
  folder.readout('Quality in use', ({ qualityInUse }) => capitalize(qualityInUse));
  folder.readout('Frames a second', ({ frameRate }) =>
    frameRate === 0 ? 'Idle' : frameRate.toFixed(frameRate < 10 ? 1 : 0),
  );
  // Browsers time no finer than 0.1 ms.
  folder.readout('Step time (ms)', ({ status }) =>
    status ? (status.stepMs < 0.05 ? '< 0.1' : status.stepMs.toFixed(1)) : undefined,
  );
}
