import type { Binding, Controls } from '../../editor/fields/controls.ts';
import { MOST_TAGGED } from '../../editor/marks/mark-board.ts';
import { usesSpin } from '../../editor/state/state.ts';
import { capitalize } from '../../editor/text/format.ts';
import { element } from '../../editor/widgets/dom.ts';
import { checkView } from '../../scene/check-view.ts';
import type { Coloring } from '../../scene/view.ts';
import { COLORINGS, type Instruments, STRETCH } from '../../scene/view.ts';
import { changeDetector } from '../../view/gpu/lists.ts';
import type { Feature } from '../feature.ts';
import styles from './labels.css?inline';
import { createLegend } from './legend.ts';
import { crampedSources, showTags } from './tags.ts';
import { showTipHandles } from './tip-handles.ts';

function addFolder(panel: Controls): void {
  const folder = panel.folder('On the table');
  const bound = <Name extends keyof Instruments>(
    name: Name,
    applies: (instruments: Instruments) => boolean = () => true,
  ): Binding<Instruments[Name]> => ({
    read: ({ instruments }) => (applies(instruments) ? instruments[name] : undefined),
    write: (value) => {
      checkView({ [name]: value });
      panel.editor.setInstruments({ [name]: value });
    },
  });
  const stretch = { slider: [STRETCH.min, STRETCH.max], logarithmic: true } as const;
  const hasArrows = (shown: Instruments): boolean =>
    shown.velocityArrows || shown.momentumArrows || shown.spinArrows;
  const hasTrails = (shown: Instruments): boolean => shown.trails;

  const named = (colorings: readonly Coloring[]): Record<string, Coloring> =>
    Object.fromEntries(colorings.map((name) => [capitalize(name), name]));
  const colorBy = folder.choice('Colour by', named(COLORINGS), bound('colorBy'));
  const offerChanged = changeDetector();
  panel.editor.state.watch(['status', 'instruments'], (state) => {
    const offersSpin = usesSpin(state) || state.instruments.colorBy === 'spin';
    if (offerChanged(offersSpin))
      colorBy.options(named(COLORINGS.filter((name) => offersSpin || name !== 'spin')));
  });
  folder.showWhile(
    ({ links }) => links.length > 0,
    folder.toggle('Colour by tension', bound('tensionColors')),
  );
  folder.toggle('Velocity arrows', bound('velocityArrows'));
  folder.toggle('Momentum arrows', bound('momentumArrows'));
  folder.showWhile(usesSpin, folder.toggle('Spin arrows', bound('spinArrows')));
  folder.number('Arrow length (×)', { ...stretch, ...bound('arrowLength', hasArrows) });
  folder.toggle('Centre of mass', bound('centerOfMass'));
  folder.toggle('Trails', bound('trails'));
  folder.toggle('Heaviest only', bound('trailHeaviest', hasTrails));
  folder.number('Trail length (×)', { ...stretch, ...bound('trailLength', hasTrails) });
  folder.toggle('Labels', bound('labels')).domElement.title =
    `With over ${MOST_TAGGED} spheres, only the selected one has a label.`;
  folder.toggle('Snap to grid', bound('snap')).domElement.title =
    'While paused, for spheres and the tips of arrows.';
  folder.toggle('Lock to one line', bound('lineLock')).domElement.title =
    'Spheres that you move keep to the middle line, and throws and arrows run along it.';
}

/** The instruments on the table: tags, arrows with their handles, trails and colours, and their legend. */
export const labels: Feature = {
  styles,
  panel: { overlays: addFolder },
  mount(editor, { marks, notes }) {
    const { state, view, stage } = editor;
    const layer = stage.appendChild(element('div', 'marks'));
    // The panel has the same numbers and the same edits, for the selected sphere.
    layer.setAttribute('aria-hidden', 'true');
    notes.prepend(createLegend(editor));
    showTipHandles(editor, layer, marks);
    showTags(editor, layer, marks);
    state.watch(['instruments'], ({ instruments }) => view.instruments.show(instruments));
    state.watch(['paused', 'tool'], () => marks.update());
    // A source may run out of room on a table at rest, which is not drawn again.
    const crampChanged = changeDetector();
    state.watch(['status'], (current) => crampChanged(crampedSources(current).join()) && marks.update());
  },
};
