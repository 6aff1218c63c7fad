import { GUI } from 'lil-gui';
import { sizeOf } from '../../document/parts/selection.ts';
import type { Editor } from '../../editor/editor.ts';
import { Controls } from '../../editor/fields/controls.ts';
import { holdFields } from '../../editor/fields/field-box.ts';
import { addCommonControls } from '../../editor/panel/common.ts';
import { addDisplayFolder } from '../../editor/panel/display-folder.ts';
import { addMeasurementsFolder } from '../../editor/panel/measurements-folder.ts';
import { addPlaybackFolder } from '../../editor/panel/playback-folder.ts';
import { addSelectionFolder } from '../../editor/panel/selection-folder.ts';
import { addSpheresFolder } from '../../editor/panel/spheres-folder.ts';
import { addTableFolder } from '../../editor/panel/table-folder.ts';
import { addTemperatureFolder } from '../../editor/panel/temperature-folder.ts';
import { addWallsFolder } from '../../editor/panel/walls-folder.ts';
import { addZonesFolder } from '../../editor/panel/zones-folder.ts';
import { addToolFolders } from '../../editor/toolbox/options-folders.ts';
import type { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { element } from '../../editor/widgets/dom.ts';
import type { Feature } from '../../features/feature.ts';
import { shows } from '../../scene/access.ts';
import type { ControlName } from '../../scene/view.ts';
import { addExportFolder, addFileButtons } from '../files/file-controls.ts';

/** The panel from top to bottom, each section with its name in `view.controls`. */
const SECTIONS: [ControlName, ((panel: Controls, tools: Toolbox) => void)?][] = [
  ['scene', addCommonControls],
  ['files', addFileButtons],
  ['tools', addToolFolders],
  ['selection', addSelectionFolder],
  ['walls', addWallsFolder],
  ['walls', addZonesFolder],
  ['temperature', addTemperatureFolder],
  ['measurements'],
  ['overlays'],
  ['charts'],
  ['spheres', addSpheresFolder],
  ['table', addTableFolder],
  ['playback', addPlaybackFolder],
  ['display', addDisplayFolder],
  ['export', addExportFolder],
];

export class Panel {
  readonly element = element('section', 'panel');
  private readonly gui = new GUI({ container: this.element, title: 'Controls', injectStyles: false });

  constructor(editor: Editor, tools: Toolbox, features: readonly Feature[]) {
    const controls = new Controls(editor, this.gui);
    const rows = this.gui.$children.children;
    for (const [name, addSection] of SECTIONS) {
      const first = rows.length;
      const addFeatureRows = (target: Controls): void => {
        for (const { panel } of features) panel?.[name]?.(target);
      };
      addSection?.(controls, tools);
      if (name === 'measurements') addMeasurementsFolder(controls, addFeatureRows);
      else addFeatureRows(controls);
      const added = [...rows].slice(first);
      editor.state.watch(['access'], ({ access }) => {
        for (const row of added) row.classList.toggle('carom-withheld', !shows(access, name));
      });
    }
    controls.followState();
    editor.state.watch(['selection'], ({ selection }) => {
      if (sizeOf(selection) === 0) controls.scrollBack();
    });
    editor.signal.addEventListener('abort', () => this.gui.destroy());
    this.element.setAttribute('aria-label', 'Controls');
    holdFields(editor, this.element);
  }

  get isOpen(): boolean {
    return !this.gui._closed;
  }

  setOpen(open: boolean): void {
    this.gui.open(open);
  }
}
