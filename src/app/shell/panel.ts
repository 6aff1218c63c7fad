import { GUI } from 'lil-gui';
import { sizeOf } from '../../document/parts/selection.ts';
import type { Editor } from '../../editor/editor.ts';
import { Controls } from '../../editor/fields/controls.ts';
import { FieldBox } from '../../editor/fields/field-box.ts';
import { KIND_CONTROLS } from '../../editor/panel/kinds.ts';
import { addMainOptions, addSceneRows, addStartingSpheresFolder } from '../../editor/panel/scene-rows.ts';
import { addMainSettings, addTableFolder } from '../../editor/panel/settings.ts';
import { addGasTemperature, addOtherTemperature } from '../../editor/panel/temperature-folder.ts';
import { addToolFolders } from '../../editor/panel/tool-folders.ts';
import {
  addDisplayFolder,
  addMeasurementsFolder,
  addPlaybackFolder,
} from '../../editor/panel/viewing-folders.ts';
import { isGame } from '../../editor/state/state.ts';
import type { Toolbox } from '../../editor/toolbox/toolbox.ts';
import { element } from '../../editor/widgets/dom.ts';
import type { Feature } from '../../features/feature.ts';
import { type Access, shows, singlesOut } from '../../scene/access.ts';
import type { ControlName } from '../../scene/view.ts';
import { addExportFolder, addFileButtons } from '../files/file-controls.ts';

/** Some rows or a folder, which show if `view.controls` allows all of these names. */
type Section = [names: ControlName[], add: (panel: Controls) => void];

/** From top to bottom. Each row shows only in a scene that uses it. */
function inPlainView(tools: Toolbox): Section[] {
  return [
    [['scene'], addSceneRows],
    [['scene', 'spheres'], addMainOptions],
    [['scene', 'table'], addMainSettings],
    [['files'], addFileButtons],
    [['tools'], (panel) => addToolFolders(panel, tools)],
    ...Object.values(KIND_CONTROLS).map(
      ({ control, addFolder, addFields }): Section => [[control], (panel) => addFields(addFolder(panel))],
    ),
    [['temperature'], addGasTemperature],
  ];
}

function underMore(features: readonly Feature[]): Section[] {
  const featureRows =
    (name: keyof NonNullable<Feature['panel']>) =>
    (controls: Controls): void => {
      for (const { panel } of features) panel?.[name]?.(controls);
    };
  return [
    [['temperature'], addOtherTemperature],
    [['measurements'], (panel) => addMeasurementsFolder(panel, featureRows('measurements'))],
    [['overlays'], featureRows('overlays')],
    [['charts'], featureRows('charts')],
    [['spheres'], addStartingSpheresFolder],
    [['table'], addTableFolder],
    [['playback'], addPlaybackFolder],
    [['display'], addDisplayFolder],
    [['export'], addExportFolder],
  ];
}

function addSections(controls: Controls, sections: Section[]): void {
  const rows = controls.gui.$children.children;
  for (const [names, add] of sections) {
    const first = rows.length;
    add(controls);
    const added = [...rows].slice(first);
    controls.editor.state.watch(['access'], ({ access }) => {
      const isGiven = names.every((name) => shows(access, name));
      for (const row of added) row.classList.toggle('carom-withheld', !isGiven);
    });
  }
}

function addMore(panel: Controls, sections: Section[]): void {
  const more = panel.folder('More');
  addSections(more, sections);
  more.gui.domElement.classList.add('carom-more-folders');
  const names = sections.flatMap(([ownNames]) => ownNames);
  panel.showWhile(({ access }) => names.some((name) => shows(access, name)), more.gui);
  // Folders that a view asks for by name stand in plain view, with no More above them.
  const isAskedFor = (access: Access): boolean => names.some((name) => singlesOut(access, name));
  more.openWhile(({ access }) => isAskedFor(access));
  panel.editor.state.watch(['access'], ({ access }) => {
    more.gui.$title.hidden = isAskedFor(access);
  });
}

/** The lil-gui panel beside the table. */
export class Panel {
  readonly element = element('section', 'panel', { ariaLabel: 'Controls' });
  private readonly gui = new GUI({ container: this.element, title: 'Controls', injectStyles: false });
  /** Why the panel has shut by itself. */
  private readonly reasonsToShut = new Set<string>();
  private wasOpen = true;

  constructor(editor: Editor, tools: Toolbox, features: readonly Feature[]) {
    const box = new FieldBox(editor, this.element, () => {
      if (this.reasonsToShut.has('small screen')) this.gui.close();
    });
    const controls = new Controls(box, this.gui);
    addSections(controls, inPlainView(tools));
    addMore(controls, underMore(features));
    box.follow(() => controls.refresh());
    editor.state.watch(['selection'], ({ selection }) => {
      if (sizeOf(selection) === 0) controls.scrollBack();
    });
    this.shutForGames(editor);
    editor.signal.addEventListener('abort', () => this.gui.destroy());
  }

  get isOpen(): boolean {
    return this.gui.$title.getAttribute('aria-expanded') === 'true';
  }

  /** Shuts the panel when a reason arises, and opens it again when the last reason ends. The user can still open it. */
  shutWhile(reason: 'small screen' | 'game', holds: boolean): void {
    const { reasonsToShut, gui } = this;
    if (holds === reasonsToShut.has(reason)) return;
    if (reasonsToShut.size === 0) this.wasOpen = this.isOpen;
    if (holds) {
      reasonsToShut.add(reason);
      if (gui.$children.matches(':focus-within')) gui.$title.focus({ preventScroll: true });
      gui.close();
    } else if (reasonsToShut.delete(reason) && reasonsToShut.size === 0 && this.wasOpen) gui.open();
  }

  private shutForGames({ state }: Editor): void {
    // The arrow keys open each scene that they pass in the list, and must be able to go on past a game.
    let isKeyed = false;
    for (const type of ['keydown', 'pointerdown', 'focusout'])
      this.element.addEventListener(type, () => (isKeyed = type === 'keydown'), true);
    let sceneId = 0;
    state.watch(['scene'], (current) => {
      if (current.scene.id !== sceneId && !(isKeyed && isGame(current)))
        this.shutWhile('game', isGame(current));
      sceneId = current.scene.id;
    });
  }
}
