import { FIELDS } from '../../scene/kinds.ts';
import type { Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { linkNoun } from '../parts/links.ts';
import { selectedPart } from '../state/selection.ts';
import type { EditorState } from '../state/state.ts';
import { formatNumber } from '../text/format.ts';
import { addRemoveButton, type NamedPart, selectedParts } from './parts-folder.ts';

/** What the picker shows for a link with no colour of its own. */
const STEEL = '#c5ccd3';
/** In rad/s. */
const USUAL_MOTOR = 1;

export function addLinkFields(folder: Controls): void {
  const fields = new PartFields(folder, FIELDS.links, selectedParts(folder.editor, 'links'));
  fields.add('kind');
  fields.add('length');
  fields.addRest('trait');
  fields.addSwitched('motor', 'Motor', () => USUAL_MOTOR, { label: 'Motor speed' });
  fields.add('torque');
  folder.readout('Tension (N)', (state) => {
    const link = selectedPart(state, 'links');
    return link && formatNumber(link.tension);
  });
  fields.addRest('place');
  fields.addColor('Plain colour', () => STEEL);
  fields.addRest('detail');
  addRemoveButton(folder, 'links');
}

export function nameLinks({ links }: EditorState): NamedPart[] {
  return links.map((link) => ({ id: link.id, label: link.label, name: `${linkNoun(link)} #${link.id}` }));
}
