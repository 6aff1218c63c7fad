import type { Status } from '../../runtime/protocol/messages.ts';
import { singlesOut } from '../../scene/access.ts';
import type { Controls } from '../fields/controls.ts';
import { formatMomentum, formatNumber } from '../text/format.ts';

export function addMeasurementsFolder(panel: Controls, addFeatureRows: (folder: Controls) => void): void {
  const folder = panel.folder('Measurements');
  folder.openWhile(({ access }) => singlesOut(access, 'measurements'));
  const readout = (label: string, read: (status: Status) => string): void => {
    folder.readout(label, ({ status }) => (status ? read(status) : undefined));
  };
  addFeatureRows(folder);
  readout('Kinetic energy (J)', ({ measurement }) => formatNumber(measurement.kineticEnergy));
  readout('Momentum (kg·m/s)', formatMomentum);
  readout('Hits between spheres', ({ measurement }) => String(measurement.collisions));
  readout('Hits on rails', ({ measurement }) => String(measurement.railCollisions));
  const walls = folder.readout('Hits on walls', ({ status }) =>
    String(status?.measurement.wallCollisions ?? ''),
  );
  walls.hide();
  panel.editor.onFrame((frame) => walls.show(frame.walls.length > 0));
  readout('Time (s)', ({ time }) => time.toFixed(2));
}
