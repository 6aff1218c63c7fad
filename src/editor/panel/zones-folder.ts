import { zoneNames } from '../../scene/parts.ts';
import type { Zone, ZoneChanges } from '../../scene/types.ts';
import type { Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { selectedZones } from '../parts/selected-parts.ts';
import { addSourceFields, addZonePlace, addZoneTraits } from '../parts/zone-fields.ts';
import { addPartsFolder, addRemoveButton } from './parts-folder.ts';

export function addZonesFolder(panel: Controls): void {
  const folder = addPartsFolder(panel, 'zones', ({ zones }) => {
    const names = zoneNames(zones);
    return zones.map((zone, at) => ({ ...zone, name: names[at] }));
  });
  addZoneFields(folder);
}

/** Of the selected zone, or those that several share. */
export function addZoneFields(folder: Controls): void {
  const fields = new PartFields<Zone, ZoneChanges>(folder, selectedZones(folder.editor));
  addZoneTraits(fields);
  addSourceFields(fields);
  addZonePlace(fields);
  fields.text('Sphere label', {
    read: ({ sphere }) => sphere && (sphere.label ?? ''),
    write: (label) => ({ sphere: { label } }),
  });
  addRemoveButton(folder, 'zones');
}
