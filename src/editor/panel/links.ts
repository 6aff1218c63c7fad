import { FIELDS } from '../../scene/kinds.ts';
import type { Controls } from '../fields/controls.ts';
import { PartFields } from '../fields/part-fields.ts';
import { linkNoun } from '../parts/links.ts';
import type { EditorState } from '../state/state.ts';
import { addRemoveButton, type NamedPart, selectedParts } from './parts-folder.ts';

export function addLinkFields(folder: Controls): void {
  const fields = new PartFields(folder, FIELDS.links, selectedParts(folder.editor, 'links'));
  fields.addRest('trait', 'place', 'detail');
  addRemoveButton(folder, 'links');
}

export function nameLinks({ links }: EditorState): NamedPart[] {
  return links.map((link) => ({ ...link, name: `${linkNoun(link)} #${link.id}` }));
}
