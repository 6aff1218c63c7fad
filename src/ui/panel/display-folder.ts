import { QUALITIES, type QualityChoice } from '../../view/quality.ts';
import { capitalize } from '../format.ts';
import type { Controls } from './controls.ts';

export function addDisplayFolder(panel: Controls): void {
  const { app } = panel;
  const folder = panel.folder('Display');
  folder.choice<QualityChoice>('Quality', ['auto', ...QUALITIES], {
    read: ({ quality }) => quality,
    write: (quality) => app.state.update({ quality }),
  });
  folder.readout('Quality in use', ({ qualityInUse }) => capitalize(qualityInUse));
  folder.toggle('Top view', {
    read: ({ projection }) => projection === 'top',
    write: (top) => app.state.update({ projection: top ? 'top' : 'perspective' }),
  });
}
