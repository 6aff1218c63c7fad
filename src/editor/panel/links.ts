import { FIELDS } from '../../scene/kinds.ts';
import { isPivot } from '../../scene/links.ts';
import type { Link } from '../../scene/types.ts';
import type { Condition, Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { linkName } from '../parts/links.ts';
import { selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';
import { addRemoveButton, type NamedPart, selectedParts } from './parts-folder.ts';
import { addPlotButton } from './plot-button.ts';

/** What the picker shows for a link with no colour of its own. */
const STEEL = '#c5ccd3';
/** In rad/s. */
const USUAL_MOTOR = 1;
/** In metres. At 0 a rod would become a pivot, and lose its slider in the middle of a drag. */
const LENGTH_SLIDER = [0.1, 20] as const;

const hasLength = (link: Link): boolean => !isPivot(link);

function describeUnmet({ status }: EditorState): string | undefined {
  if (!status?.selected.unmet) return undefined;
  const { link, span } = status.selected.unmet;
  const name = link.label || linkName(link);
  return `Not every link can have its length: ${name} spans ${formatNumber(span)}\u00a0m, not ${formatNumber(link.length)}\u00a0m.`;
}

export function addLinkFields(folder: Controls): void {
  const fields = new PartFields(folder, FIELDS.links, selectedParts(folder.editor, 'links'));
  const anyIs =
    (test: (link: Link) => boolean): Condition =>
    (state) =>
      fields.parts.list(state).some(test);
  const addForce = (label: string, test: (link: Link) => boolean): void => {
    folder.readout(label, (state) => {
      const link = selectedPart(state, 'links');
      return link && test(link) ? formatNumber(link.tension) : undefined;
    });
  };
  const onlyPivots: Condition = (state) => anyIs(isPivot)(state) && !anyIs(hasLength)(state);
  addPlotButton(folder, 'Plot', 'motion', anyIs(hasLength));
  addPlotButton(folder, 'Plot', 'tension', onlyPivots);
  fields.add('kind', { when: hasLength });
  fields.add('length', {
    slider: LENGTH_SLIDER,
    when: (link: Link) => hasLength(link) && link.kind !== 'spring',
  });
  fields.add('length', { label: 'Rest length', when: (link: Link) => link.kind === 'spring' });
  folder.note(describeUnmet);
  fields.addRest('trait');
  fields.addSwitched('motor', 'Motor', () => USUAL_MOTOR, { label: 'Motor speed' });
  fields.add('torque');
  addForce('Tension (N)', hasLength);
  addForce('Support force (N)', isPivot);
  addPlotButton(folder, 'Plot tension', 'tension', anyIs(hasLength));
  fields.addRest('place');
  fields.addColor('Plain colour', () => STEEL);
  fields.addRest('detail');
  addRemoveButton(folder, 'links');
}

export function nameLinks({ links }: EditorState): NamedPart[] {
  return links.map((link) => ({ id: link.id, label: link.label, name: linkName(link) }));
}
