import type { Status } from '../../runtime/protocol/messages.ts';
import { singlesOut } from '../../scene/access.ts';
import type { Controls } from '../fields/controls.ts';
import { formatMomentum, formatNumber } from '../text/format.ts';

export function addMeasurementsFolder(panel: Controls, addFeatureRows: (folder: Controls) => void): void {
  const folder = panel.folder('Measurements');
  folder.openWhile(({ access }) => singlesOut(access, 'measurements'));
  const readout = (label: string, read: (status: Status) => string | number): void =>
    folder.readout(label, ({ status }) => (status ? String(read(status)) : undefined));
  addFeatureRows(folder);
  readout('Free spheres', ({ freeCount }) => freeCount);
  readout('Kinetic energy (J)', ({ measurement }) => formatNumber(measurement.kineticEnergy));
  readout('Momentum (kg·m/s)', formatMomentum);
  readout('Hits between spheres', ({ measurement }) => measurement.collisions);
  readout('Hits on rails', ({ measurement }) => measurement.railCollisions);
  folder.readout('Hits on walls', ({ status, walls }) =>
    status && walls.length > 0 ? String(status.measurement.wallCollisions) : undefined,
  );
  readout('Time (s)', ({ time }) => time.toFixed(2));
}
