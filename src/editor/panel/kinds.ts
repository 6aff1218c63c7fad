import type { Kind, ListedKind } from '../../scene/kinds.ts';
import type { FolderName } from '../../scene/view.ts';
import type { Controls } from '../fields/controls.ts';
import { selectedId } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { capitalize } from '../text/format.ts';
import { quoted } from '../text/names.ts';
import { addLinkFields, nameLinks } from './links.ts';
import { addListFolder, type NamedPart } from './parts-folder.ts';
import { addSphereFields, addSpheresFolder, nameSelectedSpheres } from './spheres.ts';
import { addWallFields, nameWalls } from './walls.ts';
import { addZoneFields, nameZones } from './zones.ts';

/** How the panel and the phone's sheet show one kind of part. */
interface KindControls {
  /** The name under which `view.controls` allows them. */
  control: FolderName;
  /** Adds the kind's folder to the panel, without the fields. */
  addFolder(panel: Controls): Controls;
  /** Adds the fields of the selected parts, to that folder or to the sheet. */
  addFields(folder: Controls): void;
  /** The sheet's title, for a part that is selected alone. */
  title(state: EditorState): string;
}

/** For a kind whose folder has a list of its parts to select from. */
function listed(
  kind: ListedKind,
  namesIn: (state: EditorState) => NamedPart[],
  addFields: KindControls['addFields'],
): KindControls {
  return {
    control: 'walls',
    addFolder: (panel) => addListFolder(panel, kind, namesIn),
    addFields,
    title(state) {
      const part = namesIn(state).find(({ id }) => id === selectedId(state, kind));
      return part ? `${part.name}${quoted(part.label)}` : '';
    },
  };
}

export const KIND_CONTROLS: Record<Kind, KindControls> = {
  spheres: {
    control: 'selection',
    addFolder: addSpheresFolder,
    addFields: addSphereFields,
    title: (state) => capitalize(nameSelectedSpheres(state)),
  },
  walls: listed('walls', nameWalls, addWallFields),
  zones: listed('zones', nameZones, addZoneFields),
  links: listed('links', nameLinks, addLinkFields),
};
