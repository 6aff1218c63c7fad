import type { Binding, Controls } from '../../editor/fields/controls.ts';
import { capitalize } from '../../editor/text/format.ts';
import { checkView } from '../../scene/check-view.ts';
import { COLORINGS, type Instruments, STRETCH } from '../../scene/view.ts';
import { MOST_PINNED } from './pins.ts';

export function addOverlaysFolder(panel: Controls): void {
  const folder = panel.folder('On the table');
  const bound = <Name extends keyof Instruments>(
    name: Name,
    applies: (instruments: Instruments) => boolean = () => true,
  ): Binding<Instruments[Name]> => ({
    read: ({ instruments }) => instruments[name],
    write: (value) => {
      checkView({ [name]: value });
      panel.editor.setInstruments({ [name]: value });
    },
    enabled: ({ instruments }) => applies(instruments),
  });
  const stretch = { slider: [STRETCH.min, STRETCH.max], logarithmic: true } as const;
  const hasArrows = (shown: Instruments): boolean => shown.velocityArrows || shown.momentumArrows;
  const hasTrails = (shown: Instruments): boolean => shown.trails;

  folder.choice(
    'Colour by',
    Object.fromEntries(COLORINGS.map((name) => [capitalize(name), name])),
    bound('colorBy'),
  );
  folder.toggle('Velocity arrows', bound('velocityArrows'));
  folder.toggle('Momentum arrows', bound('momentumArrows'));
  folder.number('Arrow length (×)', { ...stretch, ...bound('arrowLength', hasArrows) });
  folder.toggle('Centre of mass', bound('centerOfMass'));
  folder.toggle('Trails', bound('trails'));
  folder.toggle('Heaviest only', bound('trailHeaviest', hasTrails));
  folder.number('Trail length (×)', { ...stretch, ...bound('trailLength', hasTrails) });
  folder.toggle('Labels', bound('labels')).domElement.title =
    `With over ${MOST_PINNED} spheres, only the selected one has a label.`;
  folder.toggle('Snap to grid', bound('snap')).domElement.title =
    'While paused, for spheres and the tips of arrows.';
  folder.toggle('Lock to one line', bound('lineLock')).domElement.title =
    'Spheres that you move keep to the middle line, and throws and arrows run along it.';
}
