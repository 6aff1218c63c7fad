import type { Controls } from '../../editor/fields/controls.ts';
import { CHARTS } from './catalogue.ts';

export function addChartsFolder(panel: Controls): void {
  const folder = panel.folder('Charts');
  const binomial = { instrument: 'binomial', label: 'Binomial over bins' } as const;
  for (const { instrument, label } of [...CHARTS, binomial]) {
    folder.toggle(label, {
      read: ({ instruments }) => instruments[instrument],
      write: (on) => panel.editor.setInstruments({ [instrument]: on }),
    });
  }
}
