import type { Theme } from '../../scene/view.ts';
import { QUALITIES, type QualityChoice } from '../../view/gpu/quality.ts';
import type { Controls } from '../fields/controls.ts';
import { capitalize } from '../text/format.ts';

export function addDisplayFolder(panel: Controls): void {
  const { editor } = panel;
  const folder = panel.folder('Display');
  folder.choice<Theme>('Theme', ['dark', 'light'], {
    read: ({ theme }) => theme,
    write: (theme) => editor.state.update({ theme }),
  });
  folder.choice<QualityChoice>('Quality', ['auto', ...QUALITIES], {
    read: ({ quality }) => quality,
    write: (quality) => editor.state.update({ quality }),
  });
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
